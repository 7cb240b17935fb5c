#include <cmath>
#include <numbers>

#include "games.h"
#include "matrix/dense_matrix.h"
#include "solver/solve.h"

namespace hannan::test {
namespace {

TestGame on_grid(std::size_t side, double (*payoff)(double, double)) {
  const auto last = static_cast<double>(side - 1);
  return {side, side, [&](std::size_t i, std::size_t j) {
            return payoff(static_cast<double>(i) / last, static_cast<double>(j) / last);
          }};
}

double smooth_auction(double s, double t) { return std::tanh(30 * (s - t)) - 2 * (s - t); }
double ring(double s, double t) {
  const double distance = std::min(std::abs(s - t), 1 - std::abs(s - t));
  return std::exp(-distance * distance / 0.001) * (2 + std::sin(2 * std::numbers::pi * s));
}

/// Costs as a device's do, and its factorisation fails unless it is well regularised.
class CheapFactors final : public matrix::PayoffMatrix {
 public:
  explicit CheapFactors(const TestGame& game)
      : orientation(game.rows, game.columns, Order::row_major, false),
        inner_(game.view(), orientation, Threads(1)) {}

  [[nodiscard]] PerSide<std::size_t> shape() const override { return inner_.shape(); }
  [[nodiscard]] std::size_t pass_cost() const override { return inner_.pass_cost() / 4; }
  [[nodiscard]] double factorisation_cost(std::size_t factorised,
                                          std::size_t others) const override {
    return inner_.factorisation_cost(factorised, others) / 200;
  }
  [[nodiscard]] matrix::MatrixStats stats() const override { return inner_.stats(); }
  void block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
             matrix::AffineScaling scaling, double* out, std::size_t stride) const override {
    inner_.block(rows, columns, scaling, out, stride);
  }
  void products(const Strategies& strategies, matrix::AffineScaling scaling,
                matrix::Payoffs& out) const override {
    inner_.products(strategies, scaling, out);
  }
  [[nodiscard]] std::unique_ptr<matrix::SelfPlay> self_play(
      matrix::AffineScaling scaling, const matrix::ActionUnits& units, float first_regret,
      const MemoryBudget& budget) const override {
    return inner_.self_play(scaling, units, first_regret, budget);
  }
  [[nodiscard]] std::unique_ptr<matrix::NormalEquations> normal_equations(
      const PerSide<Actions>& actions, Side factorised, matrix::AffineScaling scaling,
      const Resources& resources, const MayContinue& may_continue) const override {
    return std::make_unique<Failing>(
        inner_.normal_equations(actions, factorised, scaling, resources, may_continue), *this);
  }

  [[nodiscard]] Solution solve(const SolveOptions& options = {}) const {
    RunControl run(options);
    return solver::solve_matrix(*this, orientation, options, run);
  }

  matrix::Orientation orientation;
  mutable int factorisations = 0;
  std::function<bool()> succeeds = [] { return true; };

 private:
  struct Failing final : matrix::NormalEquations {
    Failing(std::unique_ptr<NormalEquations> equations, const CheapFactors& matrix)
        : inner(std::move(equations)), owner(matrix) {}
    void multiply(Side side, std::span<const double> weights, std::span<double> gains) override {
      inner->multiply(side, weights, gains);
    }
    bool factorise(std::span<const double> weights, std::span<const double> diagonal) override {
      ++owner.factorisations;
      return owner.succeeds() && inner->factorise(weights, diagonal);
    }
    void solve(std::span<double> right_side) override { inner->solve(right_side); }
    std::unique_ptr<NormalEquations> inner;
    const CheapFactors& owner;
  };

  matrix::DenseMatrix inner_;
};

TEST(Stages, CheapFactorisationsReplacePivotsAndFindTheSameSupport) {
  for (const auto& [rows, columns] : {std::pair{200U, 200U}, {150U, 330U}, {330U, 150U}}) {
    const TestGame game = uniform_game(rows, columns, 1);
    const CheapFactors matrix(game);
    const Solution solution = matrix.solve();
    ASSERT_TRUE(certified(game.view(), solution, 2e-9));
    EXPECT_GT(matrix.factorisations, 3);
    EXPECT_LT(matrix.factorisations, 18);
    const Solution pivoted = solve(game.view());
    EXPECT_LT(solution.work.pivots, pivoted.work.pivots / 3);
    for (std::size_t i = 0; i < rows; ++i)
      EXPECT_EQ(solution.row_strategy[i] == 0, pivoted.row_strategy[i] == 0) << i;
  }
}

TEST(Stages, AFactorisationThatFailsIsRegularisedOrLeftToPivoting) {
  const TestGame game = uniform_game(200, 200, 2);
  for (const int failures : {2, 1000}) {
    CheapFactors matrix(game);
    matrix.succeeds = [&] { return matrix.factorisations > failures; };
    const Solution solution = matrix.solve();
    EXPECT_TRUE(certified(game.view(), solution, 2e-9));
    EXPECT_EQ(solution.work.pivots > 90, failures == 1000) << solution.work.pivots;
  }
}

TEST(Stages, StoppingAmongTheInteriorStepsKeepsTheirBounds) {
  const TestGame game = uniform_game(200, 200, 3);
  std::stop_source source;
  SolveOptions options;
  options.stop = source.get_token();
  CheapFactors matrix(game);
  matrix.succeeds = [&] { return matrix.factorisations != 5 || source.request_stop(); };
  const Solution solution = matrix.solve(options);
  EXPECT_EQ(solution.status, Status::interrupted);
  EXPECT_TRUE(certified(game.view(), solution, 1e-3));
}

TEST(Stages, SmoothGamesTakeBoundedWork) {
  for (const TestGame& game : {on_grid(240, ring), on_grid(210, smooth_auction)}) {
    const Solution solution = solve(game.view());
    EXPECT_EQ(solution.status, Status::converged);
    EXPECT_TRUE(certified(game.view(), solution, 3e-9));
    EXPECT_LT(solution.work.pivots, 6000U);
    EXPECT_LT(solution.work.passes, 70U);
  }
}

TEST(Stages, LowRankUnderNoiseNeedsNeitherSelfPlayNorALargeTableau) {
  constexpr std::size_t side = 420;
  const TestGame factors = uniform_game(2 * side, 4, 1);
  TestGame game = uniform_game(side, side, 2);
  for (std::size_t k = 0; k < game.entries.size(); ++k) {
    game.entries[k] *= 2e-7;
    for (std::size_t term = 0; term < 4; ++term)
      game.entries[k] +=
          factors.entries[k / side * 4 + term] * factors.entries[(side + k % side) * 4 + term];
  }
  const Solution solution = solve(game.view());
  EXPECT_EQ(solution.status, Status::converged);
  EXPECT_TRUE(certified(game.view(), solution, 6e-9));
  EXPECT_EQ(solution.work.rounds, 0U);
  EXPECT_LT(solution.work.pivots, side);
}

TEST(Stages, ADiagonalOfEverySizeInADenseMatrixMatchesItsClosedForm) {
  constexpr std::size_t side = 300;
  const auto worth = [](std::size_t i) {
    return std::pow(1.05, static_cast<double>(i * 7 % side));
  };
  const TestGame game(side, side,
                      [&](std::size_t i, std::size_t j) { return i == j ? worth(i) : 0; });
  double inverses = 0;
  for (std::size_t i = 0; i < side; ++i) inverses += 1 / worth(i);
  const Solution solution = solve(game.view());
  EXPECT_NEAR(solution.value, 1 / inverses, 1e-9);
  EXPECT_LT(solution.work.pivots, 20U);
}

}  // namespace
}  // namespace hannan::test
