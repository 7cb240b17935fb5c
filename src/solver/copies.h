#pragma once

// What the steps that solve a changed copy of the game share.

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "solver/context.h"

namespace hannan::solver {

struct Optimum {
  Strategies strategies;
  double value = 0;
};

/// The first rank solves and tells the others, whose clocks might stop them elsewhere. A solve that
/// gives no strategies has failed.
template <class Solve>
std::optional<Optimum> on_first_rank(Context& context, PerSide<std::size_t> shape,
                                     const Solve& solve) {
  Communicator& comm = *context.resources.comm;
  Solution solution = comm.rank() == 0 ? solve(context.monitor.helper_options()) : Solution();
  std::array summary{solution.value, static_cast<double>(solution.work.rounds),
                     static_cast<double>(solution.work.pivots),
                     static_cast<double>(solution.row_strategy.size())};
  Strategies strategies{std::move(solution.row_strategy), std::move(solution.column_strategy)};
  for (const Side side : both_sides) {
    strategies[side].resize(shape[side]);
    comm.reduce(strategies[side]);
  }
  comm.reduce(summary);
  context.monitor.count_helper(
      {static_cast<std::size_t>(summary[1]), static_cast<std::size_t>(summary[2])});
  if (summary[3] == 0) return std::nullopt;
  return Optimum{std::move(strategies), summary[0]};
}

/// The game in which a side gains a little less from the entries above a size. Its optimal strategy
/// leaves a margin, where it can, wherever those offset each other.
inline std::vector<double> as_feared(std::vector<double> entries, Side side, double size,
                                     double caution) {
  for (double& entry : entries) {
    if (sign(side) * entry > size) entry *= 1 - caution;
  }
  return entries;
}

}  // namespace hannan::solver
