// Newton's method on the dual. The logarithms of the probabilities stay a combination of the
// constraints, so only feasibility is left to reach, and a tiny probability keeps its digits. If
// some member plays every action, the dual has a solution and convergence is quadratic.

#include "entropy/newton.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace hannan::entropy {
namespace {

/// The change in the logarithms that Newton's method asks for. Measured in units of the
/// probabilities' square roots, it is a projection.
Vector newton_step(StrategySet& set, const Vector& logs, const Vector& prior, RunControl& run) {
  // Within a slack, inequalities that are nearly alike are not the same.
  const double alike = set.slack > 0 ? 1e-15 : tie;
  const Vector roots = (logs.array() / 2).max(-200).exp();
  const linalg::AffineSubspace subspace = equations_in(roots, set, run);
  Vector start = roots.array() * (1 + (prior - logs).array());
  linalg::orthogonalise(start, subspace.axes, run);

  // Most inequalities never bind, so each is prepared only once it is broken.
  std::vector<linalg::HalfSpace> spaces;
  for (std::size_t prepared = 0;;) {
    for (; prepared < set.broken; ++prepared) {
      const Vector& inequality = set.inequalities[prepared];
      Vector normal = inequality.cwiseProduct(roots);
      const double length = make_unit(normal);
      const double tolerance = (set.slack > 0 ? 1e-15 : 1e-3 * tie) * normal.cwiseAbs().dot(roots);
      const double bound = std::min(0.0, inequality.dot(set.member) / length) -
                           linalg::orthogonalise(normal, subspace.axes, run).dot(subspace.levels);
      if (normal.norm() > alike) spaces.push_back({std::move(normal), bound, tolerance});
    }
    Vector point = start;
    project(point, spaces, alike, run);  // the member is in them all: a conflict is only rounding
    point.noalias() += subspace.axes * subspace.levels;
    const Vector probabilities = point.cwiseProduct(roots);
    for (std::size_t k = prepared; k < set.inequalities.size(); ++k) {
      if (set.inequalities[k].dot(probabilities) < 0)
        std::swap(set.inequalities[set.broken++], set.inequalities[k]);
    }
    run.count(set.inequalities.size() * logs.size());
    if (prepared == set.broken) return point.array() / roots.array() - 1;
  }
}

/// How far the dual objective lies above its tangent after a step.
double curvature(const Vector& logs, const Vector& step) {
  double sum = 0;
  for (Index k = 0; k < logs.size(); ++k) {
    sum += step[k] > 1 ? std::exp(logs[k] + step[k]) - std::exp(logs[k]) * (1 + step[k])
                       : std::exp(logs[k]) * (std::expm1(step[k]) - step[k]);
  }
  return sum;
}

/// Whether the probabilities meet every inequality, within an allowance and rounding.
bool is_member(const StrategySet& set, const Vector& probabilities, double allowance) {
  return std::ranges::all_of(set.inequalities, [&](const Vector& inequality) {
    return inequality.dot(probabilities) >= -allowance - 8 * rounding_in(inequality, probabilities);
  });
}

/// No probability is lowered once a step would change it by less than its `negligible` amount.
std::optional<Vector> iterate(StrategySet& set, const Vector& prior, const Vector& negligible,
                              RunControl& run) {
  constexpr int most_steps = 300;
  constexpr int most_idle_steps = 30;  // which follow only rounding errors
  Vector logs = prior.array() - std::log(prior.array().exp().sum());
  double previous = 1;
  for (int steps = 0, idle = 0; steps < most_steps && idle < most_idle_steps; ++steps) {
    const Vector step = newton_step(set, logs, prior, run);
    const double decrement = (logs.array().exp() * step.array().square()).sum();
    if (!std::isfinite(decrement)) break;
    const double largest = step.lpNorm<Eigen::Infinity>();
    double length = 1;
    while (largest * length > 0.1 && curvature(logs, length * step) > 0.8 * length * decrement)
      length /= 2;
    const Vector floors = (negligible.array() / (1 + step.array().abs())).log();
    const double left = (logs.array() > floors.array() + 1 || step.array() > 0)
                            .select(logs.array().exp() * step.array().square(), 0)
                            .sum();
    const bool is_idle = length == 1 && left < 1e-7 && left > previous / 2;
    idle += is_idle ? 1 : 0;
    // A slack leaves the answer open by about the rounding errors over itself, and the square of a
    // step that small would still break an inequality. So the last step goes in a straight line.
    if (set.slack > 0 && length == 1 && (left < 1e-16 || is_idle)) {
      Vector probabilities = logs.array().exp() * (1 + step.array()).max(0);
      probabilities /= probabilities.sum();
      if (is_member(set, probabilities, (1 + idle) * set.slack)) return probabilities;
    }
    logs = (logs + length * step).cwiseMax(logs.cwiseMin(floors));
    const bool only_rounding_is_left =
        decrement < 1e-40 || (decrement < 1e-15 && decrement > previous / 2);
    if (set.slack == 0 && (largest < 1e-8 || only_rounding_is_left))
      return logs.array().exp() / logs.array().exp().sum();
    previous = left;
  }
  return std::nullopt;
}

}  // namespace

linalg::AffineSubspace equations_in(const Vector& units, const StrategySet& set, RunControl& run) {
  linalg::Matrix normals(units.size(), std::ssize(set.equations));
  Vector levels(normals.cols());
  for (Index k = 0; k < normals.cols(); ++k) {
    const double length = make_unit(normals.col(k) = set.equations[k].cwiseProduct(units));
    levels[k] = length > 0 ? set.equations[k].dot(set.member) / length : 0;
  }
  return {std::move(normals), std::move(levels), tie, run};
}

Vector nearest_member(StrategySet& set, const Vector& prior, RunControl& run) {
  std::optional<Vector> member = iterate(set, prior, Vector::Zero(prior.size()), run);
  if (!member && set.slack > 0) {
    // A probability that overshot, to far below rounding, may be needed again and not be seen.
    Vector sizes = Vector::Constant(prior.size(), set.slack);
    for (const Vector& inequality : set.inequalities) sizes = sizes.cwiseMax(inequality.cwiseAbs());
    member = iterate(set, prior, 1e-3 * set.slack * sizes.cwiseInverse(), run);
  }
  if (!member) throw Stopped{Status::stalled};
  return *member;
}

}  // namespace hannan::entropy
