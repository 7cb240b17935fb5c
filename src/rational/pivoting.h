#pragma once

#include <limits>
#include <vector>

#include "rational/basis.h"

namespace hannan::rational {

/// Both sides' optimal points, the row player's first. It pivots only if the basis chosen from the
/// candidates is not optimal, and counts those pivots in the run's standing. Throws Stopped, as
/// stalled if they pass `most_pivots`.
std::vector<Point> optimal_points(
    const IntegerGame& game, PerSide<Candidates> candidates, const Threads& threads,
    RunControl& run, std::size_t most_pivots = std::numeric_limits<std::size_t>::max());

/// Of an action of the point's own side.
inline Rational probability(const IntegerGame& game, const Point& point, std::size_t action) {
  return ratio(point.variables[point.side][action] * game.scale(point.side, action),
               point.denominator);
}

}  // namespace hannan::rational
