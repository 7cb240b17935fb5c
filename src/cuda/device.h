#pragma once

// The CUDA back end, as one more kind of matrix. Both functions throw InputError if the build has
// no CUDA, the machine has no GPU, or the GPU has too little memory.

#include "hannan/device.h"
#include "matrix/payoff_matrix.h"

namespace hannan::cuda {

/// Copies the entries to the calling thread's current device.
std::unique_ptr<matrix::PayoffMatrix> device_matrix(const MatrixView& view,
                                                    const matrix::Orientation& orientation);

/// Works on the device that holds the entries, which must outlive it.
std::unique_ptr<matrix::PayoffMatrix> device_matrix(const DeviceView& view,
                                                    const matrix::Orientation& orientation);

}  // namespace hannan::cuda
