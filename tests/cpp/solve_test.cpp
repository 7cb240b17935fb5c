#include "hannan/solve.h"

#include <numeric>
#include <stdexcept>

#include "games.h"
#include "hannan/error.h"
#include "hannan/verify.h"

namespace hannan::test {
namespace {

TEST(Solve, MatchesTheClosedFormOfADiagonalGame) {
  for (const std::size_t side : {2U, 7U, 60U, 300U}) {
    const TestGame game(side, side, [](std::size_t i, std::size_t j) {
      return i == j ? 1.0 + static_cast<double>(i) : 0;
    });
    double harmonic = 0;
    for (std::size_t i = 1; i <= side; ++i) harmonic += 1 / static_cast<double>(i);
    const Solution solution = solve(game.view());
    EXPECT_NEAR(solution.value, 1 / harmonic, 1e-9);
    for (std::size_t i = 0; i < side; ++i) {
      EXPECT_NEAR(solution.row_strategy[i], 1 / (harmonic * static_cast<double>(i + 1)), 1e-9);
    }
  }
}

TEST(Solve, SaddlePointsAreExactAndNeedNoIteration) {
  const TestGame game(
      40, 50, [](std::size_t i, std::size_t j) { return 0.1 * static_cast<double>(i + j); });
  const Solution solution = solve(game.view());
  EXPECT_EQ(solution.value, 0.1 * 39);
  EXPECT_EQ(solution.gap, 0);
  EXPECT_EQ(solution.iterations, 0U);
}

TEST(Solve, TakesAnyShapeOrderTypeAndSense) {
  for (const auto& [rows, columns] : std::vector<std::pair<std::size_t, std::size_t>>{
           {1, 1}, {1, 9}, {9, 1}, {5, 3}, {2, 30000}, {30000, 3}, {40, 3000}, {257, 131}}) {
    const TestGame game = uniform_game(rows, columns, rows);
    const std::vector<float> floats(game.entries.begin(), game.entries.end());
    for (const Order order : {Order::row_major, Order::column_major}) {
      for (const MatrixView view : {MatrixView{game.entries.data(), rows, columns, order},
                                    MatrixView{floats.data(), rows, columns, order}}) {
        for (const bool minimize : {false, true}) {
          SolveOptions options;
          options.minimize = minimize;
          const Solution solution = solve(view, options);
          EXPECT_TRUE(certified(view, solution, 2e-9)) << rows << " x " << columns;
          EXPECT_TRUE(verify(view, solution).valid);
        }
      }
    }
  }
}

TestGame tie_heavy_game(Random& random, std::size_t largest_side) {
  const std::size_t rows = 1 + random.below(largest_side);
  const std::size_t kind = random.below(7);
  const std::size_t columns = kind == 3 ? rows : 1 + random.below(largest_side);
  const auto integer = [&](std::size_t reach) {
    return static_cast<double>(random.below(2 * reach + 1)) - static_cast<double>(reach);
  };
  TestGame base(rows, std::max<std::size_t>(columns, 2),
                [&](std::size_t, std::size_t) { return integer(1); });
  const double density = random.uniform();
  const double noise = std::pow(10, -6 - 9 * random.uniform());
  return {rows, columns, [&](std::size_t i, std::size_t j) {
            switch (kind) {
              case 0:
                return base.at(i, j);
              case 1:
                return random.uniform() < density ? 1.0 : 0.0;
              case 2:
                return base.at(i / 2, j / 3);  // repeated rows and columns
              case 3:
                return base.at(i, j) - base.at(j, i);
              case 4:
                return 0.1 * base.at(i, 0) * base.at(0, j) +
                       0.3 * base.at(i, 1) * base.at(rows - 1, j);
              case 5:
                return base.at(i, j) + noise * random.uniform();
              default:
                return integer(9);
            }
          }};
}

void expect_tie_heavy_games_converge(std::size_t count, std::size_t largest_side) {
  for (std::size_t seed = 0; seed < count; ++seed) {
    Random random{seed};
    const TestGame game = tie_heavy_game(random, largest_side);
    const auto [least, greatest] = std::minmax_element(game.entries.begin(), game.entries.end());
    const Solution solution = solve(game.view());
    ASSERT_EQ(solution.status, Status::converged) << "seed " << seed;
    ASSERT_TRUE(certified(game.view(), solution, std::max(1e-9 * (*greatest - *least), 2e-15)))
        << "seed " << seed;
    ASSERT_TRUE(verify(game.view(), solution).valid) << "seed " << seed;
  }
}

TEST(SolveProperty, SmallTieHeavyGamesConverge) {
  expect_tie_heavy_games_converge(case_count(10000), 16);
}
TEST(SolveProperty, MediumTieHeavyGamesConverge) {
  expect_tie_heavy_games_converge(case_count(10000) / 100, 250);
}

TEST(SolveProperty, ScalingThePayoffsScalesTheValue) {
  for (std::size_t seed = 0; seed < 40; ++seed) {
    const TestGame plain = uniform_game(2 + 4 * seed, 3 + 4 * seed, seed);
    const double value = solve(plain.view()).value;
    for (const double scale : {1e-300, 1e-20, 1e300, 1.7e308}) {
      TestGame game = plain;
      for (double& entry : game.entries) entry *= scale;
      const Solution solution = solve(game.view());
      ASSERT_TRUE(certified(game.view(), solution, 2e-9 * scale)) << seed << " " << scale;
      EXPECT_NEAR(solution.value / scale, value, 1e-10);
    }
  }
}

TEST(SolveProperty, PayoffsOfEverySizeInOneGameConvergeOrSayWhyNot) {
  for (std::size_t seed = 0; seed < 300; ++seed) {
    Random random{seed};
    TestGame game = uniform_game(2 + seed % 9, 2 + seed % 7, seed);
    for (double& entry : game.entries) entry *= std::pow(10, 600 * random.uniform() - 300);
    const Solution solution = solve(game.view());
    // An optimal probability may be too small for a double.
    ASSERT_TRUE(solution.status == Status::converged || !solution.notes.empty()) << seed;
    ASSERT_TRUE(certified(game.view(), solution, 2e291)) << seed;
  }
}

TEST(SolveProperty, AddingALargeConstantLeavesTheStrategiesAlone) {
  for (std::size_t seed = 0; seed < 100; ++seed) {
    TestGame game = uniform_game(2 + 2 * seed, 3 + seed, seed);
    for (double& entry : game.entries) entry = std::round(entry * 9);
    const Solution plain = solve(game.view());
    for (double& entry : game.entries) entry += 1e9;
    const Solution shifted = solve(game.view());
    ASSERT_EQ(shifted.status, Status::converged);
    ASSERT_TRUE(certified(game.view(), shifted, 1e-6));
    for (std::size_t i = 0; i < game.rows; ++i) {
      ASSERT_NEAR(shifted.row_strategy[i], plain.row_strategy[i], 1e-11) << seed;
    }
  }
}

TEST(SolveProperty, ForbiddenMovesLeaveTheValueAccurate) {
  for (std::size_t seed = 0; seed < 2000; ++seed) {
    Random random{~seed};
    const std::size_t side = seed % 100 == 0 ? 150 : 3 + seed % 12;
    TestGame game = uniform_game(side, side, seed);
    for (std::size_t count = 1 + random.below(side - 1); count > 0; --count) {
      const std::size_t row = random.below(side);
      const std::size_t column = random.below(side);
      if (seed % 2 == 0) {
        game.at(row, column) = random.uniform() < 0.5 ? 1e12 : -1e12;
        continue;
      }
      for (std::size_t k = 0; k < side; ++k) game.at(k, column) = 1e12;
      for (std::size_t k = 0; k < side; ++k) game.at(row, k) = -1e12;
    }
    const Solution solution = solve(game.view());
    ASSERT_TRUE(certified(game.view(), solution, 2e-9)) << seed;
  }
}

TEST(SolveProperty, ForbiddenMovesMayBeMarkedWithAnySize) {
  for (std::size_t seed = 0; seed < 300; ++seed) {
    Random random{~seed};
    TestGame game = uniform_game(9, 11, seed);
    const double marker = seed % 2 == 0 ? 1e30 : std::numeric_limits<double>::max() / 1e8;
    for (int count = 0; count < 4; ++count)
      game.at(random.below(9), random.below(11)) = count % 2 == 0 ? marker : -marker;
    ASSERT_TRUE(certified(game.view(), solve(game.view()), 2e-9)) << seed;
  }
}

TEST(Solve, RepeatsBitForBit) {
  const TestGame game = uniform_game(700, 600, 5);
  SolveOptions options;
  options.threads = 3;
  const Solution first = solve(game.view(), options);
  const Solution second = solve(game.view(), options);
  EXPECT_TRUE(certified(game.view(), first, 2e-9));
  EXPECT_EQ(first.row_strategy, second.row_strategy);
  EXPECT_EQ(first.column_strategy, second.column_strategy);
}

TEST(Solve, ScreeningLeavesFewPivotsBeyondBuildingTheBasis) {
  const Work work = solve(uniform_game(800, 800, 1).view()).work;
  EXPECT_LT(work.rounds, 250U);
  EXPECT_LT(work.pivots, 1100U);  // a cold start takes about 3,000
  EXPECT_LT(work.passes, 14U);
}

TEST(Solve, ALooseToleranceNeedsNoFinish) {
  const TestGame game = uniform_game(800, 800, 1);
  SolveOptions options;
  options.tol = 1e-3;
  const Solution solution = solve(game.view(), options);
  EXPECT_TRUE(certified(game.view(), solution, 2e-3));
  EXPECT_LT(solution.work.pivots, 350U);  // fewer than the support
}

TEST(Solve, LimitsReturnACertifiedAnswer) {
  const TestGame game = uniform_game(600, 600, 2);
  SolveOptions timed;
  timed.time_limit = 0;
  std::stop_source source;
  source.request_stop();
  SolveOptions stopped;
  stopped.stop = source.get_token();
  for (const auto& [options, status] :
       {std::pair{timed, Status::time_limit}, {stopped, Status::interrupted}}) {
    const Solution solution = solve(game.view(), options);
    EXPECT_EQ(solution.status, status);
    EXPECT_TRUE(certified(game.view(), solution, 2));
  }
}

TEST(Solve, RefusesBadInputByName) {
  TestGame game = uniform_game(30, 40, 1);
  SolveOptions negative;
  negative.tol = -1;
  EXPECT_TRUE(refuses("tol", [&] { solve(game.view(), negative); }));
  EXPECT_TRUE(refuses("0 x 4", [&] { solve({game.entries.data(), 0, 4}); }));
  game.at(6, 38) = std::nan("");
  EXPECT_TRUE(refuses("row 7, column 39", [&] { solve(game.view()); }));
  EXPECT_TRUE(refuses("row 39, column 7", [&] {
    solve({game.entries.data(), 40, 30, Order::column_major});
  }));
}

TEST(Verify, RefutesEachFalseClaim) {
  const TestGame game = uniform_game(8, 9, 3);
  const Solution honest = solve(game.view());
  const std::vector<void (*)(Solution&)> forgeries{
      [](Solution& s) { s.lower = s.value = s.upper = s.value + 1e-12; },
      [](Solution& s) { s.lower = s.value = s.upper = s.value - 1e-12; },
      [](Solution& s) { s.value += 1e-6; },
      [](Solution& s) { s.gap = -1; },
      [](Solution& s) { s.gap = s.upper - (s.lower -= 0.1); },
      [](Solution& s) { s.minimize = true; },
      [](Solution& s) { s.row_strategy.pop_back(); },
      [](Solution& s) { s.row_strategy[0] += 0.01; },
      [](Solution& s) { s.column_strategy[0] = std::nan(""); },
      [](Solution& s) { s.column_strategy.assign(9, 1.0 / 9); }};
  for (const auto forge : forgeries) {
    Solution forged = honest;
    forge(forged);
    const Verification verification = verify(game.view(), forged);
    EXPECT_FALSE(verification.valid);
    EXPECT_FALSE(verification.problems.empty());
  }
}

}  // namespace
}  // namespace hannan::test
