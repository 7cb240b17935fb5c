#include "cuda/runtime.h"

#include <fmt/format.h>

#include "base/memory.h"
#include "hannan/error.h"

namespace hannan::cuda {

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or the next launch would report it again
  if (status == cudaErrorMemoryAllocation) throw InputError("the GPU has too little memory free");
  throw std::runtime_error(fmt::format("CUDA failed: {}", cudaGetErrorString(status)));
}

std::size_t attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 0;
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&value, which, device));
  return static_cast<std::size_t>(value);
}

DeviceScope::DeviceScope(const void* memory) {
  if (const cudaError_t status = cudaGetDevice(&before_); status != cudaSuccess) {
    throw InputError(fmt::format(
        "no GPU can be used: {}",
        status == cudaErrorInsufficientDriver
            ? fmt::format("there is no NVIDIA driver for CUDA {} or later", CUDART_VERSION / 1000)
            : cudaGetErrorString(status)));
  }
  cudaPointerAttributes place{.type = cudaMemoryTypeDevice, .device = before_};
  if (memory != nullptr) check(cudaPointerGetAttributes(&place, memory));
  if (place.type != cudaMemoryTypeDevice && place.type != cudaMemoryTypeManaged)
    throw InputError("the payoff matrix's entries are not in a GPU's memory");
  check(cudaSetDevice(place.device));
}

void* allocate(std::size_t bytes, const char* purpose) {
  void* memory = nullptr;
  const cudaError_t status = cudaMalloc(&memory, bytes);
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    std::size_t available = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&available, &total));
    throw InputError(fmt::format(
        "the GPU has too little memory for {}: that takes {}, and {} is free", purpose,
        readable(static_cast<double>(bytes)), readable(static_cast<double>(available))));
  }
  check(status);
  return memory;
}

void copy(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cudaStreamPerThread));
  synchronise();
}

}  // namespace hannan::cuda
