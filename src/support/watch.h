#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>

#include "hannan/solve.h"

namespace hannan {

/// Thrown by a Watch, and caught by the job that made it.
struct Stopped {
  Status status;
};

/// Keeps a job that goes on after a solve to that solve's limits, and reports its progress.
class Watch {
 public:
  explicit Watch(const SolveOptions& options) : options_(options) {}

  /// Takes about how many operations a step took. Throws Stopped once the job must end.
  void count(std::size_t operations) {
    constexpr std::size_t operations_between_looks = 1'000'000;
    unchecked_ += operations;
    if (unchecked_ >= operations_between_looks) look();
  }

  /// The options, with the time that is left.
  [[nodiscard]] SolveOptions remaining() const {
    SolveOptions options = options_;
    if (options.time_limit > 0) options.time_limit = std::max(0.0, *options.time_limit - seconds());
    return options;
  }

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

  /// What is reported as progress.
  Progress standing{
      -std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity(), 0, {}};

 private:
  using Clock = std::chrono::steady_clock;

  void look() {
    constexpr double seconds_between_reports = 0.05;
    unchecked_ = 0;
    const double now = seconds();
    if (options_.progress && now - standing.seconds >= seconds_between_reports) {
      standing.seconds = now;
      options_.progress(standing);
    }
    if (options_.stop.stop_requested()) throw Stopped{Status::interrupted};
    if (options_.time_limit >= 0 && now >= options_.time_limit) throw Stopped{Status::time_limit};
  }

  const SolveOptions& options_;
  Clock::time_point start_ = Clock::now();
  std::size_t unchecked_ = 0;
};

}  // namespace hannan
