#pragma once

// Screening for a game that is mostly one number, whatever its form. The hybrid gradient method
// runs on the entries between the actions that are played or nearly best, which are often a small
// share of the game. Each restart prices the whole, and chooses those actions again.

#include "solver/self_play/screen.h"

namespace hannan::solver {

/// The entries that differ from the centre, if they are few enough, and a copy fits.
std::optional<matrix::SparseEntries> few_entries(const Context& context);

/// Plays until it has stopped gaining, or if it `may_finish`, has cost a good part of what a finish
/// would. It leaves its strategies as the guess. Returns nothing if the solve is over.
std::optional<SupportEstimate> screen_sparse(Context& context, const matrix::SparseEntries& entries,
                                             bool may_finish);

}  // namespace hannan::solver
