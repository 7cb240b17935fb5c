#pragma once

#include <optional>
#include <vector>

#include "hannan/matrix.h"
#include "hannan/solve.h"

namespace hannan {

/// Unless the status is converged, the strategies are the best found but need not have the greatest
/// entropy, and `unique` is unknown.
struct MaxEntropySolution : Solution {
  /// Whether the game has no other equilibrium.
  std::optional<bool> unique;
  /// How much worse than the value each action does for its player against the other's strategy.
  std::vector<double> row_shortfalls;
  std::vector<double> column_shortfalls;

  static void fields(auto& self, auto& field) {
    Solution::fields(self, field);
    field("unique", self.unique, detail);
    field("row_shortfalls", self.row_shortfalls, detail);
    field("column_shortfalls", self.column_shortfalls, detail);
  }
};

/// Of each player's optimal strategies, finds the one of greatest entropy. It plays every action
/// that any optimal strategy plays, and does not depend on their order. Payoffs count as tied if
/// they agree to about 1e-10 of the size of those that are played. Actions that risk a forbidden
/// move's marker, such as 1e12, are left out but for threats. Throws as solve() does.
MaxEntropySolution solve_max_entropy(const MatrixView& payoffs, const SolveOptions& options = {});
template <MatrixLike Matrix = BracedRows>
MaxEntropySolution solve_max_entropy(const Matrix& payoffs, const SolveOptions& options = {}) {
  return solve_max_entropy(internal::Entries(payoffs).matrix(), options);
}

}  // namespace hannan
