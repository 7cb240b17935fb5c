#include "solver/simplex/working_set.h"

#include <algorithm>
#include <utility>

#include "base/random.h"
#include "solver/threats.h"

namespace hannan::solver {
namespace {

/// Moves the `count` actions with the least keys to the front, in that order.
/// Ties go to the lower index.
void sort_least(Actions& actions, const std::vector<double>& keys, std::size_t count) {
  const auto before = [&keys](std::size_t a, std::size_t b) {
    return keys[a] < keys[b] || (keys[a] == keys[b] && a < b);
  };
  const auto end = actions.begin() + static_cast<std::ptrdiff_t>(count);
  std::nth_element(actions.begin(), end, actions.end(), before);
  std::sort(actions.begin(), end, before);
}

/// The worst violators are often near copies of each other, so half the choice is random.
void choose(Actions& violators, const std::vector<double>& slacks, std::size_t count) {
  if (violators.size() <= count) return;
  const std::size_t worst = count / 2;
  sort_least(violators, slacks, worst);
  Random random{violators.size()};
  for (std::size_t k = worst; k < count; ++k) {
    std::swap(violators[k], violators[k + random.below(violators.size() - k)]);
  }
  violators.resize(count);
  std::sort(violators.begin(), violators.end());
}

}  // namespace

Actions least(const std::vector<double>& keys, std::size_t count) {
  Actions places = all_actions(keys.size());
  count = std::min(count, keys.size());
  sort_least(places, keys, count);
  places.resize(count);
  return places;
}

template <class Real>
bool add_violators(Tableau<Real>& tableau, const PerSide<std::vector<double>>& slacks,
                   double tolerance) {
  PerSide<std::vector<bool>> present{std::vector<bool>(slacks[row_side].size()),
                                     std::vector<bool>(slacks[column_side].size())};
  for (const Side side : both_sides) {
    for (std::size_t line = 0; line < tableau.size(side); ++line) {
      present[tableau.label(side, line).side][tableau.label(side, line).index] = true;
    }
  }
  PerSide<Actions> added;
  for (const Side side : both_sides) {
    std::vector<double> in_units(slacks[side].size());
    for (std::size_t action = 0; action < slacks[side].size(); ++action) {
      if (!(slacks[side][action] < -tolerance) || present[side][action]) continue;
      added[side].push_back(action);
      in_units[action] = slacks[side][action] / tableau.equilibration().of(side, action);
    }
    choose(added[side], in_units, tuning::violators_a_pass(tableau.support_size()));
  }
  if (added[row_side].empty() && added[column_side].empty()) return false;
  add_threats(tableau.context(), added, std::move(present));
  tableau.add(added, slacks);
  return true;
}

template bool add_violators(Tableau<double>&, const PerSide<std::vector<double>>&, double);
template bool add_violators(Tableau<Quad>&, const PerSide<std::vector<double>>&, double);

}  // namespace hannan::solver
