// Self-play finds the actions that matter in a few hundred cheap rounds, but is slow to reach the
// last digits. Pivoting is exact, but slow from nothing. solve_matrix has each do its part.
#include "solver/solve.h"

#include <fmt/format.h>

#include "solver/certificate/answer.h"
#include "solver/huge_entries.h"
#include "solver/interior/interior_point.h"
#include "solver/options.h"
#include "solver/self_play/screen.h"
#include "solver/self_play/textbook.h"
#include "solver/simplex/crossover.h"
#include "solver/simplex/small_game.h"

namespace hannan::solver {
namespace {

Solution solve_copy(const PayoffMatrix& copy, const SolveOptions& options, Communicator* ranks) {
  const auto [rows, columns] = copy.shape();
  RunControl run(options);
  return solve_matrix(copy, {rows, columns, Order::row_major, false}, options, run, ranks,
                      Origin::copy);
}

/// How far a support is grown from one action a side before self-play takes over.
TrialLimits limits_for_growing(const Context& context) {
  const auto [rows, columns] = context.matrix.shape();
  const std::size_t support = tuning::support_to_grow(static_cast<double>(context.pass_cost()));
  if (std::min(rows, columns) <= support) return {};
  return {support, tuning::passes_to_grow(context.pass_cost(), rows + columns)};
}

Outcome pivot_first(Context& context, const Solution* start, const Orientation& orientation) {
  const auto [rows, columns] = context.matrix.shape();
  if (rows * columns <= tuning::largest_direct_game)
    return crossover(context, whole_game(context)).outcome;
  if (start == nullptr)
    return crossover(context, safest_pair(context), limits_for_growing(context)).outcome;
  if (context.keeps_basis && start->basis) {
    const Outcome outcome = resume_crossover(context, *start->basis);
    if (outcome != Outcome::abandoned) return outcome;
  }
  Strategies& guess =
      context.guess.emplace(orientation.turned(start->row_strategy, start->column_strategy));
  const Payoffs& payoffs = context.certificate.offer(guess, context.scaling());
  const std::optional<CrashBasis> support = support_of(guess, payoffs);
  if (support && worth_pivoting(context, support->weights[row_side].size()))
    return crossover(context, *support).outcome;
  return context.self_play_suffices() ? Outcome::settled : Outcome::abandoned;
}

void pivot_after_screening(Context& context, CrashBasis crash_basis) {
  const auto [outcome, rank] = crossover(context, crash_basis);
  if (outcome != Outcome::abandoned) return;
  // Where many actions are nearly alike, self-play spreads over far more than the support, which is
  // seldom above their rank. Starting from nothing is then much the quicker.
  const std::size_t entries = context.matrix.shape()[0] * context.matrix.shape()[1];
  const TrialLimits tried = limits_for_growing(context);
  crash_basis.least_support = 0;
  if (tuning::whole_game_share * rank * rank >= entries &&
      context.resources.memory->fits(tuning::whole_game_bytes * static_cast<double>(entries))) {
    crash_basis = whole_game(context);
  } else if (rank > tried.support) {
    const TrialLimits wider{tuning::support_to_regrow(rank),
                            tuning::passes_to_regrow * tried.passes};
    if (crossover(context, safest_pair(context), wider).outcome != Outcome::abandoned) return;
  }
  crossover(context, crash_basis);
}

/// By pivoting or by the interior-point method, whichever looks the cheaper.
void finish(Context& context, const SupportEstimate& estimate) {
  PerSide<Actions> working_set = estimate.working_set();
  const double interior =
      interior_point_cost(context, {working_set[row_side].size(), working_set[column_side].size()});
  if (interior < tuning::crossover_cost(static_cast<double>(estimate.likely_support()))) {
    if (interior_point(context, std::move(working_set)) != Outcome::stalled ||
        context.self_play_suffices())
      return;
  }
  pivot_after_screening(context, estimate.crash_basis(context.equilibration));
}

}  // namespace

Solution solve_matrix(const PayoffMatrix& matrix, const Orientation& orientation,
                      const SolveOptions& options, RunControl& run, Communicator* ranks,
                      Origin origin) {
  // 1. Small games: a plain simplex in cache, which is the whole solve if it can be certified.
  const matrix::DenseMatrix* dense = matrix.dense();
  if (origin == Origin::user && dense != nullptr && !plays_a_rule(options)) {
    if (std::optional<Solution> solution = solve_small(*dense, orientation, options))
      return std::move(*solution);
  }

  // 2. Scan: one pass finds bad entries, the range and any pure saddle point.
  Communicator alone;
  Communicator& comm = ranks != nullptr ? *ranks : alone;
  const MemoryBudget budget = budget_for(matrix.shape(), options, comm);
  const MatrixStats stats = matrix.stats();
  Certificate certificate(matrix, stats);
  Monitor monitor(options, certificate, stats, orientation, comm, run);
  if (plays_a_rule(options) ? stats.greatest == stats.least : certificate.gap() <= 0)
    return monitor.answer();
  Context context{matrix,
                  stats,
                  measure_magnitudes(matrix, stats),
                  tol_of(options),
                  {Threads(options.threads), &comm, &budget},
                  certificate,
                  monitor};
  context.keeps_basis = options.start != nullptr && comm.size() == 1;
  if (plays_a_rule(options)) return explained(textbook_self_play(context, options.method));

  // 3. Forbidden moves: entries too large to pivot on are dealt with in a copy.
  if (origin == Origin::user && settle_huge_entries(context, solve_copy))
    return settled_answer(context, solve_copy);

  std::optional<NoRoom> no_room;
  try {
    // 4. Pivot first: on all of a modest game, from a warm start, or while the support stays small.
    if (pivot_first(context, options.start, orientation) == Outcome::abandoned) {
      // 5. Screen: self-play finds the likely support. At a loose tol it may be the whole solve.
      context.equilibrate();
      const std::optional<SupportEstimate> estimate = screen(context);
      // 6. Cross over: pivot that support in, price on the whole matrix, and add violators.
      if (estimate) finish(context, *estimate);
    }
  } catch (const NoRoom& shortfall) {
    no_room = shortfall;
  }

  // 7. Fall back: if pivoting was cut short, self-play may have the best answer there is.
  if (context.guess && !context.self_play_suffices())
    certificate.offer(*context.guess, context.scaling());
  if (no_room) play_out(context);
  Solution solution =
      origin == Origin::user && !no_room ? settled_answer(context, solve_copy) : monitor.answer();
  solution.basis = std::move(context.basis);
  if (no_room && solution.status != Status::converged) {
    solution.notes.push_back(fmt::format(
        "The exact finish needs at least {}, but the memory limit is {}: this is the best that "
        "self-play found.",
        readable(no_room->bytes), readable(budget.limit())));
  }
  return solution;
}

}  // namespace hannan::solver
