#pragma once

#include <memory>

#include "matrix/payoff_matrix.h"
#include "solver/certificate.h"
#include "solver/monitor.h"
#include "solver/scales.h"
#include "solver/units.h"
#include "support/resources.h"

namespace hannan {

/// What every stage of one solve shares.
struct Context {
  const PayoffMatrix& matrix;
  Survey survey;
  Scales scales;
  double tol;
  Resources resources;
  Certificate& certificate;
  Monitor& monitor;
  Units units{};
  /// If not null, the finish leaves its last tableau here.
  std::shared_ptr<const Basis>* kept_basis = nullptr;

  [[nodiscard]] std::size_t pass_cost() const { return matrix.pass_cost(); }
  [[nodiscard]] Frame frame() const { return frame_for(survey, scales.centre, scales.typical); }
};

}  // namespace hannan
