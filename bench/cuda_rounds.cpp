// Prints the median seconds of a round of self-play on the GPU, for each pair of sides given.
#include <cstdio>
#include <string>
#include <vector>

#include "base/random.h"
#include "base/run_control.h"
#include "base/vectors.h"
#include "cuda/device.h"

int main(int argc, char** argv) {
  using namespace hannan;
  for (int k = 1; k + 1 < argc; k += 2) {
    const std::size_t rows = std::stoul(argv[k]);
    const std::size_t columns = std::stoul(argv[k + 1]);
    std::vector<float> entries(rows * columns);
    Random random{1};
    for (float& entry : entries) entry = static_cast<float>(2 * random.uniform() - 1);
    const auto game = cuda::device_matrix(MatrixView{entries.data(), rows, columns},
                                          {rows, columns, Order::row_major, false});
    const auto play = game->self_play({}, {}, 1, MemoryBudget());
    constexpr std::size_t rounds = 20;
    std::vector<double> seconds(11);
    for (double& taken : seconds) {
      const RunControl clock;
      play->play(rounds, [](std::size_t) { return true; });
      taken = clock.seconds() / rounds;
    }
    std::printf("%g\n", median(seconds));
  }
}
