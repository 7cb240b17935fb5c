#pragma once

#include <functional>
#include <span>

#include "base/run_control.h"

namespace hannan::linalg {

/// Solves a square system in place of its right side, by LU with partial pivoting. False if a pivot
/// is 0. Each row is 0 until it is written.
bool solve_by_lu(std::span<double> right,
                 const std::function<void(std::size_t, double*)>& write_row, RunControl& run);

}  // namespace hannan::linalg
