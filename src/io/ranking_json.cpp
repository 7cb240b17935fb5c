#include "hannan/json.h"
#include "io/json_file.h"

namespace hannan {
namespace {

Json intervals_json(const RankIntervals& intervals) {
  return {{"rank", intervals.rank},
          {"probability", intervals.probability},
          {"score", intervals.score},
          {"first", intervals.first}};
}

Json player_json(const RankedPlayer& player) {
  return {{"name", player.name},
          {"rank", player.rank},
          {"probability", player.probability},
          {"score", player.score},
          {"tier_probability", player.tier_probability},
          {"rating", player.rating ? Json(*player.rating) : Json()},
          {"index", player.index},
          {"clone_of", player.clone_of ? Json(*player.clone_of) : Json()},
          {"intervals", player.intervals ? intervals_json(*player.intervals) : Json()}};
}

}  // namespace

std::string to_json(const Ranking& ranking) {
  Json players = Json::array();
  for (const RankedPlayer& player : ranking.players) players.push_back(player_json(player));
  Json cycles = Json::array();
  for (const Cycle& cycle : ranking.cycles)
    cycles.push_back({{"players", cycle.players}, {"margins", cycle.margins}});
  return dump({{"status", to_string(ranking.status)},
               {"kind", ranking.kind},
               {"players", players},
               {"gap", ranking.gap},
               {"unique", ranking.unique ? Json(*ranking.unique) : Json()},
               {"cycles", cycles},
               {"tasks", ranking.tasks},
               {"task_weights", ranking.task_weights},
               {"unmet_pairs", ranking.unmet_pairs},
               {"resamples", ranking.resamples},
               {"notes", ranking.notes}});
}

}  // namespace hannan
