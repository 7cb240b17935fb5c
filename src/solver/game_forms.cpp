// Each form of game becomes a matrix for the one solver.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hannan/computed.h"
#include "hannan/error.h"
#include "io/mapping.h"
#include "matrix/kinds.h"
#include "solver/options.h"
#include "solver/solve.h"

namespace hannan {

using namespace solver;

namespace {

Orientation checked(std::size_t rows, std::size_t columns, Order order,
                    const SolveOptions& options) {
  check(options);
  const Orientation orientation(rows, columns, order, options.minimize);
  if (options.start != nullptr) check_start(*options.start, rows, columns);
  return orientation;
}

Solution solve_alone(const PayoffMatrix& matrix, const Orientation& orientation,
                     const SolveOptions& options, RunControl& run) {
  refuse_option(options.cluster != nullptr, "a cluster", "a game that is not a dense matrix");
  return solve_matrix(matrix, orientation, options, run);
}

/// Ranks that differed in any of these would part ways, and wait for each other for ever.
void require_same_job(const Orientation& orientation, const SolveOptions& options,
                      Communicator& comm) {
  std::string job =
      fmt::format("{} {} {} {} {}", tol_of(options), options.minimize, orientation.users_sign,
                  options.method, static_cast<bool>(options.checkpoint));
  if (options.start != nullptr)
    job += fmt::format("{}{}", options.start->row_strategy, options.start->column_strategy);
  if (!comm.agree_on(job)) throw InputError("the ranks were given different options");
  if (!comm.agree_on(fmt::to_string(kernels::simd_target())))
    throw InputError("the ranks' processors have different vector instructions");
}

template <class Game>
Solution solve_computed(const Game& game, const SolveOptions& options, const char* assumption) {
  RunControl run(options);
  const Orientation orientation = checked(game.rows, game.columns, Order::row_major, options);
  Solution solution = solve_alone(*matrix::computed_matrix(game, orientation.users_sign),
                                  orientation, options, run);
  solution.assumptions = {assumption};
  return solution;
}

}  // namespace

Solution solve(const MatrixView& payoffs, const SolveOptions& options) {
  const io::UnchangedInput unchanged(payoffs);
  RunControl run(options);
  run.check_input = [&] { unchanged.check(); };  // on changed entries it might never converge
  const Orientation orientation = checked(payoffs.rows, payoffs.columns, payoffs.order, options);
  const matrix::DenseMatrix matrix(payoffs, orientation, Threads(options.threads));
  Communicator comm(options.cluster);
  if (comm.size() == 1) {
    Solution solution = solve_matrix(matrix, orientation, options, run);
    solution.seconds = run.seconds();  // a small game reads no clock, for the sake of stacks
    return solution;
  }
  require_same_job(orientation, options, comm);
  return solve_matrix(*matrix::distributed_matrix(matrix, comm), orientation, options, run, &comm);
}

Solution solve(const SparseView& payoffs, const SolveOptions& options) {
  RunControl run(options);
  const Orientation orientation = checked(payoffs.rows, payoffs.columns, payoffs.order, options);
  const auto matrix = matrix::sparse_matrix(payoffs, orientation, Threads(options.threads));
  const auto stored = static_cast<std::size_t>(payoffs.starts[orientation.shape[row_side]]);
  if (stored != payoffs.rows * payoffs.columns)
    return solve_alone(*matrix, orientation, options, run);
  // With every entry stored the values are a dense matrix, once stats() has checked their order.
  static_cast<void>(matrix->stats());
  return solve(MatrixView{payoffs.values, payoffs.rows, payoffs.columns, payoffs.order}, options);
}

Solution solve(const BlockGame& game, const SolveOptions& options) {
  return solve_computed(game, options, "Each entry is the same whenever it is asked for.");
}

Solution solve(const ProductGame& game, const SolveOptions& options) {
  refuse_option(plays_a_rule(options), "a learning rule", "products, whose range is unknown");
  return solve_computed(game, options,
                        "Both products are those of one matrix, and right to double precision.");
}

}  // namespace hannan
