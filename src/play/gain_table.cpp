#include "play/gain_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "hannan/error.h"
#include "kernels/multiply.h"
#include "learners/checks.h"
#include "matrix/dense_matrix.h"
#include "support/buffer.h"

namespace hannan {

GainTable::GainTable(const MatrixView& payoffs, Side side, double sign)
    : actions_(side == row_side ? payoffs.rows : payoffs.columns),
      stride_(round_up(actions_, kernels::multiply_columns)),
      gains_(stride_) {
  const Orientation game(payoffs.rows, payoffs.columns, payoffs.order, false);
  const Survey survey = DenseMatrix(payoffs, game, Threads(0)).survey();
  const bool same_sign = sign == game.users_sign;
  range_ =
      same_sign ? Range{survey.least, survey.greatest} : Range{-survey.greatest, -survey.least};
  if (std::max(-range_.least, range_.greatest) > largest_gain) {
    throw InputError(fmt::format("a repeated game's payoffs must be within ±{}", largest_gain));
  }
  lines_.resize((side == row_side ? payoffs.columns : payoffs.rows) * stride_);
  for (std::size_t i = 0; i < payoffs.rows; ++i) {
    for (std::size_t j = 0; j < payoffs.columns; ++j) {
      lines_[side == row_side ? j * stride_ + i : i * stride_ + j] = sign * payoffs(i, j);
    }
  }
}

std::span<const double> GainTable::against(std::span<const double> opposing_mix) {
  const auto played = [](double p) { return p != 0; };
  const auto first = static_cast<std::size_t>(
      std::find_if(opposing_mix.begin(), opposing_mix.end(), played) - opposing_mix.begin());
  const auto end = static_cast<std::size_t>(
      opposing_mix.rend() - std::find_if(opposing_mix.rbegin(), opposing_mix.rend(), played));
  if (end == first + 1) return {&lines_[first * stride_], actions_};
  std::fill(gains_.begin(), gains_.end(), 0.0);
  kernels::multiply_add(kernels::Product<double>{1, end - first, stride_, &opposing_mix[first], 0,
                                                 1, &lines_[first * stride_], stride_,
                                                 gains_.data(), 0});
  // Rounding can carry an average of entries just past their range.
  const Range range = range_;
  for (double& gain : gains_) gain = std::min(std::max(gain, range.least), range.greatest);
  return {gains_.data(), actions_};
}

}  // namespace hannan
