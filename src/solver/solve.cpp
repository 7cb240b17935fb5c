#include "solver/solve.h"

#include "solver/certificate/answer.h"
#include "solver/huge_entries.h"
#include "solver/options.h"
#include "solver/self_play/textbook.h"
#include "solver/simplex/small_game.h"
#include "solver/stages.h"

namespace hannan::solver {
namespace {

Solution solve_copy(const PayoffMatrix& copy, const SolveOptions& options, Communicator* ranks) {
  const auto [rows, columns] = copy.shape();
  RunControl run(options);
  return solve_matrix(copy, {rows, columns, Order::row_major, false}, options, run, ranks,
                      Origin::copy);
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
  context.has_markers = origin == Origin::copy && options.start != nullptr;
  if (plays_a_rule(options)) return explained(textbook_self_play(context, options.method));

  // 3. Forbidden moves: entries too large to pivot on are dealt with in a copy.
  if (origin == Origin::user && settle_huge_entries(context, solve_copy))
    return settled_answer(context, solve_copy);

  // 4. Pivoting, screening and the interior-point method, each for as long as it pays.
  std::string note = run_stages(context, options.start, orientation);
  Solution solution = origin == Origin::user && note.empty() ? settled_answer(context, solve_copy)
                                                             : monitor.answer();
  solution.basis = std::move(context.basis);
  if (!note.empty() && solution.status != Status::converged)
    solution.notes.push_back(std::move(note));
  return solution;
}

}  // namespace hannan::solver
