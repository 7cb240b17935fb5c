#include <fmt/format.h>

#include "matrix/forbidden_moves.h"
#include "rational/solve_doubles.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/payoff_scale.h"
#include "solver/copies.h"
#include "solver/huge_entries.h"

namespace hannan::solver {
namespace {

std::optional<Optimum> solve_exactly(Context& context, const std::vector<double>& entries,
                                     const Strategies& start) {
  const PerSide<std::size_t> shape = context.matrix.shape();
  return on_first_rank(context, shape, [&](const SolveOptions& options) {
    RunControl run(options);
    Solution solution;
    if (auto optimum =
            rational::solve_doubles({entries.data(), shape[row_side], shape[column_side]}, start,
                                    options.memory_limit, run)) {
      solution.value = optimum->value;
      solution.row_strategy = std::move(optimum->strategies[row_side]);
      solution.column_strategy = std::move(optimum->strategies[column_side]);
    }
    solution.work = run.standing.work;
    return solution;
  });
}

/// Returns the value, if it took exact arithmetic to find it.
std::optional<double> settle_exactly(Context& context) {
  const PerSide<std::size_t> shape = context.matrix.shape();
  if (!rational::is_small(shape)) return std::nullopt;
  Certificate& certificate = context.certificate;
  const std::vector<double> entries = copy_of(context.matrix);
  const auto modest =
      matrix::EntrySizes({entries.data(), shape[row_side], shape[column_side]}).modest;
  const auto is_known = [&] {
    return is_known_beside(modest, certificate.bounds(), context.tol) &&
           context.monitor.answer().status == Status::converged;
  };
  if (is_known()) return std::nullopt;
  const std::optional<Optimum> optimum = solve_exactly(context, entries, certificate.strategies());
  if (!optimum) return std::nullopt;

  const AffineScaling scaling = scaling_for(context.stats, optimum->value, 0);
  certificate.estimate(optimum->value);
  certificate.offer_sharply(optimum->strategies, scaling, 0);
  for (const Side side : both_sides) {
    if (is_known()) break;
    constexpr double caution = 0x1p-50;  // more than rounding a strategy can cost
    const std::vector<double> feared = as_feared(entries, side, 0, caution);
    if (const auto cautious = solve_exactly(context, feared, optimum->strategies))
      certificate.offer_sharply(cautious->strategies, scaling, 0);
  }
  return optimum->value;
}

/// For steps that stopped at tol x a range that turns out to count for less.
void solve_more_finely(Context& context, SolveCopy solve_copy, double tol) {
  SolveOptions options = context.monitor.helper_options();
  options.tol = tol;
  Solution finer = solve_copy(context.matrix, options, context.resources.comm);
  context.monitor.count_helper(finer.work);
  Strategies strategies{std::move(finer.row_strategy), std::move(finer.column_strategy)};
  context.certificate.offer(strategies,
                            scaling_for(context.stats, finer.value, context.magnitudes.finest));
}

}  // namespace

Solution settled_answer(Context& context, SolveCopy solve_copy) {
  if (has_everyday_range(context.stats) || context.monitor.stop_reason())
    return explained(context.monitor.answer());
  const std::optional<double> value = settle_exactly(context);
  Solution solution = context.monitor.answer();
  if (solution.status != Status::stalled) return solution;

  const long double range = context.magnitudes.range;
  if (!context.certificate.bounds().estimate && solution.gap <= context.tol * range) {
    const long double scale = context.certificate.scale(context.stats, context.tol);
    solve_more_finely(context, solve_copy, static_cast<double>(context.tol * scale / range / 2));
    solution = context.monitor.answer();
  }
  if (solution.status == Status::stalled && solution.gap <= context.tol * range &&
      !has_room_for_copy(context)) {
    solution.notes.emplace_back(
        "Entries far larger than those that are played need a dense copy of the game, and there is "
        "no room for one.");
  }
  if (solution.status != Status::stalled || !context.certificate.bounds().estimate)
    return explained(std::move(solution));
  solution.notes.emplace_back(
      "Huge payoffs offset each other so finely that no strategies were found, in doubles, that "
      "prove the value at the scale of those that are played.");
  if (value) {
    solution.notes.push_back(
        fmt::format("In exact arithmetic the value is {}; an exact solve gives the strategies as "
                    "fractions.",
                    solution.value));
  }
  return solution;
}

}  // namespace hannan::solver
