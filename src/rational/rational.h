#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/rational.h"

namespace hannan::rational {

using Integer = mpz_class;
using Integers = std::vector<Integer>;
using Rational = mpq_class;

Rational ratio(const Integer& numerator, const Integer& denominator);

inline std::size_t bits(const Integer& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }
inline std::size_t words(const Integer& number) { return mpz_size(number.get_mpz_t()); }
inline std::size_t words(const Rational& number) {
  return words(number.get_num()) + words(number.get_den());
}
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

template <class T>
T lower_median(std::vector<T> numbers) {
  const auto middle = numbers.begin() + (std::ssize(numbers) - 1) / 2;
  std::ranges::nth_element(numbers, middle);
  return *middle;
}

using io::parse_rational;

enum class Rounding : std::uint8_t { down, nearest, up };

/// Infinite beyond the range of doubles, unless rounding towards zero.
double to_double(const Rational& number, Rounding rounding = Rounding::nearest);

}  // namespace hannan::rational
