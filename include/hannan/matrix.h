#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

namespace hannan {

enum class Order : std::uint8_t { row_major, column_major };

/// A contiguous matrix that someone else owns. It is read in place and never written.
struct MatrixView {
  std::variant<const double*, const float*> entries;
  std::size_t rows = 0;
  std::size_t columns = 0;
  Order order = Order::row_major;

  [[nodiscard]] double operator()(std::size_t row, std::size_t column) const {
    const std::size_t at = order == Order::row_major ? row * columns + column : column * rows + row;
    return std::visit([at](const auto* data) { return static_cast<double>(data[at]); }, entries);
  }
};

/// A matrix in compressed sparse rows, or columns if `order` says so, that someone else owns.
/// Line k has values[e] at indices[e] for e from starts[k] to starts[k + 1], with the indices
/// strictly increasing. Every other entry is 0.
struct SparseView {
  const std::int64_t* starts = nullptr;
  const std::int32_t* indices = nullptr;
  const double* values = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  Order order = Order::row_major;
};

}  // namespace hannan
