#pragma once

// In a smooth game, or beside huge payoffs, differences come in every size, and none can be called
// a tie or not. The strategies that are all but optimal need no such call: they are a polytope with
// an interior, which moves little when the payoffs do.

#include "entropy/newton.h"

namespace hannan::entropy {

class NearOptimalSet {
 public:
  /// The strategies of `side` that guarantee as much as this optimal one, less `slack`.
  NearOptimalSet(const matrix::PayoffMatrix& matrix, Side side, const std::vector<double>& optimal,
                 double value, double slack, RunControl& run);

  [[nodiscard]] const std::vector<double>& of_greatest_entropy() const { return greatest_; }
  /// The same, without the probabilities that only the slack lets in.
  [[nodiscard]] std::vector<double> without_traces() const;
  /// Whether no probability differs by more than `distance` between members.
  bool is_within(double distance);

 private:
  StrategySet set_;
  std::vector<double> greatest_;
  RunControl& run_;
};

}  // namespace hannan::entropy
