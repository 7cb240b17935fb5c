#pragma once

#include <optional>

#include "solver/certificate/value_bounds.h"

namespace hannan::solver {

/// The best strategy seen for each side, with what it is proved to guarantee. Every step of the
/// solver only proposes strategies; nothing but these bounds decides what is reported.
class Certificate {
 public:
  /// Starts from the safest pure strategies.
  Certificate(const PayoffMatrix& matrix, const MatrixStats& stats);

  /// Normalises the strategies, prices them on the whole matrix, and keeps each that is the best
  /// of its side. The payoffs are valid until the next offer.
  const Payoffs& offer(Strategies& strategies, AffineScaling scaling);

  /// As offer, but takes the strategies as they are, and sums terms larger than `size` exactly.
  void offer_sharply(const Strategies& strategies, AffineScaling scaling, long double size);

  /// Prices the strategies, and keeps them whether or not they are the best.
  void adopt(Strategies strategies, AffineScaling scaling);

  /// For a step that knows the value better than the bounds show.
  void estimate(double value) { bounds_.estimate = value; }

  /// What `tol` is a fraction of, or at least enough of that for the gap. It may take a pass.
  [[nodiscard]] long double scale(const MatrixStats& stats, double tol) const;
  [[nodiscard]] const ValueBounds& bounds() const { return bounds_; }
  [[nodiscard]] long double gap() const { return bounds_.gap(); }
  [[nodiscard]] std::size_t passes() const { return passes_; }
  [[nodiscard]] const Strategies& strategies() const { return strategies_; }

 private:
  void keep_if_better(Side side, const SecurityLevel& level, const std::vector<double>& strategy);

  const PayoffMatrix& matrix_;
  Strategies strategies_;
  ValueBounds bounds_;
  Payoffs payoffs_;
  std::size_t passes_ = 1;  // the scan
};

}  // namespace hannan::solver
