#pragma once

#include <cstddef>
#include <limits>

#include "hannan/solve.h"
#include "support/timekeeper.h"

namespace hannan {

/// Thrown by a Watch, and caught by the job that made it.
struct Stopped {
  Status status;
};

/// Keeps a job that goes on after a solve to that solve's limits, and reports its progress.
class Watch {
 public:
  explicit Watch(const SolveOptions& options) : options_(options), time_(options) {}

  /// Takes about how many operations a step took. Throws Stopped once the job must end.
  void count(std::size_t operations) {
    constexpr std::size_t operations_between_looks = 1'000'000;
    unchecked_ += operations;
    if (unchecked_ < operations_between_looks) return;
    unchecked_ = 0;
    if (const auto reason = time_.look([this] { return standing; })) throw Stopped{*reason};
  }

  /// The options, with the time that is left.
  [[nodiscard]] SolveOptions remaining() const {
    SolveOptions options = options_;
    options.time_limit = time_.time_left();
    return options;
  }

  [[nodiscard]] double seconds() const { return time_.seconds(); }

  /// What is reported as progress.
  Progress standing{
      -std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity(), 0, {}};

 private:
  const SolveOptions& options_;
  Timekeeper time_;
  std::size_t unchecked_ = 0;
};

}  // namespace hannan
