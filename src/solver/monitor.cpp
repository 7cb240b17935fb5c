#include "solver/monitor.h"

#include <algorithm>

#include "solver/answer.h"

namespace hannan {

SolveOptions Monitor::helper_options() {
  SolveOptions options;
  options.threads = options_.threads;
  options.tol = std::min(options_.tol.value_or(1), 1e-10);
  options.stop = options_.stop;
  if (options_.memory_limit) options.memory_limit = *options_.memory_limit / 2;
  if (options_.time_limit)
    options.time_limit = std::max(0.0, *options_.time_limit - seconds_since(start_));
  options.progress = [this](const Progress&) { look(); };
  return options;
}

void Monitor::count_helper(Work work) {
  work_.rounds += work.rounds;
  work_.pivots += work.pivots;
  look();
}

void Monitor::save_checkpoint() {
  if (options_.checkpoint) options_.checkpoint(answer(Status::interrupted));
  team_.clear(Signal::checkpoint);
  last_checkpoint_ = seconds_since(start_);
}

Solution Monitor::answer(Status otherwise) const {
  Solution solution = answer_from(certificate_.strategies(), certificate_.proof(), survey_, turn_,
                                  options_, stop_reason().value_or(otherwise), work());
  solution.seconds = seconds_since(start_);
  return solution;
}

void Monitor::look() {
  constexpr double seconds_between_reports = 0.05;
  unchecked_ = 0;
  const double now = seconds_since(start_);
  if (options_.progress && now - last_report_ >= seconds_between_reports) {
    last_report_ = now;
    const Interval bounds = certificate_.proof().bounds().times(turn_.users_sign);
    options_.progress({bounds.lower, bounds.upper, now, work()});
  }
  if (options_.stop.stop_requested()) team_.raise(Signal::interrupt);
  if (options_.time_limit && now >= *options_.time_limit) team_.raise(Signal::time_limit);
  if (options_.checkpoint && now - last_checkpoint_ >= options_.checkpoint_interval)
    team_.raise(Signal::checkpoint);
}

}  // namespace hannan
