#pragma once

#include "base/resources.h"
#include "solver/monitor.h"
#include "solver/scaling/equilibration.h"
#include "solver/termination.h"

namespace hannan::solver {

/// How a step ended.
enum class Outcome : std::uint8_t {
  settled,    ///< the certificate meets its target
  stopped,    ///< by the monitor
  stalled,    ///< rounding errors ended progress
  abandoned,  ///< the start was poor, and another should be tried
};

/// What every step of one solve shares.
struct Context {
  const PayoffMatrix& matrix;
  MatrixStats stats;
  PayoffMagnitudes magnitudes;
  double tol;
  Resources resources;
  Certificate& certificate;
  Monitor& monitor;
  Equilibration equilibration{};
  std::optional<Strategies> guess{};  ///< the warm start, and later self-play's averages
  /// Only a warm start keeps its basis: it is likely one of a series, and other answers stay small.
  bool keeps_basis = false;
  std::shared_ptr<const Basis> basis{};
  std::optional<double> met_tol_at{};  ///< what had been spent by then

  [[nodiscard]] std::size_t pass_cost() const { return matrix.pass_cost(); }
  [[nodiscard]] AffineScaling scaling() const {
    return scaling_for(stats, magnitudes.centre, magnitudes.typical);
  }
  [[nodiscard]] bool self_play_suffices() const {
    return certificate.gap() <= self_play_target(magnitudes, tol);
  }
  /// Once `tol` is met, the last digits may cost as much again as the solve so far.
  [[nodiscard]] bool polished_enough() {
    if (!met_tol_at && self_play_suffices()) met_tol_at = monitor.spent();
    return met_tol_at && monitor.spent() > 2 * *met_tol_at + tuning::free_polish;
  }
  void equilibrate() {
    AffineScaling centred = scaling();
    equilibration = Equilibration(matrix, centred);
    magnitudes.centre = centred.shift / centred.scale;
  }
};

}  // namespace hannan::solver
