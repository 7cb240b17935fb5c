#pragma once

#include <algorithm>

#include "cuda/runtime.h"

namespace hannan::cuda {

constexpr unsigned warp_lanes = 32;
constexpr unsigned whole_warp = ~0U;
constexpr unsigned block_threads = 256;

template <class... Parameters, class... Arguments>
void launch(void (*kernel)(Parameters...), dim3 blocks, Arguments... arguments) {
  kernel<<<blocks, block_threads, 0, cudaStreamPerThread>>>(arguments...);
  check(cudaGetLastError());
}

/// For a kernel that loops with for_each_index.
inline unsigned blocks_for(std::size_t count) {
  return static_cast<unsigned>(std::clamp<std::size_t>(divide_up(count, block_threads), 1, 65536));
}

/// Deals the indices below `count` out to the grid's threads.
template <class Step>
__device__ void for_each_index(std::size_t count, Step step) {
  const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t k = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x; k < count; k += threads)
    step(k);
}

/// Gives each group of `lanes` neighbouring lanes its sum.
template <class Real>
__device__ Real warp_sum(Real number, unsigned lanes = warp_lanes) {
  for (unsigned apart = lanes / 2; apart > 0; apart /= 2)
    number += __shfl_xor_sync(whole_warp, number, apart);
  return number;
}

}  // namespace hannan::cuda
