#include "solver/certificate/exact_sums.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbers.h"
#include "matrix/forbidden_moves.h"

namespace hannan::solver {
namespace {

/// A sum held as doubles whose bits do not overlap, the least first (Shewchuk, 1997).
class ExactSum {
 public:
  void add_product(double a, double b) {
    const double product = std::fma(a, b, 0.0);  // a plain one might be fused into the next sum
    add(std::fma(a, b, -product));
    add(product);
  }
  [[nodiscard]] double rounded() const {
    return std::accumulate(parts_.begin(), parts_.end(), 0.0);
  }

 private:
  void add(double term) {
    if (term == 0) return;
    std::size_t kept = 0;
    for (const double part : parts_) {
      const double sum = term + part;
      const double taken = sum - term;
      const double lost = (term - (sum - taken)) + (part - taken);
      if (lost != 0) parts_[kept++] = lost;
      term = sum;
    }
    parts_.resize(kept);
    parts_.push_back(term);
  }

  std::vector<double> parts_;
};

}  // namespace

SecurityLevel sharp_security_level(const PayoffMatrix& matrix, Side side,
                                   std::span<const double> strategy, const Payoffs& payoffs,
                                   AffineScaling scaling, long double size) {
  if (std::isinf(size)) return security_level(side, strategy, payoffs, scaling);
  std::vector<double> gains = payoffs.gains[other(side)];
  std::vector<double> magnitudes = payoffs.magnitudes[other(side)];
  const double error = relative_error(strategy);
  double at_best = infinity;
  for (std::size_t k = 0; k < gains.size(); ++k)
    at_best = std::min(at_best, sign(side) * gains[k] + error * magnitudes[k]);

  PerSide<Actions> line;
  ExactSum total;
  for (std::size_t action = 0; action < strategy.size(); ++action) {
    if (strategy[action] != 0) line[side].push_back(action);
    total.add_product(strategy[action], 1);
  }
  for (std::size_t reply = 0; reply < gains.size(); ++reply) {
    if (magnitudes[reply] <= size * scaling.scale ||
        sign(side) * gains[reply] - error * magnitudes[reply] > at_best) {
      continue;
    }
    line[other(side)] = {reply};
    const std::vector<double> entries = copy_of(matrix, line, {scaling.scale, 0});
    ExactSum sum;
    for (std::size_t k = 0; k < entries.size(); ++k) {
      sum.add_product(strategy[line[side][k]], entries[k]);
      sum.add_product(strategy[line[side][k]], -scaling.shift);
    }
    gains[reply] = sum.rounded() / total.rounded();
    magnitudes[reply] = std::abs(gains[reply]);
  }
  return security_level(side, error, gains, magnitudes.data(), scaling);
}

}  // namespace hannan::solver
