#include "solver/huge_entries.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "matrix/dense_matrix.h"
#include "matrix/forbidden_moves.h"
#include "solver/tuning.h"

namespace hannan::solver {
namespace tuning {

// Sizes are in typical payoffs.
constexpr double marker = 1e9;  ///< too large to pivot on beside the rest
constexpr double cap = 1e13;  ///< markers cut down to this still deter, and Quad can pivot on them
constexpr double worth_capping = 1e15;       ///< smaller markers would hardly change
constexpr double cap_caution = 1e-10;        ///< of the cap: settles markers that cancel
constexpr double largest_sparse_copy = 2e7;  ///< in cells, since the copy is dense
constexpr double copy_bytes = 16;            ///< an entry, with the copy's own solve

}  // namespace tuning

namespace {

/// The entries are in the context's scaling. The scaling that comes back is centred on their value.
std::pair<Strategies, AffineScaling> solve_entries(Context& context, SolveCopy solve_copy,
                                                   const std::vector<double>& entries,
                                                   PerSide<std::size_t> shape) {
  const matrix::DenseMatrix copy({entries.data()},
                                 {shape[row_side], shape[column_side], Order::row_major, false},
                                 context.resources.threads);
  // The first rank solves and tells the others, whose clocks might stop them elsewhere.
  Communicator& comm = *context.resources.comm;
  Solution solution;
  if (comm.rank() == 0) solution = solve_copy(copy, context.monitor.helper_options());
  Strategies strategies{std::move(solution.row_strategy), std::move(solution.column_strategy)};
  for (const Side side : both_sides) {
    strategies[side].resize(shape[side]);
    comm.reduce(strategies[side]);
  }
  std::array summary{solution.value, static_cast<double>(solution.work.rounds),
                     static_cast<double>(solution.work.pivots)};
  comm.reduce(summary);
  context.monitor.count_helper(
      {static_cast<std::size_t>(summary[1]), static_cast<std::size_t>(summary[2])});
  return {strategies, {context.scaling().scale, context.scaling().shift + summary[0]}};
}

/// Solves the game between the actions that risk no marker, and deters each of the others.
void offer_allowed(Context& context, SolveCopy solve_copy, double typical) {
  const matrix::ForbiddenMoves forbidden(context.matrix, context.scaling(),
                                         tuning::marker * typical);
  if (!forbidden.leave_a_game()) return;
  const PerSide<Actions>& allowed = forbidden.allowed();
  const auto [mixes, scaling] =
      solve_entries(context, solve_copy, copy_of(context.matrix, allowed, context.scaling()),
                    {allowed[row_side].size(), allowed[column_side].size()});
  Strategies strategies = forbidden.expand(mixes);
  const Strategies needed = forbidden.deterrents(context.certificate.offer(strategies, scaling));
  for (const Side side : both_sides)
    std::ranges::transform(strategies[side], needed[side], strategies[side].begin(),
                           std::ranges::max);
  context.certificate.offer(strategies, scaling);
}

/// Solves with the huge entries capped at `limit`. A threat's probability shrinks as its entry
/// grows, and all else changes by about as little, so the threats are then scaled back down.
void offer_capped(Context& context, SolveCopy solve_copy, double limit) {
  const auto [rows, columns] = context.matrix.shape();
  auto entries =
      copy_of(context.matrix, {all_actions(rows), all_actions(columns)}, context.scaling());
  Strategies largest{std::vector(rows, limit), std::vector(columns, limit)};
  for (std::size_t k = 0; k < entries.size(); ++k) {
    for (double* size : {&largest[row_side][k / columns], &largest[column_side][k % columns]})
      *size = std::max(*size, std::abs(entries[k]));
  }
  for (const Side side : both_sides) {
    // Where huge entries cancel the side must come out ahead, so its losses are a little worse.
    for (double& entry : entries) {
      if (std::abs(entry) >= limit)
        entry =
            std::copysign(limit * (sign(side) * entry < 0 ? 1 + tuning::cap_caution : 1), entry);
    }
    auto [strategies, scaling] = solve_entries(context, solve_copy, entries, {rows, columns});
    context.certificate.offer(strategies, scaling);
    for (std::size_t k = 0; k < strategies[side].size(); ++k) {
      if (strategies[side][k] < 1 / std::sqrt(tuning::cap))
        strategies[side][k] *= limit / largest[side][k];
    }
    context.certificate.offer(strategies, scaling);
  }
}

}  // namespace

bool settle_huge_entries(Context& context, SolveCopy solve_copy) {
  const PayoffMagnitudes& scales = context.magnitudes;
  if (scales.range < tuning::marker * scales.typical) return false;
  // The copy is dense and whole, which a large sparse game must never be.
  const auto [rows, columns] = context.matrix.shape();
  const double copied = static_cast<double>(rows) * static_cast<double>(columns);
  if (copied > std::max(tuning::largest_sparse_copy, static_cast<double>(context.pass_cost())) ||
      !context.resources.memory->fits(tuning::copy_bytes * copied)) {
    return false;
  }

  const auto settled = [&] {
    return context.certificate.gap() <= context.tol * scales.typical ||
           context.monitor.stop_reason();
  };
  const auto typical = static_cast<double>(scales.typical * context.scaling().scale);
  offer_allowed(context, solve_copy, typical);
  if (!settled() && scales.range >= tuning::worth_capping * scales.typical)
    offer_capped(context, solve_copy, tuning::cap * typical);
  return settled();
}

}  // namespace hannan::solver
