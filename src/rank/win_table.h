#pragma once

#include <optional>
#include <string>

#include "rank/tournament.h"

namespace hannan::ranking {

/// For each row of a table of players against players, its column. Nothing if the table holds
/// scores on tasks. Throws InputError if it seems to be neither.
std::optional<Indices> match_columns(const Game& table, const std::string& kind);

struct WinTable {
  Tournament tournament;
  std::string kind;
  std::string note;  ///< how it was read
};

/// Reads a table of counts, rates or payoffs. Its diagonal plays no part.
WinTable read_wins(const MatrixView& entries, const Indices& columns, const Names& names,
                   const RankOptions& options);

}  // namespace hannan::ranking
