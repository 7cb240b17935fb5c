#pragma once

// Copies of entries that stay on the device. Each is written row after row.

#include <array>
#include <span>

#include "cuda/entries.h"
#include "hannan/device.h"

namespace hannan::cuda {

/// The entries at these rows and columns, whose lists are on the device.
void gather(const Entries& entries, std::span<const std::size_t> rows,
            std::span<const std::size_t> columns, double* out);

/// 16 bytes of IEEE 754 binary16 numbers: the most that a thread reads at once.
struct alignas(16) Pack {
  static constexpr unsigned columns = 8;
  std::array<std::uint16_t, columns> halves;
};

/// Each row is padded with zeros to a whole number of packs.
void compress(const Entries& entries, Pack* out);

/// Fills `target` from entries of any type, at these strides.
void convert(const void* source, EntryType type, std::array<std::ptrdiff_t, 2> strides,
             const Entries& target, void* out);

}  // namespace hannan::cuda
