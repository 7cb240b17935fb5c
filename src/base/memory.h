#pragma once

#include <filesystem>
#include <optional>

namespace hannan::inline base {

/// The bytes that this process may still allocate: the least of the machine's memory, its cgroups'
/// limits and `ulimit -d`, less what it holds. Mapped files do not count, as they can be paged out.
/// The system's files are looked for under `root`.
double memory_left(const std::filesystem::path& root = "/");

/// A step that needs this many bytes does not fit.
struct NoRoom {
  double bytes;
};

/// How much a job may allocate. Bytes are doubles, as a job that does not fit may need any number.
class MemoryBudget {
 public:
  /// `reserved` bytes are in use throughout the job.
  explicit MemoryBudget(std::optional<double> limit = std::nullopt, double reserved = 0)
      : limit_(limit), reserved_(reserved) {}

  [[nodiscard]] double limit() const {
    if (!limit_) limit_ = memory_left();
    return *limit_;
  }
  [[nodiscard]] bool fits(double bytes) const {
    constexpr double not_worth_asking = 64e6;  // finding the limit reads several files
    return (!limit_ && reserved_ + bytes < not_worth_asking) || reserved_ + bytes <= limit();
  }
  void require(double bytes) const {
    if (!fits(bytes)) throw NoRoom{reserved_ + bytes};
  }

 private:
  mutable std::optional<double> limit_;
  double reserved_;
};

}  // namespace hannan::inline base
