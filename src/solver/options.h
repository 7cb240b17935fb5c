#pragma once

#include <string_view>

#include "base/resources.h"
#include "base/sides.h"
#include "hannan/solve.h"

namespace hannan::solver {

inline bool plays_a_rule(const SolveOptions& options) {
  return options.method != std::string_view("auto");
}

inline double tol_of(const SolveOptions& options) {
  return options.tol.value_or(plays_a_rule(options) ? 1e-3 : 1e-9);
}

/// Throws InputError naming an option that is invalid.
void check(const SolveOptions& options);

/// Throws InputError unless the start is for a game of this shape or a smaller one.
void check_start(const Solution& start, std::size_t rows, std::size_t columns);

/// Throws InputError if the option is given to a job that has no use for it.
void refuse_option(bool given, std::string_view option, std::string_view job);

/// The least of the ranks' budgets. Throws InputError if not even the game's vectors fit.
MemoryBudget budget_for(PerSide<std::size_t> shape, const SolveOptions& options,
                        Communicator& comm);

/// In MiB or GiB.
std::string readable(double bytes);

}  // namespace hannan::solver
