#include "solver/monitor.h"

#include <algorithm>

#include "solver/certificate/answer.h"
#include "solver/options.h"

namespace hannan::solver {

SolveOptions Monitor::helper_options() {
  look();  // the reports made meanwhile repeat these bounds
  SolveOptions options;
  options.threads = options_.threads;
  options.tol = std::min(options_.tol.value_or(1), tuning::copy_tol);
  if (options_.memory_limit) options.memory_limit = *options_.memory_limit / 2;
  return run_.within(options);
}

void Monitor::count_helper(Work work) {
  work_.rounds += work.rounds;
  work_.pivots += work.pivots;
  look();
}

void Monitor::save_checkpoint() {
  Solution so_far = answer();
  if (so_far.status == Status::stalled) so_far.status = Status::interrupted;
  if (options_.checkpoint) options_.checkpoint(so_far);
  comm_.clear(Signal::checkpoint);
  last_checkpoint_ = run_.seconds();
}

Solution Monitor::answer() const {
  Solution solution = answer_from(certificate_.strategies(), certificate_.bounds(),
                                  certificate_.scale(stats_, tol_of(options_)), orientation_,
                                  options_, stop_reason(), work());
  solution.seconds = run_.seconds();
  return solution;
}

void Monitor::look() {
  unchecked_ = 0;
  const Interval interval = certificate_.bounds().interval().times(orientation_.users_sign);
  run_.standing = {interval.lower, interval.upper, 0, work()};
  if (!run_.look())
    comm_.raise(run_.status() == Status::interrupted ? Signal::interrupt : Signal::time_limit);
  if (options_.checkpoint && run_.seconds() - last_checkpoint_ >= options_.checkpoint_interval)
    comm_.raise(Signal::checkpoint);
}

}  // namespace hannan::solver
