#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/sides.h"
#include "rational/rational.h"

namespace hannan::rational {

using Residue = std::int64_t;
using Residues = std::vector<Residue>;

/// With factors of this many bits, 2^15 products add up in 128 bits before they must be reduced.
inline constexpr unsigned digit_bits = 56;

inline __int128_t wide_dot(const Residues& a, const std::int64_t* b) {
  __int128_t even = 0;  // two sums, so that neither waits for the other's carry
  __int128_t odd = a.size() % 2 == 1 ? __int128_t{a.back()} * b[a.size() - 1] : 0;
  for (std::size_t k = 0; k + 1 < a.size(); k += 2) {
    even += __int128_t{a[k]} * b[k];
    odd += __int128_t{a[k + 1]} * b[k + 1];
  }
  return even + odd;
}

/// Primes of digit_bits bits; each call with the last one gives another.
Residue next_prime(Residue previous = 0);

/// Factors modulo a prime, a row at a time, a nonsingular square part of a matrix.
class ModularLu {
 public:
  ModularLu(Residue prime, std::size_t columns)
      : prime_(prime), free_columns_(all_actions(columns)), upper_columns_(columns) {}

  [[nodiscard]] Residue prime() const { return prime_; }
  [[nodiscard]] Residue residue(const Integer& number) const {
    return static_cast<Residue>(mpz_fdiv_ui(number.get_mpz_t(), prime_));
  }

  /// Takes the row, with the first column before `end` that keeps the part nonsingular, if any.
  std::optional<std::size_t> add_row(const Residues& row, std::size_t end);
  /// Call after the last row and before solving.
  void finish();

  /// Finds in place the weights of the part's rows, or of its columns, that sum to a given vector.
  /// Both are in the order in which they were taken.
  void solve(Side side, Residues& vector) const;

 private:
  [[nodiscard]] Residue subtract_products(Residue from, const Residues& a, const Residue* b) const;
  [[nodiscard]] Residue multiply(Residue a, Residue b) const;

  Residue prime_;
  std::vector<std::size_t> taken_columns_;
  std::vector<std::size_t> free_columns_;
  std::vector<Residues> upper_columns_;  ///< for every column, its entries above its pivot
  Residues inverse_pivots_;
  /// Unit triangles without their diagonals, laid out so that each solve is a run of dot products.
  PerSide<std::vector<Residues>> forward_;
  PerSide<std::vector<Residues>> backward_;
};

}  // namespace hannan::rational
