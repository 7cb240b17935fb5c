#include "solver/interior/central_path.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/numbers.h"
#include "base/vectors.h"
#include "solver/tuning.h"

namespace hannan::solver {
namespace {

/// Each action's number, from its side and place.
template <class Formula>
Strategies for_each_action(const Strategies& like, const Formula& formula) {
  Strategies result;
  for (const Side side : both_sides) {
    result[side].resize(like[side].size());
    for (std::size_t k = 0; k < like[side].size(); ++k) result[side][k] = formula(side, k);
  }
  return result;
}

void advance(PathPoint& point, double length, const PathPoint& direction) {
  for (const Side side : both_sides) {
    add_multiple(point.weights[side], length, direction.weights[side]);
    add_multiple(point.slacks[side], length, direction.slacks[side]);
  }
}

/// The longest step, up to a full one, that leaves nothing negative. 0 if there is a NaN.
double longest_step(const PathPoint& point, const PathPoint& direction) {
  double fastest = 1;
  double poison = 0;
  for (const auto part : {&PathPoint::weights, &PathPoint::slacks}) {
    for (const Side side : both_sides) {
      const std::vector<double>& values = (point.*part)[side];
      const std::vector<double>& rates = (direction.*part)[side];
#pragma omp simd reduction(max : fastest) reduction(+ : poison)
      for (std::size_t k = 0; k < values.size(); ++k) {
        const double speed = -rates[k] / values[k];
        fastest = speed > fastest ? speed : fastest;
        poison += 0 * speed;
      }
    }
  }
  return poison == 0 ? 1 / fastest : 0;
}

}  // namespace

double PathPoint::mean_product() const {
  return (dot(weights[0], slacks[0]) + dot(weights[1], slacks[1])) /
         static_cast<double>(weights[0].size() + weights[1].size());
}

Strategies CentralPath::gains(const Strategies& weights) const {
  Strategies result = weights;
  for (const Side side : both_sides) equations_->multiply(side, weights[other(side)], result[side]);
  return result;
}

bool CentralPath::factorise(const PathPoint& point, std::span<const double> sizes) {
  ratios_ = for_each_action(point.weights, [&](Side side, std::size_t k) {
    const double ratio = point.weights[side][k] / point.slacks[side][k];
    return side == factorised_ ? 1 / ratio : ratio;
  });
  const std::vector<double>& weights = ratios_[other(factorised_)];
  const double total = std::reduce(weights.begin(), weights.end());
  while (regularisation_ <= tuning::most_regularisation) {
    std::vector<double> diagonal = ratios_[factorised_];
    for (std::size_t k = 0; k < diagonal.size(); ++k)
      diagonal[k] += regularisation_ * total * sizes[k] * sizes[k];
    if (equations_->factorise(weights, diagonal)) return true;
    regularisation_ =
        std::max(tuning::least_regularisation, regularisation_ * tuning::regularisation_growth);
  }
  return false;
}

// Newton's direction, which adds `changes` to the products and `residuals` to the slacks.
PathPoint CentralPath::direction(const PathPoint& point, const Strategies& changes,
                                 const Strategies* residuals) const {
  const Side own = factorised_;
  const Side far = other(own);
  const auto residual = [&](Side side, std::size_t k) {
    return residuals != nullptr ? (*residuals)[side][k] : 0;
  };
  PathPoint result{changes, changes};
  auto& [weights, slacks] = result;
  for (std::size_t k = 0; k < weights[far].size(); ++k)
    weights[far][k] = changes[far][k] / point.slacks[far][k] - ratios_[far][k] * residual(far, k);
  equations_->multiply(own, weights[far], weights[own]);
  for (std::size_t k = 0; k < weights[own].size(); ++k) {
    weights[own][k] =
        sign(own) * weights[own][k] + changes[own][k] / point.weights[own][k] - residual(own, k);
  }
  equations_->solve(weights[own]);
  equations_->multiply(far, weights[own], slacks[far]);
  for (std::size_t k = 0; k < weights[far].size(); ++k) {
    weights[far][k] += ratios_[far][k] * sign(far) * slacks[far][k];
    slacks[far][k] = residual(far, k) - sign(far) * slacks[far][k];
  }
  // What the solve gets wrong becomes a residual, for the next step to take out.
  for (std::size_t k = 0; k < weights[own].size(); ++k)
    slacks[own][k] = changes[own][k] / point.weights[own][k] - ratios_[own][k] * weights[own][k];
  return result;
}

// Conjugate gradients, for when the factor is no longer exact enough for the slacks.
void CentralPath::refine(const PathPoint& point, const Strategies& residuals, double mean,
                         PathPoint& direction) const {
  const Side own = factorised_;
  const Side far = other(own);
  const std::size_t size = ratios_[own].size();
  std::vector<double> errors(size);
  equations_->multiply(own, direction.weights[far], errors);
  for (std::size_t k = 0; k < size; ++k)
    errors[k] = direction.slacks[own][k] - residuals[own][k] + sign(own) * errors[k];
  PathPoint search{{ratios_}, {ratios_}};
  std::ranges::fill(search.weights[own], 0);
  std::vector<double> image(size);
  double last_energy = infinity;
  PathPoint trial = direction;
  double least = infinity;
  for (int count = 0;; ++count) {
    double worst = 0;
    for (std::size_t k = 0; k < size; ++k)
      worst = std::max(worst, std::abs(errors[k]) * point.weights[own][k]);
    if (worst < least) least = worst, direction = trial;
    if (worst <= tuning::direction_error * mean || count == 8) {
      return;
    }
    std::vector<double> solved = errors;
    equations_->solve(solved);
    const double energy = dot(solved, errors);
    for (std::size_t k = 0; k < size; ++k) {
      search.weights[own][k] = solved[k] + energy / last_energy * search.weights[own][k];
      search.slacks[own][k] = -ratios_[own][k] * search.weights[own][k];
    }
    last_energy = energy;
    equations_->multiply(far, search.weights[own], search.slacks[far]);
    for (std::size_t k = 0; k < ratios_[far].size(); ++k) {
      search.slacks[far][k] *= -sign(far);
      search.weights[far][k] = -ratios_[far][k] * search.slacks[far][k];
    }
    equations_->multiply(own, search.weights[far], image);
    for (std::size_t k = 0; k < size; ++k) image[k] = -search.slacks[own][k] - sign(own) * image[k];
    const double length = energy / dot(search.weights[own], image);
    if (!(length > 0 && length < infinity)) return;
    advance(trial, length, search);
    add_multiple(errors, -length, image);
  }
}

double CentralPath::step(PathPoint& point, std::span<const double> sizes) {
  if (!factorise(point, sizes)) return 0;
  const Strategies& weights = point.weights;
  const Strategies& slacks = point.slacks;
  const Strategies actual = gains(weights);
  const Strategies residuals = for_each_action(weights, [&](Side side, std::size_t k) {
    return sign(side) * (level_ - actual[side][k]) - slacks[side][k];
  });
  Strategies changes = for_each_action(
      weights, [&](Side side, std::size_t k) { return -weights[side][k] * slacks[side][k]; });
  PathPoint best = direction(point, changes, &residuals);
  PathPoint trial = point;
  advance(trial, longest_step(point, best), best);
  const double mean = point.mean_product();
  const double aim = mean * std::pow(std::min(1.0, trial.mean_product() / mean), 3);

  changes = for_each_action(weights, [&](Side side, std::size_t k) {
    return changes[side][k] + aim - best.weights[side][k] * best.slacks[side][k];
  });
  best = direction(point, changes, &residuals);
  double length = longest_step(point, best);
  for (int count = 0; count < 3 && length < tuning::long_step; ++count) {
    // The products that a longer step would leave far from the aim are drawn back towards it.
    trial = point;
    advance(trial, std::min(1.0, length + 0.3), best);
    changes = for_each_action(weights, [&](Side side, std::size_t k) {
      const double product = trial.weights[side][k] * trial.slacks[side][k];
      const double highest = aim * tuning::path_width;
      return std::max(std::clamp(product, aim / tuning::path_width, highest) - product, -highest);
    });
    trial = direction(point, changes, nullptr);
    advance(trial, 1, best);
    const double longer = longest_step(point, trial);
    if (!(longer > length)) break;
    std::swap(best, trial);
    length = longer;
  }
  refine(point, residuals, std::max(aim, mean * (1 - length)) + mean / 100, best);
  length = longest_step(point, best);
  length *= std::clamp(length, 0.9, 0.999);
  if (length > 0) advance(point, length, best);
  return length;
}

}  // namespace hannan::solver
