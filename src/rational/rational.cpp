#include "rational/rational.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hannan::rational {

Rational ratio(const Integer& numerator, const Integer& denominator) {
  Rational number(numerator, denominator);
  number.canonicalize();
  return number;
}

double to_double(const Rational& number, Rounding rounding) {
  constexpr double largest = std::numeric_limits<double>::max();
  const double inner = abs(number) > largest ? sgn(number) * largest : number.get_d();
  if (number == inner) return inner + 0.0;
  const double outer = std::nextafter(inner, sgn(number) * HUGE_VAL);
  if (rounding == Rounding::down) return std::min(inner, outer) + 0.0;
  if (rounding == Rounding::up) return std::max(inner, outer) + 0.0;
  if (std::isinf(outer)) return outer;
  return (abs(number - inner) <= abs(number - outer) ? inner : outer) + 0.0;
}

}  // namespace hannan::rational
