#include "entropy/equilibrium.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/vectors.h"

namespace hannan::entropy {

Equilibrium::Equilibrium(const matrix::PayoffMatrix& matrix, Strategies mixes, double value)
    : strategies(std::move(mixes)), matrix_(&matrix), centre_(value) {
  price();
  drop_rounding_errors();
  for (const Side side : both_sides) {
    for (std::size_t action = 0; action < strategies[side].size(); ++action) {
      double& shortfall = shortfalls[side][action];
      const bool is_played = strategies[side][action] > 0;
      const double relative = shortfall == 0 ? 0 : tie * shortfall / allowance(side, action);
      if (!is_played && relative > tie) {
        margin = std::min(margin, relative);
        continue;
      }
      if (is_played) margin = std::min(margin, strategies[side][action]);
      residual = std::max(residual, std::abs(relative));
      (is_played ? played : tied)[side].push_back(action);
      shortfall = 0;
    }
  }
}

void Equilibrium::price() {
  matrix::Payoffs payoffs;
  matrix_->products(strategies, {1, centre_}, payoffs);
  shortfalls = std::move(payoffs.gains);
  magnitudes_ = std::move(payoffs.magnitudes);
  offset_ = dot(strategies[row_side], shortfalls[row_side]);
  typical_ = dot(strategies[row_side], magnitudes_[row_side]);
  for (const Side side : both_sides) {
    for (double& gain : shortfalls[side]) gain = sign(side) * (offset_ - gain);
  }
}

double Equilibrium::exploitability() const {
  PerSide<double> most{};
  for (const Side side : both_sides) {
    for (std::size_t action = 0; action < shortfalls[side].size(); ++action)
      most[side] = std::max(most[side], -shortfalls[side][action] - allowance(side, action));
  }
  return most[row_side] + most[column_side];
}

// A tiny probability is a rounded 0 unless the answer is worse without it, as it is beside a huge
// payoff.
void Equilibrium::drop_rounding_errors() {
  const auto is_tiny = [](double probability) { return probability > 0 && probability < tie / 10; };
  for (const Side side : both_sides) {
    if (std::ranges::none_of(strategies[side], is_tiny)) continue;
    Equilibrium without = *this;
    std::ranges::replace_if(without.strategies[side], is_tiny, 0);
    scale_to_sum_1(without.strategies[side]);
    without.price();
    if (without.exploitability() <= exploitability()) *this = std::move(without);
  }
}

Vector Equilibrium::advantages(Side side, const Actions& actions, std::size_t reply) const {
  PerSide<std::span<const std::size_t>> lines{actions, actions};
  lines[other(side)] = {&reply, 1};
  Vector gains(std::ssize(actions));
  matrix_->block(lines[row_side], lines[column_side], {1, centre_}, gains.data(), 1);
  const double rounding = 1e-3 * tie * typical_;  // in the value, which an entry may equal
  for (const double offset = offset_; double& gain : gains)
    gain = std::abs(gain - offset) <= rounding ? 0 : sign(side) * (gain - offset);
  return gains;
}

}  // namespace hannan::entropy
