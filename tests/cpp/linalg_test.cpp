#include <random>

#include "base/vectors.h"
#include "games.h"
#include "hannan/combine.h"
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

}  // namespace
}  // namespace hannan::test
