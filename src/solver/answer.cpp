#include "solver/answer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "solver/options.h"

namespace hannan {

Solution answer_from(Strategies strategies, const Proof& proof, const Survey& survey,
                     const Orientation& turn, const SolveOptions& options, Status otherwise,
                     Work work) {
  Solution solution;
  const Interval own_bounds = proof.bounds();
  const Interval bounds = own_bounds.times(turn.users_sign);
  solution.value =
      std::clamp(proof.value(), own_bounds.lower, own_bounds.upper) * turn.users_sign + 0.0;
  solution.lower = bounds.lower;
  solution.upper = bounds.upper;
  solution.gap = bounds.upper - bounds.lower;
  solution.tol = tol_of(options);
  solution.status = meets_tolerance(solution, survey) ? Status::converged : otherwise;
  solution.row_strategy = std::move(strategies[turn.users_row_side]);
  solution.column_strategy = std::move(strategies[other(turn.users_row_side)]);
  solution.minimize = options.minimize;
  solution.work = work;
  solution.iterations = work.rounds + work.pivots;
  return solution;
}

bool meets_tolerance(const Solution& solution, const Survey& survey) {
  constexpr int last_places = 8;
  const double size = std::abs(solution.value);
  const long double range = static_cast<long double>(survey.greatest) - survey.least;
  return solution.gap <= solution.tol * range ||
         solution.gap <= last_places * (size - std::nextafter(size, -1.0));
}

std::string_view to_string(Status status) {
  constexpr std::array<std::string_view, 5> names{"converged", "iteration_limit", "time_limit",
                                                  "interrupted", "stalled"};
  return names.at(static_cast<std::size_t>(status));
}

}  // namespace hannan
