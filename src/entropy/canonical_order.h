#pragma once

#include <cstdint>
#include <vector>

#include "base/run_control.h"
#include "base/sides.h"
#include "hannan/matrix.h"

namespace hannan::entropy {

/// A game with its actions sorted by their payoffs alone, so that every order of it is solved with
/// the same rounding errors.
class CanonicalGame {
 public:
  /// If the run stops, the order is left unfinished.
  CanonicalGame(const MatrixView& payoffs, RunControl& run);

  [[nodiscard]] MatrixView view() const {
    return {entries_.data(), order_[row_side].size(), order_[column_side].size()};
  }
  /// Gives each action the mean probability of its kind. Actions of a kind have the same payoffs
  /// against each kind of reply, so an optimal strategy stays so, and gains entropy.
  void share_evenly(Strategies& strategies) const;
  /// Puts a number for each action of `side` into the user's order.
  void restore(Side side, std::vector<double>& numbers) const;

 private:
  PerSide<Actions> order_;
  PerSide<std::vector<Actions>> kinds_;  ///< places in that order
  std::vector<double> entries_;
};

}  // namespace hannan::entropy
