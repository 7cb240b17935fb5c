#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "hannan/solve.h"

namespace hannan {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Applies a job's options for time: its progress reports, its time limit and its stop token.
class Timekeeper {
 public:
  explicit Timekeeper(const SolveOptions& options, Clock::time_point start = Clock::now())
      : options_(options), start_(start) {}

  [[nodiscard]] Clock::time_point start() const { return start_; }
  [[nodiscard]] double seconds() const { return seconds_since(start_); }

  /// The time limit for a part of the job that begins now. An invalid one is passed on as it is.
  [[nodiscard]] std::optional<double> time_left() const {
    if (!(options_.time_limit > 0)) return options_.time_limit;
    return std::max(0.0, *options_.time_limit - seconds());
  }

  /// Reports `standing()` if that is due, and says why the job must stop, if it must.
  template <class Standing>
  std::optional<Status> look(const Standing& standing) {
    constexpr double seconds_between_reports = 0.05;
    const double now = seconds();
    if (options_.progress && now - last_report_ >= seconds_between_reports) {
      Progress progress = standing();
      progress.seconds = last_report_ = now;
      options_.progress(progress);
    }
    if (options_.stop.stop_requested()) return Status::interrupted;
    if (options_.time_limit >= 0 && now >= options_.time_limit) return Status::time_limit;
    return std::nullopt;
  }

 private:
  const SolveOptions& options_;
  Clock::time_point start_;
  double last_report_ = 0;
};

}  // namespace hannan
