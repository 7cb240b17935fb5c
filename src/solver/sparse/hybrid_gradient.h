#pragma once

#include "solver/vocabulary.h"

namespace hannan::solver {

/// The primal-dual hybrid gradient method (Chambolle and Pock, 2011) on a sparse game, reflected
/// and anchored as by Halpern (Lu and Yang, 2024). Each action's step is the inverse of the sum of
/// its entries' sizes. Restarted now and then, it converges linearly, and its strategies have exact
/// zeros.
class HybridGradient {
 public:
  /// A side that is given only zeros starts in proportion to its steps.
  /// `balance` multiplies the column player's steps and divides the row player's.
  HybridGradient(matrix::SparseEntries entries, Strategies start, double balance);

  void advance();
  /// Whether the distance to a fixed point has fallen so far that a restart would gain.
  [[nodiscard]] bool wants_restart() const;
  [[nodiscard]] std::size_t rounds() const { return rounds_; }
  /// In the units of a pass.
  [[nodiscard]] std::size_t round_cost() const;

  [[nodiscard]] const Strategies& strategies() const { return latest_; }
  /// For the next start: it evens out how far the two sides have moved.
  [[nodiscard]] double next_balance() const;

 private:
  void respond(Side side, const std::vector<double>& opposing);
  [[nodiscard]] double distance(Side side, const Strategies& from) const;

  matrix::SparseEntries entries_;
  double balance_;
  Strategies steps_;
  Strategies anchor_;
  Strategies current_;
  Strategies latest_;     ///< a step on from the last `current_`
  Strategies reflected_;  ///< twice as far
  PerSide<double> thresholds_{};
  std::size_t rounds_ = 0;
  double first_residual_ = 0;
  double residual_ = 0;
};

}  // namespace hannan::solver
