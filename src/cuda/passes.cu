#include <cuda/std/limits>

#include "cuda/launch.cuh"
#include "cuda/passes.h"

namespace hannan::cuda {
namespace {

struct Expectation {
  __device__ static Totals none() { return {0, 0}; }
  __device__ static Totals take(Totals so_far, double entry, double probability) {
    return {so_far.value + entry * probability, so_far.magnitude + fabs(entry) * probability};
  }
  __device__ static Totals join(Totals a, Totals b) {
    return {a.value + b.value, a.magnitude + b.magnitude};
  }
};

struct Minimum {
  __device__ static Totals none() { return {::cuda::std::numeric_limits<double>::max(), 0}; }
  __device__ static Totals take(Totals so_far, double entry, double) {
    return join(so_far, {entry, entry * 0});
  }
  __device__ static Totals join(Totals a, Totals b) {
    return {b.value < a.value ? b.value : a.value, a.magnitude + b.magnitude};
  }
};

// In both kernels blockIdx.y takes a share of the plays, so that any shape fills the device.

constexpr unsigned rows_a_warp = 4;  ///< they share each read of a play

template <class Rule, class Entry>
__global__ void pass_along_rows(const Entry* __restrict__ data, Entries entries,
                                const Play* __restrict__ plays, std::size_t count, Totals* out) {
  const unsigned lane = threadIdx.x % warp_lanes;
  const std::size_t first =
      (std::size_t{blockIdx.x} * blockDim.x + threadIdx.x) / warp_lanes * rows_a_warp;
  if (first >= entries.rows) return;
  const Entry* rows[rows_a_warp];
  Totals totals[rows_a_warp];
  for (unsigned r = 0; r < rows_a_warp; ++r) {
    rows[r] = data + min(first + r, entries.rows - 1) * entries.stride;
    totals[r] = Rule::none();
  }
#pragma unroll 4
  for (std::size_t k = blockIdx.y * warp_lanes + lane; k < count; k += gridDim.y * warp_lanes) {
    const Play play = plays[k];
    for (unsigned r = 0; r < rows_a_warp; ++r) {
      totals[r] = Rule::take(totals[r], rows[r][play.action] * entries.scale - entries.shift,
                             play.probability);
    }
  }
  for (unsigned r = 0; r < rows_a_warp; ++r) {
    for (unsigned apart = warp_lanes / 2; apart > 0; apart /= 2) {
      totals[r] = Rule::join(totals[r], {__shfl_xor_sync(whole_warp, totals[r].value, apart),
                                         __shfl_xor_sync(whole_warp, totals[r].magnitude, apart)});
    }
    if (lane == 0 && first + r < entries.rows)
      out[blockIdx.y * entries.rows + first + r] = totals[r];
  }
}

template <class Rule, class Entry>
__global__ void pass_down_columns(const Entry* __restrict__ data, Entries entries,
                                  const Play* __restrict__ plays, std::size_t count, Totals* out) {
  for_each_index(entries.columns, [&](std::size_t column) {
    Totals totals = Rule::none();
#pragma unroll 8
    for (std::size_t k = blockIdx.y; k < count; k += gridDim.y) {
      const Play play = plays[k];
      const double entry = data[play.action * entries.stride + column];
      totals = Rule::take(totals, entry * entries.scale - entries.shift, play.probability);
    }
    out[blockIdx.y * entries.columns + column] = totals;
  });
}

template <class Rule>
__global__ void join_shares(Totals* totals, std::size_t actions, std::size_t shares) {
  for_each_index(actions, [&](std::size_t k) {
    Totals all = totals[k];
#pragma unroll 8
    for (std::size_t share = 1; share < shares; ++share)
      all = Rule::join(all, totals[share * actions + k]);
    totals[k] = all;
  });
}

template <class Rule>
void pass(const Entries& entries, Side side, std::span<const Play> plays,
          DeviceArray<Totals>& out) {
  constexpr std::size_t threads_to_fill = 1 << 20;
  constexpr std::size_t plays_a_thread = 16;
  constexpr std::size_t most_shares = 256;  // one thread joins them
  const bool by_rows = side == row_side;
  const std::size_t actions = by_rows ? entries.rows : entries.columns;
  const std::size_t threads = by_rows ? divide_up(actions, rows_a_warp) * warp_lanes : actions;
  const std::size_t worth_having = plays.size() / plays_a_thread / (by_rows ? warp_lanes : 1);
  const std::size_t shares =
      std::clamp<std::size_t>(std::min(threads_to_fill / threads, worth_having), 1, most_shares);
  const dim3 blocks(static_cast<unsigned>(divide_up(threads, block_threads)),
                    static_cast<unsigned>(shares));
  Totals* totals = out.room_for(shares * actions);
  entries.visit([&]<class Entry>(const Entry* data) {
    launch(by_rows ? pass_along_rows<Rule, Entry> : pass_down_columns<Rule, Entry>, blocks, data,
           entries, plays.data(), plays.size(), totals);
  });
  if (shares > 1) launch(join_shares<Rule>, blocks_for(actions), totals, actions, shares);
}

}  // namespace

void expectations(const Entries& entries, Side side, std::span<const Play> plays,
                  DeviceArray<Totals>& out) {
  pass<Expectation>(entries, side, plays, out);
}

void minima(const Entries& entries, Side side, std::span<const Play> plays,
            DeviceArray<Totals>& out) {
  pass<Minimum>(entries, side, plays, out);
}

}  // namespace hannan::cuda
