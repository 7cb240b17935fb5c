#include "rational/modular_lu.h"

#include <algorithm>
#include <utility>

namespace hannan::rational {
namespace {

using DoubleWord = __uint128_t;

std::vector<Residues> transposed(const std::vector<Residues>& triangle) {
  std::vector<Residues> result(triangle.size());
  for (std::size_t k = 0; k < result.size(); ++k) result[k].reserve(result.size() - k - 1);
  for (const Residues& line : triangle) {
    for (std::size_t k = 0; k < line.size(); ++k) result[k].push_back(line[k]);
  }
  return result;
}

}  // namespace

Residue next_prime(Residue previous) {
  constexpr Residue first = (Residue{1} << digit_bits) - 5;
  if (previous == 0) return first;
  Integer prime = previous == first ? first / 2 : previous;
  mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
  return prime.get_si();
}

Residue ModularLu::multiply(Residue a, Residue b) const {
  return static_cast<Residue>(static_cast<DoubleWord>(__int128_t{a} * b) % prime_);
}

Residue ModularLu::subtract_products(Residue from, const Residues& a, const Residue* b) const {
  const auto sum = static_cast<Residue>(static_cast<DoubleWord>(wide_dot(a, b)) % prime_);
  return from >= sum ? from - sum : from + prime_ - sum;
}

std::optional<std::size_t> ModularLu::add_row(const Residues& row, std::size_t end) {
  Residues lower;  // the row of L times D, where the part is L D U
  const auto remainder = [&](std::size_t column) {
    return subtract_products(row[column], upper_columns_[column], lower.data());
  };
  for (const std::size_t column : taken_columns_) lower.push_back(remainder(column));
  const auto last = std::lower_bound(free_columns_.begin(), free_columns_.end(), end);
  const auto found = std::find_if(free_columns_.begin(), last,
                                  [&](std::size_t column) { return remainder(column) != 0; });
  if (found == last) return std::nullopt;
  const std::size_t pivot_column = *found;
  free_columns_.erase(found);

  Integer inverse = remainder(pivot_column);
  mpz_invert(inverse.get_mpz_t(), inverse.get_mpz_t(), Integer(prime_).get_mpz_t());
  for (const std::size_t column : free_columns_)
    upper_columns_[column].push_back(multiply(remainder(column), inverse.get_si()));
  for (std::size_t k = 0; k < lower.size(); ++k) lower[k] = multiply(lower[k], inverse_pivots_[k]);
  forward_[column_side].push_back(std::move(lower));
  inverse_pivots_.push_back(inverse.get_si());
  taken_columns_.push_back(pivot_column);
  return pivot_column;
}

void ModularLu::finish() {
  for (const std::size_t column : taken_columns_)
    forward_[row_side].push_back(std::move(upper_columns_[column]));
  upper_columns_.clear();
  for (const Side side : both_sides) backward_[side] = transposed(forward_[other(side)]);
}

void ModularLu::solve(Side side, Residues& vector) const {
  for (std::size_t k = 0; k < vector.size(); ++k)
    vector[k] = subtract_products(vector[k], forward_[side][k], vector.data());
  for (std::size_t k = vector.size(); k-- > 0;) {
    vector[k] = subtract_products(multiply(vector[k], inverse_pivots_[k]), backward_[side][k],
                                  vector.data() + k + 1);
  }
}

}  // namespace hannan::rational
