#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "hannan/matrix.h"

namespace hannan {

enum class Device : std::uint8_t { cpu, cuda };

/// From "cpu" or "cuda". Throws InputError for any other name.
Device device_named(std::string_view name);

/// Whether this build has the CUDA back end. The machine may still have no GPU.
bool built_with_cuda();

enum class EntryType : std::uint8_t {
  float64,
  float32,
  float16,
  bfloat16,
  int64,
  int32,
  int16,
  int8,
  uint64,
  uint32,
  uint16,
  uint8
};

/// A matrix in a CUDA device's memory, which someone else owns and has finished writing, or is
/// writing on the legacy default stream. It is never written. Entries of float64 or float32 are
/// read in place if rows or columns are contiguous, and others are copied on the device.
struct DeviceView {
  const void* data = nullptr;
  EntryType type = EntryType::float64;
  std::size_t rows = 0;
  std::size_t columns = 0;
  /// In entries, to the next row and to the next column. Unless set, row follows row.
  std::optional<std::array<std::ptrdiff_t, 2>> strides;

  [[nodiscard]] Order order() const {
    return strides && (*strides)[0] == 1 && (*strides)[1] != 1 ? Order::column_major
                                                               : Order::row_major;
  }
};

}  // namespace hannan
