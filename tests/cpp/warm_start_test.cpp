#include "games.h"

namespace hannan::test {
namespace {

Solution solve_from(const TestGame& game, const Solution& start, SolveOptions options = {}) {
  options.start = &start;
  return solve(game.view(), options);
}

TEST(WarmStart, GrowingAGameTakesFewPivotsAndNoScreening) {
  const TestGame whole = uniform_game(330, 330, 1);
  Solution last = solve(corner(whole, 300, 300).view());
  EXPECT_EQ(last.basis, nullptr);
  const std::size_t cold = last.work.pivots;
  std::size_t pivots = 0;
  for (std::size_t side = 301; side <= 330; ++side) {
    const TestGame game = corner(whole, side, side);
    last = solve_from(game, last);
    ASSERT_TRUE(certified(game.view(), last, 2e-9)) << side;
    ASSERT_EQ(last.work.rounds, 0U);
    pivots += last.work.pivots;
  }
  EXPECT_LT(pivots, 30 * cold / 2);
}

TEST(WarmStart, AStartMayBeUsedTwice) {
  const TestGame whole = uniform_game(220, 220, 2);
  const Solution start = solve_from(corner(whole, 210, 210), solve(corner(whole, 200, 200).view()));
  EXPECT_EQ(solve_from(whole, start).row_strategy, solve_from(whole, start).row_strategy);
}

TEST(WarmStartProperty, AnyStartGivesTheRightAnswer) {
  for (std::size_t seed = 0; seed < case_count(10000) / 250; ++seed) {
    Random random{seed};
    TestGame game = uniform_game(150 + seed % 20, 160, seed);
    Solution start = solve_from(game, solve(game.view()));
    SolveOptions options;
    options.minimize = seed % 5 == 0;
    const double change = std::pow(10, -12 * random.uniform());
    for (double& entry : game.entries) {
      if (seed % 5 == 1) entry = entry * 1e6 + 5;
      if (seed % 5 == 2 && random.below(3000) == 0) entry = -entry;
      if (seed % 5 == 3) entry += change * random.uniform();
    }
    if (seed % 5 == 4) {
      start.basis = nullptr;
      start.row_strategy.assign(random.below(100), seed % 2 == 0 ? 0.01 : 0);
    }
    ASSERT_TRUE(
        certified(game.view(), solve_from(game, start, options), seed % 5 == 1 ? 2e-3 : 3e-9))
        << seed;
  }
}

TEST(WarmStart, AStartLargerThanTheGameIsRefused) {
  const Solution start = solve(uniform_game(5, 3, 1).view());
  EXPECT_TRUE(refuses("row strategy", [&] { solve_from(uniform_game(4, 4, 1), start); }));
}

TEST(Checkpoint, EachIsCertifiedAndResumingFromOneSavesRounds) {
  const TestGame game = uniform_game(1500, 1500, 3);
  std::vector<Solution> saved;
  SolveOptions options;
  options.tol = 1e-4;
  const Solution whole = solve(game.view(), options);
  options.checkpoint_interval = 0;
  options.checkpoint = [&](const Solution& now) { saved.push_back(now); };
  solve(game.view(), options);
  const auto late = std::find_if(saved.begin(), saved.end(), [&](const Solution& now) {
    return now.work.rounds >= whole.work.rounds * 3 / 4;
  });
  ASSERT_NE(late, saved.end());
  EXPECT_TRUE(certified(game.view(), saved.front(), 2));
  EXPECT_TRUE(certified(game.view(), *late, 1e-3));

  options.checkpoint = nullptr;
  const Solution resumed = solve_from(game, *late, options);
  EXPECT_TRUE(certified(game.view(), resumed, 2e-4));
  EXPECT_LT(resumed.work.rounds, whole.work.rounds * 2 / 3);
  EXPECT_EQ(solve_from(game, resumed, options).iterations, 0U);
  EXPECT_TRUE(certified(game.view(), solve_from(game, *late), 2e-9));
}

}  // namespace
}  // namespace hannan::test
