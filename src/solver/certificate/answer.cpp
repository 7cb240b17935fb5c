#include "solver/certificate/answer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/options.h"

namespace hannan::solver {

Solution answer_from(Strategies strategies, const ValueBounds& bounds, long double scale,
                     const Orientation& orientation, const SolveOptions& options,
                     std::optional<Status> stop_reason, Work work) {
  Solution solution;
  const Interval own = bounds.interval();
  const Interval interval = own.times(orientation.users_sign);
  solution.value = std::clamp(bounds.value(), own.lower, own.upper) * orientation.users_sign + 0.0;
  solution.lower = interval.lower;
  solution.upper = interval.upper;
  solution.gap = interval.upper - interval.lower;
  solution.tol = tol_of(options);
  solution.status =
      meets_tolerance(solution, scale) ? Status::converged : stop_reason.value_or(Status::stalled);
  solution.row_strategy = std::move(strategies[orientation.users_row_side]);
  solution.column_strategy = std::move(strategies[other(orientation.users_row_side)]);
  solution.minimize = options.minimize;
  solution.work = work;
  solution.iterations = work.rounds + work.pivots;
  return solution;
}

bool meets_tolerance(const Solution& solution, long double scale) {
  constexpr int last_places = 8;
  const double size = std::abs(solution.value);
  return solution.gap <= solution.tol * scale ||
         solution.gap <= last_places * (size - std::nextafter(size, -1.0));
}

bool is_known_beside(std::optional<double> modest, const ValueBounds& bounds, double tol) {
  constexpr double finest_tol = 1e-9;  // beyond this, exact arithmetic is not worth its time
  return !modest || bounds.gap() <=
                        std::max(tol, finest_tol) * std::max(*modest / 4, std::abs(bounds.value()));
}

Solution explained(Solution solution) {
  if (solution.status == Status::stalled && solution.notes.empty()) {
    solution.notes.push_back(fmt::format(
        "Rounding errors ended progress at a gap of {:.2g}, which is not within tol {} at the "
        "scale of the payoffs that are played.",
        solution.gap, solution.tol));
  }
  return solution;
}

}  // namespace hannan::solver
