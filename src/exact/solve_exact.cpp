#include <utility>

#include "base/numbers.h"
#include "exact/steps.h"
#include "hannan/error.h"
#include "hannan/exact.h"
#include "io/mapping.h"

namespace hannan {
namespace exact {

void set_bounds(Solution& solution, Rational lower, Rational upper) {
  if (solution.minimize) lower = -std::exchange(upper, -lower);
  solution.value = to_double((lower + upper) / 2);
  solution.lower = to_double(lower, Rounding::down);
  solution.upper = to_double(upper, Rounding::up);
  solution.gap = solution.upper - solution.lower;
}

namespace {

void know_nothing(Solution& solution, const MatrixView& shape) {
  solution.row_strategy.assign(shape.rows, 1 / static_cast<double>(shape.rows));
  solution.column_strategy.assign(shape.columns, 1 / static_cast<double>(shape.columns));
  solution.lower = -infinity;
  solution.upper = solution.gap = infinity;
}

void certify_doubles(const IntegerGame& game, Solution& solution) {
  RunControl run;
  const auto guarantee = [&](Side side, const std::vector<double>& strategy) {
    game.memory().take_integers(2 * strategy.size(), 3);
    return game.guarantee(side, {strategy.begin(), strategy.end()}, run);
  };
  set_bounds(solution, guarantee(row_side, solution.row_strategy),
             guarantee(column_side, solution.column_strategy));
}

void take_points(const IntegerGame& game, const std::vector<Point>& points, ExactSolution& result,
                 RunControl& run) {
  PerSide<std::vector<std::string>> texts;
  PerSide<std::vector<double>> doubles;
  for (const Side side : both_sides) {
    for (std::size_t action = 0; action < game.actions(side); ++action) {
      const Rational chance = probability(game, points[side], action);
      texts[side].push_back(chance.get_str());
      doubles[side].push_back(to_double(chance));
      run.count(2000 * words(chance.get_num()));
    }
  }
  const Rational value = ratio(points[row_side].value, points[row_side].denominator);
  set_bounds(result, value, value);
  result.row_strategy = std::move(doubles[row_side]);
  result.column_strategy = std::move(doubles[column_side]);
  result.exact = {(result.minimize ? Rational(-value) : value).get_str(),
                  std::move(texts[row_side]), std::move(texts[column_side])};
}

}  // namespace
}  // namespace exact

ExactSolution solve_exact(const Game& game, const SolveOptions& options) {
  using namespace exact;
  const io::UnchangedInput unchanged(game.payoffs);
  if (options.method != "auto") throw InputError("an exact answer needs the method auto");
  RunControl run(options);
  ExactSolution result;
  result.minimize = options.minimize;
  std::optional<IntegerGame> integers;
  try {
    integers.emplace(game, options.minimize, MemoryLedger(options.memory_limit), run);
    const PerSide<Candidates> candidates = solve_approximately(*integers, options, result, run);
    take_points(*integers, optimal_points(*integers, candidates, Threads(options.threads), run),
                result, run);
  } catch (const Stopped& stopped) {
    result.status = stopped.status;
  } catch (const OverMemoryLimit& error) {
    result.status = Status::stalled;
    result.notes.emplace_back(error.what());
  }
  if (!integers || result.row_strategy.empty()) {
    know_nothing(result, game.payoffs);
  } else if (!result.exact) {
    certify_doubles(*integers, result);
  }
  result.work = run.standing.work;
  result.iterations = result.work.rounds + result.work.pivots;
  result.seconds = run.seconds();
  return result;
}

}  // namespace hannan
