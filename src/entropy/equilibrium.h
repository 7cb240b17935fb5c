#pragma once

// The strategies of greatest entropy are found from any one equilibrium, in the three steps at the
// end of this file. The sides are the matrix's own, so the row player maximises.

#include <optional>

#include "linalg/qr.h"
#include "matrix/payoff_matrix.h"

namespace hannan::entropy {

using linalg::Index;
using linalg::make_unit;
using linalg::Vector;

/// Numbers that agree to this fraction of their size are taken to be equal.
inline constexpr double tie = 1e-10;
/// A probability, a pivot or a relative difference of this size is no rounding error or near tie.
inline constexpr double clear_margin = 1e-6;

/// One equilibrium of a game, and how every action does against it.
class Equilibrium {
 public:
  Equilibrium(const matrix::PayoffMatrix& matrix, Strategies mixes, double value);

  /// What best replies gain beyond a tie, for both sides together.
  [[nodiscard]] double exploitability() const;
  /// Whether both sides play as many actions, and no other is tied.
  [[nodiscard]] bool is_square() const {
    return tied == PerSide<Actions>{} && played[row_side].size() == played[column_side].size();
  }
  /// The mean distance of a play's payoff from the value.
  [[nodiscard]] double played_size() const { return typical_; }
  /// What some actions of `side` gain for it against a reply, beyond the value.
  [[nodiscard]] Vector advantages(Side side, const Actions& actions, std::size_t reply) const;

  Strategies strategies;
  PerSide<Actions> played;
  /// The other actions that are as good against it. No optimal strategy plays any but these kinds.
  PerSide<Actions> tied;
  /// What each action loses against it; 0 for those two kinds.
  PerSide<std::vector<double>> shortfalls;
  /// The least probability or relative shortfall that is not taken for 0, and the greatest
  /// shortfall that is, which is at least a rounding error.
  double margin = 1;
  double residual = 1e-16;
  /// Of the equations among tied actions, as far as the later steps have factorised them.
  mutable double least_pivot = 1;

 private:
  void price();
  void drop_rounding_errors();
  /// The largest shortfall that is a tie.
  [[nodiscard]] double allowance(Side side, std::size_t action) const {
    return tie * (magnitudes_[side][action] + typical_);
  }

  const matrix::PayoffMatrix* matrix_;
  /// The value is their sum. Kept apart, a large constant in the payoffs costs no digits.
  double centre_;
  double offset_ = 0;
  PerSide<std::vector<double>> magnitudes_;  ///< of the terms in each shortfall
  double typical_ = 0;                       ///< magnitude of a played action
};

/// A quick test, which most games pass, that there is no other equilibrium: no action is tied, and
/// the played ones give a square system whose errors cannot reach the margin. Failing it proves
/// nothing.
bool is_clearly_unique(const Equilibrium& equilibrium, RunControl& run);

/// For each side, the actions that some optimal strategy plays. They are also the replies against
/// which all of the other's optimal strategies get just the value (Goldman and Tucker, 1956).
PerSide<Actions> essential_actions(const Equilibrium& equilibrium, RunControl& run);

/// One side's optimal strategy of greatest entropy; nothing if it has only the equilibrium's.
std::optional<std::vector<double>> maximise_entropy(const Equilibrium& equilibrium, Side side,
                                                    const PerSide<Actions>& essential,
                                                    RunControl& run);

}  // namespace hannan::entropy
