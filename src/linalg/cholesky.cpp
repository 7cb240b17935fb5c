#include "linalg/cholesky.h"

#include <cmath>
#include <limits>
#include <utility>

#include "base/vectors.h"
#include "kernels/multiply.h"

namespace hannan::linalg {
namespace {

constexpr std::size_t edge = Tiles::side;
constexpr std::size_t tile_cost = edge * edge * edge / kernels::products_an_access;

/// out += left' right, for the rows of `out` from `top` to `bottom`, and its columns from `first`.
void add_product(const double* left, const double* right, std::size_t depth, double* out,
                 std::size_t top, std::size_t bottom, std::size_t first, std::size_t width) {
  kernels::multiply_add(kernels::Product<double>{bottom - top, depth, width - first, left + top, 1,
                                                 edge, right + first, edge,
                                                 out + top * edge + first, edge});
}

}  // namespace

// Adds T'T, or with weights takes away T' diag(weights) T, where T is a row of tiles from `first`.
std::size_t Cholesky::add_gram(const Tiles& from, std::size_t row, std::size_t first,
                               const double* weights, Threads threads) {
  struct Job {
    std::size_t i, j;
    bool fresh;
  };
  std::vector<Job> jobs;
  for (std::size_t i = first; i < from.across(); ++i) {
    for (std::size_t j = i; from.tile(row, i) != nullptr && j < from.across(); ++j) {
      if (from.tile(row, j) == nullptr) continue;
      jobs.push_back({i, j, upper_.tile(i, j) == nullptr});
      if (jobs.back().fresh) upper_.place(i, j);
    }
  }
  const std::size_t depth = from.height(row);
  std::size_t cost = 0;
  std::vector<std::size_t> starts;  // the threads share out the cost, since tiles differ
  for (const Job& job : jobs) {
    starts.push_back(cost);
    cost += from.width(job.i) * from.width(job.j) * depth * (job.i == job.j ? 5 : 8) / 8 /
                kernels::products_an_access +
            1;
  }
  Threads::split(cost, threads.parts_for(cost), [&](auto, std::size_t begin, std::size_t end) {
    Buffer<double> weighted(weights != nullptr ? edge * edge : 0);
    const double* last_left = nullptr;
    auto at = static_cast<std::size_t>(std::ranges::lower_bound(starts, begin) - starts.begin());
    for (; at < jobs.size() && starts[at] < end; ++at) {
      const Job job = jobs[at];
      const double* left = from.tile(row, job.i);
      if (weights != nullptr) {
        for (std::size_t k = 0; left != last_left && k < depth; ++k) {
          kernels::scale_into(&weighted[k * edge], -weights[k], left + k * edge,
                              from.padded_width(job.i));
        }
        last_left = std::exchange(left, weighted.data());
      }
      double* out = upper_.tile(job.i, job.j);
      const std::size_t height = from.width(job.i);
      if (job.fresh) std::fill_n(out, height * edge, 0);
      const std::size_t strip = job.i == job.j ? edge / 4 : edge;
      for (std::size_t top = 0; top < height; top += strip) {
        add_product(left, from.tile(row, job.j), depth, out, top, std::min(top + strip, height),
                    top, from.padded_width(job.j));
      }
    }
  });
  return cost;
}

// Forward substitution with the diagonal tile, which is factorised by doing this to itself.
bool Cholesky::substitute(std::size_t row, std::size_t column) {
  constexpr std::size_t strip = 6;
  const double* pivots = upper_.tile(row, row);
  double* out = upper_.tile(row, column);
  const std::size_t width = upper_.padded_width(column);
  for (std::size_t i = 0; i < upper_.height(row); ++i) {
    const std::size_t top = i - i % strip;
    const std::size_t first = row == column ? top - top % kernels::multiply_columns : 0;
    if (i == top) {
      add_product(pivots, out, top, out, top, std::min(top + strip, upper_.height(row)), first,
                  width);
    } else {
      add_product(pivots + top * edge, out + top * edge, i - top, out, i, i + 1, first, width);
    }
    double* line = out + i * edge;
    double pivot = pivots[i * edge + i];
    if (row == column) {
      if (!(pivot < 0)) return false;
      pivot = std::sqrt(-pivot);
    }
    kernels::scale_into(line + first, -1 / pivot, line + first, width - first);
    if (row != column) continue;
    std::fill_n(line, i, 0);
    line[i] = pivot;
  }
  return true;
}

bool Cholesky::factorise(const Tiles& c, std::span<const double> weights,
                         std::span<const double> diagonal, double share, Threads threads,
                         const MayContinue& may_continue) {
  upper_.clear();
  for (std::size_t i = 0; i < upper_.down(); ++i)
    std::fill_n(upper_.place(i, i), upper_.height(i) * edge, 0);
  for (std::size_t k = 0; k < c.down(); ++k) {
    if (!may_continue(add_gram(c, k, 0, &weights[k * edge], threads))) return false;
  }
  const double noise =
      2 * std::sqrt(static_cast<double>(diagonal.size())) * std::numeric_limits<double>::epsilon();
  for (std::size_t i = 0; i < diagonal.size(); ++i) {
    double& entry = upper_.tile(i / edge, i / edge)[i % edge * (edge + 1)];
    entry = (entry - diagonal[i]) * (1 + noise + share);
  }
  for (std::size_t k = 0; k < upper_.down(); ++k) {
    if (!substitute(k, k)) return false;
    std::vector<std::size_t> present;
    for (std::size_t j = k + 1; j < upper_.across(); ++j) {
      if (upper_.tile(k, j) != nullptr) present.push_back(j);
    }
    const std::size_t cost = present.size() * tile_cost;
    Threads::split(present.size(), threads.parts_for(cost), [&](auto, auto begin, auto end) {
      for (std::size_t at = begin; at < end; ++at) substitute(k, present[at]);
    });
    if (!may_continue(cost + add_gram(upper_, k, k + 1, nullptr, threads))) return false;
  }
  return true;
}

void Cholesky::solve_forward(std::span<double> x) const {
  std::vector<double> sums(upper_.across() * edge);
  for (std::size_t k = 0; k < upper_.down(); ++k) {
    const double* pivots = upper_.tile(k, k);
    const std::size_t top = k * edge;
    const std::size_t height = upper_.height(k);
    for (std::size_t i = 0; i < height; ++i) {
      x[top + i] = (x[top + i] - sums[top + i]) / pivots[i * edge + i];
      add_multiple(std::span(sums).subspan(top + i, height - i), x[top + i],
                   {pivots + i * edge + i, height - i});
    }
    for (std::size_t j = k + 1; j < upper_.across(); ++j) {
      if (upper_.tile(k, j) == nullptr) continue;
      kernels::multiply_add(kernels::Product<double>{1, height, upper_.padded_width(j), &x[top], 0,
                                                     1, upper_.tile(k, j), edge, &sums[j * edge],
                                                     0});
    }
  }
}

void Cholesky::solve_backward(std::span<double> right_side) const {
  std::vector<double> sums(right_side.size());
  std::vector<double> x(upper_.across() * edge);
  for (std::size_t k = upper_.down(); k-- > 0;) {
    const double* pivots = upper_.tile(k, k);
    const std::size_t top = k * edge;
    const std::size_t height = upper_.height(k);
    for (std::size_t j = k + 1; j < upper_.across(); ++j) {
      if (upper_.tile(k, j) == nullptr) continue;
      kernels::add_row_dots(upper_.tile(k, j), edge, {&x[j * edge], upper_.padded_width(j)},
                            {&sums[top], height});
    }
    for (std::size_t i = height; i-- > 0;) {
      const std::size_t after = height - i - 1;
      const double known = dot({pivots + i * edge + i + 1, after}, {x.data() + top + i + 1, after});
      x[top + i] = (right_side[top + i] - sums[top + i] - known) / pivots[i * edge + i];
    }
  }
  std::copy_n(x.begin(), right_side.size(), right_side.begin());
}

}  // namespace hannan::linalg
