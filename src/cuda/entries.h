#pragma once

#include <cstddef>

namespace hannan::cuda {

/// Rows on the device, `stride` entries apart. Each entry is read as entry * scale - shift.
struct Entries {
  const void* data;
  bool doubles;  ///< or else floats
  std::size_t rows;
  std::size_t columns;
  std::size_t stride;
  double scale = 1;
  double shift = 0;

  /// Calls `use` with the data as a pointer of its own type.
  void visit(const auto& use) const {
    doubles ? use(static_cast<const double*>(data)) : use(static_cast<const float*>(data));
  }
};

}  // namespace hannan::cuda
