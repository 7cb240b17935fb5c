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

void Tiles::clear() {
  std::ranges::fill(tiles_, nullptr);
  used_ = 0;
}

void Tiles::set_columns(std::size_t first, std::size_t last, const double* columns,
                        std::size_t stride) {
  columns_ = last;
  for (std::size_t j = first / side; j < across(); ++j) {
    for (std::size_t i = 0; i < down(); ++i) {
      double* row = tile(i, j) != nullptr ? tile(i, j) : place(i, j);
      for (std::size_t k = i * side; k < i * side + height(i); ++k, row += side) {
        for (std::size_t l = std::max(first, j * side); l < j * side + width(j); ++l)
          row[l - j * side] = columns[(l - first) * stride + k];
        std::fill(row + width(j), row + padded_width(j), 0);
      }
    }
  }
}

void Tiles::set_product(const Tiles& a, const Tiles& b, Threads threads) {
  clear();
  for (std::size_t at = 0; at < down() * across(); ++at) place(at % down(), at / down());
  const std::size_t parts = threads.parts_for(entries() * rows_ / kernels::products_an_access / 4);
  Threads::split(parts, parts, [&](std::size_t part, auto, auto) {
    Buffer<double> turned(side * side);
    for (std::size_t j = part; j < across(); j += parts) {
      for (std::size_t i = 0; i < down(); ++i) std::fill_n(tile(i, j), height(i) * side, 0);
      for (std::size_t k = 0; k < across(); ++k) {
        const double* from = b.tile(j, k);
        for (std::size_t l = 0; from != nullptr && l < width(k); ++l) {
          for (std::size_t m = 0; m < padded_width(j); ++m)
            turned[l * side + m] = m < width(j) ? from[m * side + l] : 0;
        }
        for (std::size_t i = 0; from != nullptr && i < down(); ++i) {
          if (a.tile(i, k) == nullptr) continue;
          kernels::multiply_add(kernels::Product<double>{height(i), width(k), padded_width(j),
                                                         a.tile(i, k), side, 1, turned.data(), side,
                                                         tile(i, j), side});
        }
      }
    }
  });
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
