#include "hannan/solve_many.h"

#include "games.h"

namespace hannan::test {
namespace {

Solution one_of(const Solutions& all, std::size_t game, const MatrixView& view) {
  const double* x = &all.row_strategy[game * view.rows];
  const double* y = &all.column_strategy[game * view.columns];
  Solution one;
  one.value = all.value[game];
  one.lower = all.lower[game];
  one.upper = all.upper[game];
  one.gap = all.gap[game];
  one.row_strategy.assign(x, x + view.rows);
  one.column_strategy.assign(y, y + view.columns);
  return one;
}

TEST(SolveMany, EachGameIsCertifiedWithOrWithoutTime) {
  for (const std::size_t rows : {1U, 3U, 11U, 160U}) {
    const std::size_t count = 800 / rows;
    const TestGame stack = uniform_game(count * rows, rows + 2, rows);
    for (const bool no_time : {false, true}) {
      SolveOptions options;
      if (no_time) options.time_limit = 0;
      const Solutions all = solve_many({stack.entries.data(), rows, rows + 2}, count, options);
      for (std::size_t game = 0; game < count; ++game) {
        const MatrixView view{&stack.entries[game * rows * (rows + 2)], rows, rows + 2};
        ASSERT_TRUE(certified(view, one_of(all, game, view), no_time ? 2 : 2e-9));
        ASSERT_EQ(all.status[game], all.gap[game] < 2e-9 ? Status::converged : Status::time_limit);
      }
    }
  }
}

TEST(SolveMany, TheFirstBadGameIsNamed) {
  TestGame stack = uniform_game(3000, 3, 1);
  stack.at(301, 2) = stack.at(2999, 0) = std::nan("");
  EXPECT_TRUE(refuses("game 101 (counting from 1): the payoff at row 2, column 3", [&] {
    solve_many({stack.entries.data(), 3, 3}, 1000);
  }));
}

}  // namespace
}  // namespace hannan::test
