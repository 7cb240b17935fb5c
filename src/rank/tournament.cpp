#include "rank/tournament.h"

#include <algorithm>
#include <numeric>

namespace hannan::ranking {

std::size_t Tournament::groups() const {
  Indices parents(players);
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t player) {
    while (parents[player] != player) player = parents[player] = parents[parents[player]];
    return player;
  };
  std::size_t count = players;
  for (const Meeting& meeting : meetings) {
    const std::size_t first = root(meeting.first);
    const std::size_t second = root(meeting.second);
    parents[first] = second;
    if (first != second) --count;
  }
  return count;
}

Tournament tournament_of(const Comparisons& comparisons) {
  using Result = Comparisons::Result;
  std::vector<Result> results = comparisons.results();
  std::erase_if(results, [](Result result) { return result.left == result.right; });
  for (Result& result : results) {
    if (result.left > result.right)
      result = {result.right, result.left, static_cast<std::int8_t>(-result.lead)};
  }
  const auto pair = [](Result result) { return result.left * most_ranked_players + result.right; };
  std::sort(results.begin(), results.end(), [&](Result a, Result b) { return pair(a) < pair(b); });

  Tournament tournament{comparisons.players().size(), {}};
  for (std::size_t k = 0; k < results.size(); ++k) {
    if (k == 0 || pair(results[k]) != pair(results[k - 1]))
      tournament.meetings.push_back({results[k].left, results[k].right});
    Meeting& meeting = tournament.meetings.back();
    meeting.lead += results[k].lead;
    meeting.games += 1;
    meeting.ties += results[k].lead == 0 ? 1 : 0;
  }
  return tournament;
}

}  // namespace hannan::ranking
