#pragma once

// GMP ends the process when an allocation fails, and throwing from its allocator is undefined. So
// each step says beforehand how much it may take, and the system is asked whether that is there.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "base/memory.h"
#include "hannan/error.h"

namespace hannan::rational {

struct OverMemoryLimit : InputError {
  using InputError::InputError;
};

/// What is taken from a copy is given back with it.
class MemoryLedger {
 public:
  explicit MemoryLedger(std::optional<double> limit = std::nullopt) : budget_(limit) {}

  /// Throws OverMemoryLimit, or std::bad_alloc if the system has too little.
  void take_bytes(double bytes) {
    if (!budget_.fits(used_ += bytes)) {
      throw OverMemoryLimit(fmt::format(
          "Exact arithmetic needs at least {:.1f} MiB, but the memory limit is {:.1f} MiB.",
          std::ceil(10 * used_ / mebibyte) / 10, std::floor(10 * budget_.limit() / mebibyte) / 10));
    }
    if ((credit_ -= bytes) >= 0) return;
    // The margin is for temporaries, and for what the estimates miss before the next trial.
    credit_ = mebibyte + 1024 * static_cast<double>(longest_);
    void* volatile trial = ::operator new(static_cast<std::size_t>(bytes + 4 * credit_));
    ::operator delete(trial);
  }
  void take_integers(std::size_t count, std::size_t words) {
    if (words > longest_) credit_ -= 1024 * static_cast<double>(words - longest_);
    longest_ = std::max(longest_, words);
    take_bytes(static_cast<double>(count) * static_cast<double>(40 + 8 * words));
  }
  /// For when a thread may have started, and taken memory of its own.
  void forget_trial() { credit_ = 0; }

  [[nodiscard]] double used() const { return used_; }
  /// The words in the longest integer so far.
  [[nodiscard]] std::size_t longest() const { return longest_; }

 private:
  static constexpr double mebibyte = 1 << 20;

  MemoryBudget budget_;
  double used_ = 0;
  std::size_t longest_ = 0;
  double credit_ = 0;  ///< what may be taken before the next trial
};

}  // namespace hannan::rational
