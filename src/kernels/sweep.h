#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/dense.h"

namespace hannan::kernels {

/// An IEEE 754 binary16 number.
enum class Half : std::uint16_t {};

/// Larger magnitudes are stored as this.
inline constexpr double largest_half = 65504;

/// A sweep takes this many rows at a time, and this many columns is a whole number of vectors.
inline constexpr std::size_t sweep_rows = 8;
inline constexpr std::size_t sweep_columns = 32;

/// Rows that start on cache lines. The stride is a multiple of sweep_columns.
struct HalfRows {
  const Half* entries;
  std::size_t count;
  std::size_t stride;
};

/// Chooses the weights of `sweep_rows` rows in the middle of a sweep, and 0 for any past the game's
/// last. Threads may call it at once for different rows.
class RowResponder {
 public:
  virtual ~RowResponder() = default;
  virtual void respond(std::size_t first_row, const float* gains, float* weights) = 0;
};

/// One thread's part in a sweep.
struct SweepShare {
  std::size_t first_row;  ///< of the game; a multiple of sweep_rows
  const float* y;
  RowResponder& responder;
  float* weighted_rows;
};

/// Stores the rows as halves, `stride` apart and padded with zeros.
void compress(const Rows<double>& rows, Half* out, std::size_t stride);
void compress(const Rows<float>& rows, Half* out, std::size_t stride);

/// Both products for one read of the matrix: takes a few rows' dots with y, asks the responder for
/// their weights, and adds them into `weighted_rows` while they are still in cache.
/// Traffic: each entry's own 2, 4 or 8 bytes.
void sweep(const HalfRows& rows, const SweepShare& share);
void sweep(const Rows<double>& rows, const SweepShare& share);
void sweep(const Rows<float>& rows, const SweepShare& share);

}  // namespace hannan::kernels
