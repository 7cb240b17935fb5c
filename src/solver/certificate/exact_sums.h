#pragma once

#include "solver/certificate/value_bounds.h"

namespace hannan::solver {

/// As security_level, but where huge entries cancel the bound on rounding would swamp the rest. So
/// each reply that may be the best, and whose terms are larger than `size` in the user's units, is
/// summed again with no error. The strategy's own sum need only be near 1.
SecurityLevel sharp_security_level(const PayoffMatrix& matrix, Side side,
                                   std::span<const double> strategy, const Payoffs& payoffs,
                                   AffineScaling scaling, long double size);

}  // namespace hannan::solver
