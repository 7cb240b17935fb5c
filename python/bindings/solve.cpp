#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>

#include <cstdint>

#include "hannan/error.h"
#include "hannan/exact.h"
#include "hannan/max_entropy.h"
#include "hannan/solve_many.h"
#include "hannan/verify.h"
#include "solving.h"

namespace hannan::python {
namespace {

using Texts = std::vector<std::string>;
using ExactTexts = std::tuple<std::string, Texts, Texts>;

template <class T>
using Line = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// The package's class Sparse.
class SparseArrays {
 public:
  explicit SparseArrays(nb::handle sparse)
      : starts_(nb::cast<Line<std::int64_t>>(sparse.attr("starts"))),
        indices_(nb::cast<Line<std::int32_t>>(sparse.attr("indices"))),
        values_(nb::cast<Line<double>>(sparse.attr("values"))) {
    const auto [rows, columns] =
        nb::cast<std::tuple<std::size_t, std::size_t>>(sparse.attr("shape"));
    const bool by_columns = nb::cast<bool>(sparse.attr("by_columns"));
    const std::size_t lines = by_columns ? columns : rows;
    if (starts_.size() != lines + 1 ||
        static_cast<std::size_t>(starts_(lines)) > std::min(indices_.size(), values_.size())) {
      throw InputError("a sparse matrix's arrays are too short for its shape");
    }
    view = {starts_.data(), indices_.data(), values_.data(),
            rows,           columns,         by_columns ? Order::column_major : Order::row_major};
  }

  SparseView view;

 private:
  Line<std::int64_t> starts_;
  Line<std::int32_t> indices_;
  Line<double> values_;
};

Game game_of(const Matrix& array, Texts entries) {
  Game game;
  game.payoffs = view_of(array);
  game.exact_entries = std::move(entries);
  return game;
}

nb::tuple solve_view(const auto& view, const nb::tuple& options) {
  return fields_of(
      Request(options).run([&](const SolveOptions& given) { return solve(view, given); }));
}

/// A small game takes less time than nanobind's general conversion of an array.
nb::object solve_if_doubles(nb::handle array, const nb::tuple& options) {
  const ExportedBuffer buffer(array, PyBUF_RECORDS_RO);
  if (!buffer.holds_doubles(2) || buffer.doubles().empty()) return nb::none();
  const std::span<const double> entries = buffer.doubles();
  return solve_view(MatrixView{entries.data(), entries.size() / buffer.columns(), buffer.columns()},
                    options);
}

nb::tuple solve_exactly(const Matrix& array, Texts entries, const nb::tuple& options) {
  const Game game = game_of(array, std::move(entries));
  const ExactSolution s =
      Request(options).run([&](const SolveOptions& given) { return solve_exact(game, given); });
  if (!s.exact) return nb::make_tuple(fields_of(s), nb::none());
  return nb::make_tuple(
      fields_of(s), ExactTexts{s.exact->value, s.exact->row_strategy, s.exact->column_strategy});
}

nb::tuple solve_for_entropy(const Matrix& array, const nb::tuple& options) {
  const MatrixView view = view_of(array);
  const MaxEntropySolution s = Request(options).run(
      [&](const SolveOptions& given) { return solve_max_entropy(view, given); });
  return nb::make_tuple(fields_of(s), s.unique, to_array(s.row_shortfalls),
                        to_array(s.column_shortfalls));
}

/// An array that takes over the vector's memory.
template <class As, class T>
nb::object adopt(std::vector<T>& numbers) {
  static_assert(sizeof(As) == sizeof(T));
  auto* kept = new std::vector<T>(std::move(numbers));
  const nb::capsule owner(kept,
                          [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
  return nb::cast(nb::ndarray<nb::numpy, As>(kept->data(), {kept->size()}, owner));
}

/// `games` holds the stack's rows, game after game.
nb::tuple solve_stack(const Matrix& games, std::size_t count, std::size_t rows,
                      const nb::tuple& options) {
  MatrixView first = view_of(games);
  if (first.rows != count * rows) throw InputError("the stack's shape does not match its rows");
  first.rows = rows;
  Solutions all = Request(options).run(
      [&](const SolveOptions& given) { return solve_many(first, count, given); });
  return nb::make_tuple(adopt<std::uint8_t>(all.status), adopt<double>(all.value),
                        adopt<double>(all.lower), adopt<double>(all.upper), adopt<double>(all.gap),
                        adopt<double>(all.row_strategy), adopt<double>(all.column_strategy),
                        adopt<std::int64_t>(all.iterations), all.seconds);
}

nb::tuple verify_array(const Matrix& array, Texts entries, nb::handle solution,
                       const std::optional<ExactTexts>& exact) {
  ExactSolution claimed{claims_of(solution), {}};
  if (exact) claimed.exact = {std::get<0>(*exact), std::get<1>(*exact), std::get<2>(*exact)};
  const Game game = game_of(array, std::move(entries));
  return check([&] { return verify_exact(game, claimed); });
}

nb::tuple verify_sparse(nb::handle sparse, nb::handle solution) {
  const SparseArrays arrays(sparse);
  const Solution claimed = claims_of(solution);
  return check([&] { return verify(arrays.view, claimed); });
}

}  // namespace

void bind_solve(nb::module_& module) {
  using namespace nb::literals;
  // A copy or a pickle of a solution leaves the basis behind: it only saves time.
  nb::class_<KeptBasis>(module, "Basis").def("__reduce__", [](const KeptBasis&) {
    return nb::make_tuple(nb::none().type(), nb::tuple());
  });
  Texts statuses;
  for (int code = 0; code <= static_cast<int>(Status::stalled); ++code)
    statuses.emplace_back(to_string(static_cast<Status>(code)));
  module.attr("statuses") = statuses;

  module.def("solve_if_doubles", solve_if_doubles);
  module.def(
      "solve",
      [](const Matrix& array, const nb::tuple& options) {
        return solve_view(view_of(array), options);
      },
      "payoffs"_a.noconvert(), "options"_a);
  module.def("solve_sparse", [](nb::handle sparse, const nb::tuple& options) {
    return solve_view(SparseArrays(sparse).view, options);
  });
  module.def("solve_exact", solve_exactly, "payoffs"_a.noconvert(), "entries"_a, "options"_a);
  module.def("solve_max_entropy", solve_for_entropy, "payoffs"_a.noconvert(), "options"_a);
  module.def("solve_many", solve_stack, "games"_a.noconvert(), "count"_a, "rows"_a, "options"_a);
  module.def("verify", verify_array, "payoffs"_a.noconvert(), "entries"_a, "solution"_a,
             "exact"_a.none());
  module.def("verify_sparse", verify_sparse);
  bind_computed(module);
}

}  // namespace hannan::python
