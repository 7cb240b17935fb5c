#include "solver/self_play/support_estimate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/vectors.h"

namespace hannan::solver {

SupportEstimate::SupportEstimate(Strategies strategies, PerSide<std::vector<double>> gains,
                                 const Equilibration& equilibration)
    : strategies_(std::move(strategies)), scores_(std::move(gains)) {
  PerSide<double> best{};
  for (const Side side : both_sides) {
    const std::vector<double>& side_gains = scores_[side];
    double greatest = sign(side) * side_gains[0];
#pragma omp simd reduction(max : greatest)
    for (std::size_t k = 1; k < side_gains.size(); ++k) {
      const double gain = sign(side) * side_gains[k];
      greatest = gain > greatest ? gain : greatest;
    }
    best[side] = sign(side) * greatest;
  }
  value_ = dot(strategies_[row_side], scores_[row_side]);
  gap_ = best[row_side] - best[column_side];

  for (const Side side : both_sides) {
    std::vector<double> strategy = strategies_[side];
    std::vector<double>& scores = scores_[side];
    double total_slack = 1e-30;
    double mass = 0;
    double furthest_ahead = 0;
    for (std::size_t k = 0; k < strategy.size(); ++k) {
      scores[k] = sign(side) * (value_ - scores[k]) / equilibration.of(side, k);
      total_slack += std::abs(scores[k]);
      furthest_ahead = std::max(furthest_ahead, -scores[k]);
      mass += strategy[k] *= equilibration.of(side, k);
    }
    const double per_slack =
        static_cast<double>(scores.size()) / (tuning::slack_discount * total_slack);
    const double per_probability = mass / dot(strategy, strategy);
    for (std::size_t k = 0; k < strategy.size(); ++k) {
      plausible_[side] += scores[k] < furthest_ahead ? 1 : 0;
      scores[k] = scores[k] * per_slack - strategy[k] * per_probability;
      played_[side] += scores[k] < 0 ? 1 : 0;
    }
  }
}

std::size_t SupportEstimate::likely_support() const {
  return std::max<std::size_t>(1, std::min(played_[row_side], played_[column_side]));
}

PerSide<std::size_t> SupportEstimate::working_shape() const {
  PerSide<std::size_t> shape{};
  for (const Side side : both_sides) {
    shape[side] =
        std::min(scores_[side].size(),
                 std::max(tuning::generous_set(std::ranges::max(played_)), plausible_[side]));
    // Leaving out a few saves less than a violator would cost.
    if (tuning::with_spares(shape[side]) > scores_[side].size()) shape[side] = scores_[side].size();
  }
  return shape;
}

PerSide<Actions> SupportEstimate::working_set() const {
  const auto [rows, columns] = working_shape();
  return {least(scores_[row_side], rows), least(scores_[column_side], columns)};
}

CrashBasis SupportEstimate::crash_basis(const Equilibration& equilibration,
                                        std::size_t spares) const {
  const std::size_t support = likely_support();
  const std::size_t widest = tuning::widest_guess * support;
  CrashBasis crash_basis;
  for (const Side side : both_sides) {
    const std::size_t wanted = std::clamp(played_[side], support, widest);
    Actions& actions = crash_basis.actions[side] =
        least(scores_[side], std::max(std::max(tuning::with_spares(wanted), wanted + spares),
                                      std::min(plausible_[side], widest)));
    const std::vector<double>& strategy = strategies_[side];
    // The tableau starts from the first action, so that should be the most played one.
    std::iter_swap(actions.data(), std::max_element(actions.data(), actions.data() + support,
                                                    [&](std::size_t a, std::size_t b) {
                                                      return strategy[a] < strategy[b];
                                                    }));
    for (std::size_t k = 0; k < support; ++k)
      crash_basis.weights[side].push_back(strategy[actions[k]] *
                                          equilibration.of(side, actions[k]));
  }
  return crash_basis;
}

}  // namespace hannan::solver
