#pragma once

// cuBLAS and cuSOLVER take most of a gigabyte, so they are loaded only when a solve first needs
// them. If PyTorch or the like has loaded its own by then, those serve.

#include <cublas_v2.h>
#include <cusolverDn.h>

#include <memory>

namespace hannan::cuda {

/// The calls that are used, with a handle for each library on the calling thread's stream.
/// Throws InputError if a library is not installed.
class Libraries {
 public:
  Libraries();

  [[nodiscard]] cublasHandle_t blas() const { return blas_.get(); }
  [[nodiscard]] cusolverDnHandle_t solver() const { return solver_.get(); }

  decltype(&cublasDscal) scal;
  decltype(&cublasDaxpy) axpy;
  decltype(&cublasDgemv) gemv;
  decltype(&cublasDtrsv) trsv;
  decltype(&cublasDdgmm) dgmm;
  decltype(&cublasDsyrk) syrk;
  decltype(&cublasDtrsm) trsm;
  decltype(&cusolverDnDpotrf_bufferSize) potrf_room;
  decltype(&cusolverDnDpotrf) potrf;

 private:
  std::shared_ptr<cublasContext> blas_;
  std::shared_ptr<cusolverDnContext> solver_;
};

void check(cublasStatus_t status);
void check(cusolverStatus_t status);

}  // namespace hannan::cuda
