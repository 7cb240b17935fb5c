#include "hannan/solve_many.h"

#include <fmt/format.h>

#include <algorithm>

#include "hannan/error.h"
#include "io/mapping.h"
#include "matrix/dense_matrix.h"
#include "solver/certificate/answer.h"
#include "solver/options.h"
#include "solver/solve.h"

namespace hannan {

using namespace solver;

namespace {

Solution safest_play(const matrix::DenseMatrix& matrix, const Orientation& orientation,
                     const SolveOptions& options, Status status) {
  const MatrixStats stats = matrix.stats();
  const Certificate certificate(matrix, stats);
  return answer_from(certificate.strategies(), certificate.bounds(),
                     certificate.scale(stats, tol_of(options)), orientation, options, status, {});
}

void keep(const Solution& one, std::size_t game, Solutions& all) {
  all.status[game] = one.status;
  all.value[game] = one.value;
  all.lower[game] = one.lower;
  all.upper[game] = one.upper;
  all.gap[game] = one.gap;
  all.iterations[game] = one.iterations;
  std::ranges::copy(one.row_strategy, &all.row_strategy[game * one.row_strategy.size()]);
  std::ranges::copy(one.column_strategy, &all.column_strategy[game * one.column_strategy.size()]);
}

}  // namespace

Solutions solve_many(const MatrixView& first, std::size_t count, const SolveOptions& options) {
  const io::UnchangedInput unchanged(first);
  // In memory accesses. A task is worth handing to a thread, and a slow game is worth them all.
  constexpr std::size_t work_of_a_task = 200'000;
  constexpr std::size_t least_tasks = 8;  // for each thread, so that they end together
  constexpr std::size_t work_of_a_slow_game = 40'000'000;
  RunControl run(options);
  check(options);
  refuse_option(options.start != nullptr, "a start", "solve_many");
  refuse_option(static_cast<bool>(options.checkpoint), "a checkpoint", "solve_many");
  refuse_option(options.cluster != nullptr, "a cluster", "solve_many");
  const Orientation orientation(first.rows, first.columns, first.order, options.minimize);
  Solutions all;
  all.rows = first.rows;
  all.columns = first.columns;
  all.status.resize(count);
  all.iterations.resize(count);
  for (auto* field : {&all.value, &all.lower, &all.upper, &all.gap}) field->resize(count);
  all.row_strategy.resize(count * first.rows);
  all.column_strategy.resize(count * first.columns);

  const std::size_t work = 2000 + 40 * first.rows * first.columns;
  const std::size_t threads =
      work > work_of_a_slow_game ? 1 : Threads(options.threads).parts_for(count * work);
  SolveOptions each = options;
  if (each.memory_limit) *each.memory_limit /= threads;
  if (threads > 1) each.threads = 1;
  run.standing = {.total = count, .unit = "games"};
  const std::size_t grain = 1 + std::min(work_of_a_task / work, count / (least_tasks * threads));
  run.for_each(threads, grain, [&](std::size_t game, RunControl& own) {
    MatrixView view = first;
    std::visit([&](auto& entries) { entries += game * view.rows * view.columns; }, view.entries);
    try {
      const matrix::DenseMatrix matrix(view, orientation, Threads(each.threads));
      keep(own.stop_reason() ? safest_play(matrix, orientation, each, own.status())
                             : solve_matrix(matrix, orientation, each, own),
           game, all);
    } catch (const InputError& error) {
      throw InputError(fmt::format("game {} (counting from 1): {}", game + 1, error.what()));
    }
  });
  all.seconds = run.seconds();
  return all;
}

}  // namespace hannan
