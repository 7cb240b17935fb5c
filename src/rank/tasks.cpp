#include "rank/tasks.h"

#include <algorithm>
#include <cmath>

namespace hannan::ranking {
namespace {

/// False if that cannot be done since they are all alike. A missing score becomes 0.
bool scale_to_unit_range(Vector& scores) {
  double least = HUGE_VAL;
  double greatest = -HUGE_VAL;
  for (const double score : scores) {
    least = std::fmin(least, score / 2);
    greatest = std::fmax(greatest, score / 2);
  }
  for (double& score : scores)
    score = std::isnan(score) || least == greatest ? 0 : (score / 2 - least) / (greatest - least);
  return greatest > least;
}

}  // namespace

Benchmark::Benchmark(const MatrixView& scores, bool minimize) {
  std::vector<Vector> columns;
  for (std::size_t task = 0; task < scores.columns; ++task) {
    Vector column;
    for (std::size_t agent = 0; agent < scores.rows; ++agent) {
      column.push_back(minimize ? -scores(agent, task) : scores(agent, task));
      missing += std::isnan(column.back()) ? 1 : 0;
    }
    kept.push_back(scale_to_unit_range(column));
    if (kept.back()) columns.push_back(std::move(column));
  }
  if (columns.empty()) columns.emplace_back(scores.rows);
  tasks = find_equal(columns);

  std::vector<Vector> rows(scores.rows);
  for (const std::size_t task : tasks.firsts) {
    for (std::size_t agent = 0; agent < scores.rows; ++agent)
      rows[agent].push_back(columns[task][agent]);
  }
  agents = find_equal(rows);
  arena = {{}, agents.firsts.size(), tasks.firsts.size(), false};
  for (const std::size_t agent : agents.firsts)
    arena.entries.insert(arena.entries.end(), rows[agent].begin(), rows[agent].end());
}

Arena Benchmark::resampled(Random& random) const {
  Indices drawn(arena.opponents);
  for (std::size_t& task : drawn) task = random.below(arena.opponents);
  std::sort(drawn.begin(), drawn.end());
  drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());  // copies count once
  Arena result{{}, arena.players, drawn.size(), false};
  for (std::size_t agent = 0; agent < arena.players; ++agent) {
    for (const std::size_t task : drawn) result.entries.push_back(arena.row(agent)[task]);
  }
  return result;
}

Vector Benchmark::task_weights(const Vector& mix) const {
  Vector weights(kept.size());
  for (std::size_t task = 0, k = 0; task < kept.size() && !mix.empty(); ++task) {
    if (!kept[task]) continue;
    const std::size_t number = tasks.of[k++];
    weights[task] = mix[number] / static_cast<double>(tasks.sizes[number]);
  }
  return weights;
}

}  // namespace hannan::ranking
