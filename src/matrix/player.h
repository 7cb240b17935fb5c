#pragma once

#include <vector>

#include "base/buffer.h"

namespace hannan::matrix {

using Floats = std::vector<float, LineAllocator<float>>;

/// One side's numbers in self-play, wherever its rounds are played. Each vector is padded with 0.
struct Player {
  /// With a smaller total of weights, no action has positive regret.
  static constexpr double least_total = 1e-30;

  /// As PayoffMatrix::self_play describes.
  Player(std::size_t actions, std::size_t padded, const std::vector<double>& units,
         float first_regret);

  /// Turns the weights into the strategy, and returns the factor that did so. With no positive
  /// regret any strategy will do: the old one stays, and the factor is 0.
  float normalise();
  [[nodiscard]] float expected_gain() const;
  /// Adds this round to the sums.
  void record(float weight);
  /// As SelfPlay::restart describes.
  void restart(const std::vector<double>& from);
  [[nodiscard]] std::vector<double> average(const Floats& sum, double total_weight) const;

  std::size_t count;
  Floats preconditioner, regrets, weights, strategy, strategy_sum;
  Floats gains, gain_sum;  ///< the row player's, for both players
};

}  // namespace hannan::matrix
