#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hannan/matrix.h"
#include "hannan/read.h"
#include "hannan/run.h"

namespace hannan {

struct Solution;
namespace solver {
struct Basis;
}
class Cluster;

struct SolveOptions {
  /// "auto" is the fast solver. Any of learner_rules() plays that rule against itself instead.
  std::string method = "auto";
  /// The gap to reach, as a fraction of the payoff range. Unless set, 1e-9, or 1e-3 for a rule.
  std::optional<double> tol;
  /// Read the entries as the row player's losses.
  bool minimize = false;
  /// In seconds. The best certified answer so far comes back when it passes.
  std::optional<double> time_limit;
  /// 0 takes every available core.
  int threads = 0;
  /// A warm start from the answer to a game like this one, which may have had fewer actions, or
  /// from a checkpoint.
  const Solution* start = nullptr;
  std::stop_token stop;
  ProgressCallback progress;
  /// In bytes, for what the solver allocates. Unless set, what the machine or its cgroup has left.
  std::optional<std::uint64_t> memory_limit;
  /// Called like `progress` with the best certified answer so far, at most once an interval.
  std::function<void(const Solution&)> checkpoint;
  double checkpoint_interval = 60;  ///< in seconds
  /// Shares a dense game's rows among processes; see cluster.h.
  Cluster* cluster = nullptr;
};

struct Solution {
  Status status = Status::converged;
  double value = 0;
  /// The true value lies in [lower, upper] whatever the status: the strategies guarantee it.
  double lower = 0;
  double upper = 0;
  double gap = 0;
  std::vector<double> row_strategy;
  std::vector<double> column_strategy;
  double tol = 1e-9;  ///< this and `minimize` repeat the options, for verify()
  bool minimize = false;
  std::size_t iterations = 0;  ///< rounds plus pivots
  Work work;
  double seconds = 0;
  /// For a rule: the gap after some of the rounds.
  std::vector<std::pair<std::uint64_t, double>> gap_trace;
  /// Why the solve fell short, where the status does not say.
  std::vector<std::string> notes;
  /// What the bounds take on trust. Nothing, unless the game was computed.
  std::vector<std::string> assumptions;
  /// Left by a warm start for the next one. Resetting it frees memory, and costs only time.
  std::shared_ptr<const solver::Basis> basis;
  std::vector<std::string> row_labels = {};  ///< empty until they are taken from a game
  std::vector<std::string> column_labels = {};

  void take_labels(const Game& game) {
    row_labels = game.row_labels;
    column_labels = game.column_labels;
    notes.insert(notes.begin(), game.notes.begin(), game.notes.end());
  }

  static void fields(auto& self, auto& field) {
    field("status", self.status);
    field("value", self.value);
    field("lower", self.lower);
    field("upper", self.upper);
    field("gap", self.gap);
    field("row_strategy", self.row_strategy);
    field("column_strategy", self.column_strategy);
    field("row_labels", view::Labels{self.row_labels, self.row_strategy.size()}, detail);
    field("column_labels", view::Labels{self.column_labels, self.column_strategy.size()}, detail);
    field("tol", self.tol, detail);
    field("minimize", self.minimize, detail);
    field("iterations", self.iterations, detail);
    field("work", self.work, detail);
    field("seconds", self.seconds, detail);
    field("notes", self.notes, detail);
    field("gap_trace", self.gap_trace, detail);
    field("assumptions", self.assumptions, detail);
    field("basis", self.basis, detail);
  }
};

/// Solves the zero-sum game whose entries are the row player's gains.
/// Throws InputError on an empty matrix, a non-finite entry or an invalid option.
Solution solve(const MatrixView& payoffs, const SolveOptions& options = {});
Solution solve(const SparseView& payoffs, const SolveOptions& options = {});
template <MatrixLike Matrix = BracedRows>
Solution solve(const Matrix& payoffs, const SolveOptions& options = {}) {
  return solve(internal::Entries(payoffs).matrix(), options);
}

}  // namespace hannan
