#pragma once

#include <string>
#include <vector>

#include "hannan/matrix.h"
#include "hannan/solve.h"

namespace hannan {

struct Verification {
  bool valid = false;
  /// What the strategies do guarantee; infinite where a strategy is not a distribution.
  double lower = 0;
  double upper = 0;
  /// One sentence for each claim that does not hold.
  std::vector<std::string> problems;

  static void fields(auto& self, auto& field) {
    field("valid", self.valid);
    field("lower", self.lower);
    field("upper", self.upper);
    field("problems", self.problems);
  }
};

/// Recomputes a solution's bounds from its strategies, without solving, and checks its claims.
Verification verify(const MatrixView& payoffs, const Solution& claimed);
Verification verify(const SparseView& payoffs, const Solution& claimed);
template <MatrixLike Matrix = BracedRows>
Verification verify(const Matrix& payoffs, const Solution& claimed) {
  return verify(internal::Entries(payoffs).matrix(), claimed);
}

}  // namespace hannan
