#include "rational/lifting.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace hannan::rational {
namespace {

static_assert(GMP_NUMB_BITS == 64);

Residue digit_of(const Integer& number, std::size_t place) {
  const auto word = static_cast<mp_size_t>(place * digit_bits / 64);
  const __uint128_t pair = __uint128_t{mpz_getlimbn(number.get_mpz_t(), word + 1)} << 64U |
                           mpz_getlimbn(number.get_mpz_t(), word);
  const auto digits = static_cast<Residue>(pair >> (place * digit_bits % 64));
  return sgn(number) * (digits & ((Residue{1} << digit_bits) - 1));
}

/// Of a DigitMatrix's row and a vector. `digits` is scratch.
void set_product(Integer& product, const Residues& row, const Residues& vector, Residues& digits) {
  // The product is carried into digits in two's complement; three more digits hold the rest.
  constexpr std::size_t nail_bits = 64 - digit_bits;
  const std::size_t places = row.size() / vector.size();
  digits.resize(places + 3);
  __int128_t carry = 0;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    if (place < places) carry += wide_dot(vector, &row[place * vector.size()]);
    digits[place] = static_cast<Residue>(carry);
    carry >>= digit_bits;
  }
  if (carry < 0) std::ranges::transform(digits, digits.begin(), std::bit_not());
  mpz_import(product.get_mpz_t(), digits.size(), -1, sizeof(Residue), 0, nail_bits, digits.data());
  if (carry < 0) product = ~product;
}

/// Rational reconstruction of a solution that holds modulo `modulus`. While numerators and
/// denominator have at most half its bits, both sides of an equation are too small to differ by a
/// multiple of it, so they are equal. Nothing if the fractions are longer.
std::optional<Fractions> reconstruct(const Integers& lifted, const Integer& modulus,
                                     RunControl& run) {
  // The bits to spare make a chance fit, which would only waste an attempt, unlikely.
  const auto is_short = [half = bits(modulus) / 2](const Integer& n) {
    return bits(n) + 12 <= half;
  };
  Fractions solution;
  auto& [numerators, denominator] = solution;
  while (numerators.size() < lifted.size()) {
    run.count(100 + 100 * words(modulus));
    Integer numerator = lifted[numerators.size()] * denominator % modulus;
    if (2 * numerator > modulus) numerator -= modulus;
    if (is_short(numerator)) {
      numerators.push_back(std::move(numerator));
      continue;
    }
    // Euclid's algorithm, until the remainder is short, finds the factor that the denominator
    // lacks.
    Integer next = abs(numerator);
    Integer factor = 1;
    for (Integer remainder = modulus, last_factor, quotient; !is_short(next);) {
      mpz_tdiv_qr(quotient.get_mpz_t(), remainder.get_mpz_t(), remainder.get_mpz_t(),
                  next.get_mpz_t());
      add_product(last_factor, quotient, factor);
      swap(remainder, next);
      swap(last_factor, factor);
      run.count(50 + 2 * words(modulus));
    }
    denominator *= factor;
    for (Integer& each : numerators) each *= factor;
    if (!is_short(denominator) || !std::ranges::all_of(numerators, is_short)) return std::nullopt;
  }
  return solution;
}

}  // namespace

void DigitMatrix::add_row(std::size_t size,
                          const std::function<const Integer&(std::size_t)>& entry) {
  Residues& row = rows.emplace_back();
  std::size_t longest = 0;
  for (std::size_t j = 0; j < size; ++j) {
    const Integer& number = entry(j);
    const std::size_t length = bits(number);
    const std::size_t places = (length + digit_bits - 1) / digit_bits;
    row.resize(std::max(row.size(), places * size));
    for (std::size_t place = 0; place < places; ++place)
      row[place * size + j] = digit_of(number, place);
    longest = std::max(longest, length);
  }
  digits += row.size();
  norm_bits = std::max<std::size_t>(norm_bits, longest + std::bit_width(size));
  determinant_bits += longest + (std::bit_width(size) + 1) / 2;
}

Fractions solve_by_lifting(const DigitMatrix& matrix, const ModularLu& factors, Side side,
                           Integers right, RunControl& run) {
  const std::size_t size = right.size();
  std::size_t longest = matrix.norm_bits;
  for (const Integer& number : right) longest = std::max(longest, bits(number));
  Integers lifted(size);  // the solution modulo the modulus
  Integer modulus = 1;
  Integer product;
  Residues digits(size);
  Residues scratch;
  for (std::size_t wanted = 2 * longest + digit_bits;; wanted = bits(modulus) * 5 / 4) {
    for (; bits(modulus) < wanted; modulus *= factors.prime()) {
      for (std::size_t k = 0; k < size; ++k) digits[k] = factors.residue(right[k]);
      factors.solve(side, digits);
      for (std::size_t k = 0; k < size; ++k) {
        mpz_addmul_ui(lifted[k].get_mpz_t(), modulus.get_mpz_t(), digits[k]);
        set_product(product, matrix.rows[k], digits, scratch);
        right[k] -= product;
        mpz_divexact_ui(right[k].get_mpz_t(), right[k].get_mpz_t(), factors.prime());
      }
      run.count(matrix.digits + size * (size + words(modulus) + 100));
    }
    if (auto solution = reconstruct(lifted, modulus, run)) return std::move(*solution);
  }
}

}  // namespace hannan::rational
