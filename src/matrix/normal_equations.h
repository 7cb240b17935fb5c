#pragma once

#include <span>

#include "base/sides.h"

namespace hannan::matrix {

/// The game between some actions, with the linear algebra of an interior-point step. B is its
/// matrix, turned to have a row for each action of one side: the side that is factorised.
///
/// The numbers belong to the kind of matrix, so that a device can keep and factorise them.
class NormalEquations {
 public:
  virtual ~NormalEquations() = default;
  /// The row player's gain for each of `side`'s actions, against these weights on the other's.
  virtual void multiply(Side side, std::span<const double> weights, std::span<double> gains) = 0;
  /// Cholesky's factor of B diag(weights) B' + diag(diagonal). False if rounding has made that
  /// indefinite, when a greater diagonal will serve.
  virtual bool factorise(std::span<const double> weights, std::span<const double> diagonal) = 0;
  /// Solves with the last factor, in place.
  virtual void solve(std::span<double> right_side) = 0;
};

}  // namespace hannan::matrix
