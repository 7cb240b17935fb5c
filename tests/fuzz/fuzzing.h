#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "hannan/error.h"

namespace hannan::fuzz {

/// Each target defines this. It may throw InputError and nothing else.
void try_input(std::string_view bytes);

/// An exception of another type than InputError ends the run.
inline void require(bool condition, const char* claim) {
  if (!condition) throw std::logic_error(claim);
}

/// Runs one of several jobs on an input, which each may refuse.
template <class Job>
void attempt(const Job& job) {
  try {
    job();
  } catch (const InputError&) {
    return;
  }
}

/// A file in memory, for the functions that take a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes) : descriptor_(memfd_create("input", 0)) {
    require(write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes), "a file is made");
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] std::filesystem::path path() const {
    return "/proc/self/fd/" + std::to_string(descriptor_);
  }

 private:
  int descriptor_;
};

}  // namespace hannan::fuzz
