#include "solver/interior/central_path.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace hannan::solver {
namespace {

class NewtonStep {
 public:
  NewtonStep(NewtonSystem& system, const Refinement& refinement, const PathPoint& point)
      : system_(system), refinement_(refinement), point_(point) {
    ratios = each([&](std::size_t k) { return point.weights[k] / point.slacks[k]; });
  }

  template <class Formula>
  [[nodiscard]] Joint each(const Formula& formula) const {
    Joint result(point_.weights.size());
    for (std::size_t k = 0; k < result.size(); ++k) result[k] = formula(k);
    return result;
  }

  /// The weights' direction that adds `changes` to the products, if each slack were already true.
  [[nodiscard]] Joint solve(const Joint& changes) const {
    return system_.solve(ratios, each([&](auto k) { return changes[k] / point_.weights[k]; }));
  }

  /// With the slacks' direction that adds `changes` to the products. So whatever the solve gets
  /// wrong becomes a residual, for the next step to take out.
  [[nodiscard]] PathPoint direction(Joint weights, const Joint& changes) const {
    Joint slacks = each([&](std::size_t k) {
      return (changes[k] - point_.slacks[k] * weights[k]) / point_.weights[k];
    });
    return {std::move(weights), std::move(slacks)};
  }

  /// The longest step, up to a full one, that leaves nothing negative. 0 if there is a NaN.
  [[nodiscard]] double longest(const PathPoint& direction) const {
    double fastest = 1;
    double poison = 0;
    for (const auto part : {&PathPoint::weights, &PathPoint::slacks}) {
      const double* values = (point_.*part).data();
      const double* rates = (direction.*part).data();
#pragma omp simd reduction(max : fastest) reduction(+ : poison)
      for (std::size_t k = 0; k < ratios.size(); ++k) {
        const double speed = -rates[k] / values[k];
        fastest = speed > fastest ? speed : fastest;
        poison += 0 * speed;
      }
    }
    return poison == 0 ? 1 / fastest : 0;
  }

  [[nodiscard]] Joint products_after(double length, const PathPoint& direction) const {
    return each([&](std::size_t k) {
      return (point_.weights[k] + length * direction.weights[k]) *
             (point_.slacks[k] + length * direction.slacks[k]);
    });
  }

  /// Mends what solve(changes) gave, to within `allowed`, by generalised conjugate residuals.
  void refine(Joint& weights, const Joint& changes, double allowed) {
    Joint errors = changes;
    add_multiple(errors, -1, changes_from(weights));
    const auto search_along = [&](const std::pair<Joint, Joint>& search) {
      const double length = dot(errors, search.second);
      add_multiple(weights, length, search.first);
      add_multiple(errors, -length, search.second);
    };
    std::ranges::for_each(searches_, search_along);
    while (searches_.size() < refinement_.most_searches &&
           std::ranges::any_of(errors, [=](double error) { return std::abs(error) > allowed; })) {
      Joint search = solve(errors);
      Joint image = changes_from(search);
      for (const auto& [earlier, its_image] : searches_) {
        const double overlap = dot(image, its_image);
        add_multiple(search, -overlap, earlier);
        add_multiple(image, -overlap, its_image);
      }
      const double size = norm(image);
      if (!std::isnormal(size)) return;
      multiply(search, 1 / size);
      multiply(image, 1 / size);
      search_along(searches_.emplace_back(std::move(search), std::move(image)));
    }
  }

  Joint ratios;

 private:
  [[nodiscard]] Joint changes_from(const Joint& weights) const {
    const Joint gains = refinement_.gains(weights);
    return each([&](std::size_t k) {
      return point_.slacks[k] * weights[k] - point_.weights[k] * gains[k];
    });
  }

  NewtonSystem& system_;
  const Refinement& refinement_;
  const PathPoint& point_;
  /// Each with its changes, which are orthonormal. They serve every direction of the step.
  std::vector<std::pair<Joint, Joint>> searches_;
};

}  // namespace

double step_along_path(NewtonSystem& system, const Refinement& refinement, PathPoint& point,
                       const Joint& residuals) {
  NewtonStep newton(system, refinement, point);
  if (!system.factorise(newton.ratios)) return 0;
  const double mean = point.mean_product();
  const auto less_residuals = [&](const Joint& changes) {
    return newton.each([&](auto k) { return changes[k] - point.weights[k] * residuals[k]; });
  };
  const auto direction_for = [&](const Joint& changes) {
    Joint weights = newton.solve(less_residuals(changes));
    if (refinement.of_every_direction)
      newton.refine(weights, less_residuals(changes), tuning::direction_error * mean);
    return newton.direction(std::move(weights), changes);
  };

  Joint changes = newton.each([&](auto k) { return -point.weights[k] * point.slacks[k]; });
  PathPoint best = direction_for(changes);
  const Joint predicted = newton.products_after(newton.longest(best), best);
  const double fall = std::reduce(predicted.begin(), predicted.end()) /
                      (mean * static_cast<double>(predicted.size()));
  const double aim = mean * std::pow(std::min(1.0, fall), 3);

  changes =
      newton.each([&](auto k) { return changes[k] + aim - best.weights[k] * best.slacks[k]; });
  best = direction_for(changes);
  double length = newton.longest(best);
  for (int count = 0; count < (refinement.of_every_direction ? 0 : tuning::most_correctors) &&
                      length < tuning::long_step;
       ++count) {
    // The products that a longer step would leave far from the aim are drawn back towards it.
    const Joint products = newton.products_after(std::min(1.0, length + tuning::longer_step), best);
    const double lowest = aim / tuning::path_width;
    const double highest = aim * tuning::path_width;
    Joint centring = newton.each([&](std::size_t k) {
      return changes[k] +
             std::max(std::clamp(products[k], lowest, highest) - products[k], -highest);
    });
    PathPoint trial = direction_for(centring);
    const double longer = newton.longest(trial);
    if (!(longer > length)) break;
    best = std::move(trial);
    changes = std::move(centring);
    length = longer;
  }

  newton.refine(best.weights, less_residuals(changes),
                tuning::direction_error * std::max(aim, mean * (1.01 - length)));
  best = newton.direction(std::move(best.weights), changes);
  length = newton.longest(best);
  if (length == 0) return 0;
  length *= std::clamp(length, tuning::shares_of_step[0], tuning::shares_of_step[1]);
  add_multiple(point.weights, length, best.weights);
  add_multiple(point.slacks, length, best.slacks);
  return length;
}

}  // namespace hannan::solver
