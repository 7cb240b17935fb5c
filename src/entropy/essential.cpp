// From one optimal strategy, the ways to others form a cone: a tied action's probability may only
// rise, and so may the payoff against a tied reply. Either some way raises them all, or some of
// them sum to 0 with positive weights and so can never rise. Those become equations, and the
// question is asked again. What can never rise is an action never played, or an essential reply.

#include "entropy/essential.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/vectors.h"

namespace hannan::entropy {
namespace {

class Cone {
 public:
  Cone(const Equilibrium& equilibrium, Side side, Watch& watch)
      : equilibrium_(equilibrium), side_(side), watch_(watch) {
    for (const Side owner : both_sides) {
      essential_[owner] = equilibrium.played(owner);
      open_[owner] = equilibrium.tied(owner);
    }
  }

  PerSide<Indices> essential() {
    build();
    while (const auto stuck = find_stuck()) settle(*stuck);
    Indices& own = essential_[side_];
    own.insert(own.end(), open_[side_].begin(), open_[side_].end());
    for (Indices& actions : essential_) std::sort(actions.begin(), actions.end());
    return essential_;
  }

 private:
  /// Something that may only rise: an action's probability, or the payoff against a reply.
  struct Wall {
    Side owner;
    std::size_t action;
  };

  [[nodiscard]] Vector unit_advantages(std::size_t reply) const {
    Vector advantages = equilibrium_.advantages(side_, coordinates_, reply);
    for (std::size_t k = 0; k < units_.size(); ++k) advantages[k] *= units_[k];
    make_unit(advantages);
    return advantages;
  }

  void build() {
    coordinates_ = open_[side_];
    coordinates_.insert(coordinates_.end(), essential_[side_].begin(), essential_[side_].end());
    units_.assign(open_[side_].size(), 1);
    for (const std::size_t action : essential_[side_]) {
      const double probability = equilibrium_.strategy(side_)[action];
      units_.push_back(probability < 1e-6 ? std::sqrt(probability) : 1);
    }
    std::vector<Vector> equations{units_};
    make_unit(equations[0]);
    for (const std::size_t reply : essential_[other(side_)])
      equations.push_back(unit_advantages(reply));
    walls_.clear();
    spaces_.clear();
    for (std::size_t k = 0; k < open_[side_].size(); ++k) {
      walls_.push_back({side_, open_[side_][k]});
      spaces_.push_back({Vector(coordinates_.size()), 1, 0.5});
      spaces_.back().normal[k] = 1;
    }
    for (const std::size_t reply : open_[other(side_)]) {
      walls_.push_back({other(side_), reply});
      spaces_.push_back({unit_advantages(reply), 1, 0.5});
    }
    impose(std::move(equations));
  }

  void impose(std::vector<Vector> equations) {
    const Axes axes = span_of(std::move(equations), watch_);
    for (HalfSpace& space : spaces_) orthogonalise(space.normal, axes, watch_);
  }

  [[nodiscard]] std::optional<Indices> find_stuck() const {
    Indices flat;
    Vector way(coordinates_.size());
    for (std::size_t k = 0; k < spaces_.size(); ++k) {
      const double length = norm(spaces_[k].normal);
      if (length <= tie) {
        flat.push_back(k);
      } else {  // a long step along all the normals often raises most of them
        add_multiple(way, static_cast<double>(way.size()) / length, spaces_[k].normal);
      }
    }
    if (!flat.empty()) return flat;
    return project(way, spaces_, watch_);
  }

  void settle(Indices stuck) {
    const auto is_own = [this](std::size_t k) { return walls_[k].owner == side_; };
    // A huge payoff, as for a forbidden move, hides the rest of its reply until its action is out.
    Indices dropped;
    for (const std::size_t k : stuck) {
      if (is_own(k)) dropped.push_back(walls_[k].action);
    }
    for (const std::size_t action : dropped) std::erase(open_[side_], action);
    if (!dropped.empty() && were_huge(dropped)) return build();

    std::sort(stuck.begin(), stuck.end(), std::greater());
    std::vector<Vector> equations;
    for (const std::size_t k : stuck) {
      if (!is_own(k)) {
        std::erase(open_[other(side_)], walls_[k].action);
        essential_[other(side_)].push_back(walls_[k].action);
      }
      equations.push_back(std::move(spaces_[k].normal));
      walls_.erase(walls_.begin() + static_cast<std::ptrdiff_t>(k));
      spaces_.erase(spaces_.begin() + static_cast<std::ptrdiff_t>(k));
    }
    impose(std::move(equations));
  }

  [[nodiscard]] bool were_huge(const Indices& dropped) const {
    const auto length = [this](const Indices& actions, std::size_t reply) {
      watch_.count(4 * actions.size());
      Vector advantages = equilibrium_.advantages(side_, actions, reply);
      return make_unit(advantages);
    };
    const auto is_hidden = [&](std::size_t reply) {
      const double rest = length(open_[side_], reply) + length(essential_[side_], reply);
      return rest > 0 && length(dropped, reply) > 1e3 * rest;
    };
    const Indices& open = open_[other(side_)];
    const Indices& essential = essential_[other(side_)];
    return std::any_of(open.begin(), open.end(), is_hidden) ||
           std::any_of(essential.begin(), essential.end(), is_hidden);
  }

  const Equilibrium& equilibrium_;
  Side side_;
  Watch& watch_;
  PerSide<Indices> essential_;
  PerSide<Indices> open_;
  Indices coordinates_;  ///< the side's actions, in the order of the normals' entries
  Vector units_;         ///< small for a tiny probability, which may face a huge payoff
  std::vector<Wall> walls_;
  std::vector<HalfSpace> spaces_;  ///< one for each wall, with the equations projected out
};

}  // namespace

PerSide<Indices> essential_actions(const Equilibrium& equilibrium, Watch& watch) {
  const auto dimension = [&](Side side) {
    return equilibrium.played(side).size() + equilibrium.tied(side).size();
  };
  if (equilibrium.tied(row_side).empty() && equilibrium.tied(column_side).empty())
    return {equilibrium.played(row_side), equilibrium.played(column_side)};
  const Side smaller = dimension(row_side) <= dimension(column_side) ? row_side : column_side;
  return Cone(equilibrium, smaller, watch).essential();
}

}  // namespace hannan::entropy
