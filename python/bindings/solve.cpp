#include "hannan/solve.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings.h"
#include "hannan/exact.h"
#include "hannan/max_entropy.h"
#include "hannan/verify.h"

namespace hannan::python {
namespace {

using Texts = std::vector<std::string>;
using ExactTexts = std::tuple<std::string, Texts, Texts>;

/// `progress` must outlive the options.
SolveOptions options_of(std::optional<double> tol, std::string_view method, bool minimize,
                        std::optional<double> time_limit, int threads, const nb::object& progress) {
  SolveOptions options;
  options.tol = tol;
  options.method = method;
  options.minimize = minimize;
  options.time_limit = time_limit;
  options.threads = threads;
  options.progress = [&progress](const Progress& now) {
    check_signals();
    const nb::gil_scoped_acquire gil;
    if (!progress.is_none()) progress(now.lower, now.upper, now.seconds);
  };
  return options;
}

template <class Job>
auto without_gil(Job job) {
  const nb::gil_scoped_release release;
  return job();
}

/// The first fields of the Python class Solution, in its order.
nb::tuple fields_of(const Solution& s) {
  return nb::make_tuple(to_string(s.status), s.value, s.lower, s.upper, s.gap,
                        to_array(s.row_strategy), to_array(s.column_strategy), s.tol, s.minimize,
                        s.iterations, s.seconds, s.gap_trace);
}

Game game_of(const Matrix& array, Texts entries) {
  Game game;
  game.payoffs = view_of(array);
  game.exact_entries = std::move(entries);
  return game;
}

nb::tuple solve_array(const Matrix& array, std::optional<double> tol, std::string_view method,
                      bool minimize, std::optional<double> time_limit, int threads,
                      const nb::object& progress) {
  const SolveOptions options = options_of(tol, method, minimize, time_limit, threads, progress);
  const MatrixView view = view_of(array);
  return fields_of(without_gil([&] { return solve(view, options); }));
}

nb::tuple solve_exactly(const Matrix& array, Texts entries, std::optional<double> tol,
                        std::string_view method, bool minimize, std::optional<double> time_limit,
                        int threads, const nb::object& progress) {
  const SolveOptions options = options_of(tol, method, minimize, time_limit, threads, progress);
  const Game game = game_of(array, std::move(entries));
  const ExactSolution s = without_gil([&] { return solve_exact(game, options); });
  if (!s.exact) return nb::make_tuple(fields_of(s), nb::none());
  return nb::make_tuple(
      fields_of(s), ExactTexts{s.exact->value, s.exact->row_strategy, s.exact->column_strategy});
}

nb::tuple solve_for_entropy(const Matrix& array, std::optional<double> tol, std::string_view method,
                            bool minimize, std::optional<double> time_limit, int threads,
                            const nb::object& progress) {
  const SolveOptions options = options_of(tol, method, minimize, time_limit, threads, progress);
  const MatrixView view = view_of(array);
  const MaxEntropySolution s = without_gil([&] { return solve_max_entropy(view, options); });
  return nb::make_tuple(fields_of(s), s.unique, to_array(s.row_shortfalls),
                        to_array(s.column_shortfalls));
}

nb::tuple verify_array(const Matrix& array, Texts entries, const nb::object& solution,
                       const std::optional<ExactTexts>& exact) {
  ExactSolution claimed;
  if (exact) claimed.exact = {std::get<0>(*exact), std::get<1>(*exact), std::get<2>(*exact)};
  const bool converged = nb::cast<std::string>(solution.attr("status")) == "converged";
  claimed.status = converged ? Status::converged : Status::stalled;
  claimed.value = nb::cast<double>(solution.attr("value"));
  claimed.lower = nb::cast<double>(solution.attr("lower"));
  claimed.upper = nb::cast<double>(solution.attr("upper"));
  claimed.gap = nb::cast<double>(solution.attr("gap"));
  claimed.row_strategy = nb::cast<std::vector<double>>(solution.attr("row_strategy"));
  claimed.column_strategy = nb::cast<std::vector<double>>(solution.attr("column_strategy"));
  claimed.tol = nb::cast<double>(solution.attr("tol"));
  claimed.minimize = nb::cast<bool>(solution.attr("minimize"));
  const Game game = game_of(array, std::move(entries));
  const Verification result = without_gil([&] { return verify_exact(game, claimed); });
  return nb::make_tuple(result.valid, result.lower, result.upper, result.problems);
}

}  // namespace

void bind_solve(nb::module_& module) {
  using namespace nb::literals;
  module.def("solve", solve_array, "payoffs"_a.noconvert(), "tol"_a.none(), "method"_a,
             "minimize"_a, "time_limit"_a.none(), "threads"_a, "progress"_a.none());
  module.def("solve_exact", solve_exactly, "payoffs"_a.noconvert(), "entries"_a, "tol"_a.none(),
             "method"_a, "minimize"_a, "time_limit"_a.none(), "threads"_a, "progress"_a.none());
  module.def("solve_max_entropy", solve_for_entropy, "payoffs"_a.noconvert(), "tol"_a.none(),
             "method"_a, "minimize"_a, "time_limit"_a.none(), "threads"_a, "progress"_a.none());
  module.def("verify", verify_array, "payoffs"_a.noconvert(), "entries"_a, "solution"_a,
             "exact"_a.none());
}

}  // namespace hannan::python
