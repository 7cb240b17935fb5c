#include <random>

#include "base/vectors.h"
#include "games.h"
#include "hannan/combine.h"
#include "linalg/cholesky.h"
#include "linalg/lu.h"
#include "linalg/nnls.h"

namespace hannan::test {
namespace {

// Columns of small integers are often dependent.
TEST(Nnls, MeetsTheConditionsForAMinimum) {
  std::mt19937 random(1);
  RunControl run;
  for (int trial = 0; trial < 3000; ++trial) {
    const std::size_t dimension = 1 + random() % 12;
    const std::size_t count = 1 + random() % 30;
    std::vector<double> columns = uniform_game(count, dimension, trial).entries;
    for (double& entry : columns) entry = trial % 2 == 0 ? entry : std::round(2 * entry);
    const auto column = [&](std::size_t k) {
      return std::span(columns).subspan(k * dimension, dimension);
    };
    const linalg::NnlsFit fit = linalg::nnls(columns, dimension, run);
    std::vector<double> residual(dimension);
    residual.back() = -1;
    for (std::size_t k = 0; k < count; ++k) add_multiple(residual, fit.weights[k], column(k));
    ASSERT_LT(distance_between(residual, fit.residual), 1e-9) << trial;
    for (std::size_t k = 0; k < count; ++k) {
      const double slope = dot(column(k), residual);
      ASSERT_GE(fit.weights[k], 0) << trial;
      ASSERT_LT(fit.weights[k] > 0 ? std::abs(slope) : -slope, 1e-9) << trial;
    }
  }
}

TEST(Lu, RecoversAKnownSolution) {
  RunControl run;
  for (const std::size_t size : {1, 2, 7, 8, 9, 16, 41, 150}) {
    const std::vector<double> entries = uniform_game(size, size, 3).entries;
    const std::vector<double> known = uniform_game(1, size, 4).entries;
    std::vector<double> right(size);
    for (std::size_t i = 0; i < size; ++i) right[i] = dot(known, {&entries[i * size], size});
    const auto write_row = [&](std::size_t i, double* row) {
      std::copy_n(&entries[i * size], size, row);
    };
    ASSERT_TRUE(linalg::solve_by_lu(right, write_row, run)) << size;
    EXPECT_LT(distance_between(right, known), 1e-10) << size;
    EXPECT_FALSE(linalg::solve_by_lu(
        right, [](std::size_t, double*) {}, run))
        << size;
  }
}

// There are too few forecasts for reading them to be worth a look at the stop token.
TEST(Hindsight, CountsItsWorkOnExpertsAndOnSwitches) {
  std::stop_source source;
  source.request_stop();
  const auto status = [&](std::size_t rows, std::size_t experts, std::size_t switches) {
    CombineOptions options;
    for (std::size_t k = 0; k < experts; ++k) options.experts.push_back(std::to_string(k));
    return hindsight(options, uniform_game(rows, experts, 1).entries,
                     uniform_game(rows, 1, 2).entries, switches, {.stop = source.get_token()})
        .status;
  };
  EXPECT_EQ(status(1000, 2, 1), Status::converged);
  EXPECT_EQ(status(1000, 2, 999), Status::interrupted);
  EXPECT_EQ(status(2, 150, 1), Status::interrupted);
}

// The band leaves out tiles, and its corners fill some in.
TEST(Cholesky, SolvesTheWeightedGramSystemOnAnyThreads) {
  for (const auto& [size, band] : {std::pair{5U, 9U}, {101U, 101U}, {300U, 20U}}) {
    const std::size_t depth = size + 7;
    const std::vector<double> entries = uniform_game(depth, size, size).entries;
    const auto entry = [&, size = size, band = band](std::size_t k, std::size_t j) {
      return (k + size - j) % size < band ? entries[k * size + j] : 0;
    };
    linalg::Tiles lines(depth, size);
    constexpr std::size_t side = linalg::Tiles::side;
    for (std::size_t k = 0; k < depth; ++k) {
      for (std::size_t j = 0; j < size; ++j) {
        if (entry(k, j) == 0) continue;
        if (lines.tile(k / side, j / side) == nullptr)
          std::fill_n(lines.place(k / side, j / side), side * side, 0);
        lines.tile(k / side, j / side)[k % side * side + j % side] = entry(k, j);
      }
    }
    std::vector<double> weights = uniform_game(1, depth, 1).entries;
    for (double& weight : weights) weight += 2;
    const std::vector<double> right = uniform_game(1, size, 2).entries;
    std::vector<std::vector<double>> answers;
    for (const int threads : {1, 3}) {
      linalg::Cholesky factor(size);
      ASSERT_TRUE(factor.factorise(lines, weights, std::vector(size, 0.5), 0, Threads(threads),
                                   [](std::size_t) { return true; }));
      factor.solve(answers.emplace_back(right));
    }
    EXPECT_EQ(answers[0], answers[1]);
    std::vector<double> residuals = right;
    add_multiple(residuals, -0.5, answers[0]);
    for (std::size_t k = 0; k < depth; ++k) {
      double sum = 0;
      for (std::size_t j = 0; j < size; ++j) sum += entry(k, j) * answers[0][j];
      for (std::size_t j = 0; j < size; ++j) residuals[j] -= entry(k, j) * weights[k] * sum;
    }
    EXPECT_LT(norm(residuals), 1e-10) << size;
  }
}

// Completed weights must cancel across the pivots, and leave the complement across the rest.
TEST(PartialLu, LinesAddedLaterAreEliminatedAsTheFirstWere) {
  constexpr PerSide<std::size_t> shape{83, 90};
  constexpr PerSide<std::size_t> first{70, 79};
  TestGame game = uniform_game(shape[0], shape[1], 1);
  for (std::size_t j = 0; j < shape[1]; ++j) game.at(9, j) = game.at(2, j) - game.at(5, j);
  linalg::PartialLu lu(first[0], first[1], 13);
  for (std::size_t i = 0; i < first[0]; ++i) std::copy_n(&game.at(i, 0), first[1], lu.row(i));
  ASSERT_TRUE(lu.eliminate({46, 50}, 1e-9, 1, Threads(1), [](std::size_t) { return true; }));
  ASSERT_EQ(lu.rank(), 45U);
  std::vector<double> columns;
  for (std::size_t j = first[1]; j < shape[1]; ++j) {
    for (std::size_t i = 0; i < first[0]; ++i) columns.push_back(game.at(i, j));
  }
  lu.append(column_side, shape[1] - first[1], columns.data());
  lu.append(row_side, shape[0] - first[0], &game.at(first[0], 0));

  for (const Side side : both_sides) {
    std::vector<double> weights = uniform_game(1, shape[side], 2).entries;
    lu.complete(side, weights);
    for (std::size_t k = 0; k < shape[other(side)]; ++k) {
      double sum = 0;
      for (std::size_t l = 0; l < shape[side]; ++l) {
        const auto [i, j] = side == row_side ? std::pair{l, k} : std::pair{k, l};
        const double left = std::min(i, j) < lu.rank() ? 0 : lu.row(i)[j];
        sum += weights[l] * (game.at(lu.order(row_side)[i], lu.order(column_side)[j]) - left);
      }
      EXPECT_NEAR(sum, 0, 1e-10) << side << " " << k;
    }
  }
}

}  // namespace
}  // namespace hannan::test
