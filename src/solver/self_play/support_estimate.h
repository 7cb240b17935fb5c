#pragma once

#include "solver/simplex/crash.h"

namespace hannan::solver {

/// Which actions look as if they are in the support. By complementary slackness, at an optimum an
/// action has a probability or a slack, not both. Near one, each is measured against its typical
/// size, and the greater says which the action will have.
class SupportEstimate {
 public:
  /// `gains` are against these strategies.
  SupportEstimate(Strategies strategies, PerSide<std::vector<double>> gains,
                  const Equilibration& equilibration);

  [[nodiscard]] const Strategies& strategies() const { return strategies_; }
  [[nodiscard]] double value() const { return value_; }
  [[nodiscard]] double gap() const { return gap_; }
  [[nodiscard]] std::size_t likely_support() const;
  [[nodiscard]] CrashBasis crash_basis(const Equilibration& equilibration,
                                       std::size_t spares = 0) const;
  /// The likeliest actions, with enough spares for the interior-point method.
  [[nodiscard]] PerSide<Actions> working_set() const;
  [[nodiscard]] PerSide<std::size_t> working_shape() const;

 private:
  Strategies strategies_;
  PerSide<std::vector<double>> scores_;  ///< negative for an action that looks played
  PerSide<std::size_t> played_{};
  /// How many actions are no further behind the value than the best is ahead of it.
  PerSide<std::size_t> plausible_{};
  double value_ = 0;
  double gap_ = 0;
};

}  // namespace hannan::solver
