#include <cooperative_groups.h>

#include "cuda/launch.cuh"
#include "cuda/round.h"
#include "matrix/player.h"

namespace hannan::cuda {
namespace {

/// Sums over the whole grid, in a fixed order.
class GridSums {
 public:
  __device__ explicit GridSums(Scalars& scalars) : scalars_(scalars) {}

  /// Of term(k) for each k below `count`. An index always falls to the same thread.
  template <class Term>
  __device__ double of(std::size_t count, Term term) {
    __shared__ double warp_sums[block_threads / warp_lanes];
    double total = 0;
    for_each_index(count, [&](std::size_t k) { total += term(k); });
    total = warp_sum(total);
    if (threadIdx.x % warp_lanes == 0) warp_sums[threadIdx.x / warp_lanes] = total;
    __syncthreads();
    // Sums take turns with two sets, so a quick block cannot overwrite what a slow one still reads.
    double* block_sums = scalars_.block_sums[turn_++ % 2];
    if (threadIdx.x == 0) {
      total = 0;
      for (const double part : warp_sums) total += part;
      block_sums[blockIdx.x] = total;
    }
    cooperative_groups::this_grid().sync();
    total = 0;
    for (unsigned block = threadIdx.x % warp_lanes; block < gridDim.x; block += warp_lanes)
      total += block_sums[block];
    return warp_sum(total);
  }

 private:
  Scalars& scalars_;
  unsigned turn_ = 0;
};

/// Sets the weights from each action's advantage, and then does as Player::normalise.
template <class Advantage>
__device__ float move(const PlayerVectors& player, GridSums& sums, Advantage advantage) {
  const double total = sums.of(player.count, [&](std::size_t k) {
    return player.weights[k] = respond(player.regrets[k], advantage(k), player.preconditioner[k]);
  });
  if (total < matrix::Player::least_total) return 0;
  const auto factor = static_cast<float>(1 / total);
  for_each_index(player.count,
                 [&](std::size_t k) { player.strategy[k] = player.weights[k] * factor; });
  return factor;
}

__device__ void record(const PlayerVectors& player, float weight) {
  for_each_index(player.count, [&](std::size_t k) {
    player.strategy_sum[k] += weight * player.strategy[k];
    player.gain_sum[k] += weight * player.gains[k];
  });
}

__device__ float expected_gain(const PlayerVectors& player, GridSums& sums) {
  return static_cast<float>(
      sums.of(player.count, [&](std::size_t k) { return player.strategy[k] * player.gains[k]; }));
}

__device__ void meet_rows(const Round& round, float factor) {
  const std::size_t stride = round.plan.packs * Pack::columns;
  for_each_index(round.columns.count, [&](std::size_t j) {
    float total = 0;
#pragma unroll 16
    for (unsigned team = 0; team < round.plan.teams; ++team)
      total += round.weighted_rows[team * stride + j];
    round.columns.gains[j] = factor * total;
  });
}

__global__ __launch_bounds__(block_threads) void update_players(
    const __grid_constant__ Round round) {
  const PlayerVectors& rows = round.rows;
  const PlayerVectors& columns = round.columns;
  GridSums sums(*round.scalars);
  float baseline = round.scalars->baseline;
  if (round.weight == 0) {
    meet_rows(round, 1);
  } else {
    const float factor = move(rows, sums, [&](std::size_t i) { return rows.gains[i] - baseline; });
    if (factor > 0) meet_rows(round, factor);
    record(rows, round.weight);
    record(columns, round.weight);
    baseline = expected_gain(columns, sums);
    move(columns, sums, [&](std::size_t j) { return baseline - columns.gains[j]; });
  }
  baseline = expected_gain(columns, sums);
  if (blockIdx.x == 0 && threadIdx.x == 0) round.scalars->baseline = baseline;
}

}  // namespace

void update(const Round& round) {
  const std::size_t blocks =
      std::min<std::size_t>({blocks_for(std::max(round.rows.count, round.columns.count)),
                             Scalars::most_blocks, attribute(cudaDevAttrMultiProcessorCount)});
  cudaLaunchAttribute together{cudaLaunchAttributeCooperative};
  together.val.cooperative = 1;
  const cudaLaunchConfig_t config{static_cast<unsigned>(blocks), block_threads, 0,
                                  cudaStreamPerThread,           &together,     1};
  check(cudaLaunchKernelEx(&config, update_players, round));
}

}  // namespace hannan::cuda
