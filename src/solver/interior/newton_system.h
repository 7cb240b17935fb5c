#pragma once

#include <memory>

#include "solver/interior/cross_approximation.h"

namespace hannan::solver {

/// A number for each action of a working set: the rows', and then the columns'.
using Joint = std::vector<double>;

/// The equations of an interior-point step, on a model of the game. For each action,
///
///   its change / its ratio - its own side's gain against the other's changes = its right side.
class NewtonSystem {
 public:
  explicit NewtonSystem(std::size_t rows) : rows_(rows) {}
  virtual ~NewtonSystem() = default;

  /// A ratio is an action's weight over its slack. False if the solve is stopping, or on overflow.
  virtual bool factorise(const Joint& ratios) = 0;
  /// With the ratios last factorised.
  [[nodiscard]] virtual Joint solve(const Joint& ratios, Joint right_side) = 0;
  /// Each action's gain for its own side.
  [[nodiscard]] virtual Joint gains(const Joint& weights) = 0;
  /// Makes the model's error smaller by this factor. False if another system would be cheaper.
  virtual bool sharpen(double /*factor*/) { return true; }
  /// As CrossApproximation::error.
  [[nodiscard]] virtual double error() const { return 0; }

 protected:
  template <class Vector>
  [[nodiscard]] auto part(Vector& joint, Side side) const {
    return side == row_side ? std::span(joint).first(rows_) : std::span(joint).subspan(rows_);
  }

 private:
  std::size_t rows_;
};

/// By the matrix's own normal equations. `sizes` are those of each action's payoffs. Throws NoRoom.
/// To `keep_zeros`, the scaling's shift is applied apart, at some cost in digits.
std::unique_ptr<NewtonSystem> dense_system(Context& context, const PerSide<Actions>& actions,
                                           AffineScaling scaling, Joint sizes, bool keep_zeros);

/// On the whole game, less `shift`. For a rank of r, a step costs r² an action. Throws NoRoom.
std::unique_ptr<NewtonSystem> low_rank_system(Context& context, CrossApproximation& approximation,
                                              double shift);

}  // namespace hannan::solver
