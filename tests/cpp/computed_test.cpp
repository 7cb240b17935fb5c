#include "hannan/computed.h"

#include <stdexcept>

#include "games.h"
#include "hannan/oracle.h"

namespace hannan::test {
namespace {

BlockGame by_blocks(const TestGame& game) {
  return {game.rows, game.columns, [&game](auto rows, auto columns, std::span<double> out) {
            for (std::size_t k = 0; k < out.size(); ++k)
              out[k] = game.view()(rows[k / columns.size()], columns[k % columns.size()]);
          }};
}

ProductGame by_products(const TestGame& game) {
  const auto product = [&game](std::size_t out_step, std::size_t step) {
    return [=, &game](std::span<const double> strategy, std::span<double> out) {
      std::fill(out.begin(), out.end(), 0);
      for (std::size_t l = 0; l < strategy.size(); ++l) {
        for (std::size_t k = 0; strategy[l] != 0 && k < out.size(); ++k)
          out[k] += game.entries[k * out_step + l * step] * strategy[l];
      }
    };
  };
  return {game.rows, game.columns, product(game.columns, 1), product(1, game.columns)};
}

std::size_t index_of(const OracleAction& action) { return static_cast<std::size_t>(action[0]); }

OracleGame by_oracles(const TestGame& game, double row_sign) {
  const auto oracle = [&game](bool for_rows, double sign) {
    return [=, &game](std::span<const OracleAction> actions,
                      std::span<const double> probabilities) {
      std::vector<double> gains(for_rows ? game.rows : game.columns);
      for (std::size_t k = 0; k < gains.size(); ++k) {
        for (std::size_t l = 0; l < actions.size(); ++l) {
          const std::size_t met = index_of(actions[l]);
          gains[k] += sign * probabilities[l] * game.view()(for_rows ? k : met, for_rows ? met : k);
        }
      }
      return OracleAction(
          1, static_cast<double>(std::max_element(gains.begin(), gains.end()) - gains.begin()));
    };
  };
  const auto entries = [&game](auto rows, auto columns, std::span<double> out) {
    for (std::size_t k = 0; k < out.size(); ++k)
      out[k] =
          game.view()(index_of(rows[k / columns.size()]), index_of(columns[k % columns.size()]));
  };
  return {{0}, {0}, entries, oracle(true, row_sign), oracle(false, -row_sign)};
}

Solution over_all_actions(const TestGame& game, const OracleSolution& found) {
  const auto spread = [](const auto& actions, const auto& strategy, std::size_t count) {
    std::vector<double> all(count);
    for (std::size_t k = 0; k < actions.size(); ++k) all[index_of(actions[k])] = strategy[k];
    return all;
  };
  Solution solution = static_cast<const Solution&>(found);
  solution.row_strategy = spread(found.row_actions, found.row_strategy, game.rows);
  solution.column_strategy = spread(found.column_actions, found.column_strategy, game.columns);
  return solution;
}

TEST(ComputedProperty, EachFormIsCertifiedOnTheStoredMatrix) {
  for (std::size_t seed = 0; seed < 60; ++seed) {
    Random random{seed};
    const std::size_t least = seed % 20 == 0 ? 170 : 1;
    TestGame game = uniform_game(least + random.below(25), least + random.below(25), seed);
    for (double& entry : game.entries) entry = seed % 3 == 1 ? std::round(entry) : entry;
    SolveOptions options;
    options.minimize = seed % 2 == 0;
    options.tol = seed == 20 ? 1e-2 : 1e-9;
    const OracleSolution found = solve(by_oracles(game, options.minimize ? -1 : 1), options);
    for (const Solution& solution :
         {solve(by_blocks(game), options), solve(by_products(game), options),
          over_all_actions(game, found)}) {
      ASSERT_EQ(solution.status, Status::converged) << seed;
      ASSERT_TRUE(certified(game.view(), solution, 2 * *options.tol)) << seed;
      ASSERT_EQ(solution.assumptions.size(), 1U);
    }
  }
}

TEST(Computed, ASmallSupportReadsLittleBeyondTheSurvey) {
  const TestGame game(1500, 1500, [](std::size_t i, std::size_t j) {
    return std::cos(static_cast<double>(i) - 0.7 * static_cast<double>(j));
  });
  std::size_t asked = 0;
  BlockGame counted = by_blocks(game);
  counted.entries = [&, inner = counted.entries](auto rows, auto columns, std::span<double> out) {
    asked += out.size();
    inner(rows, columns, out);
  };
  EXPECT_TRUE(certified(game.view(), solve(counted), 2e-9));
  EXPECT_LT(asked, game.entries.size() * 11 / 10);
}

TEST(Computed, StoppingInTheFinishKeepsWhatSelfPlayFound) {
  const TestGame game = uniform_game(500, 500, 2);
  std::stop_source source;
  SolveOptions options;
  options.stop = source.get_token();
  std::size_t asked = 0;  // only self-play reads so much, and only the finish a part after that
  BlockGame watched = by_blocks(game);
  watched.entries = [&, inner = watched.entries](auto rows, auto columns, std::span<double> out) {
    asked += out.size();
    if (asked > 20 * game.entries.size() && columns.size() < 500) source.request_stop();
    inner(rows, columns, out);
  };
  const Solution solution = solve(watched, options);
  EXPECT_EQ(solution.status, Status::interrupted);
  EXPECT_TRUE(certified(game.view(), solution, 0.05));
}

TEST(Computed, SelfPlayAloneSolvesABandedGame) {
  constexpr std::size_t side = 5000;
  const auto nearby = [](std::span<const double> p, std::span<double> out) {
    for (std::size_t k = 0; k < side; ++k)
      out[k] = p[k] + ((k > 0 ? p[k - 1] : 0) + (k + 1 < side ? p[k + 1] : 0)) / 2;
  };
  SolveOptions options;
  options.tol = 2e-5;
  const Solution solution = solve(ProductGame{side, side, nearby, nearby}, options);
  EXPECT_NEAR(solution.value, 2.0 / side, 2e-5);
  EXPECT_LT(solution.iterations, 200U);
}

TEST(Computed, WhatAFunctionThrowsReachesTheCaller) {
  const TestGame game = uniform_game(20, 20, 1);
  const auto fail = [](auto&&...) -> OracleAction { throw std::out_of_range("mine"); };
  ProductGame products = by_products(game);
  products.column_payoffs = fail;
  OracleGame oracles = by_oracles(game, 1);
  oracles.best_row = fail;
  EXPECT_THROW(solve(BlockGame{3, 3, fail}), std::out_of_range);
  EXPECT_THROW(solve(products), std::out_of_range);
  EXPECT_THROW(solve(oracles), std::out_of_range);
}

TEST(Computed, FunctionsThatCannotBeRightAreRefused) {
  TestGame game = uniform_game(20, 20, 1);
  ProductGame products = by_products(game);
  products.column_payoffs = products.row_payoffs;
  EXPECT_TRUE(refuses("one matrix", [&] { solve(products); }));
  EXPECT_TRUE(refuses("an earlier action beats", [&] { solve(by_oracles(game, -1)); }));
  game.at(4, 7) = HUGE_VAL;
  EXPECT_TRUE(refuses("row 5, column 8", [&] { solve(by_blocks(game)); }));
}

TEST(Computed, AnOracleGameStopsAtItsLimitsWithTrueBounds) {
  const TestGame game = uniform_game(150, 150, 1);
  SolveOptions timed;
  timed.time_limit = 0;
  SolveOptions cramped;
  cramped.memory_limit = 20'000;
  for (const auto& [options, status] :
       {std::pair{timed, Status::time_limit}, {cramped, Status::stalled}}) {
    const OracleSolution found = solve(by_oracles(game, 1), options);
    EXPECT_EQ(found.status, status);
    EXPECT_EQ(found.notes.size(), status == Status::stalled ? 1U : 0U);
    EXPECT_TRUE(certified(game.view(), over_all_actions(game, found), 2));
  }
}

}  // namespace
}  // namespace hannan::test
