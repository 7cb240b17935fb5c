#pragma once

// When each step ends. `converged` promises a gap of tol x the range, but one huge entry that
// nobody plays can make that meaningless. So the steps aim at tol x the payoffs that are played.

#include "base/numbers.h"
#include "solver/scaling/magnitudes.h"
#include "solver/tuning.h"

namespace hannan::solver {

/// The gap that rounding alone can leave between optimal strategies, on payoffs of this size.
inline long double rounding_gap(PerSide<double> errors, long double size) {
  return tuning::rounding_margin * (errors[row_side] + errors[column_side]) * size;
}

/// The gap at which a basis ends a solve. Where huge payoffs cancel, even those played overstate
/// the game's size, so until the basis has been refined only the finest scale will do.
inline long double crossover_target(const PayoffMagnitudes& magnitudes, double tol,
                                    long double payoff_scale, PerSide<double> errors,
                                    bool refined) {
  const long double size = std::max(2 * payoff_scale, magnitudes.finest);
  return std::max(tol * (refined ? std::min(size, magnitudes.pure_gap) : magnitudes.finest),
                  rounding_gap(errors, size));
}

/// The gap at which strategies that are not a basis's end a solve.
inline long double self_play_target(const PayoffMagnitudes& magnitudes, double tol) {
  return tol * std::min(magnitudes.range, tuning::typicals_in_range(tol) * magnitudes.typical);
}

/// When the gap last fell by a good part, by any measure of work.
class Milestones {
 public:
  void note(double gap, double work) {
    if (!(gap < gap_ * tuning::milestone)) return;
    gap_ = gap;
    work_ = work;
  }
  [[nodiscard]] bool stalled(double work, double grace, double patience) const {
    return work > patience * work_ + grace;
  }

 private:
  double gap_ = infinity;
  double work_ = 0;
};

struct SelfPlayProgress {
  double rounds = 0;
  double rounds_to_target = 0;  ///< in all, by extrapolation
  Milestones milestones;        ///< of the estimated gap
  int false_alarms = 0;         ///< how often it met the target and the true gap did not

  [[nodiscard]] bool stalled(double grace) const {
    return false_alarms > tuning::most_false_alarms ||
           milestones.stalled(rounds, grace, tuning::slowest_progress);
  }
  /// Whether pivoting on a support of this size is now the quicker way to the target.
  [[nodiscard]] bool ready_to_pivot(double support, double finish, double actions, double pass,
                                    double tol) const {
    const double budget = tuning::rounds_worth_playing(support, finish, pass);
    const bool target_in_reach = tol >= tuning::loose_tol &&
                                 rounds_to_target < tuning::crossover_rounds(budget, actions, pass);
    return stalled(tuning::grace_rounds(budget)) || (rounds >= budget && !target_in_reach);
  }
  /// Whether to give up, when there is no room to pivot.
  [[nodiscard]] bool hopeless() const {
    return stalled(tuning::least_rounds_alone) ||
           (rounds >= tuning::least_rounds_alone && rounds_to_target > tuning::most_rounds_alone);
  }
};

}  // namespace hannan::solver
