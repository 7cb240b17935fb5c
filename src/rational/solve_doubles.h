#pragma once

#include <optional>

#include "base/run_control.h"
#include "base/sides.h"
#include "hannan/matrix.h"

namespace hannan::rational {

/// An exact answer, with each number rounded to the nearest double.
struct RoundedOptimum {
  Strategies strategies;
  double value = 0;
  /// Whether its basis is not degenerate, which proves that there is no other equilibrium.
  bool proved_unique = false;
};

/// Whether solve_doubles would try a game of this shape.
bool is_small(PerSide<std::size_t> shape);

/// Solves a small game exactly, for its entries as the binary fractions that they are, from the
/// supports of `start`. Nothing if that would take too long or too much memory, or the run stops.
std::optional<RoundedOptimum> solve_doubles(const MatrixView& payoffs, const Strategies& start,
                                            std::optional<double> memory_limit, RunControl& run);

}  // namespace hannan::rational
