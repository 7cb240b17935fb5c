#include "linalg/tiles.h"

#include <array>

#include "kernels/multiply.h"

namespace hannan::linalg {

Tiles::Tiles(std::size_t rows, std::size_t columns)
    : rows_(rows),
      columns_(columns),
      tiles_(down() * across()),
      entries_(tiles_.size() * side * side) {}

std::size_t Tiles::padded_width(std::size_t j) const {
  return round_up(width(j), kernels::multiply_columns);
}

void Tiles::times(std::span<const double> v, std::span<double> out, Threads threads) const {
  std::vector<double> padded(across() * side);
  std::ranges::copy(v, padded.begin());
  std::ranges::fill(out, 0);
  Threads::split(down(), threads.parts_for(entries()), [&](auto, auto begin, auto end) {
    for (std::size_t i = begin; i < end; ++i) {
      for (std::size_t j = 0; j < across(); ++j) {
        if (tile(i, j) == nullptr) continue;
        kernels::add_row_dots(tile(i, j), side, {&padded[j * side], padded_width(j)},
                              out.subspan(i * side, height(i)));
      }
    }
  });
}

void Tiles::transposed_times(std::span<const double> v, std::span<double> out,
                             Threads threads) const {
  Threads::split(across(), threads.parts_for(entries()), [&](auto, auto begin, auto end) {
    for (std::size_t j = begin; j < end; ++j) {
      std::array<double, side> sums{};
      for (std::size_t i = 0; i < down(); ++i) {
        if (tile(i, j) == nullptr) continue;
        kernels::multiply_add(kernels::Product<double>{1, height(i), padded_width(j), &v[i * side],
                                                       0, 1, tile(i, j), side, sums.data(), 0});
      }
      std::copy_n(sums.begin(), width(j), &out[j * side]);
    }
  });
}

}  // namespace hannan::linalg
