#pragma once

#include "rank/tournament.h"

namespace hannan::ranking {

/// Each throws InputError.
void check(const RankOptions& options);
void check(const Game& table);
/// Whether the options suit this kind of input.
void check_against(const std::string& kind, std::size_t players, const RankOptions& options);
void check_distinct(const Names& agents);

}  // namespace hannan::ranking
