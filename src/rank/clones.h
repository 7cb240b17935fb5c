#pragma once

#include "rank/tournament.h"

namespace hannan::ranking {

/// Players sorted into classes of exact clones, numbered in the order of their first members.
struct Classes {
  Indices of;      ///< each player's class
  Indices firsts;  ///< each class's first member
  Indices sizes;

  /// Appends a player to a class, which may be the next new one.
  void add(std::size_t number);
};

/// Clones have the same results against all others, and are level with each other.
Classes find_clones(const Tournament& tournament);
/// Keeps only the first member of each class.
void merge_clones(Tournament& tournament, const Classes& classes);

Classes find_equal(const std::vector<Vector>& lines);

}  // namespace hannan::ranking
