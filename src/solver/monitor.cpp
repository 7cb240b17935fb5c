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
  options.time_limit = time_.time_left();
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
  last_checkpoint_ = time_.seconds();
}

Solution Monitor::answer(Status otherwise) const {
  Solution solution = answer_from(certificate_.strategies(), certificate_.proof(), survey_, turn_,
                                  options_, stop_reason().value_or(otherwise), work());
  solution.seconds = time_.seconds();
  return solution;
}

void Monitor::look() {
  unchecked_ = 0;
  const std::optional<Status> reason = time_.look([this] {
    const Interval bounds = certificate_.proof().bounds().times(turn_.users_sign);
    return Progress{bounds.lower, bounds.upper, 0, work()};
  });
  if (reason) team_.raise(reason == Status::interrupted ? Signal::interrupt : Signal::time_limit);
  if (options_.checkpoint && time_.seconds() - last_checkpoint_ >= options_.checkpoint_interval)
    team_.raise(Signal::checkpoint);
}

}  // namespace hannan
