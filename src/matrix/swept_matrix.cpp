#include "matrix/swept_matrix.h"

#include <algorithm>
#include <utility>

#include "base/threads.h"
#include "kernels/regret_matching_step.h"
#include "matrix/player.h"

namespace hannan::matrix {
namespace {

class SweptSelfPlay final : public SelfPlay {
 public:
  SweptSelfPlay(Sweeper sweep, Player rows, Player columns)
      : sweep_(std::move(sweep)),
        players_{std::move(rows), std::move(columns)},
        weighted_rows_(players_[column_side].gains.size()) {
    meet_row_strategy();
  }

  void play(std::size_t rounds, const Observer& observer) override {
    for (; rounds > 0; --rounds) {
      play_round();
      if (!observer(1)) return;
    }
  }

  void restart(const Strategies& strategies) override {
    for (const Side side : both_sides) players_[side].restart(strategies[side]);
    rounds_ = 0;
    total_weight_ = 0;
    meet_row_strategy();
  }

  [[nodiscard]] Strategies averages() const override { return average(&Player::strategy_sum); }
  [[nodiscard]] Strategies average_gains() const override { return average(&Player::gain_sum); }

 private:
  /// Sets the columns' gains against x. Rows that take no step answer with their regrets, here x.
  void meet_row_strategy() {
    auto& [rows, columns] = players_;
    const Floats no_step(rows.strategy.size());
    sweep_({columns.strategy.data(), columns.gains.data(), 0, no_step.data(), rows.strategy.data(),
            rows.gains.data(), rows.weights.data()});
  }

  // The row player's baseline x'Ay is known before the sweep, and normalising x can wait until
  // after it. So one sweep does both products.
  void play_round() {
    auto& [rows, columns] = players_;
    sweep_({columns.strategy.data(), weighted_rows_.data(), columns.expected_gain(),
            rows.preconditioner.data(), rows.regrets.data(), rows.gains.data(),
            rows.weights.data()});
    if (const float factor = rows.normalise(); factor > 0) {
      for (std::size_t j = 0; j < columns.count; ++j) columns.gains[j] = factor * weighted_rows_[j];
    }

    ++rounds_;
    const auto weight = static_cast<float>(rounds_ * rounds_);
    total_weight_ += weight;
    rows.record(weight);
    columns.record(weight);

    const float column_baseline = columns.expected_gain();
    for (std::size_t j = 0; j < columns.count; ++j) {
      const float regret = (column_baseline - columns.gains[j]) * columns.preconditioner[j];
      columns.weights[j] =
          kernels::match_regret<kernels::Matching::predictive>(columns.regrets[j], regret);
    }
    columns.normalise();
  }

  [[nodiscard]] PerSide<std::vector<double>> average(Floats Player::*sum) const {
    const auto& [rows, columns] = players_;
    return {rows.average(rows.*sum, total_weight_), columns.average(columns.*sum, total_weight_)};
  }

  Sweeper sweep_;
  PerSide<Player> players_;
  Floats weighted_rows_;
  std::size_t rounds_ = 0;
  double total_weight_ = 0;
};

}  // namespace

std::unique_ptr<SelfPlay> SweptMatrix::self_play(AffineScaling scaling, const ActionUnits& units,
                                                 float first_regret,
                                                 const MemoryBudget& budget) const {
  return std::make_unique<SweptSelfPlay>(
      sweeper(scaling, budget),
      Player(shape()[row_side], padded(row_side), units[row_side], first_regret),
      Player(shape()[column_side], padded(column_side), units[column_side], first_regret));
}

Sweeper SweptMatrix::on_threads(std::size_t parts, SweepRows sweep_rows) const {
  const std::size_t rows = shape()[row_side];
  const std::size_t blocks = padded(row_side) / kernels::sweep_rows;
  const std::size_t stride = padded(column_side);
  parts = std::max<std::size_t>(1, std::min(parts, blocks));
  return [=, sweep_rows = std::move(sweep_rows),
          others = Floats((parts - 1) * stride)](const kernels::Sweep& whole) mutable {
    Threads::split(blocks, parts, [&](std::size_t part, std::size_t begin, std::size_t end) {
      kernels::Sweep own = whole;
      if (part > 0) own.weighted_rows = &others[(part - 1) * stride];
      std::fill_n(own.weighted_rows, stride, 0.0F);
      sweep_rows(begin * kernels::sweep_rows, std::min(end * kernels::sweep_rows, rows), own);
    });
    for (std::size_t part = 1; part < parts; ++part) {
      const float* sums = &others[(part - 1) * stride];
      for (std::size_t j = 0; j < stride; ++j) whole.weighted_rows[j] += sums[j];
    }
  };
}

}  // namespace hannan::matrix
