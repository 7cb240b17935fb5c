#pragma once

#include "base/may_continue.h"
#include "linalg/tiles.h"

namespace hannan::linalg {

/// The factor U'U of C' diag(weights) C + diag(diagonal). The diagonal is first raised by about as
/// much as rounding can take from a pivot.
class Cholesky {
 public:
  explicit Cholesky(std::size_t size) : upper_(size, size) {}
  /// Only the tiles of the upper triangle are ever touched.
  static double bytes(std::size_t size) { return Tiles::bytes(size, size + Tiles::side) / 2; }

  /// Raises the diagonal by a further `share` of itself. False if it was stopped, or a pivot was
  /// not positive.
  bool factorise(const Tiles& c, std::span<const double> weights, std::span<const double> diagonal,
                 double share, Threads threads, const MayContinue& may_continue);
  [[nodiscard]] const Tiles& upper() const { return upper_; }

  /// Each works in place: with U', with U, and with both.
  void solve_forward(std::span<double> x) const;
  void solve_backward(std::span<double> right_side) const;
  void solve(std::span<double> right_side) const {
    solve_forward(right_side);
    solve_backward(right_side);
  }

 private:
  std::size_t add_gram(const Tiles& from, std::size_t row, std::size_t first, const double* weights,
                       Threads threads);
  bool substitute(std::size_t row, std::size_t column);

  Tiles upper_;  ///< until a row is factorised, it holds the matrix's negated
};

}  // namespace hannan::linalg
