#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/buffer.h"
#include "base/threads.h"

namespace hannan::linalg {

/// A dense matrix in square tiles, each contiguous. A tile of zeros is absent and costs nothing, so
/// a banded matrix is as quick as its band is narrow. Sums do not depend on the thread count.
class Tiles {
 public:
  static constexpr std::size_t side = 96;      ///< a whole number of the product's register tiles
  static constexpr double negligible = 1e-17;  ///< beside entries of about 1, this is as good as 0

  static std::size_t tiles_for(std::size_t lines) { return (lines + side - 1) / side; }
  static double bytes(std::size_t rows, std::size_t columns) {
    return sizeof(double) * static_cast<double>(round_up(rows, side)) *
           static_cast<double>(round_up(columns, side));
  }

  /// All are absent. There is room for this many columns, however few are set.
  Tiles(std::size_t rows, std::size_t columns);
  void clear();

  [[nodiscard]] std::size_t down() const { return tiles_for(rows_); }
  [[nodiscard]] std::size_t across() const { return tiles_for(columns_); }
  [[nodiscard]] std::size_t height(std::size_t i) const { return std::min(side, rows_ - i * side); }
  [[nodiscard]] std::size_t width(std::size_t j) const {
    return std::min(side, columns_ - j * side);
  }
  /// The width that products run over. What lies between the two must be zero.
  [[nodiscard]] std::size_t padded_width(std::size_t j) const;
  [[nodiscard]] std::size_t entries() const { return used_ * side * side; }

  /// Null if absent. Its rows are `side` apart.
  [[nodiscard]] double* tile(std::size_t i, std::size_t j) const { return tiles_[j * down() + i]; }
  /// Makes an absent tile present, with its entries unset.
  double* place(std::size_t i, std::size_t j) {
    return tiles_[j * down() + i] = &entries_[used_++ * side * side];
  }

  /// Sets the columns from `first` to `last`, which are `stride` apart, and ends the matrix there.
  void set_columns(std::size_t first, std::size_t last, const double* columns, std::size_t stride);
  /// Makes this A B'. All three are square.
  void set_product(const Tiles& a, const Tiles& b, Threads threads);

  /// Sets `out` to A v.
  void times(std::span<const double> v, std::span<double> out, Threads threads) const;
  /// Sets `out` to A' v.
  void transposed_times(std::span<const double> v, std::span<double> out, Threads threads) const;

 private:
  std::size_t rows_;
  std::size_t columns_;
  std::size_t used_ = 0;
  std::vector<double*> tiles_;
  Buffer<double> entries_;
};

}  // namespace hannan::linalg
