#pragma once

// A round of self-play is two launches: the sweep, which reads the matrix once for both products,
// and the update of both players.

#include "base/sides.h"
#include "cuda/copies.h"
#include "kernels/regret_matching_step.h"

namespace hannan::cuda {

/// A matrix::Player's vectors, on the device.
struct PlayerVectors {
  std::size_t count;
  float *preconditioner, *regrets, *weights, *strategy, *strategy_sum, *gains, *gain_sum;
};

/// How the sweep is shared out. A team of blocks takes whole rows, and each block a slice of them.
struct SweepPlan {
  /// For the current device.
  explicit SweepPlan(PerSide<std::size_t> shape);

  std::size_t packs;  ///< in a row
  unsigned threads;   ///< in a block
  unsigned slices;
  unsigned teams;
  bool team_fits;  ///< on the device at once, so that its blocks may wait for each other
};

/// A slice's part of a row's gain, and the sweep that found it. One store writes both.
struct alignas(8) PartialGain {
  float gain;
  unsigned sweep;
};

/// The update's scalars.
struct Scalars {
  static constexpr unsigned most_blocks = 128;
  float baseline;  ///< x'Ay, which a row's gain must beat to earn regret
  double block_sums[2][most_blocks];
};

/// All that the kernels read and write.
struct Round {
  SweepPlan plan;
  const Pack* matrix;
  PlayerVectors rows;
  PlayerVectors columns;
  PartialGain* partial_gains;  ///< rows x slices
  float* weighted_rows;        ///< teams x padded columns
  Scalars* scalars;
  unsigned sweep;  ///< differs from one to the next, and from 0 at first
  float weight;    ///< in the averages; with 0 nobody moves, and the columns only meet x
};

/// Sets each row's gain against y, and each team's sum of its rows times their next weights.
void sweep(const Round& round);

/// All the rest of the round, as matrix/swept_matrix.cpp plays it.
void update(const Round& round);

#ifdef __CUDACC__
/// Both kernels find a row's next weight, and must get the same bits: so no fused multiply-add.
__device__ inline float respond(float& regret, float advantage, float preconditioner) {
  return kernels::match_regret<kernels::Matching::predictive>(regret,
                                                              __fmul_rn(advantage, preconditioner));
}
#endif

}  // namespace hannan::cuda
