#pragma once

// The gap of two learners' average strategies is the sum of their average regrets, so it falls to
// 0. Long before it is small, the actions that matter stand out. Both functions start from
// Context::guess, if there is one.

#include "solver/self_play/support_estimate.h"

namespace hannan::solver {

/// Is told self-play's gap at each check, and may take a turn. True if that ended the solve.
using Rival = std::function<bool(double gap)>;

/// Plays until a finish is the quicker way on, and leaves the averages as the guess. Returns
/// nothing if the solve is over: self-play met its target, or the monitor stopped it.
std::optional<SupportEstimate> screen(Context& context, double least_rounds = 0,
                                      const Rival& rival = {});

/// Plays only while its target looks a few rounds away. True if the solve is over.
bool play_briefly(Context& context);

/// For when no tableau fits: plays for as long as that gains enough.
void play_out(Context& context);

/// Of finishing from a good guess at a support of this size, by the cheaper of the two ways.
double finish_cost(const Context& context, std::size_t support);

/// Whether building a basis of this size is likely to be quicker than self-play.
bool worth_pivoting(const Context& context, std::size_t support);

}  // namespace hannan::solver
