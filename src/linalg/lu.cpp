// By batches of pivots, so that nearly all of it is the SIMD matrix product. Eigen's LU is compiled
// for the oldest processors only, and is several times slower.

#include "linalg/lu.h"

#include <algorithm>
#include <cmath>

#include "base/vectors.h"
#include "kernels/multiply.h"
#include "kernels/pivoting.h"

namespace hannan::linalg {
namespace {

/// Finding a pivot costs in proportion to the batch, and an update's traffic in inverse proportion.
std::size_t batch_for(std::size_t rows) {
  const auto batch = static_cast<std::size_t>(1.25 * std::sqrt(static_cast<double>(rows)));
  return std::min<std::size_t>(round_up(batch + 1, kernels::multiply_columns), 128);
}

}  // namespace

PartialLu::PartialLu(std::size_t rows, std::size_t columns, std::size_t room)
    : capacity_{rows + room, columns + room},
      stride_(padded_stride<double>(columns + room)),
      batch_(batch_for(rows)),
      order_{all_actions(rows), all_actions(columns)},
      entries_((rows + room) * stride_),
      panel_((batch_ + 1) * stride_) {
  for (std::size_t i = 0; i < rows; ++i) std::fill(row(i) + columns, row(i) + width(), 0);
}

std::size_t PartialLu::width() const {
  return round_up(order_[column_side].size(), kernels::multiply_columns);
}

double PartialLu::bytes(std::size_t rows, std::size_t columns) {
  return sizeof(double) * static_cast<double>(rows + batch_for(rows) + 1) *
         static_cast<double>(padded_stride<double>(columns));
}

void PartialLu::swap_columns(double* line, std::size_t first, std::size_t end) const {
  for (std::size_t k = first; k < end; ++k) std::swap(line[k], line[swaps_[k]]);
}

// Works on a copy of the next row, so that one without a pivot is left as the rest are.
bool PartialLu::take_pivot(std::size_t first, std::size_t candidates, double least) {
  const std::size_t taken = rank_ - first;
  double* line = &panel_[taken * stride_];
  double* scratch = &panel_[batch_ * stride_];
  std::copy(row(rank_) + first, row(rank_) + width(), line + first);
  swap_columns(line, first, rank_);
  for (std::size_t k = 0; k < taken; ++k) {
    scratch[k] = -line[first + k];
    add_multiple({line + first + k, taken - k}, scratch[k],
                 {&panel_[k * stride_ + first + k], taken - k});
  }
  const std::size_t from = rank_ - rank_ % kernels::multiply_columns;
  kernels::multiply_add(kernels::Product<double>{1, taken, width() - from, scratch, 0, 1,
                                                 &panel_[from], stride_, line + from, 0});
  std::fill(line + first, line + rank_, 0);
  const std::size_t best = rank_ + kernels::largest_magnitude(line + rank_, candidates - rank_);
  if (best == candidates || !(std::abs(line[best]) > least)) return false;
  kernels::scale_into(line + from, 1 / line[best], line + from, width() - from);
  for (std::size_t k = 0; k <= taken; ++k)
    std::swap(panel_[k * stride_ + rank_], panel_[k * stride_ + best]);
  std::swap(order_[column_side][rank_], order_[column_side][best]);
  swaps_.push_back(best);
  ++rank_;
  return true;
}

void PartialLu::update_rest(std::size_t first, Threads threads) {
  const std::size_t taken = rank_ - first;
  // A row's multipliers are its entries times the inverse of the batch's own triangle.
  std::vector<double> inverse(taken * batch_);  // negated
  for (std::size_t k = taken; k-- > 0;) {
    double* line = &inverse[k * batch_];
    kernels::multiply_add(kernels::Product<double>{1, taken - k - 1, batch_,
                                                   &panel_[k * stride_ + first + k + 1], 0, 1,
                                                   line + batch_, batch_, line, 0});
    multiply({line, batch_}, -1);
    line[k] = -1;
  }
  const std::size_t from = rank_ - rank_ % kernels::multiply_columns;
  const std::size_t rows = order_[row_side].size() - first;
  const std::size_t parts =
      threads.parts_for(rows * (width() - from) * (taken + 8) / kernels::products_an_access);
  Threads::split(rows, parts, [&](std::size_t, std::size_t begin, std::size_t end) {
    constexpr std::size_t at_once = 48;
    std::vector<double, LineAllocator<double>> factors(at_once * batch_);
    for (std::size_t top = first + begin; top < first + end; top += at_once) {
      const std::size_t count = std::min(at_once, first + end - top);
      for (std::size_t i = top; i < top + count; ++i) swap_columns(row(i), first, rank_);
      std::ranges::fill(factors, 0);
      kernels::multiply_add(kernels::Product<double>{count, taken, batch_, row(top) + first,
                                                     stride_, 1, inverse.data(), batch_,
                                                     factors.data(), batch_});
      const std::size_t own = std::min(count, rank_ - std::min(rank_, top));
      if (own < count) {
        kernels::multiply_add(kernels::Product<double>{
            count - own, taken, width() - from, &factors[own * batch_], batch_, 1, &panel_[from],
            stride_, row(top + own) + from, stride_});
      }
      for (std::size_t i = top; i < top + count; ++i) {
        std::copy_n(&factors[(i - top) * batch_], taken, row(i) + first);
        if (i < rank_)
          std::copy_n(&panel_[(i - first) * stride_ + i + 1], width() - i - 1, row(i) + i + 1);
      }
    }
  });
}

bool PartialLu::eliminate(PerSide<std::size_t> leading, double least, std::size_t most_passed,
                          Threads threads, const MayContinue& may_continue) {
  auto& [rows, columns] = leading;
  while (rank_ < std::min(rows, columns)) {
    const std::size_t first = rank_;
    while (rank_ < std::min({rows, columns, first + batch_})) {
      if (take_pivot(first, columns, least)) continue;
      if (most_passed-- == 0) return false;
      if (--rows != rank_) std::swap_ranges(row(rank_), row(rank_) + width(), row(rows));
      std::swap(order_[row_side][rank_], order_[row_side][rows]);
    }
    update_rest(first, threads);
    if (!may_continue((order_[row_side].size() - first) * (width() - first) * (batch_ + 8) /
                      kernels::products_an_access))
      return false;
  }
  return true;
}

void PartialLu::append(Side side, std::size_t count, const double* lines) {
  if (side == row_side) {
    append_rows(count, lines);
  } else {
    append_columns(count, lines);
  }
  for (; count > 0; --count) order_[side].push_back(order_[side].size());
}

void PartialLu::append_rows(std::size_t count, const double* lines) {
  const std::size_t top = order_[row_side].size();
  const std::size_t length = order_[column_side].size();
  for (std::size_t a = 0; a < count; ++a)
    std::fill(std::copy_n(lines + a * length, length, row(top + a)), row(top + a) + width(), 0);
  std::vector<double> factors(count * batch_);
  for (std::size_t first = 0; first < rank_; first += batch_) {
    const std::size_t taken = std::min(batch_, rank_ - first);
    for (std::size_t a = 0; a < count; ++a) {
      double* line = row(top + a) + first;
      swap_columns(row(top + a), first, first + taken);
      for (std::size_t k = 0; k < taken; ++k) {
        const std::size_t after = taken - k - 1;
        add_multiple({line + k + 1, after}, factors[a * batch_ + k] = -line[k],
                     {row(first + k) + first + k + 1, after});
      }
    }
    const std::size_t from =
        (first + taken) / kernels::multiply_columns * kernels::multiply_columns;
    kernels::multiply_add(kernels::Product<double>{count, taken, width() - from, factors.data(),
                                                   batch_, 1, row(first) + from, stride_,
                                                   row(top) + from, stride_});
    for (std::size_t a = 0; a < count; ++a)
      std::copy_n(&factors[a * batch_], taken, row(top + a) + first);
  }
}

void PartialLu::append_columns(std::size_t count, const double* lines) {
  constexpr std::size_t strip = 6;
  const std::size_t rows = order_[row_side].size();
  const std::size_t length = order_[column_side].size();
  const std::size_t step = round_up(count, kernels::multiply_columns);
  std::vector<double, LineAllocator<double>> added(rows * step);
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t a = 0; a < count; ++a)
      added[i * step + a] = lines[a * rows + order_[row_side][i]];
  }
  const auto take_away = [&](std::size_t top, std::size_t height, std::size_t first,
                             std::size_t end) {
    kernels::multiply_add(kernels::Product<double>{height, end - first, step, row(top) + first,
                                                   stride_, 1, &added[first * step], step,
                                                   &added[top * step], step});
  };
  for (std::size_t i = 0; i < rank_; ++i) {
    if (i % strip == 0) take_away(i, std::min(strip, rank_ - i), 0, i);
    take_away(i, 1, i - i % strip, i);
    multiply({&added[i * step], count}, -1 / row(i)[i]);
  }
  if (rows > rank_) take_away(rank_, rows - rank_, 0, rank_);
  const std::size_t end = round_up(length + count, kernels::multiply_columns);
  for (std::size_t i = 0; i < rows; ++i)
    std::fill(std::copy_n(&added[i * step], count, row(i) + length), row(i) + end, 0);
}

void PartialLu::complete(Side side, std::span<double> weights) const {
  if (side == row_side) {
    std::fill_n(weights.begin(), rank_, 0);
    for (std::size_t i = weights.size(); i-- > 0;) {
      if (i < rank_) weights[i] /= -row(i)[i];
      const std::size_t count = std::min(i, rank_);
      kernels::subtract_multiple(weights.data(), -weights[i], row(i), count);
    }
    return;
  }
  for (std::size_t end = rank_; end > 0;) {
    const std::size_t first = (end - 1) / batch_ * batch_;
    for (std::size_t i = end; i-- > first;)
      weights[i] = -dot({row(i) + i + 1, weights.size() - i - 1}, weights.subspan(i + 1));
    for (; end > first; --end) std::swap(weights[end - 1], weights[swaps_[end - 1]]);
  }
  swap_columns(weights.data(), 0, rank_);
}

bool solve_by_lu(std::span<double> right,
                 const std::function<void(std::size_t, double*)>& write_row, RunControl& run) {
  const std::size_t size = right.size();
  PartialLu lu(size, size + 1);
  for (std::size_t i = 0; i < size; ++i) {
    std::fill_n(lu.row(i), size, 0);
    write_row(i, lu.row(i));
    lu.row(i)[size] = right[i];
  }
  const auto count = [&](std::size_t cost) {
    run.count(cost);
    return true;
  };
  if (!lu.eliminate({size, size}, 0, 0, Threads(1), count)) return false;
  std::vector<double> weights(size + 1, -1);
  lu.complete(column_side, weights);
  for (std::size_t k = 0; k < size; ++k) right[lu.order(column_side)[k]] = weights[k];
  return true;
}

}  // namespace hannan::linalg
