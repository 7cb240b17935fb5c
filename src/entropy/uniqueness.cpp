#include <algorithm>

#include "base/random.h"
#include "entropy/equilibrium.h"
#include "linalg/lu.h"

namespace hannan::entropy {

bool is_clearly_unique(const Equilibrium& equilibrium, RunControl& run) {
  constexpr double largest_growth = 1e7;
  constexpr double safety = 100;  // one random error may happen to grow less than the true one
  if (!equilibrium.is_square()) return false;
  const Actions& rows = equilibrium.played[row_side];
  const Actions& columns = equilibrium.played[column_side];
  // Each row has length about 1. The border stands for the value and for the probabilities' sum.
  const std::size_t size = rows.size();
  const auto bordered_row = [&](std::size_t i, double* row) {
    if (i == size) return std::fill(row, row + size, 1 / std::sqrt(size));
    Vector advantages = equilibrium.advantages(column_side, columns, rows[i]);
    make_unit(advantages);
    *std::ranges::copy(advantages, row).out = 1 / std::sqrt(size);
  };
  // Pivots can all be large in a matrix that is nearly singular. How an error grows shows it.
  Random random;
  std::vector<double> errors(size + 1);
  for (double& error : errors) error = (2 * random.uniform() - 1) / std::sqrt(size);
  if (!linalg::solve_by_lu(errors, bordered_row, run)) return false;
  return std::ranges::all_of(errors, [&](double error) {
    const double growth = std::abs(error);
    return growth < largest_growth && safety * growth * equilibrium.residual < equilibrium.margin;
  });
}

}  // namespace hannan::entropy
