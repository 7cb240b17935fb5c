#include "cuda/normal_equations.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "cuda/copies.h"
#include "cuda/runtime.h"

namespace hannan::cuda {
namespace {

/// Lines are taken so many at a time: enough for full speed, and a stop is noticed between them.
constexpr int panel = 4096;
constexpr double zero = 0;
constexpr double one = 1;
constexpr double minus_one = -1;
constexpr auto lower = CUBLAS_FILL_MODE_LOWER;
constexpr const char* last_digits = "the last digits, which a looser tol does without";

/// A sum of squares takes size x size x depth / 2 multiplications.
double gram_cost(double size, double depth) {
  constexpr double products_an_access = 3000;
  return size * size * depth / 2 / products_an_access;
}

/// To cuBLAS the game, stored row after row, is its transpose.
class DeviceEquations final : public matrix::NormalEquations {
 public:
  DeviceEquations(const Libraries& libraries, const Entries& entries,
                  const PerSide<Actions>& actions, Side factorised,
                  matrix::MayContinue may_continue)
      : use_(libraries),
        may_continue_(std::move(may_continue)),
        factorised_(factorised),
        shape_{static_cast<int>(actions[0].size()), static_cast<int>(actions[1].size())},
        size_(shape_[factorised]),
        game_(actions[0].size() * actions[1].size(), last_digits),
        factor_(actions[factorised].size() * actions[factorised].size(), last_digits),
        scaled_(actions[factorised].size() * std::min(panel, shape_[other(factorised)]),
                last_digits),
        failure_(1) {
    PerSide<DeviceArray<std::size_t>> lists;
    gather(entries, {lists[0].upload(actions[0]), actions[0].size()},
           {lists[1].upload(actions[1]), actions[1].size()}, game_.data());
    factor_.clear();
    synchronise();
  }

  void multiply(Side side, std::span<const double> weights, std::span<double> gains) override {
    check(use_.gemv(use_.blas(), as_rows(side), shape_[column_side], shape_[row_side], &one,
                    game_.data(), shape_[column_side], vectors_[other(side)].upload(weights), 1,
                    &zero, vectors_[side].room_for(gains.size()), 1));
    vectors_[side].download(gains);
  }

  bool factorise(std::span<const double> weights, std::span<const double> diagonal) override {
    if (!take_gram(weights)) return false;
    // By about as much as rounding can take from a pivot.
    const double raised = 1 + 2 * std::sqrt(size_) * std::numeric_limits<double>::epsilon();
    check(use_.scal(use_.blas(), size_, &raised, factor_.data(), size_ + 1));
    check(use_.axpy(use_.blas(), size_, &one, vectors_[factorised_].upload(diagonal), 1,
                    factor_.data(), size_ + 1));
    for (int first = 0; first < size_; first += panel) {
      if (!eliminate(first, std::min(panel, size_ - first))) return false;
    }
    return true;
  }

  void solve(std::span<double> right_side) override {
    double* vector = vectors_[factorised_].upload(right_side);
    for (const cublasOperation_t turn : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      check(use_.trsv(use_.blas(), lower, turn, CUBLAS_DIAG_NON_UNIT, size_, factor_.data(), size_,
                      vector, 1));
    }
    vectors_[factorised_].download(right_side);
  }

 private:
  /// What gives the game a row for each of this side's actions.
  static cublasOperation_t as_rows(Side side) {
    return side == row_side ? CUBLAS_OP_T : CUBLAS_OP_N;
  }
  [[nodiscard]] double* factor_at(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return factor_.data() + column * size_ + row;
  }
  bool may_continue(double cost) {
    synchronise();
    return may_continue_(static_cast<std::size_t>(cost));
  }

  /// Sets the factor to B diag(weights) B'.
  bool take_gram(std::span<const double> weights) {
    std::vector<double> roots(weights.size());
    std::ranges::transform(weights, roots.begin(), [](double weight) { return std::sqrt(weight); });
    const Side across = other(factorised_);
    const double* scales = vectors_[across].upload(roots);
    const std::ptrdiff_t step = across == row_side ? shape_[column_side] : 1;
    for (int first = 0; first < shape_[across]; first += panel) {
      PerSide<int> part = shape_;
      part[across] = std::min(panel, shape_[across] - first);
      check(use_.dgmm(use_.blas(), across == row_side ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT,
                      part[column_side], part[row_side], game_.data() + first * step,
                      shape_[column_side], scales + first, 1, scaled_.data(), part[column_side]));
      check(use_.syrk(use_.blas(), lower, as_rows(factorised_), size_, part[across], &one,
                      scaled_.data(), part[column_side], first == 0 ? &zero : &one, factor_.data(),
                      size_));
      if (!may_continue(gram_cost(size_, part[across]))) return false;
    }
    return true;
  }

  /// One step of the blocked, right-looking Cholesky factorisation.
  bool eliminate(int first, int count) {
    double* pivots = factor_at(first, first);
    int room = 0;
    check(use_.potrf_room(use_.solver(), lower, count, pivots, size_, &room));
    check(use_.potrf(use_.solver(), lower, count, pivots, size_,
                     workspace_.room_for(static_cast<std::size_t>(room)), room, failure_.data()));
    int failed_pivot = 0;
    failure_.download({&failed_pivot, 1});
    if (failed_pivot != 0) return false;
    const int next = first + count;
    if (const int rest = size_ - next; rest > 0) {
      double* below = factor_at(next, first);
      check(use_.trsm(use_.blas(), CUBLAS_SIDE_RIGHT, lower, CUBLAS_OP_T, CUBLAS_DIAG_NON_UNIT,
                      rest, count, &one, pivots, size_, below, size_));
      check(use_.syrk(use_.blas(), lower, CUBLAS_OP_N, rest, count, &minus_one, below, size_, &one,
                      factor_at(next, next), size_));
    }
    return may_continue(gram_cost(size_ - first, count));
  }

  const Libraries& use_;
  matrix::MayContinue may_continue_;
  Side factorised_;
  PerSide<int> shape_;
  int size_;
  DeviceArray<double> game_;
  DeviceArray<double> factor_;
  DeviceArray<double> scaled_;  ///< a panel of B, times the roots of its weights
  DeviceArray<double> workspace_;
  DeviceArray<int> failure_;
  PerSide<DeviceArray<double>> vectors_;
};

}  // namespace

std::unique_ptr<matrix::NormalEquations> device_equations(const Libraries& libraries,
                                                          const Entries& entries,
                                                          const PerSide<Actions>& actions,
                                                          Side factorised,
                                                          matrix::MayContinue may_continue) {
  return std::make_unique<DeviceEquations>(libraries, entries, actions, factorised,
                                           std::move(may_continue));
}

// Each pivot waits for the one before, which is most of the time in a small game.
double device_factorisation_cost(std::size_t factorised, std::size_t others) {
  constexpr double pivot_latency = 5000;
  const auto size = static_cast<double>(factorised);
  return gram_cost(size, static_cast<double>(others) + size / 3) + pivot_latency * size;
}

}  // namespace hannan::cuda
