// All that a build without CUDA has of this folder.
#include "cuda/device.h"

#include <fmt/format.h>

namespace hannan {

Device device_named(std::string_view name) {
  if (name == "cpu") return Device::cpu;
  if (name == "cuda") return Device::cuda;
  throw InputError(fmt::format("there is no device \"{}\"; the devices are cpu and cuda", name));
}

#ifdef HANNAN_CUDA

bool built_with_cuda() { return true; }

#else

bool built_with_cuda() { return false; }

constexpr const char* no_cuda =
    "no GPU can be used: this build has no CUDA back end, which the CMake option HANNAN_CUDA adds";

std::unique_ptr<matrix::PayoffMatrix> cuda::device_matrix(const MatrixView&,
                                                          const matrix::Orientation&) {
  throw InputError(no_cuda);
}

std::unique_ptr<matrix::PayoffMatrix> cuda::device_matrix(const DeviceView&,
                                                          const matrix::Orientation&) {
  throw InputError(no_cuda);
}

#endif

}  // namespace hannan
