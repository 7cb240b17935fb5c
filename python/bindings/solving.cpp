#include "solving.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "arguments.h"
#include "hannan/checkpoint.h"
#include "hannan/error.h"

namespace hannan::python {
namespace {

enum Field : std::size_t {
  tol,
  method,
  minimize,
  time_limit,
  threads,
  progress,
  memory_limit,
  start,
  checkpoint,
  checkpoint_interval
};

template <class T>
T option(nb::handle value, const char* complaint) {
  T result;
  if (!nb::try_cast(value, result)) throw nb::type_error(complaint);
  return result;
}

std::filesystem::path path_option(nb::handle value, const char* complaint) {
  if (!nb::isinstance<nb::str>(value) && !nb::isinstance<nb::bytes>(value) &&
      !nb::hasattr(value, "__fspath__"))
    throw nb::type_error(complaint);
  return path_of(value);
}

Solution start_from(nb::handle given) {
  if (!nb::hasattr(given, "row_strategy"))
    return read_start(path_option(given, "start must be a Solution or a path"));
  Solution earlier;
  earlier.row_strategy = doubles_of(given.attr("row_strategy"), "row_strategy", Labels());
  earlier.column_strategy = doubles_of(given.attr("column_strategy"), "column_strategy", Labels());
  if (Opaque* kept = nullptr;
      nb::try_cast(nb::getattr(given, "basis", nb::none()), kept) && kept != nullptr)
    earlier.basis = std::static_pointer_cast<const solver::Basis>(kept->held);
  return earlier;
}

}  // namespace

Request::Request(const nb::tuple& given)
    : limits_(PyTuple_GET_ITEM(given.ptr(), time_limit), PyTuple_GET_ITEM(given.ptr(), progress)) {
  const auto field = [&given](Field which) {
    return nb::handle(PyTuple_GET_ITEM(given.ptr(), which));
  };
  if (!field(tol).is_none()) options_.tol = option<double>(field(tol), "tol must be a number");
  const auto name = option<std::string_view>(field(method), "method must be a string");
  if (name != options_.method) options_.method = name;
  const int truth = PyObject_IsTrue(field(minimize).ptr());
  if (truth < 0) throw nb::python_error();
  options_.minimize = truth == 1;
  options_.threads = option<int>(field(threads), "threads must be a whole number");
  if (!field(memory_limit).is_none()) {
    const auto bytes =
        option<double>(field(memory_limit), "memory_limit must be a number of bytes");
    if (!(bytes >= 0)) throw InputError("memory_limit must be 0 or more bytes");
    options_.memory_limit = static_cast<std::uint64_t>(std::min(bytes, 0x1p63));
  }
  if (!field(start).is_none()) {
    start_ = std::make_unique<Solution>(start_from(field(start)));
    options_.start = start_.get();
  }
  if (!field(checkpoint).is_none()) {
    options_.checkpoint =
        CheckpointFile(path_option(field(checkpoint), "checkpoint must be a path"));
    options_.checkpoint_interval =
        option<double>(field(checkpoint_interval), "checkpoint_interval must be a number");
  }
}

Solution claims_of(nb::handle solution) {
  Solution claimed;
  const bool converged = nb::cast<std::string>(solution.attr("status")) == "converged";
  claimed.status = converged ? Status::converged : Status::stalled;
  claimed.value = nb::cast<double>(solution.attr("value"));
  claimed.lower = nb::cast<double>(solution.attr("lower"));
  claimed.upper = nb::cast<double>(solution.attr("upper"));
  claimed.gap = nb::cast<double>(solution.attr("gap"));
  claimed.row_strategy = doubles_of(solution.attr("row_strategy"), "row_strategy", Labels());
  claimed.column_strategy =
      doubles_of(solution.attr("column_strategy"), "column_strategy", Labels());
  claimed.tol = nb::cast<double>(solution.attr("tol"));
  claimed.minimize = nb::cast<bool>(solution.attr("minimize"));
  return claimed;
}

}  // namespace hannan::python
