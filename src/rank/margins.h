#pragma once

#include "rank/tiers.h"

namespace hannan::ranking {

/// The first player's margin, in the user's units.
double margin_of(const Meeting& meeting, const Tournament& tournament, const RankOptions& options);

/// Every pair's margin. Those that never met get what `ratings` predict, or 0 if it is empty.
Arena margins_of(const Tournament& tournament, const Vector& ratings, const RankOptions& options);

}  // namespace hannan::ranking
