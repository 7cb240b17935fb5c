#pragma once

// Dixon's method (1982) solves an integer system from its factors modulo one prime p, a digit in
// base p at a time, and then recovers the fractions. That takes about n^3 word operations where
// elimination takes n^5, and it ends early if the answer is short.

#include <functional>
#include <vector>

#include "rational/integer_game.h"
#include "rational/modular_lu.h"

namespace hannan::rational {

/// A square integer matrix cut into signed digits, so that products with it need no big numbers.
struct DigitMatrix {
  void add_row(std::size_t size, const std::function<const Integer&(std::size_t)>& entry);

  std::vector<Residues> rows;  ///< every entry's lowest digit, then the next, ...
  std::size_t digits = 0;
  std::size_t norm_bits = 0;         ///< enough for the sum of any row's magnitudes
  std::size_t determinant_bits = 0;  ///< Hadamard's bound
};

/// `matrix` has a row for each equation; `side` is that of the unknowns in `factors`.
Fractions solve_by_lifting(const DigitMatrix& matrix, const ModularLu& factors, Side side,
                           Integers right, RunControl& run);

}  // namespace hannan::rational
