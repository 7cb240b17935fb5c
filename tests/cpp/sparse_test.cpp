#include <set>

#include "games.h"
#include "hannan/verify.h"

namespace hannan::test {
namespace {

struct Compressed {
  explicit Compressed(const TestGame& game) : rows(game.rows), columns(game.columns) {
    for (std::size_t k = 0; k < game.entries.size(); ++k) {
      if (game.entries[k] != 0) {
        indices.push_back(static_cast<std::int32_t>(k % columns));
        values.push_back(game.entries[k]);
      }
      if ((k + 1) % columns == 0) starts.push_back(static_cast<std::int64_t>(values.size()));
    }
  }
  [[nodiscard]] SparseView view() const {
    return {starts.data(), indices.data(), values.data(), rows, columns};
  }

  std::size_t rows;
  std::size_t columns;
  std::vector<std::int64_t> starts{0};
  std::vector<std::int32_t> indices;
  std::vector<double> values;
};

TEST(SparseProperty, TheAnswerHoldsOnTheDenseMatrix) {
  for (std::size_t seed = 0; seed < case_count(10000) / 20; ++seed) {
    Random random{seed};
    const std::size_t largest = seed % 10 == 0 ? 400 : 12;
    const std::size_t rows = 1 + random.below(largest);
    const double density = seed % 7 == 0 ? 1 : std::pow(random.uniform(), 2);
    const double offset = static_cast<double>(seed % 3) / 2;
    const TestGame game(rows, 1 + random.below(largest), [&](std::size_t, std::size_t) {
      return random.uniform() < density ? random.uniform() - offset : 0;
    });
    const Compressed compressed(game);
    SparseView sparse = compressed.view();
    MatrixView dense = game.view();
    if (seed % 2 == 0) {
      std::swap(sparse.rows, sparse.columns);
      std::swap(dense.rows, dense.columns);
      sparse.order = dense.order = Order::column_major;
    }
    SolveOptions options;
    options.minimize = seed % 4 < 2;
    const Solution solution = solve(sparse, options);
    ASSERT_EQ(solution.status, Status::converged) << seed;
    ASSERT_TRUE(certified(dense, solution, 1e-9)) << seed;
    ASSERT_TRUE(verify(sparse, solution).valid) << seed;
  }
}

TEST(Sparse, ADiagonalGameTooLargeToBeDenseMatchesItsClosedForm) {
  constexpr std::size_t side = 100'000;
  Compressed game(TestGame(0, side, [](std::size_t, std::size_t) { return 0.0; }));
  double inverses = 0;
  for (game.rows = 0; game.rows < side; ++game.rows) {
    game.indices.push_back(static_cast<std::int32_t>(game.rows));
    game.values.push_back(1 + static_cast<double>(game.rows % 3));
    game.starts.push_back(game.starts.back() + 1);
    inverses += 1 / game.values.back();
  }
  const Solution solution = solve(game.view());
  EXPECT_EQ(solution.status, Status::converged);
  EXPECT_NEAR(solution.value, 1 / inverses, 3e-9);
  EXPECT_LT(solution.work.rounds, 1500U);
}

TEST(Sparse, ACoveringGameWithNoRoomToFinishConvergesOrSaysWhyNot) {
  constexpr std::size_t side = 3000;
  Compressed game(TestGame(0, side, [](std::size_t, std::size_t) { return 0.0; }));
  Random random;
  for (game.rows = 0; game.rows < side; ++game.rows) {
    std::set<std::int32_t> columns;
    while (columns.size() < 4)
      columns.insert(static_cast<std::int32_t>(side * std::pow(random.uniform(), 3)));
    for (const std::int32_t column : columns) {
      game.indices.push_back(column);
      game.values.push_back(-random.uniform());
    }
    game.starts.push_back(game.starts.back() + 4);
  }
  SolveOptions options;
  options.memory_limit = 2'400'000;
  const Solution solution = solve(game.view(), options);
  EXPECT_EQ(solution.status, Status::converged);
  EXPECT_TRUE(verify(game.view(), solution).valid);
  EXPECT_LT(solution.work.pivots, 100U);

  options.memory_limit = 1'200'000;  // nor for a copy of the entries
  const Solution rough = solve(game.view(), options);
  EXPECT_EQ(rough.status, Status::stalled);
  EXPECT_LT(rough.gap, 1e-4);
  EXPECT_NE(rough.notes.at(0).find("memory limit"), std::string::npos);
}

TEST(Sparse, MalformedArraysAreRefused) {
  const Compressed good(
      TestGame(3, 3, [](std::size_t i, std::size_t j) { return i == j ? 0 : 1; }));
  const auto spoiling = [&](std::string_view words, void (*spoil)(Compressed&)) {
    Compressed bad = good;
    spoil(bad);
    return refuses(words, [&] { solve(bad.view()); });
  };
  EXPECT_TRUE(spoiling("starts", [](Compressed& bad) { bad.starts[1] = 5; }));
  EXPECT_TRUE(spoiling("index 3", [](Compressed& bad) { bad.indices[1] = 3; }));
  EXPECT_TRUE(spoiling("index -1", [](Compressed& bad) { bad.indices[0] = -1; }));
  EXPECT_TRUE(spoiling("must rise", [](Compressed& bad) { bad.indices[1] = 1; }));
  EXPECT_TRUE(spoiling("row 2, column 3", [](Compressed& bad) { bad.values[3] = HUGE_VAL; }));
}

}  // namespace
}  // namespace hannan::test
