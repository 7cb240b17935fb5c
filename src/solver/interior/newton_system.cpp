#include "solver/interior/newton_system.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "base/vectors.h"
#include "kernels/multiply.h"
#include "linalg/cholesky.h"

namespace hannan::solver {
namespace {

using linalg::Cholesky;
using linalg::Tiles;

/// Calls attempt(share of the diagonal to add) with more and more, until it succeeds.
template <class Attempt>
bool regularise(double& share, const Monitor& monitor, const Attempt& attempt) {
  while (!monitor.stop_reason() && share <= tuning::most_regularisation) {
    if (attempt(share)) return true;
    share = std::max(tuning::least_regularisation, share * tuning::regularisation_growth);
  }
  return false;
}

class DenseSystem final : public NewtonSystem {
 public:
  DenseSystem(Context& context, const PerSide<Actions>& actions, AffineScaling scaling, Joint sizes)
      : NewtonSystem(actions[row_side].size()),
        monitor_(context.monitor),
        own_(actions[row_side].size() < actions[column_side].size() ? row_side : column_side),
        far_(other(own_)),
        sizes_(std::move(sizes)),
        equations_(context.matrix.normal_equations(actions, own_, scaling, context.resources,
                                                   context.in_lockstep())) {}

  bool factorise(const Joint& ratios) override {
    const std::span weights = part(ratios, far_);
    const double total = std::reduce(weights.begin(), weights.end());
    return regularise(regularisation_, monitor_, [&](double share) {
      Joint diagonal(ratios.size());
      for (std::size_t k = 0; k < ratios.size(); ++k)
        diagonal[k] = 1 / ratios[k] + share * total * sizes_[k] * sizes_[k];
      return equations_->factorise(weights, part(diagonal, own_));
    });
  }

  Joint solve(const Joint& ratios, Joint right_side) override {
    const std::span own = part(right_side, own_);
    const std::span far = part(right_side, far_);
    const std::span weights = part(ratios, far_);
    Joint gains(ratios.size());
    for (std::size_t k = 0; k < far.size(); ++k) far[k] *= weights[k];
    equations_->multiply(own_, far, part(gains, own_));
    add_multiple(own, sign(own_), part(gains, own_));
    equations_->solve(own);
    const std::span far_gains = part(gains, far_);
    equations_->multiply(far_, own, far_gains);
    for (std::size_t k = 0; k < far.size(); ++k) far[k] += sign(far_) * weights[k] * far_gains[k];
    return right_side;
  }

  Joint gains(const Joint& weights) override {
    Joint result(weights.size());
    for (const Side side : both_sides)
      equations_->multiply(side, part(weights, other(side)), part(result, side));
    multiply(part(result, column_side), -1);
    return result;
  }

 private:
  const Monitor& monitor_;
  Side own_;  ///< the side that is factorised
  Side far_;
  Joint sizes_;
  std::unique_ptr<matrix::NormalEquations> equations_;
  double regularisation_ = 0;
};

/// Another system's game less a constant, by the formula of Sherman, Morrison and Woodbury.
class ShiftedSystem final : public NewtonSystem {
 public:
  ShiftedSystem(std::unique_ptr<NewtonSystem> inner, std::size_t rows, double shift)
      : NewtonSystem(rows), inner_(std::move(inner)), shift_(shift) {}

  bool factorise(const Joint& ratios) override {
    if (!inner_->factorise(ratios)) return false;
    for (const Side side : both_sides) {
      Joint pull(ratios.size());
      std::ranges::fill(part(pull, other(side)), sign(side) * shift_);
      responses_[side] = inner_->solve(ratios, std::move(pull));
    }
    return true;
  }

  Joint solve(const Joint& ratios, Joint right_side) override {
    Joint result = inner_->solve(ratios, std::move(right_side));
    const auto [x, y] = totals(result);
    const auto [a, c] = totals(responses_[row_side]);
    const auto [b, d] = totals(responses_[column_side]);
    const double determinant = (1 - a) * (1 - d) - b * c;
    add_multiple(result, ((1 - d) * x + b * y) / determinant, responses_[row_side]);
    add_multiple(result, ((1 - a) * y + c * x) / determinant, responses_[column_side]);
    return result;
  }

  Joint gains(const Joint& weights) override {
    Joint result = inner_->gains(weights);
    const PerSide<double> sums = totals(weights);
    for (const Side side : both_sides) {
      for (double& gain : part(result, side)) gain -= sign(side) * shift_ * sums[other(side)];
    }
    return result;
  }

 private:
  [[nodiscard]] PerSide<double> totals(const Joint& joint) const {
    const std::span rows = part(joint, row_side);
    const std::span columns = part(joint, column_side);
    return {std::reduce(rows.begin(), rows.end()), std::reduce(columns.begin(), columns.end())};
  }

  std::unique_ptr<NewtonSystem> inner_;
  double shift_;
  PerSide<Joint> responses_;  ///< to a unit of each side's total change
};

/// The game is U V'. With P'P and Q'Q the Gram matrices of U and V under the ratios, all that
/// couples the sides is the small matrix H = P Q'. Its rows and columns fall in size as the terms
/// do, so the Cholesky factor of I + H'H keeps digits that the normal equations would lose.
class LowRankSystem final : public NewtonSystem {
 public:
  LowRankSystem(Context& context, CrossApproximation& approximation, double shift)
      : NewtonSystem(context.matrix.shape()[row_side]),
        context_(context),
        threads_(context.resources.threads),
        approximation_(approximation),
        shift_(shift),
        terms_{Tiles(context.matrix.shape()[row_side], approximation.capacity()),
               Tiles(context.matrix.shape()[column_side], approximation.capacity())} {
    take_new_terms();
  }

  bool factorise(const Joint& ratios) override {
    const MayContinue may_continue = context_.in_lockstep();
    const auto factorise = [&](Cholesky& factor, const Tiles& lines,
                               std::span<const double> weights, double diagonal) {
      double least = 0;
      return regularise(least, context_.monitor, [&](double share) {
        return factor.factorise(lines, weights, std::vector(rank_, diagonal), share, threads_,
                                may_continue);
      });
    };
    for (const Side side : both_sides) {
      if (!factorise(*grams_[side], terms_[side], part(ratios, side), 1e-200)) return false;
    }
    coupling_->set_product(grams_[row_side]->upper(), grams_[column_side]->upper(), threads_);
    may_continue(rank_ * rank_ * rank_ / kernels::products_an_access / 2);
    return factorise(*core_, *coupling_, std::vector(rank_, 1.0), 1);
  }

  Joint solve(const Joint& ratios, Joint right_side) override {
    for (std::size_t k = 0; k < ratios.size(); ++k) right_side[k] *= ratios[k];
    Strategies sums = sums_of(right_side);
    const Cholesky& gram = *grams_[column_side];
    std::vector<double> core(rank_);
    gram.upper().times(sums[row_side], core, threads_);
    gram.solve_forward(sums[column_side]);
    for (std::size_t k = 0; k < rank_; ++k) core[k] = sums[column_side][k] - core[k];
    core_->solve(core);
    for (std::size_t k = 0; k < rank_; ++k) sums[row_side][k] = sums[column_side][k] - core[k];
    gram.solve_backward(sums[row_side]);
    gram.upper().transposed_times(core, sums[column_side], threads_);
    const Joint gains = gains_of(std::move(sums), ratios.size());
    for (std::size_t k = 0; k < ratios.size(); ++k) right_side[k] += ratios[k] * gains[k];
    return right_side;
  }

  Joint gains(const Joint& weights) override { return gains_of(sums_of(weights), weights.size()); }

  bool sharpen(double factor) override {
    const bool reached = approximation_.sharpen(approximation_.error() * factor);
    take_new_terms();
    return reached;
  }
  [[nodiscard]] double error() const override { return approximation_.error(); }

 private:
  /// U'x and V'y.
  [[nodiscard]] Strategies sums_of(const Joint& weights) const {
    Strategies sums{std::vector<double>(rank_), std::vector<double>(rank_)};
    for (const Side side : both_sides)
      terms_[side].transposed_times(part(weights, side), sums[side], threads_);
    return sums;
  }

  [[nodiscard]] Joint gains_of(Strategies sums, std::size_t actions) const {
    Joint result(actions);
    multiply(sums[row_side], -1);
    for (const Side side : both_sides)
      terms_[side].times(sums[other(side)], part(result, side), threads_);
    context_.monitor.may_continue(actions * (rank_ + tuning::vectors_a_solve));
    return result;
  }

  void take_new_terms() {
    if (rank_ == approximation_.rank()) return;
    for (const Side side : both_sides) {
      terms_[side].set_columns(std::min(rank_, approximation_.rank()), approximation_.rank(),
                               approximation_.term(side, rank_), approximation_.stride(side));
    }
    // The first term is constant along each row.
    for (std::size_t i = 0; rank_ == 0 && i < context_.matrix.shape()[row_side]; ++i)
      terms_[row_side].tile(i / Tiles::side, 0)[i % Tiles::side * Tiles::side] -= shift_;
    rank_ = approximation_.rank();
    for (std::optional<Cholesky>& gram : grams_) gram.emplace(rank_);
    core_.emplace(rank_);
    coupling_.emplace(rank_, rank_);
  }

  Context& context_;
  Threads threads_;
  CrossApproximation& approximation_;
  double shift_;
  std::size_t rank_ = 0;
  PerSide<Tiles> terms_;
  PerSide<std::optional<Cholesky>> grams_;
  std::optional<Tiles> coupling_;
  std::optional<Cholesky> core_;
};

}  // namespace

std::unique_ptr<NewtonSystem> dense_system(Context& context, const PerSide<Actions>& actions,
                                           AffineScaling scaling, Joint sizes, bool keep_zeros) {
  const double shift = scaling.shift - context.scaling().shift;
  if (!keep_zeros || shift == 0)
    return std::make_unique<DenseSystem>(context, actions, scaling, std::move(sizes));
  return std::make_unique<ShiftedSystem>(
      std::make_unique<DenseSystem>(context, actions, context.scaling(), std::move(sizes)),
      actions[row_side].size(), shift);
}

std::unique_ptr<NewtonSystem> low_rank_system(Context& context, CrossApproximation& approximation,
                                              double shift) {
  return std::make_unique<LowRankSystem>(context, approximation, shift);
}

}  // namespace hannan::solver
