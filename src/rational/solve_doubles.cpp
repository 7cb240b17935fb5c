#include "rational/solve_doubles.h"

#include <algorithm>

#include "rational/pivoting.h"

namespace hannan::rational {
namespace {

/// A pivot takes time cubic in the side. On entries of one word these take about 0.1 s in all.
std::size_t affordable_pivots(PerSide<std::size_t> shape) {
  constexpr std::size_t budget = 10'000'000;
  constexpr std::size_t least_cost = 30;  // of an entry, however narrow the game
  const auto [rows, columns] = shape;
  return budget / rows / columns / (std::min(rows, columns) + least_cost);
}

/// The support, and then the other actions, the likeliest first.
Candidates candidates_from(const std::vector<double>& strategy) {
  Actions actions = all_actions(strategy.size());
  std::ranges::stable_sort(actions, {}, [&](std::size_t action) { return -strategy[action]; });
  return {actions, strategy.size() - static_cast<std::size_t>(std::ranges::count(strategy, 0.0))};
}

/// The basis decides as many of a point's variables as the other side has actions.
bool is_degenerate(const Point& point) {
  std::size_t positive = 0;
  for (const Integers& numbers : point.variables)
    positive += std::ranges::count_if(numbers, [](const Integer& n) { return n != 0; });
  return positive < point.variables[other(point.side)].size();
}

}  // namespace

bool is_small(PerSide<std::size_t> shape) { return affordable_pivots(shape) > 0; }

std::optional<RoundedOptimum> solve_doubles(const MatrixView& payoffs, const Strategies& start,
                                            std::optional<double> memory_limit, RunControl& run) {
  const std::size_t pivots = affordable_pivots({payoffs.rows, payoffs.columns});
  if (pivots == 0) return std::nullopt;
  try {
    const IntegerGame game(payoffs, MemoryLedger(memory_limit), run);
    const std::size_t most_pivots = pivots / std::max<std::size_t>(1, game.memory().longest() - 1);
    const std::vector<Point> points = optimal_points(
        game, {candidates_from(start[row_side]), candidates_from(start[column_side])}, Threads(1),
        run, most_pivots);
    RoundedOptimum optimum{{},
                           to_double(ratio(points[row_side].value, points[row_side].denominator)),
                           std::ranges::none_of(points, is_degenerate)};
    for (const Side side : both_sides) {
      for (std::size_t action = 0; action < game.actions(side); ++action)
        optimum.strategies[side].push_back(to_double(probability(game, points[side], action)));
    }
    return optimum;
  } catch (const Stopped&) {
    return std::nullopt;
  } catch (const OverMemoryLimit&) {
    return std::nullopt;
  }
}

}  // namespace hannan::rational
