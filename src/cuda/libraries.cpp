#include "cuda/libraries.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "cuda/runtime.h"
#include "hannan/error.h"

namespace hannan::cuda {
namespace {

/// It stays loaded for good.
class Library {
 public:
  Library(const char* name, int version)
      : handle_(dlopen(fmt::format("lib{}.so.{}", name, version).c_str(), RTLD_LAZY)) {
    if (handle_ == nullptr) refuse();
  }

  template <class Function>
  Function find(const char* name) const {
    void* found = dlsym(handle_, name);
    if (found == nullptr) refuse();
    return reinterpret_cast<Function>(found);
  }

 private:
  [[noreturn]] static void refuse() {
    throw InputError(fmt::format("this solve needs CUDA's cuBLAS and cuSOLVER: {}", dlerror()));
  }

  void* handle_;
};

}  // namespace

#define HANNAN_FIND(library, name) (library).find<decltype(&(name))>(#name)

Libraries::Libraries() {
  static const Library cublas("cublas", CUBLAS_VER_MAJOR);
  static const Library cusolver("cusolver", CUSOLVER_VER_MAJOR);
  scal = HANNAN_FIND(cublas, cublasDscal_v2);
  axpy = HANNAN_FIND(cublas, cublasDaxpy_v2);
  gemv = HANNAN_FIND(cublas, cublasDgemv_v2);
  trsv = HANNAN_FIND(cublas, cublasDtrsv_v2);
  dgmm = HANNAN_FIND(cublas, cublasDdgmm);
  syrk = HANNAN_FIND(cublas, cublasDsyrk_v2);
  trsm = HANNAN_FIND(cublas, cublasDtrsm_v2);
  potrf_room = HANNAN_FIND(cusolver, cusolverDnDpotrf_bufferSize);
  potrf = HANNAN_FIND(cusolver, cusolverDnDpotrf);

  cublasHandle_t new_blas = nullptr;
  check(HANNAN_FIND(cublas, cublasCreate_v2)(&new_blas));
  blas_ = {new_blas, HANNAN_FIND(cublas, cublasDestroy_v2)};
  check(HANNAN_FIND(cublas, cublasSetStream_v2)(new_blas, cudaStreamPerThread));
  cusolverDnHandle_t new_solver = nullptr;
  check(HANNAN_FIND(cusolver, cusolverDnCreate)(&new_solver));
  solver_ = {new_solver, HANNAN_FIND(cusolver, cusolverDnDestroy)};
  check(HANNAN_FIND(cusolver, cusolverDnSetStream)(new_solver, cudaStreamPerThread));
}

#undef HANNAN_FIND

void check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_ALLOC_FAILED) check(cudaErrorMemoryAllocation);
  if (status != CUBLAS_STATUS_SUCCESS)
    throw std::runtime_error(fmt::format("cuBLAS failed with status {}", static_cast<int>(status)));
}

void check(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_ALLOC_FAILED) check(cudaErrorMemoryAllocation);
  if (status != CUSOLVER_STATUS_SUCCESS)
    throw std::runtime_error(
        fmt::format("cuSOLVER failed with status {}", static_cast<int>(status)));
}

}  // namespace hannan::cuda
