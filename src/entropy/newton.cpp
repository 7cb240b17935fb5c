// Newton's method on the dual. The logarithms of the probabilities stay a combination of the
// constraints, so only feasibility is left to reach, and a tiny probability keeps its digits. Among
// the essential actions, with the essential replies as equations, the optimal set has an interior,
// so the dual has a solution and convergence is quadratic.

#include <algorithm>
#include <cmath>
#include <utility>

#include "entropy/equilibrium.h"
#include "linalg/projection.h"

namespace hannan::entropy {
namespace {

/// A side's optimal strategies, in the coordinates of its essential actions.
struct OptimalSet {
  Vector member;
  std::vector<Vector> equations;     ///< every member has the same product with each of these
  std::vector<Vector> inequalities;  ///< and a product of at least 0 with these
  std::size_t broken = 0;            ///< how many of them a step has broken; they come first
};

linalg::AffineSubspace equations_in(const Vector& units, const OptimalSet& set, RunControl& run) {
  linalg::Matrix normals(units.size(), std::ssize(set.equations));
  Vector levels(normals.cols());
  for (Index k = 0; k < normals.cols(); ++k) {
    const double length = make_unit(normals.col(k) = set.equations[k].cwiseProduct(units));
    levels[k] = length > 0 ? set.equations[k].dot(set.member) / length : 0;
  }
  return {std::move(normals), std::move(levels), tie, run};
}

/// Returns their rank.
Index drop_redundant_equations(OptimalSet& set, RunControl& run) {
  const Index size = set.member.size();
  linalg::Indices kept = equations_in(Vector::Ones(size), set, run).sources;
  if (std::ssize(kept) == std::min(size, std::ssize(set.equations))) return std::ssize(kept);
  // Where a huge payoff meets a tiny probability, equations differ only in smaller units.
  const Vector roots = (set.member.array() > 0).select(set.member.cwiseSqrt(), 1);
  linalg::Indices others = equations_in(roots, set, run).sources;
  if (others.size() > kept.size()) kept = std::move(others);
  std::vector<Vector> all = std::exchange(set.equations, {});
  for (const Index k : kept) set.equations.push_back(std::move(all[k]));
  return std::ssize(kept);
}

/// The change in the logarithms that Newton's method asks for. Measured in units of the
/// probabilities' square roots, it is a projection.
Vector newton_step(OptimalSet& set, const Vector& logs, RunControl& run) {
  const Vector roots = (logs.array() / 2).max(-200).exp();
  const linalg::AffineSubspace subspace = equations_in(roots, set, run);
  Vector start = roots.array() * (1 - logs.array());
  linalg::orthogonalise(start, subspace.axes, run);

  // Most inequalities never bind, so each is prepared only once it is broken.
  std::vector<linalg::HalfSpace> spaces;
  for (std::size_t prepared = 0;;) {
    for (; prepared < set.broken; ++prepared) {
      const Vector& inequality = set.inequalities[prepared];
      Vector normal = inequality.cwiseProduct(roots);
      const double length = make_unit(normal);
      const double tolerance = 1e-3 * tie * normal.cwiseAbs().dot(roots);
      const double bound = std::min(0.0, inequality.dot(set.member) / length) -
                           linalg::orthogonalise(normal, subspace.axes, run).dot(subspace.levels);
      if (normal.norm() > tie) spaces.push_back({std::move(normal), bound, tolerance});
    }
    Vector point = start;
    project(point, spaces, tie, run);  // the member is in them all, so a conflict is only rounding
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

Vector member_of_greatest_entropy(OptimalSet& set, RunControl& run) {
  constexpr int most_steps = 1000;
  Vector logs = Vector::Constant(set.member.size(), -std::log(set.member.size()));
  double previous = 1;
  for (int steps = 0; steps < most_steps; ++steps) {
    const Vector step = newton_step(set, logs, run);
    const double decrement = (logs.array().exp() * step.array().square()).sum();
    if (!std::isfinite(decrement)) break;
    const double largest = step.lpNorm<Eigen::Infinity>();
    double length = 1;
    while (largest * length > 0.1 && curvature(logs, length * step) > 0.8 * length * decrement)
      length /= 2;
    logs += length * step;
    const bool only_rounding_is_left =
        decrement < 1e-40 || (decrement < 1e-15 && decrement > previous / 2);
    if (largest < 1e-8 || only_rounding_is_left) return logs.array().exp();
    previous = decrement;
  }
  throw Stopped{Status::stalled};
}

}  // namespace

std::optional<std::vector<double>> maximise_entropy(const Equilibrium& equilibrium, Side side,
                                                    const PerSide<Actions>& essential,
                                                    RunControl& run) {
  const Actions& actions = essential[side];
  const Index size = std::ssize(actions);
  OptimalSet set{Vector(size), {Vector::Ones(size)}, {}};
  for (Index k = 0; k < size; ++k) set.member[k] = equilibrium.strategies[side][actions[k]];
  for (const std::size_t reply : essential[other(side)]) {
    Vector advantages = equilibrium.advantages(side, actions, reply);
    if (!advantages.isZero(0)) set.equations.push_back(std::move(advantages));
  }
  if (drop_redundant_equations(set, run) == size) return std::nullopt;

  for (std::size_t reply = 0; reply < equilibrium.strategies[other(side)].size(); ++reply) {
    if (std::ranges::binary_search(essential[other(side)], reply)) continue;
    Vector advantages = equilibrium.advantages(side, actions, reply);
    if (advantages.minCoeff() < 0) set.inequalities.push_back(std::move(advantages));
  }
  Vector probabilities = member_of_greatest_entropy(set, run);
  probabilities /= probabilities.sum();
  std::vector<double> strategy(equilibrium.strategies[side].size());
  for (Index k = 0; k < size; ++k) strategy[actions[k]] = probabilities[k];
  return strategy;
}

}  // namespace hannan::entropy
