#pragma once

#include "solver/simplex/working_set.h"

namespace hannan::solver {

/// A guess at the optimal basis: a working set, with the likely support first.
struct CrashBasis {
  PerSide<Actions> actions;
  /// How much each leading action is thought to be played, in the same order.
  /// The actions beyond these are spares.
  PerSide<std::vector<double>> weights;
};

/// Each side's safest action alone.
CrashBasis safest_pair(const Context& context);

/// Every action, starting from the safest column and the best reply to it. One side is then
/// feasible already, which about halves the pivots.
CrashBasis whole_game(const Context& context);

/// The support of strategies that were a basis's, and the actions nearest to being best replies.
/// Nothing for others, such as the averages of self-play, which play nearly everything a little.
std::optional<CrashBasis> support_of(const Strategies& start, const Payoffs& payoffs);

/// Gaussian elimination with threshold pivoting: brings the guessed support into a tableau fresh
/// from the guess's actions. Actions that nearly depend on those before them are left out, so the
/// basis is well conditioned whatever the guess.
template <class Real>
void crash(Tableau<Real>& tableau, const CrashBasis& crash_basis, double smallest_pivot,
           Monitor& monitor);

}  // namespace hannan::solver
