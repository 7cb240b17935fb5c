#pragma once

#include "entropy/canonical_order.h"
#include "entropy/equilibrium.h"
#include "hannan/max_entropy.h"
#include "matrix/dense_matrix.h"
#include "matrix/forbidden_moves.h"

namespace hannan::entropy {

/// Solves a game, and turns that answer into the one of greatest entropy. Each way to do so returns
/// whether the equilibrium is unique, or nothing if it does not apply. It may throw Stopped.
class Refinement {
 public:
  /// If the payoffs are a canonical game's, every answer shares evenly among its kinds of action.
  Refinement(const MatrixView& payoffs, const SolveOptions& options, RunControl& run,
             const CanonicalGame* canonical = nullptr);

  /// Where the plain answer is clearly the only one.
  std::optional<bool> by_plain_answer();
  /// Where every difference is clearly a tie or clearly not.
  std::optional<bool> by_clear_ties();
  /// Where exact arithmetic shows that a game of whole numbers has one equilibrium.
  std::optional<bool> by_exact_arithmetic();
  /// For any game: within a slack of the value. `usual` is the size of the payoffs beside huge
  /// ones.
  std::optional<bool> by_slack(std::optional<double> usual);

  /// Makes these strategies the answer, with the bounds that they prove, if those meet its tol.
  bool accept(Strategies strategies);

  [[nodiscard]] const matrix::DenseMatrix& matrix() const { return matrix_; }
  [[nodiscard]] double value() const { return solution_.value * orientation_.users_sign; }
  [[nodiscard]] bool was_stopped() const {
    return solution_.status == Status::interrupted || solution_.status == Status::time_limit;
  }
  /// With no verdict on `unique`, the status is `failure`.
  MaxEntropySolution answer(std::optional<bool> unique, Status failure);

 private:
  struct SharedTies {
    Strategies strategies;
    bool unique;
  };
  [[nodiscard]] std::optional<SharedTies> share_ties() const;
  [[nodiscard]] MaxEntropySolution certified(Strategies strategies) const;
  void settle_for_less();

  const MatrixView& payoffs_;
  const SolveOptions& options_;
  RunControl& run_;
  const CanonicalGame* canonical_;
  MaxEntropySolution solution_;
  matrix::Orientation orientation_{payoffs_.rows, payoffs_.columns, payoffs_.order,
                                   options_.minimize};
  matrix::DenseMatrix matrix_{payoffs_, orientation_, Threads(1)};
  Strategies plain_ = orientation_.turned(solution_.row_strategy, solution_.column_strategy);
  Equilibrium equilibrium_{matrix_, plain_, value()};  ///< the plain one
};

}  // namespace hannan::entropy
