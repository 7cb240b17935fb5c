#include "solver/sparse/hybrid_gradient.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/vectors.h"
#include "kernels/projection.h"
#include "solver/tuning.h"

namespace hannan::solver {

HybridGradient::HybridGradient(matrix::SparseEntries entries, Strategies start, double balance)
    : entries_(std::move(entries)), balance_(balance), anchor_(std::move(start)) {
  for (const Side side : both_sides) {
    std::vector<double>& steps = steps_[side];
    steps.resize(anchor_[side].size());
    for (const matrix::SparseEntry& entry : entries_)
      steps[entry.actions[side]] += std::abs(entry.value);
    const double factor = tuning::gradient_step * (side == row_side ? 1 / balance : balance);
    for (double& step : steps)
      step = factor / (step > 0 ? std::max(step, tuning::least_line_size) : 1);
    if (std::ranges::max(anchor_[side]) == 0) anchor_[side] = steps;
    scale_to_sum_1(anchor_[side]);
  }
  current_ = latest_ = reflected_ = anchor_;
}

std::size_t HybridGradient::round_cost() const {
  return tuning::gradient_round(entries_.size(), anchor_[0].size() + anchor_[1].size());
}

void HybridGradient::respond(Side side, const std::vector<double>& opposing) {
  std::vector<double>& latest = latest_[side];
  std::ranges::fill(latest, 0);
  double* gains = latest.data();
  const double* weights = opposing.data();
  const Side across = other(side);
  for (const matrix::SparseEntry& entry : entries_)
    gains[entry.actions[side]] += entry.value * weights[entry.actions[across]];
  kernels::step_on_simplex({current_[side].data(), steps_[side].data(), latest.size()}, sign(side),
                           thresholds_[side], gains, reflected_[side].data());
}

void HybridGradient::advance() {
  respond(row_side, current_[column_side]);
  respond(column_side, reflected_[row_side]);
  if (rounds_ % tuning::rounds_between_residuals == 0) {
    residual_ = std::hypot(distance(row_side, current_), distance(column_side, current_));
    if (rounds_ == 0) first_residual_ = residual_;
  }
  const double pull = 1 / static_cast<double>(++rounds_ + 1);
  for (const Side side : both_sides) {
    kernels::mix(pull, anchor_[side].data(), reflected_[side].data(), current_[side].size(),
                 current_[side].data());
  }
}

bool HybridGradient::wants_restart() const {
  return residual_ <= tuning::fall_to_restart * first_residual_;
}

double HybridGradient::distance(Side side, const Strategies& from) const {
  double squares = 0;
#pragma omp simd reduction(+ : squares)
  for (std::size_t k = 0; k < from[side].size(); ++k) {
    const double move = latest_[side][k] - from[side][k];
    squares += move * move / steps_[side][k];
  }
  return std::sqrt(squares);
}

double HybridGradient::next_balance() const {
  const double ratio = distance(column_side, anchor_) / distance(row_side, anchor_);
  return std::isnormal(ratio) ? balance_ * std::sqrt(std::clamp(ratio, 1 / tuning::most_rebalancing,
                                                                tuning::most_rebalancing))
                              : balance_;
}

}  // namespace hannan::solver
