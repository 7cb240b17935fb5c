#pragma once

#include <gtest/gtest.h>

#include "hannan/solve.h"

namespace hannan::test {

/// Empty if a GPU can be used.
inline std::string why_no_gpu() {
  try {
    solve({{1}}, {.device = Device::cuda});
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).starts_with("no GPU can be used")) throw;
    return error.what();
  }
  return "";
}

/// Runs a test on the CPU and again on the GPU. Within it, `solve` uses that device.
class OnEachDevice : public testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    if (GetParam() == Device::cuda && !why_no_gpu().empty()) GTEST_SKIP() << why_no_gpu();
  }
  static Solution solve(const MatrixView& payoffs, SolveOptions options = {}) {
    options.device = GetParam();
    return hannan::solve(payoffs, options);
  }
};

inline auto each_device() { return testing::Values(Device::cpu, Device::cuda); }

inline std::string device_name(const testing::TestParamInfo<Device>& test) {
  return test.param == Device::cpu ? "cpu" : "cuda";
}

}  // namespace hannan::test
