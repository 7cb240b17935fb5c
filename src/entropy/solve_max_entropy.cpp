// Most games have one equilibrium, or ties that are plain to see. Any other is put in a canonical
// order and solved again, so that no close call can depend on the order that it came in.

#include <utility>

#include "entropy/refinement.h"
#include "hannan/error.h"
#include "io/mapping.h"

namespace hannan {
namespace entropy {
namespace {

MaxEntropySolution solve_in_any_order(const MatrixView& payoffs, const SolveOptions& options,
                                      RunControl& run);

/// For a game that is not the user's own, or not in the same order.
SolveOptions options_within(RunControl& run, const SolveOptions& options) {
  SolveOptions inner = run.within(options);
  inner.start = nullptr;
  inner.checkpoint = nullptr;
  return inner;
}

/// The answer of the refinement once `refine` has had its turn.
template <class Refine>
MaxEntropySolution refined(Refinement& refinement, const Refine& refine) {
  std::optional<bool> unique;
  Status failure = Status::stalled;
  try {
    if (!refinement.was_stopped()) unique = refine();
  } catch (const Stopped& stopped) {
    failure = stopped.status;
  }
  return refinement.answer(unique, failure);
}

/// Shares ties in a smaller game, where the tiny probabilities of threats cannot break them.
template <class Solve>
std::optional<bool> by_smaller_game(Refinement& refinement, const matrix::ForbiddenMoves& forbidden,
                                    const matrix::SmallerGame& game, const Solve& solve) {
  const MaxEntropySolution smaller = solve(game.view());
  if (!smaller.unique && smaller.status != Status::stalled) throw Stopped{smaller.status};
  const Strategies mixes{smaller.row_strategy, smaller.column_strategy};
  if (smaller.unique && refinement.accept(forbidden.expand(game, mixes, smaller.value)))
    return smaller.unique;
  return std::nullopt;
}

std::optional<bool> by_any_means(Refinement& refinement, const matrix::EntrySizes& sizes,
                                 const SolveOptions& options, RunControl& run) {
  const auto for_smaller_game = [&] {
    SolveOptions inner = options_within(run, options);
    inner.minimize = false;
    return inner;
  };
  const auto solve_safe = [&](const MatrixView& game) {
    const SolveOptions inner = for_smaller_game();
    RunControl own(inner);
    return solve_in_any_order(game, inner, own);
  };
  const auto solve_shrunk = [&](const MatrixView& game) {
    constexpr double any_gap = 1e9;  // shrinking distorts its scale, and the whole game will judge
    SolveOptions inner = for_smaller_game();
    inner.tol = any_gap;
    RunControl own(inner);
    Refinement shrunk(game, inner, own);
    return refined(shrunk, [&] { return shrunk.by_slack(sizes.usual); });
  };

  std::vector<double> entries;
  std::optional<matrix::ForbiddenMoves> forbidden;
  if (sizes.marker) {
    entries = copy_of(refinement.matrix());
    if (!forbidden.emplace(entries, refinement.matrix().shape(), sizes.usual).leave_a_game())
      forbidden.reset();
  }
  std::optional<bool> unique;
  if (forbidden && forbidden->can_be_left_out())
    unique = by_smaller_game(refinement, *forbidden, forbidden->safe_game(), solve_safe);
  if (!unique) unique = refinement.by_plain_answer();
  if (!unique) unique = refinement.by_exact_arithmetic();
  if (!unique && forbidden)
    unique = by_smaller_game(refinement, *forbidden, forbidden->shrunk_game(refinement.value(), 0),
                             solve_shrunk);
  if (!unique) unique = refinement.by_slack(sizes.modest);
  return unique;
}

MaxEntropySolution solve_in_any_order(const MatrixView& payoffs, const SolveOptions& options,
                                      RunControl& run) {
  const matrix::Orientation orientation(payoffs.rows, payoffs.columns, payoffs.order, false);
  const matrix::DenseMatrix matrix(payoffs, orientation, Threads(1));
  const matrix::EntrySizes sizes(payoffs);
  std::optional<MaxEntropySolution> first;
  if (sizes.marker || sizes.modest) {
    static_cast<void>(matrix.stats());  // a bad entry is named by its own place
  } else {
    Refinement refinement(payoffs, options, run);
    first = refined(refinement, [&] {
      const std::optional<bool> unique = refinement.by_plain_answer();
      return unique ? unique : refinement.by_clear_ties();
    });
    if (first->status != Status::stalled) return std::move(*first);
  }

  const CanonicalGame canonical(payoffs, run);
  const SolveOptions inner = options_within(run, options);
  const MatrixView view = canonical.view();
  Refinement refinement(view, inner, run, &canonical);
  MaxEntropySolution solution = refined(refinement, [&] {
    run.check();
    return by_any_means(refinement, sizes, options, run);
  });
  if (first && !solution.unique && solution.gap > first->gap &&
      solution.status != Status::stalled) {
    first->status = solution.status;
    return std::move(*first);
  }
  solution.basis = nullptr;  // of another order
  for (auto* numbers : {&solution.row_strategy, &solution.row_shortfalls})
    canonical.restore(row_side, *numbers);
  for (auto* numbers : {&solution.column_strategy, &solution.column_shortfalls})
    canonical.restore(column_side, *numbers);
  return solution;
}

}  // namespace
}  // namespace entropy

MaxEntropySolution solve_max_entropy(const MatrixView& payoffs, const SolveOptions& options) {
  const io::UnchangedInput unchanged(payoffs);
  if (options.method != "auto") throw InputError("the greatest entropy needs the method auto");
  RunControl run(options);
  MaxEntropySolution solution = entropy::solve_in_any_order(payoffs, options, run);
  solution.seconds = run.seconds();
  return solution;
}

}  // namespace hannan
