#pragma once

#include "base/numbers.h"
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
  dependent,  ///< too few of the actions that a guess plays are independent
  abandoned,  ///< it reached its limits, and another stage should be tried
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
  bool has_markers = false;            ///< a copy that starts from one with smaller markers
  std::optional<double> met_tol_at{};  ///< what had been spent by then

  [[nodiscard]] std::size_t pass_cost() const { return matrix.pass_cost(); }
  [[nodiscard]] AffineScaling scaling() const {
    return scaling_for(stats, magnitudes.centre, magnitudes.typical);
  }
  [[nodiscard]] bool self_play_suffices() const {
    return certificate.gap() <= self_play_target(magnitudes, tol);
  }
  /// The widest gap that meets `tol`, given the payoffs that the certificate's strategies play.
  [[nodiscard]] long double target() const {
    const long double widest =
        tol * std::min(magnitudes.range, tuning::widest_range * magnitudes.typical);
    return certificate.gap() > widest ? widest
                                      : std::min(widest, tol * certificate.scale(stats, tol));
  }
  [[nodiscard]] bool meets_tol() {
    if (!met_tol_at && certificate.gap() <= target()) met_tol_at = monitor.spent();
    return met_tol_at.has_value();
  }
  /// What the solve may cost in all. Once `tol` is met, the last digits get as much again.
  [[nodiscard]] double allowance() {
    return meets_tol() ? *met_tol_at + std::max(*met_tol_at, tuning::free_work) : infinity;
  }
  /// For work that each rank repeats alone, since a stop reaches the others only with a reduction.
  [[nodiscard]] MayContinue in_lockstep() const {
    return [this](std::size_t cost) {
      resources.comm->reduce({});
      return monitor.may_continue(cost);
    };
  }
  void equilibrate() {
    AffineScaling centred = scaling();
    equilibration = Equilibration(matrix, centred);
    magnitudes.centre = centred.shift / centred.scale;
  }
};

}  // namespace hannan::solver
