#pragma once

#include "base/communicator.h"
#include "base/numbers.h"
#include "base/run_control.h"
#include "hannan/solve.h"
#include "solver/certificate/certificate.h"
#include "solver/tuning.h"

namespace hannan::solver {

/// Counts a solve's work, knows when it must stop early, and reports where it stands.
class Monitor {
 public:
  Monitor(const SolveOptions& options, const Certificate& certificate, const MatrixStats& stats,
          const Orientation& orientation, Communicator& comm, RunControl& run)
      : options_(options),
        certificate_(certificate),
        stats_(stats),
        orientation_(orientation),
        comm_(comm),
        run_(run) {}

  /// Each takes about how many entries the step touched, and returns false once the solve must
  /// stop. The clock is read only when enough has been done.
  bool count_rounds(std::size_t rounds, std::size_t entries) {
    work_.rounds += rounds;
    return may_continue(rounds * entries);
  }
  bool count_pivot(std::size_t entries) {
    ++work_.pivots;
    return may_continue(entries) && may_pivot();
  }
  [[nodiscard]] bool may_pivot() const { return !stop_reason() && spent_ <= pivot_until; }
  bool may_continue(std::size_t entries) {
    spent_ += static_cast<double>(entries);
    unchecked_ += entries;
    if (unchecked_ >= tuning::entries_between_looks) look();
    return !stop_reason();
  }

  /// The cost of the solve so far, in the units of a pass.
  [[nodiscard]] double spent() const { return spent_; }

  /// Pivoting also stops once more than this is spent.
  double pivot_until = infinity;

  /// Options under which the solve of a copy keeps to this one's limits, and afterwards its work.
  [[nodiscard]] SolveOptions helper_options();
  void count_helper(Work work);

  [[nodiscard]] bool keeps_checkpoints() const { return static_cast<bool>(options_.checkpoint); }
  /// A step that sees this should offer what it has to the certificate, and then save.
  [[nodiscard]] bool checkpoint_due() const { return comm_.received(Signal::checkpoint); }
  void save_checkpoint();

  [[nodiscard]] std::optional<Status> stop_reason() const {
    if (comm_.received(Signal::interrupt)) return Status::interrupted;
    return comm_.received(Signal::time_limit) ? std::optional(Status::time_limit) : std::nullopt;
  }
  [[nodiscard]] Work work() const { return {work_.rounds, work_.pivots, certificate_.passes()}; }

  /// The certificate in the user's terms.
  [[nodiscard]] Solution answer() const;

 private:
  void look();

  const SolveOptions& options_;
  const Certificate& certificate_;
  const MatrixStats& stats_;
  const Orientation& orientation_;
  Communicator& comm_;
  RunControl& run_;
  double last_checkpoint_ = 0;
  double spent_ = 0;
  std::size_t unchecked_ = 0;
  Work work_;
};

}  // namespace hannan::solver
