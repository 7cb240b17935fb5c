// Timings of the C++ library alone.
#include <benchmark/benchmark.h>

#include <vector>

#include "hannan/learner.h"
#include "hannan/solve.h"
#include "matrix/dense_matrix.h"
#include "solver/self_play.h"
#include "support/random.h"

namespace hannan {
namespace {

struct UniformGame {
  explicit UniformGame(const benchmark::State& state)
      : side(static_cast<std::size_t>(state.range(0))), entries(side * side) {
    Random random{1};
    for (double& entry : entries) entry = 2 * random.uniform() - 1;
  }
  [[nodiscard]] MatrixView view() const { return {entries.data(), side, side}; }

  std::size_t side;
  std::vector<double> entries;
};

void solve_game(benchmark::State& state) {
  const UniformGame game(state);
  for ([[maybe_unused]] const auto step : state) benchmark::DoNotOptimize(solve(game.view()));
}
BENCHMARK(solve_game)->Arg(3)->Arg(10)->Arg(30)->Arg(100)->Arg(1000)->UseRealTime();

void fused_round(benchmark::State& state) {
  const UniformGame game(state);
  const DenseMatrix matrix(game.view(), {game.side, game.side, Order::row_major, false},
                           Threads(0));
  SelfPlay play(matrix.sweeper({}, MemoryBudget()), matrix.shape(), {});
  for ([[maybe_unused]] const auto step : state) play.play_round();
}
BENCHMARK(fused_round)->Arg(1000)->Arg(4000)->Arg(10000)->UseRealTime();

void learner_round(benchmark::State& state) {
  constexpr std::size_t actions = 10;
  LearnerOptions options;
  options.rule = learner_rules().at(static_cast<std::size_t>(state.range(0)));
  options.actions = actions;
  options.expect_rounds(1'000'000);
  Learner learner(options);
  Random random{1};
  std::vector<double> gains(10'000 * actions);
  for (double& gain : gains) gain = 2 * random.uniform() - 1;
  while (state.KeepRunningBatch(10'000)) {
    learner = Learner(options);
    learner.update_many(gains);
  }
  state.SetLabel(options.rule);
}
BENCHMARK(learner_round)->DenseRange(0, static_cast<int>(learner_rules().size()) - 1);

}  // namespace
}  // namespace hannan
