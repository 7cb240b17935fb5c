#include "solver/huge_entries.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "matrix/dense_matrix.h"

namespace hannan {
namespace {

// In units of the typical entry.
constexpr long double huge = 1e15;
constexpr double large = 1e13;
constexpr double caution = 1e-10;

}  // namespace

// An action may be played with a tiny probability just for the threat of its huge entry. That
// probability shrinks as the entry grows, and nothing else changes by more than 1 / large.
bool settle_huge_entries(Context& context,
                         Solution (*solve_copy)(const PayoffMatrix&, const SolveOptions&)) {
  if (context.scales.range < huge * context.scales.typical) return false;
  const auto [rows, columns] = context.matrix.shape();
  // The copy is dense and whole, which a sparse or a shared game must never be.
  const double copied = static_cast<double>(rows) * static_cast<double>(columns);
  if (copied > std::max(1e6, static_cast<double>(context.pass_cost())) ||
      context.resources.team->size() > 1 || !context.resources.memory->fits(16 * copied)) {
    return false;
  }
  const Frame frame = context.frame();
  const auto limit = static_cast<double>(large * context.scales.typical * frame.scale);
  Actions all(std::max(rows, columns));
  std::iota(all.begin(), all.end(), 0);
  std::vector<double> entries(rows * columns);
  context.matrix.block(std::span(all).first(rows), std::span(all).first(columns), frame,
                       entries.data(), columns);
  Strategies reaches{std::vector(rows, limit), std::vector(columns, limit)};
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      const double entry = entries[i * columns + j];
      reaches[row_side][i] = std::max(reaches[row_side][i], std::abs(entry));
      reaches[column_side][j] = std::max(reaches[column_side][j], std::abs(entry));
    }
  }

  const DenseMatrix copy({entries.data(), rows, columns}, {rows, columns, Order::row_major, false},
                         context.resources.threads);
  for (const Side side : both_sides) {
    // Where huge entries cancel, the side must come out ahead: its own losses are made a little
    // worse.
    for (double& entry : entries) {
      if (std::abs(entry) >= limit)
        entry = std::copysign(limit * (sign(side) * entry < 0 ? 1 + caution : 1), entry);
    }
    Solution tamed = solve_copy(copy, context.monitor.helper_options());
    context.monitor.count_helper(tamed.work);
    Strategies strategies{std::move(tamed.row_strategy), std::move(tamed.column_strategy)};
    const Frame centred{frame.scale, frame.shift + tamed.value};
    context.certificate.offer(strategies, centred);
    for (std::size_t k = 0; k < strategies[side].size(); ++k) {
      if (strategies[side][k] < 1 / std::sqrt(large))
        strategies[side][k] *= limit / reaches[side][k];
    }
    context.certificate.offer(strategies, centred);
  }
  return context.certificate.gap() <= context.tol * context.scales.typical ||
         context.monitor.stop_reason();
}

}  // namespace hannan
