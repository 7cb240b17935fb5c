// From one optimal strategy, the directions to others form a cone: a tied action's probability may
// only rise, and so may the payoff against a tied reply. Either some direction raises them all, or
// some of them sum to 0 with positive weights and so are implied equations. Those are imposed, and
// the question is asked again. An implied equation is an action never played or an essential reply.

#include <algorithm>
#include <cmath>
#include <utility>

#include "entropy/equilibrium.h"
#include "linalg/projection.h"

namespace hannan::entropy {
namespace {

using linalg::Indices;

/// Something that may only rise: an action's probability, or the payoff against a reply.
struct Inequality {
  Side owner;
  std::size_t action;
};

Actions joined(Actions first, const Actions& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

class TangentCone {
 public:
  TangentCone(const Equilibrium& equilibrium, Side side, RunControl& run)
      : equilibrium_(equilibrium), side_(side), run_(run) {}

  PerSide<Actions> essential() {
    PerSide<Actions> tight;
    for (const Side side : both_sides) tight[other(side)] = drop_by_signs(side);
    // Those are essential, and have no bearing on the rest.
    for (const Side side : both_sides)
      std::erase_if(tight[side], [&](std::size_t k) { return std::erase(open_[side], k) == 0; });
    build();
    while (const auto implied = find_implied_equations()) settle(*implied);
    essential_[side_] = joined(essential_[side_], open_[side_]);
    for (const Side side : both_sides)
      std::ranges::sort(essential_[side] = joined(essential_[side], tight[side]));
    return essential_;
  }

 private:
  [[nodiscard]] Actions replies_to(Side side) const {
    return joined(equilibrium_.played[other(side)], equilibrium_.tied[other(side)]);
  }

  /// If no action gains against a reply, none that loses to it can be played. In a sparse game this
  /// settles much at little cost. Returns those replies, against which the rest get just the value.
  Actions drop_by_signs(Side side) {
    Actions pending = replies_to(side);
    std::erase_if(pending, [&](std::size_t reply) {
      return equilibrium_.advantages(side, essential_[side], reply).maxCoeff() > 0;
    });
    Actions tight;
    const auto is_tight = [&](std::size_t reply) {
      run_.count(4 * open_[side].size());
      const Vector advantages = equilibrium_.advantages(side, open_[side], reply);
      if ((advantages.array() > 0).any()) return false;
      Actions kept;
      for (Index k = 0; k < advantages.size(); ++k) {
        if (advantages[k] == 0) kept.push_back(open_[side][k]);
      }
      open_[side] = std::move(kept);
      tight.push_back(reply);
      return true;
    };
    while (std::erase_if(pending, is_tight) > 0) continue;
    return tight;
  }

  /// The coordinates are the open actions, and then those that are played.
  void build() {
    const Actions actions = joined(open_[side_], essential_[side_]);
    Vector units(std::ssize(actions));
    for (Index k = 0; k < units.size(); ++k) {
      // A tiny probability may face a huge payoff, which would hide the others.
      const double probability = equilibrium_.strategies[side_][actions[k]];
      units[k] = probability > 0 && probability < 1e-6 ? std::sqrt(probability) : 1;
    }
    const auto normal_of = [&](std::size_t reply) {
      Vector normal = equilibrium_.advantages(side_, actions, reply);
      make_unit(normal = normal.cwiseProduct(units));
      return normal;
    };
    inequalities_.clear();
    spaces_.clear();
    for (const Side owner : {side_, other(side_)}) {
      for (Index k = 0; const std::size_t action : open_[owner]) {
        inequalities_.push_back({owner, action});
        spaces_.push_back(
            {owner == side_ ? Vector::Unit(units.size(), k++) : normal_of(action), 1, 0.5});
      }
    }
    const Actions& replies = essential_[other(side_)];
    linalg::Matrix equations(units.size(), 1 + std::ssize(replies));
    equations.col(0) = units.normalized();
    for (Index k = 1; k < equations.cols(); ++k) equations.col(k) = normal_of(replies[k - 1]);
    direction_.setZero(units.size());
    impose(std::move(equations));
  }

  /// False if that may have magnified the rounding errors in the normals.
  bool impose(linalg::Matrix equations) {
    const Vector levels = Vector::Zero(equations.cols());
    const linalg::AffineSubspace subspace(std::move(equations), levels, tie, run_);
    for (auto& space : spaces_) linalg::orthogonalise(space.normal, subspace.axes, run_);
    linalg::orthogonalise(direction_, subspace.axes, run_);
    equilibrium_.least_pivot = std::min(equilibrium_.least_pivot, subspace.least_pivot);
    return subspace.least_pivot > 1e-3;
  }

  std::optional<Indices> find_implied_equations() {
    Indices vanished;
    for (Index k = 0; k < std::ssize(spaces_); ++k) {
      if (spaces_[k].normal.norm() <= tie) vanished.push_back(k);
    }
    if (!vanished.empty()) return vanished;
    // The last direction is a good start, unless a narrow cone made it long enough to round.
    if (const double length = direction_.norm(); length == 0 || length > 1e7) {
      direction_.setZero();
      for (const auto& space : spaces_)  // along all the normals, which often raises most
        direction_ += static_cast<double>(direction_.size()) / space.normal.norm() * space.normal;
    }
    return project(direction_, spaces_, tie, run_);
  }

  void settle(Indices implied) {
    std::ranges::sort(implied, std::greater());
    linalg::Matrix equations(direction_.size(), std::ssize(implied));
    Actions dropped;
    for (Index column = 0; const Index k : implied) {
      const auto [owner, action] = inequalities_[k];
      std::erase(open_[owner], action);
      (owner == side_ ? dropped : essential_[owner]).push_back(action);
      equations.col(column++) = spaces_[k].normal;
      inequalities_.erase(inequalities_.begin() + k);
      spaces_.erase(spaces_.begin() + k);
    }
    if ((!dropped.empty() && were_huge(dropped)) || !impose(std::move(equations))) build();
  }

  /// A huge payoff, as for a forbidden move, hides the rest of its reply until its action is out.
  [[nodiscard]] bool were_huge(const Actions& dropped) const {
    const auto length = [this](const Actions& actions, std::size_t reply) {
      run_.count(4 * actions.size());
      Vector advantages = equilibrium_.advantages(side_, actions, reply);
      return make_unit(advantages);
    };
    return std::ranges::any_of(replies_to(side_), [&](std::size_t reply) {
      const double lost = length(dropped, reply);
      if (lost == 0) return false;
      const double rest = length(open_[side_], reply) + length(essential_[side_], reply);
      return rest > 0 && lost > 1e3 * rest;
    });
  }

  const Equilibrium& equilibrium_;
  Side side_;
  RunControl& run_;
  PerSide<Actions> essential_ = equilibrium_.played;
  PerSide<Actions> open_ = equilibrium_.tied;  ///< not yet known to be essential or not
  Vector direction_;
  std::vector<Inequality> inequalities_;
  std::vector<linalg::HalfSpace> spaces_;  ///< one for each, with the equations projected out
};

}  // namespace

PerSide<Actions> essential_actions(const Equilibrium& equilibrium, RunControl& run) {
  if (equilibrium.tied == PerSide<Actions>{}) return equilibrium.played;
  const Side smaller = std::ranges::min(both_sides, {}, [&](Side side) {
    return equilibrium.played[side].size() + equilibrium.tied[side].size();
  });
  return TangentCone(equilibrium, smaller, run).essential();
}

}  // namespace hannan::entropy
