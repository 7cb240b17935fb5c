#include "solver/threats.h"

#include <algorithm>

#include "matrix/forbidden_moves.h"

namespace hannan::solver {

void add_threats(const Context& context, PerSide<Actions>& actions,
                 PerSide<std::vector<bool>> present) {
  constexpr int least_marker = 16;  // in typical payoffs
  if (!context.has_markers) return;
  const PerSide<std::size_t> shape = context.matrix.shape();
  const auto marker = static_cast<double>(
      least_marker * std::min(context.magnitudes.typical, context.magnitudes.pure_gap));
  for (const Side side : both_sides) {
    present[side].resize(shape[side]);
    for (const std::size_t action : actions[side]) present[side][action] = true;
  }
  for (PerSide<Actions> unread = actions; unread != PerSide<Actions>{};) {
    for (const Side side : both_sides) {
      PerSide<Actions> lines;
      lines[side].swap(unread[side]);
      lines[other(side)] = all_actions(shape[other(side)]);
      std::erase_if(lines[other(side)], [&](std::size_t k) { return present[other(side)][k]; });
      if (lines[row_side].empty() || lines[column_side].empty()) continue;
      const auto entries = copy_of(context.matrix, lines, {1, context.magnitudes.centre});
      const std::size_t width = lines[column_side].size();
      for (std::size_t k = 0; k < entries.size(); ++k) {
        if (sign(side) * entries[k] > -marker) continue;
        const std::size_t reply = lines[other(side)][side == row_side ? k % width : k / width];
        if (present[other(side)][reply]) continue;
        present[other(side)][reply] = true;
        actions[other(side)].push_back(reply);
        unread[other(side)].push_back(reply);
      }
    }
  }
}

}  // namespace hannan::solver
