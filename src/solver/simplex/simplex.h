#pragma once

#include "solver/simplex/tableau.h"

namespace hannan::solver {

template <class Real>
double first_tolerance(const Context& context) {
  return std::clamp(context.tol / tuning::tol_per_tolerance,
                    tuning::finest_tolerance[is_quad<Real>], tuning::coarsest_tolerance);
}

/// Pivots from any basis to the restricted game's optimum, by phases of the dual and the primal
/// simplex method. The leaving line has the most negative value for its length (steepest edge), and
/// the entering one comes from Harris's ratio test. False if the monitor or rounding stopped it
/// first.
template <class Real>
bool optimise(Tableau<Real>& tableau, Monitor& monitor);

}  // namespace hannan::solver
