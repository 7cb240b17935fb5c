#pragma once

// Any x guarantees the row player min_j (x'A)_j, and any y holds it to max_i (Ay)_i. By weak
// duality the value lies between these security levels. Each is widened by a bound on its rounding
// error.

#include <optional>
#include <span>

#include "solver/vocabulary.h"

namespace hannan::solver {

struct Interval {
  double lower = 0;
  double upper = 0;

  /// `sign` is 1 or -1. Adding 0 turns -0 into 0.
  [[nodiscard]] Interval times(double sign) const {
    return sign > 0 ? Interval{lower + 0.0, upper + 0.0} : Interval{0.0 - upper, 0.0 - lower};
  }
};

/// The row player's gain when one side's strategy meets its best reply, in the user's units. The
/// centre is kept apart, so that a large constant in the payoffs costs no digits.
struct SecurityLevel {
  double centre = 0;
  long double offset = 0;
  /// Rounding may have made the offset look this much better for the side than it is.
  long double allowance = 0;

  /// How far this lies above `below`, allowances aside.
  [[nodiscard]] long double above(const SecurityLevel& below) const {
    return (static_cast<long double>(centre) - below.centre) + (offset - below.offset);
  }

  /// Whether `side` is surer of more with this than with `rival`.
  [[nodiscard]] bool beats(const SecurityLevel& rival, Side side) const {
    return sign(side) * above(rival) > allowance - rival.allowance;
  }

  /// A double that `side` is certain to get or better.
  [[nodiscard]] double bound(Side side) const;
};

/// Both sides' security levels, between which the value lies.
struct ValueBounds {
  PerSide<SecurityLevel> levels;
  std::optional<double> estimate = {};  ///< of the value, from elsewhere

  [[nodiscard]] Interval interval() const;
  /// Unlike the width of interval(), this is not limited by the value's last place.
  [[nodiscard]] long double gap() const {
    return levels[column_side].above(levels[row_side]) + allowance();
  }
  [[nodiscard]] long double allowance() const {
    return levels[row_side].allowance + levels[column_side].allowance;
  }
  /// The best estimate, which rounding may leave just outside the bounds.
  [[nodiscard]] double value() const;
};

/// What the safest pure strategies prove.
inline ValueBounds pure_bounds(const MatrixStats& stats) {
  return {{SecurityLevel{stats.security[row_side]}, SecurityLevel{stats.security[column_side]}}};
}

/// Scales non-negative weights to sum to 1 within a unit in the last place.
/// Weights that cannot be scaled become uniform.
void normalise(std::span<double> weights);

/// How far rounding can move a product with this strategy, per unit of its magnitude.
double relative_error(std::span<const double> strategy);

/// From the products with a normalised strategy of `side`, read in `scaling`, and its relative
/// error.
SecurityLevel security_level(Side side, double error, std::span<const double> gains,
                             const double* magnitudes, AffineScaling scaling);

inline SecurityLevel security_level(Side side, std::span<const double> strategy,
                                    const Payoffs& payoffs, AffineScaling scaling) {
  return security_level(side, relative_error(strategy), payoffs.gains[other(side)],
                        payoffs.magnitudes[other(side)].data(), scaling);
}

}  // namespace hannan::solver
