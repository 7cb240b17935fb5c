#include "rank/tournament.h"

#include <algorithm>
#include <numeric>

namespace hannan::ranking {
namespace {

using Result = Comparisons::Result;

/// A counting sort, which keeps the order among equals.
std::vector<Result> sorted_by(std::uint16_t Result::*player, const std::vector<Result>& results,
                              std::size_t players) {
  Indices places(players + 1);
  for (const Result& result : results) ++places[result.*player + 1U];
  std::partial_sum(places.begin(), places.end(), places.begin());
  std::vector<Result> sorted(results.size());
  for (const Result& result : results) sorted[places[result.*player]++] = result;
  return sorted;
}

}  // namespace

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
  const std::size_t players = comparisons.players().size();
  std::vector<Result> results = comparisons.results();
  std::erase_if(results, [](Result result) { return result.left == result.right; });
  for (Result& result : results) {
    const auto [first, second] = std::minmax({result.left, result.right});
    result = {first, second,
              static_cast<std::int8_t>(first == result.left ? result.lead : -result.lead)};
  }
  results = sorted_by(&Result::left, sorted_by(&Result::right, results, players), players);
  const auto pair = [](Result result) { return result.left * most_ranked_players + result.right; };

  Tournament tournament{players, {}};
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
