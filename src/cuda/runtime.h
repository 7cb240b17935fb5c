#pragma once

// The CUDA runtime, with errors as exceptions. All work goes on the calling thread's own stream, so
// threads may solve at once. That stream waits for the legacy default one.

#include <cuda_runtime_api.h>

#include <cstddef>
#include <memory>
#include <span>

namespace hannan::cuda {

/// Throws std::runtime_error unless the status is success.
void check(cudaError_t status);

inline void synchronise() { check(cudaStreamSynchronize(cudaStreamPerThread)); }

/// Of the current device.
std::size_t attribute(cudaDeviceAttr which);

constexpr std::size_t divide_up(std::size_t count, std::size_t part) {
  return (count + part - 1) / part;
}

/// Makes a device the thread's current one while it lives. Throws InputError if there is none.
class DeviceScope {
 public:
  /// The device that holds this memory, or for null the current one.
  explicit DeviceScope(const void* memory);
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() { cudaSetDevice(before_); }

 private:
  int before_ = 0;
};

/// Throws InputError, naming the purpose, if the device has too little memory.
void* allocate(std::size_t bytes, const char* purpose);

/// Between the host and the device, either way. The host's memory is free to use afterwards.
void copy(void* to, const void* from, std::size_t bytes);

template <class T>
class DeviceArray {
 public:
  DeviceArray() = default;
  explicit DeviceArray(std::size_t count, const char* purpose = "the solver's vectors")
      : data_(static_cast<T*>(allocate(count * sizeof(T), purpose))), count_(count) {}

  [[nodiscard]] T* data() const { return data_.get(); }

  /// The old numbers may be lost.
  T* room_for(std::size_t count) {
    if (count > count_) *this = DeviceArray(count);
    return data();
  }
  T* upload(std::span<const T> numbers) {
    copy(room_for(numbers.size()), numbers.data(), numbers.size_bytes());
    return data();
  }
  void download(std::span<T> numbers) const { copy(numbers.data(), data(), numbers.size_bytes()); }
  void clear() { check(cudaMemsetAsync(data(), 0, count_ * sizeof(T), cudaStreamPerThread)); }

 private:
  struct Free {
    void operator()(T* memory) const { cudaFree(memory); }
  };
  std::unique_ptr<T, Free> data_;
  std::size_t count_ = 0;
};

}  // namespace hannan::cuda
