// A row's weight depends on its whole gain, so the row must stay on the chip between the two
// products. A long row is too much for one block. So a team of blocks shares it, each with its
// slice of y and of the weighted rows in registers, and they trade their parts of the gain through
// global memory. The rows pass through shared memory in three stages: one arrives, one is
// multiplied by y, and the one before, whose parts have had time to arrive, is added up.
#include <cuda_fp16.h>
#include <cuda_pipeline_primitives.h>

#include <cuda/atomic>

#include "cuda/launch.cuh"
#include "cuda/round.h"

namespace hannan::cuda {
namespace {

constexpr unsigned packs_a_thread = 4;
constexpr unsigned rows_a_stage = 2;
constexpr unsigned stages = 3;
constexpr std::size_t staged_bytes_a_thread = stages * rows_a_stage * packs_a_thread * sizeof(Pack);
constexpr unsigned lanes_a_row = warp_lanes / rows_a_stage;

using Slice = float[packs_a_thread][Pack::columns];
using Shared = ::cuda::atomic_ref<PartialGain, ::cuda::thread_scope_device>;

/// One thread's part in a sweep. It reads back only the packs that it staged, which needs no
/// barrier.
class Sweeper {
 public:
  __device__ Sweeper(const Round& round, Pack* staged)
      : round_(round),
        staged_(staged + threadIdx.x),
        team_(blockIdx.x / round.plan.slices),
        slice_(blockIdx.x % round.plan.slices),
        first_pack_(std::size_t{slice_} * packs_a_thread * blockDim.x + threadIdx.x) {}

  [[nodiscard]] __device__ bool has_rows(std::size_t step) const {
    return row(step, 0) < round_.rows.count;
  }

  /// Calls use(k, column) for the columns of each pack that is within the row.
  template <class Use>
  __device__ void for_each_pack(Use use) const {
#pragma unroll
    for (unsigned k = 0; k < packs_a_thread; ++k) {
      const std::size_t pack = first_pack_ + k * blockDim.x;
      if (pack < round_.plan.packs) use(k, pack);
    }
  }

  __device__ void fetch(std::size_t step) const {
    for (unsigned r = 0; r < rows_a_stage && has_rows(step); ++r) {
      // Past the end, the last row stands in with a weight of 0.
      const Pack* source =
          round_.matrix + min(row(step, r), round_.rows.count - 1) * round_.plan.packs;
      for_each_pack([&](unsigned k, std::size_t pack) {
        __pipeline_memcpy_async(place(step, r, k), source + pack, sizeof(Pack));
      });
    }
    __pipeline_commit();
  }

  __device__ void publish_gains(std::size_t step, const Slice& y) const {
    // Steps take turns with two sets, so one barrier a step is enough.
    __shared__ float warp_gains[2][rows_a_stage][block_threads / warp_lanes];
#pragma unroll
    for (unsigned r = 0; r < rows_a_stage; ++r) {
      float gain = 0;
      for_each_entry(step, r,
                     [&](unsigned k, unsigned c, float entry) { gain += entry * y[k][c]; });
      gain = warp_sum(gain);
      if (threadIdx.x % warp_lanes == 0) warp_gains[step % 2][r][threadIdx.x / warp_lanes] = gain;
    }
    __syncthreads();
    if (const unsigned r = threadIdx.x; r < rows_a_stage && row(step, r) < round_.rows.count) {
      float gain = 0;
      for (unsigned warp = 0; warp < blockDim.x / warp_lanes; ++warp)
        gain += warp_gains[step % 2][r][warp];
      part(row(step, r), slice_).store({gain, round_.sweep}, ::cuda::memory_order_relaxed);
    }
  }

  __device__ void add_rows(std::size_t step, Slice& sums) const {
    const float own = weight_of(row(step, threadIdx.x % warp_lanes / lanes_a_row));
#pragma unroll
    for (unsigned r = 0; r < rows_a_stage; ++r) {
      const float weight = __shfl_sync(whole_warp, own, r * lanes_a_row);
      if (weight == 0) continue;
      for_each_entry(step, r,
                     [&](unsigned k, unsigned c, float entry) { sums[k][c] += entry * weight; });
    }
  }

  [[nodiscard]] __device__ float* weighted_rows() const {
    return round_.weighted_rows + team_ * round_.plan.packs * Pack::columns;
  }

 private:
  [[nodiscard]] __device__ std::size_t row(std::size_t step, unsigned r) const {
    return (step * round_.plan.teams + team_) * rows_a_stage + r;
  }
  [[nodiscard]] __device__ Pack* place(std::size_t step, unsigned r, unsigned k) const {
    const auto stage = static_cast<unsigned>(step) % stages;
    return staged_ + ((stage * rows_a_stage + r) * packs_a_thread + k) * blockDim.x;
  }
  [[nodiscard]] __device__ Shared part(std::size_t i, unsigned slice) const {
    return Shared(round_.partial_gains[i * round_.plan.slices + slice]);
  }

  template <class Use>
  __device__ void for_each_entry(std::size_t step, unsigned r, Use use) const {
    for_each_pack([&](unsigned k, std::size_t) {
      const uint4 bits = *reinterpret_cast<const uint4*>(place(step, r, k));
      __half2 pairs[Pack::columns / 2];
      memcpy(pairs, &bits, sizeof bits);
#pragma unroll
      for (unsigned c = 0; c < Pack::columns; c += 2) {
        use(k, c, __low2float(pairs[c / 2]));
        use(k, c + 1, __high2float(pairs[c / 2]));
      }
    });
  }

  /// Waits for the team's parts of a row's gain. The row's lanes in every warp call this together.
  [[nodiscard]] __device__ float weight_of(std::size_t i) const {
    const PlayerVectors& rows = round_.rows;
    const bool real = i < rows.count;
    const bool moves = round_.weight > 0;
    float regret = real ? (moves ? rows.regrets : rows.strategy)[i] : 0;
    const float preconditioner = real && moves ? rows.preconditioner[i] : 0;
    const float baseline = round_.scalars->baseline;
    float gain = 0;
    for (unsigned slice = threadIdx.x % lanes_a_row; real && slice < round_.plan.slices;
         slice += lanes_a_row) {
      PartialGain found;
      do found = part(i, slice).load(::cuda::memory_order_relaxed);
      while (found.sweep != round_.sweep);
      gain += found.gain;
    }
    gain = warp_sum(gain, lanes_a_row);
    if (real && slice_ == 0 && threadIdx.x < warp_lanes && threadIdx.x % lanes_a_row == 0)
      rows.gains[i] = gain;
    return respond(regret, gain - baseline, preconditioner);
  }

  const Round& round_;
  Pack* staged_;
  unsigned team_;
  unsigned slice_;
  std::size_t first_pack_;
};

__global__ __launch_bounds__(block_threads, 2) void sweep_rows(const __grid_constant__ Round round,
                                                               bool publishes, bool adds) {
  extern __shared__ Pack staged[];
  const Sweeper sweeper(round, staged);
  for (unsigned step = 0; step + 1 < stages; ++step) sweeper.fetch(step);
  Slice y = {};
  Slice sums = {};
  sweeper.for_each_pack([&](unsigned k, std::size_t pack) {
    for (unsigned c = 0; c < Pack::columns; ++c)
      y[k][c] = round.columns.strategy[pack * Pack::columns + c];
  });
  for (std::size_t step = 0; step == 0 || sweeper.has_rows(step - 1); ++step) {
    __pipeline_wait_prior(stages - 2);
    if (publishes && sweeper.has_rows(step)) sweeper.publish_gains(step, y);
    if (adds && step > 0) sweeper.add_rows(step - 1, sums);
    sweeper.fetch(step + stages - 1);
  }
  sweeper.for_each_pack([&](unsigned k, std::size_t pack) {
    auto* out = reinterpret_cast<float4*>(sweeper.weighted_rows() + pack * Pack::columns);
    for (unsigned c = 0; c < Pack::columns; c += 4)
      out[c / 4] = {sums[k][c], sums[k][c + 1], sums[k][c + 2], sums[k][c + 3]};
  });
}

}  // namespace

SweepPlan::SweepPlan(PerSide<std::size_t> shape)
    : packs(divide_up(shape[column_side], Pack::columns)) {
  cudaFuncAttributes needs{};
  check(cudaFuncGetAttributes(&needs, sweep_rows));
  const std::size_t room =
      attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) - needs.sharedSizeBytes;
  const std::size_t most_warps =
      std::min<std::size_t>(block_threads, room / staged_bytes_a_thread) / warp_lanes;
  check(cudaFuncSetAttribute(sweep_rows, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(most_warps * warp_lanes * staged_bytes_a_thread)));
  const std::size_t warps = divide_up(packs, packs_a_thread * warp_lanes);
  slices = static_cast<unsigned>(divide_up(warps, most_warps));
  threads = static_cast<unsigned>(divide_up(warps, slices) * warp_lanes);

  int blocks_a_processor = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      &blocks_a_processor, sweep_rows, static_cast<int>(threads), threads * staged_bytes_a_thread));
  const std::size_t resident = blocks_a_processor * attribute(cudaDevAttrMultiProcessorCount);
  team_fits = slices <= resident;
  constexpr std::size_t rows_a_team = 16;  // with fewer, its weighted rows cost more than it saves
  teams = static_cast<unsigned>(
      std::max<std::size_t>(1, std::min(resident / slices, shape[row_side] / rows_a_team)));
}

void sweep(const Round& round) {
  const SweepPlan& plan = round.plan;
  cudaLaunchAttribute together{cudaLaunchAttributeCooperative};
  together.val.cooperative = plan.team_fits;
  const cudaLaunchConfig_t config{
      plan.teams * plan.slices, plan.threads, plan.threads * staged_bytes_a_thread,
      cudaStreamPerThread,      &together,    1};
  // Rows of millions of entries are read twice instead.
  check(cudaLaunchKernelEx(&config, sweep_rows, round, true, plan.team_fits));
  if (!plan.team_fits) check(cudaLaunchKernelEx(&config, sweep_rows, round, false, true));
}

}  // namespace hannan::cuda
