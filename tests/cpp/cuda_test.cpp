// Each thing that the solver asks of a matrix, on the GPU against the CPU.
#include <thread>

#include "cuda/device.h"
#include "devices.h"
#include "games.h"
#include "hannan/solve_many.h"
#include "matrix/dense_matrix.h"

namespace hannan::test {
namespace {

class Cuda : public testing::Test {
  void SetUp() override {
    if (!why_no_gpu().empty()) GTEST_SKIP() << why_no_gpu();
  }
};

/// Calls use(on the CPU, on the GPU) in each type and order. The shapes leave each share of the
/// work a remainder, and the last has rows too long for one team.
void for_each_pair_of_matrices(const auto& use) {
  for (const auto& [rows, columns] : std::vector<PerSide<std::size_t>>{
           {1, 1}, {2, 3}, {37, 1029}, {1501, 263}, {71, 20011}, {3, 3'400'001}}) {
    const TestGame game = uniform_game(rows, columns, rows);
    const std::vector<float> floats(game.entries.begin(), game.entries.end());
    for (const MatrixView view :
         {game.view(), {floats.data(), rows, columns, Order::column_major}}) {
      SCOPED_TRACE(testing::Message() << rows << " x " << columns << " " << view.entries.index());
      const matrix::Orientation orientation(rows, columns, view.order, false);
      use(matrix::DenseMatrix(view, orientation, Threads(0)),
          *cuda::device_matrix(view, orientation));
    }
  }
}

/// The greatest difference, as a fraction of the greatest number expected.
double distance(const std::vector<double>& found, const std::vector<double>& expected) {
  if (found.size() != expected.size()) return 1;
  double greatest = 1e-300;
  double difference = 0;
  for (std::size_t k = 0; k < found.size(); ++k) {
    greatest = std::max(greatest, std::abs(expected[k]));
    difference =
        std::isfinite(found[k]) ? std::max(difference, std::abs(found[k] - expected[k])) : 1e300;
  }
  return difference / greatest;
}

/// Every action with this chance, and the first.
Strategies random_strategies(PerSide<std::size_t> shape, double chance, Random& random) {
  Strategies strategies;
  for (const Side side : both_sides) {
    double total = 0;
    for (std::size_t k = 0; k < shape[side]; ++k)
      total += strategies[side].emplace_back(
          k == 0 || random.uniform() < chance ? 1 + random.uniform() : 0);
    for (double& probability : strategies[side]) probability /= total;
  }
  return strategies;
}

TEST_F(Cuda, ScansAndBlocksAreTheCpusToTheBit) {
  for_each_pair_of_matrices([](const auto& cpu, const auto& gpu) {
    const auto fields = [](const matrix::MatrixStats& stats) {
      return std::tuple{stats.least, stats.greatest, stats.safest, stats.security};
    };
    EXPECT_EQ(fields(gpu.stats()), fields(cpu.stats()));
    PerSide<Actions> actions{all_actions(cpu.shape()[0]), all_actions(cpu.shape()[1])};
    std::ranges::reverse(actions[row_side]);
    std::erase_if(actions[column_side], [](std::size_t j) { return j % 5 == 1; });
    for (const std::size_t stride :
         {actions[column_side].size(), actions[column_side].size() + 2}) {
      std::vector<double> expected(actions[row_side].size() * stride, 7);
      std::vector<double> found = expected;
      cpu.block(actions[row_side], actions[column_side], {4, 0.3}, expected.data(), stride);
      gpu.block(actions[row_side], actions[column_side], {4, 0.3}, found.data(), stride);
      EXPECT_TRUE(found == expected);
    }
  });
}

TEST_F(Cuda, ProductsAreTheCpus) {
  Random random;
  for_each_pair_of_matrices([&](const auto& cpu, const auto& gpu) {
    for (const double chance : {0.01, 1.0}) {
      const Strategies strategies = random_strategies(cpu.shape(), chance, random);
      matrix::Payoffs expected;
      matrix::Payoffs found;
      cpu.products(strategies, {4, 0.3}, expected);
      gpu.products(strategies, {4, 0.3}, found);
      for (const Side side : both_sides) {
        EXPECT_LT(distance(found.gains[side], expected.gains[side]), 1e-12);
        EXPECT_LT(distance(found.magnitudes[side], expected.magnitudes[side]), 1e-12);
      }
    }
  });
}

TEST_F(Cuda, SelfPlayFollowsTheCpus) {
  Random random;
  for_each_pair_of_matrices([&](const auto& cpu, const auto& gpu) {
    matrix::ActionUnits units;
    for (std::size_t i = 0; i < cpu.shape()[row_side]; ++i)
      units[row_side].push_back(1 + random.uniform());
    const auto expected = cpu.self_play({2, 0.1}, units, 0.5, MemoryBudget());
    const auto found = gpu.self_play({2, 0.1}, units, 0.5, MemoryBudget());
    for (int run = 0; run < 2; ++run) {
      std::size_t played = 0;
      expected->play(4, [](std::size_t) { return true; });
      found->play(4, [&](std::size_t rounds) { return (played += rounds) > 0; });
      EXPECT_EQ(played, 4U);
      for (const Side side : both_sides) {
        EXPECT_LT(distance(found->averages()[side], expected->averages()[side]), 0.01);
        EXPECT_LT(distance(found->average_gains()[side], expected->average_gains()[side]), 0.01);
      }
      const Strategies start = random_strategies(cpu.shape(), 0.5, random);
      expected->restart(start);
      found->restart(start);
    }
  });
}

TEST_F(Cuda, NormalEquationsAreSolved) {
  Random random;
  for (const PerSide<std::size_t> shape : {PerSide<std::size_t>{1, 1}, {70, 31}, {4300, 4201}}) {
    const TestGame game = uniform_game(shape[0], shape[1], 9);
    const matrix::Orientation orientation(shape[0], shape[1], Order::row_major, false);
    const matrix::DenseMatrix cpu(game.view(), orientation, Threads(0));
    const auto gpu = cuda::device_matrix(game.view(), orientation);
    for (const Side side : both_sides) {
      const auto equations =
          gpu->normal_equations({all_actions(shape[0]), all_actions(shape[1])}, side, {2, 0.1},
                                {Threads(0), nullptr, nullptr}, [](std::size_t) { return true; });
      Strategies weights = random_strategies(shape, 1, random);
      const std::vector<double> wanted = random_strategies(shape, 1, random)[side];
      ASSERT_TRUE(equations->factorise(weights[other(side)], weights[side]));
      Strategies found = weights;
      equations->solve(found[side] = wanted);

      matrix::Payoffs payoffs;
      cpu.products(found, {2, 0.1}, payoffs);
      for (std::size_t k = 0; k < shape[other(side)]; ++k)
        found[other(side)][k] *= payoffs.gains[other(side)][k];
      cpu.products(found, {2, 0.1}, payoffs);
      std::vector<double> image(shape[side]);
      equations->multiply(side, found[other(side)], image);
      EXPECT_LT(distance(image, payoffs.gains[side]), 1e-9);
      for (std::size_t k = 0; k < shape[side]; ++k) image[k] += weights[side][k] * found[side][k];
      EXPECT_LT(distance(image, wanted), 1e-9);

      weights[side].back() = -1e6;
      EXPECT_FALSE(equations->factorise(weights[other(side)], weights[side]));
    }
  }
}

TEST_F(Cuda, ThreadsSolveAtOnce) {
  const TestGame game = uniform_game(300, 9000, 4);
  const SolveOptions options{.tol = 1e-3, .device = Device::cuda};
  std::vector<Solution> solutions(3);
  {
    std::vector<std::jthread> threads;
    threads.reserve(solutions.size());
    for (Solution& solution : solutions)
      threads.emplace_back([&] { solution = solve(game.view(), options); });
  }
  const Solution alone = solve(game.view(), options);
  for (const Solution& solution : solutions) EXPECT_EQ(solution.row_strategy, alone.row_strategy);
}

TEST_F(Cuda, RefusesTheHostsMemoryAsAGpus) {
  const TestGame game = uniform_game(3, 3, 1);
  EXPECT_TRUE(refuses("not in a GPU's memory", [&] {
    solve(DeviceView{game.entries.data(), EntryType::float64, 3, 3});
  }));
}

TEST_F(Cuda, RefusesAGameTooLargeForIt) {
  const double never_read = 0;
  EXPECT_TRUE(refuses("too little memory for a copy of the game", [&] {
    solve(MatrixView{&never_read, 1'000'000, 1'000'000}, {.device = Device::cuda});
  }));
  EXPECT_EQ(solve({{4, 1}, {1, 2}}, {.device = Device::cuda}).value, 1.75);
}

TEST(Devices, AreRefusedWhereTheyWouldBeIgnored) {
  const TestGame game = uniform_game(3, 3, 1);
  EXPECT_TRUE(refuses("cuda does not go with solve_many",
                      [&] { solve_many(game.view(), 1, {.device = Device::cuda}); }));
  EXPECT_TRUE(refuses("cpu does not go with entries that are on a GPU", [&] {
    solve(DeviceView{game.entries.data(), EntryType::float64, 3, 3}, {.device = Device::cpu});
  }));
  EXPECT_TRUE(refuses("the devices are cpu and cuda", [] { device_named("gpu"); }));
}

}  // namespace
}  // namespace hannan::test
