#include "solver/certificate/value_bounds.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/numbers.h"

namespace hannan::solver {
namespace {

constexpr double roundoff = std::numeric_limits<double>::epsilon() / 2;

}  // namespace

double SecurityLevel::bound(Side side) const {
  if (offset == 0 && allowance == 0) return centre;
  // A checker may not renormalise a strategy whose sum misses 1 in the last place.
  const long double margin = allowance + 2 * roundoff * std::abs(static_cast<long double>(centre));
  const long double exact = centre + (offset - sign(side) * margin);
  const auto rounded = static_cast<double>(exact);
  const bool safe = side == row_side ? rounded < exact : rounded > exact;
  constexpr double largest = std::numeric_limits<double>::max();
  return std::clamp(safe ? rounded : std::nextafter(rounded, -sign(side) * infinity), -largest,
                    largest);
}

Interval ValueBounds::interval() const {
  const double lower = levels[row_side].bound(row_side);
  const double upper = levels[column_side].bound(column_side);
  // Bounds can cross only where they rest on a user's products, which round in their own way.
  return {std::min(lower, upper), std::max(lower, upper)};
}

double ValueBounds::value() const {
  if (estimate) return *estimate;
  const auto& [from_rows, from_columns] = levels;
  const long double middle =
      from_rows.centre + (from_rows.offset + from_columns.above(from_rows) / 2);
  // Where only rounding is in doubt, a short number such as 0 or 1.75 is the likelier truth.
  for (const double short_number : {0.0, static_cast<double>(static_cast<float>(middle))}) {
    if (std::abs(short_number - middle) <= allowance()) return short_number;
  }
  return static_cast<double>(middle);
}

void normalise(std::span<double> weights) {
  double total = 0;
  double lost = 0;  // Knuth's two-sum
  for (const double weight : weights) {
    if (weight == 0) continue;
    const double sum = total + weight;
    const double taken = sum - total;
    lost += (total - (sum - taken)) + (weight - taken);
    total = sum;
  }
  total += lost;
  if (!(total > 0 && total < infinity)) {
    std::fill(weights.begin(), weights.end(), 1 / static_cast<double>(weights.size()));
    return;
  }
  for (double& weight : weights) {
    if (weight != 0) weight /= total;
  }
}

// A sum of k products errs by at most k roundoffs of the sum of their magnitudes, in any order
// (Higham, Accuracy and Stability of Numerical Algorithms, section 3.1). The few more cover reading
// an entry in the scaling, the strategy's sum, and the arithmetic here.
double relative_error(std::span<const double> strategy) {
  const double* probabilities = strategy.data();
  const std::size_t count = strategy.size();
  double terms = 0;
#pragma omp simd reduction(+ : terms)
  for (std::size_t k = 0; k < count; ++k) terms += probabilities[k] != 0 ? 1 : 0;
  return (terms + 6) * roundoff * (1 + 2 * terms * roundoff);
}

SecurityLevel security_level(Side side, double error, std::span<const double> gains,
                             const double* magnitudes, AffineScaling scaling) {
  const double to_own = sign(side);
  double worst = infinity;
  double worst_possible = infinity;
#pragma omp simd reduction(min : worst, worst_possible)
  for (std::size_t k = 0; k < gains.size(); ++k) {
    const double gain = to_own * gains[k];
    const double least_gain = gain - error * magnitudes[k];
    worst = gain < worst ? gain : worst;
    worst_possible = least_gain < worst_possible ? least_gain : worst_possible;
  }
  const long double underflow = std::numeric_limits<double>::min();
  const long double unit = 1.0L / scaling.scale;
  // A centre that is subnormal in the user's units may round; the offset takes up the difference.
  const auto centre = static_cast<double>(scaling.shift * unit);
  return {centre, to_own * worst * unit + (scaling.shift * unit - centre),
          (static_cast<long double>(worst) - worst_possible + underflow) * unit};
}

}  // namespace hannan::solver
