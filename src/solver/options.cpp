#include "solver/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "hannan/error.h"
#include "hannan/learner.h"
#include "solver/tuning.h"

namespace hannan::solver {

void check(const SolveOptions& options) {
  if (plays_a_rule(options)) {
    const auto rules = learner_rules();
    if (std::find(rules.begin(), rules.end(), options.method) == rules.end()) {
      throw InputError(fmt::format("there is no method \"{}\"; the methods are auto, {}",
                                   options.method, fmt::join(rules, ", ")));
    }
    refuse_option(static_cast<bool>(options.checkpoint), "a checkpoint", "a learning rule");
    if (options.tol && *options.tol < 1e-9) {
      throw InputError(
          fmt::format("{} cannot reach a tol below 1e-9; the method auto can", options.method));
    }
  }
  if (options.tol && !(*options.tol >= 0 && std::isfinite(*options.tol))) {
    throw InputError(fmt::format("tol must be a finite number from 0 up, not {}", *options.tol));
  }
  Threads::check(options.threads);
  if (!(options.checkpoint_interval >= 0)) {
    throw InputError(fmt::format("the checkpoint interval must be 0 or more seconds, not {}",
                                 options.checkpoint_interval));
  }
}

void check_start(const Solution& start, std::size_t rows, std::size_t columns) {
  const auto check_side = [](const char* name, const std::vector<double>& strategy,
                             std::size_t actions) {
    if (strategy.size() > actions ||
        !std::all_of(strategy.begin(), strategy.end(), [](double p) { return p >= 0 && p <= 1; })) {
      throw InputError(
          fmt::format("the start's {} strategy must be at most {} probabilities", name, actions));
    }
  };
  check_side("row", start.row_strategy, rows);
  check_side("column", start.column_strategy, columns);
}

void refuse_option(bool given, std::string_view option, std::string_view job) {
  if (given) throw InputError(fmt::format("{} does not go with {}", option, job));
}

MemoryBudget budget_for(PerSide<std::size_t> shape, const SolveOptions& options,
                        Communicator& comm) {
  std::optional<double> limit = options.memory_limit;
  if (comm.size() > 1) {
    double negated = -limit.value_or(memory_left() / static_cast<double>(comm.size_on_machine()));
    comm.reduce({&negated, 1}, Reduction::max);
    limit = -negated;
  }
  const double vectors =
      tuning::bytes_an_action * (static_cast<double>(shape[0]) + static_cast<double>(shape[1]));
  const MemoryBudget budget(limit, vectors);
  if (!budget.fits(0)) {
    throw InputError(fmt::format("a game of this shape needs {}, but the memory limit is {}",
                                 readable(vectors), readable(budget.limit())));
  }
  return budget;
}

std::string readable(double bytes) {
  constexpr double mebibyte = 1024 * 1024;
  return bytes < 1000 * mebibyte ? fmt::format("{:.3g} MiB", bytes / mebibyte)
                                 : fmt::format("{:.1f} GiB", bytes / mebibyte / 1024);
}

}  // namespace hannan::solver
