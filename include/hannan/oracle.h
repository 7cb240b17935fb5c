#pragma once

#include <functional>
#include <span>
#include <vector>

#include "hannan/solve.h"

namespace hannan {

/// Whatever finite numbers describe an action: an allocation, a route, or an index of your own.
using OracleAction = std::vector<double>;

/// A game with too many actions to list, known by each side's best replies. The functions run on
/// the calling thread, and what they throw reaches the caller.
struct OracleGame {
  /// The best reply to the other side's actions, played with these probabilities. Many are 0.
  using Oracle = std::function<OracleAction(std::span<const OracleAction> actions,
                                            std::span<const double> probabilities)>;

  OracleAction first_row;
  OracleAction first_column;
  /// Writes the entries at these rows and columns to `out`, row after row.
  std::function<void(std::span<const OracleAction> rows, std::span<const OracleAction> columns,
                     std::span<double> out)>
      entries;
  Oracle best_row;
  Oracle best_column;
};

/// The strategies are over the actions listed here, which are those played.
struct OracleSolution : Solution {
  std::vector<OracleAction> row_actions;
  std::vector<OracleAction> column_actions;
};

/// Solves by double oracle, storing only the entries between actions that the oracles have named.
/// `tol` is a fraction of their range. Throws InputError if an oracle's reply is plainly not best.
OracleSolution solve(const OracleGame& game, const SolveOptions& options = {});

}  // namespace hannan
