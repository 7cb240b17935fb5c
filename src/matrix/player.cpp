#include "matrix/player.h"

#include <numeric>

namespace hannan::matrix {

Player::Player(std::size_t actions, std::size_t padded, const std::vector<double>& units,
               float first_regret)
    : count(actions) {
  for (Floats* numbers :
       {&preconditioner, &regrets, &weights, &strategy, &gains, &strategy_sum, &gain_sum})
    numbers->resize(padded);
  for (std::size_t i = 0; i < count; ++i) {
    const auto unit = static_cast<float>(units.empty() ? 1 : units[i] / units[0]);
    weights[i] = 1 / unit;
    preconditioner[i] = 1 / (unit * unit);
  }
  normalise();
  for (std::size_t i = 0; i < count; ++i) regrets[i] = first_regret * strategy[i];
}

float Player::normalise() {
  double total = 0;
#pragma omp simd reduction(+ : total) simdlen(16)
  for (std::size_t i = 0; i < count; ++i) total += weights[i];
  if (total < least_total) return 0;
  const auto factor = static_cast<float>(1 / total);
  for (std::size_t i = 0; i < count; ++i) strategy[i] = weights[i] * factor;
  return factor;
}

float Player::expected_gain() const {
  double total = 0;
#pragma omp simd reduction(+ : total) simdlen(16)
  for (std::size_t i = 0; i < count; ++i) total += strategy[i] * gains[i];
  return static_cast<float>(total);
}

void Player::record(float weight) {
  for (std::size_t i = 0; i < count; ++i) {
    strategy_sum[i] += weight * strategy[i];
    gain_sum[i] += weight * gains[i];
  }
}

void Player::restart(const std::vector<double>& from) {
  const double regret = std::accumulate(regrets.begin(), regrets.end(), 0.0);
  for (std::size_t i = 0; i < count; ++i) {
    strategy[i] = static_cast<float>(from[i]);
    regrets[i] = static_cast<float>(regret * from[i]);
    strategy_sum[i] = gain_sum[i] = 0;
  }
}

std::vector<double> Player::average(const Floats& sum, double total_weight) const {
  std::vector<double> result(count);
  const double factor = 1 / total_weight;
  for (std::size_t i = 0; i < count; ++i) result[i] = sum[i] * factor;
  return result;
}

}  // namespace hannan::matrix
