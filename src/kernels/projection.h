#pragma once

#include <cstddef>

namespace hannan::kernels {

/// A point from which each coordinate takes a step of its own size.
struct Stepping {
  const double* from;
  const double* steps;
  std::size_t count;
};

/// Replaces `gains` by the probabilities max(0, from + steps * (sign * gains - threshold)), with
/// the threshold that makes them sum to 1. Its old value is the first guess. `reflected` is twice
/// as far from the point.
void step_on_simplex(Stepping point, double sign, double& threshold, double* gains,
                     double* reflected);

/// out = share * a + (1 - share) * b
void mix(double share, const double* a, const double* b, std::size_t count, double* out);

}  // namespace hannan::kernels
