#include "rank/margins.h"

#include <cmath>

namespace hannan::ranking {

double margin_of(const Meeting& meeting, const Tournament& tournament, const RankOptions& options) {
  return options.margin == "count" ? meeting.lead : meeting.rate() * tournament.unit;
}

Arena margins_of(const Tournament& tournament, const Vector& ratings, const RankOptions& options) {
  constexpr double level = 1e-8;  // ratings this close differ only by the fit's error
  const std::size_t size = tournament.players;
  Arena arena{Vector(size * size), size, size, true};
  const auto set = [&](std::size_t i, std::size_t j, double margin) {
    arena.entries[i * size + j] = margin + 0.0;
    arena.entries[j * size + i] = 0.0 - margin;
  };
  for (std::size_t i = 0; i < ratings.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double difference = ratings[i] - ratings[j];
      if (std::abs(difference) > level) set(i, j, tournament.unit * std::tanh(difference / 2));
    }
  }
  for (const Meeting& meeting : tournament.meetings)
    set(meeting.first, meeting.second, margin_of(meeting, tournament, options));
  return arena;
}

}  // namespace hannan::ranking
