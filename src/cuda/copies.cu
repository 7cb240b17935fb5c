#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "cuda/copies.h"
#include "cuda/launch.cuh"

namespace hannan::cuda {
namespace {

template <class Entry>
__global__ void gather_entries(const Entry* data, Entries entries, const std::size_t* rows,
                               const std::size_t* columns, std::size_t width, std::size_t count,
                               double* out) {
  for_each_index(count, [&](std::size_t k) {
    out[k] =
        data[rows[k / width] * entries.stride + columns[k % width]] * entries.scale - entries.shift;
  });
}

template <class Entry>
__global__ void compress_entries(const Entry* __restrict__ data, Entries entries, Pack* out) {
  constexpr double largest_half = 65504;
  const std::size_t packs = divide_up(entries.columns, Pack::columns);
  for_each_index(entries.rows * packs, [&](std::size_t k) {
    const Entry* row = data + k / packs * entries.stride;
    Pack pack;
    for (unsigned c = 0; c < Pack::columns; ++c) {
      const std::size_t j = k % packs * Pack::columns + c;
      const double entry = j < entries.columns ? row[j] * entries.scale - entries.shift : 0;
      pack.halves[c] =
          __half_as_ushort(__double2half(fmin(fmax(entry, -largest_half), largest_half)));
    }
    out[k] = pack;
  });
}

__device__ double read_entry(const void* data, EntryType type, std::ptrdiff_t at) {
  const auto as = [&]<class T>(T) { return static_cast<double>(static_cast<const T*>(data)[at]); };
  switch (type) {  // clang-format off
    case EntryType::float64: return as(double{});
    case EntryType::float32: return as(float{});
    case EntryType::float16: return __half2float(static_cast<const __half*>(data)[at]);
    case EntryType::bfloat16: return __bfloat162float(static_cast<const __nv_bfloat16*>(data)[at]);
    case EntryType::int64: return as(std::int64_t{});
    case EntryType::int32: return as(std::int32_t{});
    case EntryType::int16: return as(std::int16_t{});
    case EntryType::int8: return as(std::int8_t{});
    case EntryType::uint64: return as(std::uint64_t{});
    case EntryType::uint32: return as(std::uint32_t{});
    case EntryType::uint16: return as(std::uint16_t{});
    case EntryType::uint8: return as(std::uint8_t{});
  }  // clang-format on
  return nan("");
}

__global__ void convert_entries(const void* source, EntryType type, std::ptrdiff_t down,
                                std::ptrdiff_t across, Entries target, void* out) {
  for_each_index(target.rows * target.columns, [&](std::size_t k) {
    const double entry = read_entry(source, type,
                                    static_cast<std::ptrdiff_t>(k / target.columns) * down +
                                        static_cast<std::ptrdiff_t>(k % target.columns) * across);
    if (target.doubles) {
      static_cast<double*>(out)[k] = entry;
    } else {
      static_cast<float*>(out)[k] = static_cast<float>(entry);
    }
  });
}

}  // namespace

void gather(const Entries& entries, std::span<const std::size_t> rows,
            std::span<const std::size_t> columns, double* out) {
  const std::size_t count = rows.size() * columns.size();
  entries.visit([&]<class Entry>(const Entry* data) {
    launch(gather_entries<Entry>, blocks_for(count), data, entries, rows.data(), columns.data(),
           columns.size(), count, out);
  });
}

void compress(const Entries& entries, Pack* out) {
  const std::size_t count = entries.rows * divide_up(entries.columns, Pack::columns);
  entries.visit([&]<class Entry>(const Entry* data) {
    launch(compress_entries<Entry>, blocks_for(count), data, entries, out);
  });
}

void convert(const void* source, EntryType type, std::array<std::ptrdiff_t, 2> strides,
             const Entries& target, void* out) {
  launch(convert_entries, blocks_for(target.rows * target.columns), source, type, strides[0],
         strides[1], target, out);
}

}  // namespace hannan::cuda
