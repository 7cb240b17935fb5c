#include "solver/huge_entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "matrix/dense_matrix.h"
#include "matrix/forbidden_moves.h"
#include "rational/solve_doubles.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/payoff_scale.h"

namespace hannan::solver {
namespace {

constexpr double suspect_range = 1e8;        ///< in typical payoffs: worth a look for markers
constexpr double largest_sparse_copy = 2e7;  ///< in cells, since the copy is dense
constexpr double passes_for_a_copy = 256;    ///< a game given by its products would need far more
constexpr double copy_bytes = 24;            ///< an entry, with the smaller game and its solve
constexpr double caution = 0x1p-50;          ///< more than rounding a strategy can cost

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

/// The copy is dense and whole, which a large sparse game must never be.
bool has_room_for_copy(const Context& context) {
  const auto [rows, columns] = context.matrix.shape();
  const double cells = static_cast<double>(rows) * static_cast<double>(columns);
  const bool dense = context.stats.typical_entry == 0 &&
                     cells <= passes_for_a_copy * static_cast<double>(context.pass_cost());
  return (dense || cells <= largest_sparse_copy) &&
         context.resources.memory->fits(copy_bytes * cells);
}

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
  if (context.monitor.answer().status == Status::converged &&
      is_known_beside(modest, certificate.bounds(), context.tol)) {
    return std::nullopt;
  }
  const std::optional<Optimum> optimum = solve_exactly(context, entries, certificate.strategies());
  if (!optimum) return std::nullopt;

  const double size = std::max(modest.value_or(0), std::abs(optimum->value));
  const AffineScaling scaling = scaling_for(context.stats, optimum->value, size);
  certificate.offer_sharply(optimum->strategies, scaling, 0);
  for (const Side side : both_sides) {
    const double bound = certificate.bounds().levels[side].bound(side);
    if (2 * std::abs(bound - optimum->value) <= context.tol * size) continue;
    // Rounding upset huge entries that cancel. A side that fears a little worse leaves a margin.
    std::vector<double> feared = entries;
    for (double& entry : feared) {
      if (sign(side) * entry > 0) entry *= 1 - caution;
    }
    if (const auto cautious = solve_exactly(context, feared, optimum->strategies))
      certificate.offer_sharply(cautious->strategies, scaling, 0);
  }
  certificate.estimate(optimum->value);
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

bool settle_huge_entries(Context& context, SolveCopy solve_copy) {
  // Where every action risks a marker, the typical payoff is taken for one too.
  const PayoffMagnitudes& magnitudes = context.magnitudes;
  const bool outliers = magnitudes.range >= suspect_range * magnitudes.typical;
  const bool dwarfed =
      !has_everyday_range(context.stats) && magnitudes.range >= suspect_range * magnitudes.finest;
  if (!(outliers || dwarfed) || !has_room_for_copy(context)) return false;

  const AffineScaling scaling = outliers ? context.scaling() : scaling_for(context.stats, 0, 1);
  const PerSide<std::size_t> whole = context.matrix.shape();
  const std::vector<double> entries = copy_of(context.matrix, scaling);
  const matrix::EntrySizes sizes({entries.data(), whole[row_side], whole[column_side]});
  if (!sizes.marker) return false;
  const matrix::ForbiddenMoves forbidden(entries, whole, sizes);
  if (!forbidden.change_the_game()) return false;

  const PerSide<std::size_t> shape = forbidden.smaller_shape();
  const auto optimum = on_first_rank(context, shape, [&](const SolveOptions& options) {
    const std::vector<double> smaller = forbidden.smaller_game();
    return solve_copy(
        matrix::DenseMatrix({smaller.data()},
                            {shape[row_side], shape[column_side], Order::row_major, false},
                            context.resources.threads),
        options, nullptr);
  });
  if (!optimum) return false;
  Strategies strategies = forbidden.expand(optimum->strategies, optimum->value);
  for (auto& strategy : strategies) normalise(strategy);
  const double usual = sizes.usual / scaling.scale;
  const AffineScaling centred{scaling.scale, scaling.shift + optimum->value};
  Certificate& certificate = context.certificate;
  certificate.offer_sharply(strategies, centred, scale_given(context.stats, usual));
  if (certificate.gap() <= context.tol * usual || context.monitor.stop_reason()) return true;

  // If markers cancel round a cycle, the game itself would only round worse than the copy.
  const bool cancelling = forbidden.have_a_cycle() && std::abs(optimum->value) < sizes.usual;
  if (cancelling) certificate.estimate(centred.shift / centred.scale);
  return cancelling;
}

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
  if (solution.status != Status::stalled || solution.gap > context.tol * range)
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
