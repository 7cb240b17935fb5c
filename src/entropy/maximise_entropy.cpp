// Among the essential actions, with the essential replies as equations, the optimal set has an
// interior, even when an action is dominant.

#include <algorithm>
#include <utility>

#include "entropy/newton.h"

namespace hannan::entropy {
namespace {

/// Returns their rank.
Index drop_redundant_equations(StrategySet& set, double& least_pivot, RunControl& run) {
  const Index size = set.member.size();
  const linalg::AffineSubspace subspace = equations_in(Vector::Ones(size), set, run);
  least_pivot = std::min(least_pivot, subspace.least_pivot);
  linalg::Indices kept = subspace.sources;
  if (std::ssize(kept) == std::min(size, std::ssize(set.equations))) return std::ssize(kept);
  // Where a huge payoff meets a tiny probability, equations differ only in smaller units.
  const Vector roots = (set.member.array() > 0).select(set.member.cwiseSqrt(), 1);
  linalg::Indices others = equations_in(roots, set, run).sources;
  if (others.size() > kept.size()) kept = std::move(others);
  std::vector<Vector> all = std::exchange(set.equations, {});
  for (const Index k : kept) set.equations.push_back(std::move(all[k]));
  return std::ssize(kept);
}

}  // namespace

std::optional<std::vector<double>> maximise_entropy(const Equilibrium& equilibrium, Side side,
                                                    const PerSide<Actions>& essential,
                                                    RunControl& run) {
  const Actions& actions = essential[side];
  const Index size = std::ssize(actions);
  StrategySet set{Vector(size), {Vector::Ones(size)}, {}};
  for (Index k = 0; k < size; ++k) set.member[k] = equilibrium.strategies[side][actions[k]];
  for (const std::size_t reply : essential[other(side)]) {
    Vector advantages = equilibrium.advantages(side, actions, reply);
    if (!advantages.isZero(0)) set.equations.push_back(std::move(advantages));
  }
  if (drop_redundant_equations(set, equilibrium.least_pivot, run) == size) return std::nullopt;
  // Equations so nearly alike may as well be the same, and Newton's method would not settle.
  if (equilibrium.least_pivot < 100 * tie) throw Stopped{Status::stalled};

  for (std::size_t reply = 0; reply < equilibrium.strategies[other(side)].size(); ++reply) {
    if (std::ranges::binary_search(essential[other(side)], reply)) continue;
    Vector advantages = equilibrium.advantages(side, actions, reply);
    if (advantages.minCoeff() < 0) set.inequalities.push_back(std::move(advantages));
  }
  const Vector probabilities = nearest_member(set, Vector::Zero(size), run);
  std::vector<double> strategy(equilibrium.strategies[side].size());
  for (Index k = 0; k < size; ++k) strategy[actions[k]] = probabilities[k];
  return strategy;
}

}  // namespace hannan::entropy
