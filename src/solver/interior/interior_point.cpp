#include "solver/interior/interior_point.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/numbers.h"
#include "solver/interior/central_path.h"
#include "solver/simplex/working_set.h"

namespace hannan::solver {
namespace {

/// Weights on a working set, priced on the whole game. Payoffs are in the path's scaling.
struct Priced {
  Strategies strategies;
  PerSide<double> totals{};  ///< of the weights
  Joint gains;               ///< for each action's own side, against the strategies
  Joint sizes;
  PerSide<double> best_inside{-infinity, -infinity};  ///< of those gains
  PerSide<double> best{};                             ///< over the whole game
  double payoff_scale = 0;

  [[nodiscard]] double gap() const { return best[row_side] + best[column_side]; }
  [[nodiscard]] double gap_inside() const { return best_inside[0] + best_inside[1]; }
};

class PathFollower {
 public:
  /// Starts strictly inside both programs, since on an ill-conditioned game a residual is slow to
  /// go. Weights that are far too small for their slacks are first raised.
  PathFollower(Context& context, const PerSide<Actions>& actions)
      : context_(context), actions_(actions), scaling_(context.scaling()) {
    Joint& weights = point_.weights;
    for (const Side side : both_sides) {
      for (const std::size_t action : actions[side]) {
        weights.push_back(context.guess ? (*context.guess)[side][action]
                                        : 1 / context.equilibration.of(side, action));
      }
      normalise(part(weights, side));
    }
    point_.slacks.resize(weights.size());
    double room = 0;
    for (int count = context.guess ? 0 : 2;; ++count) {
      now_ = price(weights);
      room = std::max(now_.gap_inside() * 0.5, tuning::least_room * now_.payoff_scale);
      for (std::size_t k = 0; k < weights.size(); ++k)
        point_.slacks[k] = now_.best_inside[side_of(k)] + room - now_.gains[k];
      if (count == 2) break;
      const double least = point_.mean_product() * 0.1;
      for (std::size_t k = 0; k < weights.size(); ++k)
        weights[k] = std::max(weights[k], least / point_.slacks[k]);
    }
    move_value_from_zero(now_.best_inside[row_side] + room, -now_.best_inside[column_side] - room);
  }

  [[nodiscard]] AffineScaling scaling() const { return scaling_; }
  [[nodiscard]] const Priced& now() const { return now_; }

  /// Abandoned if the system or the working set falls short.
  Outcome follow(NewtonSystem& system) {
    const Outcome outcome = take_steps(system);
    context_.guess = now_.strategies;
    if (outcome == Outcome::stopped || !context_.meets_tol()) return outcome;
    if (outcome != Outcome::settled) shed_traces();
    return Outcome::settled;
  }

 private:
  [[nodiscard]] Side side_of(std::size_t k) const {
    return k < actions_[row_side].size() ? row_side : column_side;
  }
  [[nodiscard]] std::span<double> part(Joint& joint, Side side) const {
    return std::span(joint).subspan(side * actions_[row_side].size(), actions_[side].size());
  }

  /// A shift would fill in any zeros, so there is none if the value is clear of 0 already.
  void move_value_from_zero(double upper, double lower) {
    const double margin = now_.payoff_scale * tuning::least_level;
    const double shift =
        lower > margin || upper < -margin ? 0 : lower - std::max(margin, upper - lower);
    level_ = upper < -margin ? -1 : 1;
    scaling_.shift += shift;
    const PerSide<double> sizes{std::abs(lower - shift), std::abs(upper - shift)};
    for (std::size_t k = 0; k < point_.weights.size(); ++k) {
      const Side side = side_of(k);
      point_.weights[k] /= now_.totals[side] * sizes[side];
      point_.slacks[k] /= sizes[other(side)];
      now_.gains[k] -= sign(side) * shift;
      now_.sizes[k] += std::abs(shift);
    }
    now_.totals = {1 / sizes[row_side], 1 / sizes[column_side]};
  }

  Priced price(Joint weights) {
    Priced result;
    for (const Side side : both_sides) {
      const std::span own = part(weights, side);
      result.totals[side] = std::reduce(own.begin(), own.end());
      result.strategies[side].resize(context_.matrix.shape()[side]);
      for (std::size_t k = 0; k < own.size(); ++k)
        result.strategies[side][actions_[side][k]] = own[k];
    }
    const Payoffs& payoffs = context_.certificate.offer(result.strategies, scaling_);
    context_.monitor.may_continue(context_.pass_cost());
    for (const Side side : both_sides) {
      const std::vector<double>& gains = payoffs.gains[side];
      for (const std::size_t action : actions_[side]) {
        result.gains.push_back(sign(side) * gains[action]);
        result.sizes.push_back(payoffs.magnitudes[side][action]);
        result.best_inside[side] = std::max(result.best_inside[side], result.gains.back());
      }
      result.best[side] = side == row_side ? std::ranges::max(gains) : -std::ranges::min(gains);
    }
    result.payoff_scale = dot(result.strategies[row_side], payoffs.magnitudes[row_side]);
    if (context_.monitor.checkpoint_due()) context_.monitor.save_checkpoint();
    return result;
  }

  [[nodiscard]] Joint residuals() const {
    Joint result(point_.slacks.size());
    for (std::size_t k = 0; k < result.size(); ++k) {
      const Side side = side_of(k);
      result[k] = sign(side) * level_ - now_.gains[k] * now_.totals[other(side)] - point_.slacks[k];
    }
    return result;
  }

  /// How far the last step's slacks missed the true ones, beside a central slack.
  [[nodiscard]] double drift(const Joint& before, double length) const {
    Joint misses = residuals();
    add_multiple(misses, length - 1, before);
    double worst = 0;
    for (std::size_t k = 0; k < misses.size(); ++k)
      worst = std::max(worst, std::abs(misses[k]) * point_.weights[k]);
    return worst / point_.mean_product();
  }

  /// Makes the answer one with an exact 0 for each trace of a weight, if that still meets `tol`.
  bool shed_traces() {
    Joint weights = point_.weights;
    for (std::size_t k = 0; k < weights.size(); ++k) {
      const Side side = side_of(k);
      if (weights[k] / now_.totals[side] * now_.sizes[k] <
          point_.slacks[k] / now_.totals[other(side)])
        weights[k] = 0;
    }
    if (weights == point_.weights) return true;
    Priced clean = price(std::move(weights));
    if (!(clean.gap() / scaling_.scale <= context_.target())) return false;
    context_.certificate.adopt(std::move(clean.strategies), scaling_);
    return true;
  }

  Outcome take_steps(NewtonSystem& system) {
    double least_gap = infinity;
    int spare_steps = tuning::steps_to_shed_traces;
    for (int idle = 0, steps = 0;
         idle < tuning::most_idle_steps && steps < tuning::most_interior_steps; ++steps) {
      const Joint before = residuals();
      PathPoint last = point_;
      const double spent = context_.monitor.spent();
      const double length = step_along_path(system, point_, before);
      if (context_.monitor.stop_reason()) return Outcome::stopped;
      if (length == 0) break;
      Priced last_priced = std::exchange(now_, price(point_.weights));
      const double missed = drift(before, length);
      if (context_.meets_tol()) {
        if (shed_traces()) return Outcome::settled;
        if (spare_steps-- == 0 || !context_.may_polish(context_.monitor.spent() - spent)) break;
      }
      if (now_.gap() > tuning::outside_lead * std::abs(now_.gap_inside()))
        return Outcome::abandoned;
      if (!system.exact() && missed > 0.5) {
        const bool spoilt = missed > 20;
        if (spoilt) {
          point_ = std::move(last);
          now_ = std::move(last_priced);
        }
        if (!system.sharpen(0.5 / missed) && missed > 3) return Outcome::abandoned;
      }
      const bool gained = now_.gap() < least_gap * tuning::interior_progress;
      idle = gained ? 0 : idle + 1;
      if (gained) least_gap = now_.gap();
    }
    return Outcome::stalled;
  }

  Context& context_;
  const PerSide<Actions>& actions_;
  AffineScaling scaling_;
  double level_ = 1;
  PathPoint point_;
  Priced now_;
};

/// Adds half as many actions again to each side: those that do best against the guess.
void widen(Context& context, PerSide<Actions>& actions) {
  const Payoffs& payoffs = context.certificate.offer(*context.guess, context.scaling());
  for (const Side side : both_sides) {
    std::vector<double> losses = payoffs.gains[side];
    multiply(losses, -sign(side));
    for (const std::size_t action : actions[side]) losses[action] = -infinity;
    actions[side] = least(losses, tuning::interior_set(actions[side].size()));
  }
}

}  // namespace

double interior_point_cost(const Context& context, PerSide<std::size_t> shape) {
  const auto [fewer, more] = std::ranges::minmax(shape);
  const double factorisation = context.matrix.factorisation_cost(fewer, more) *
                               (1 + tuning::products_as_actions / static_cast<double>(fewer));
  return tuning::likely_interior_steps * (factorisation + static_cast<double>(context.pass_cost()));
}

Outcome interior_point(Context& context, PerSide<Actions> working_set) {
  for (;; widen(context, working_set)) {
    for (Actions& actions : working_set) std::ranges::sort(actions);  // a band stays narrow
    PathFollower follower(context, working_set);
    const Outcome outcome = follower.follow(
        *dense_system(context, working_set, follower.scaling(), follower.now().sizes));
    if (outcome != Outcome::abandoned) return outcome;
  }
}

Outcome interior_point(Context& context, CrossApproximation& approximation) {
  const auto [rows, columns] = context.matrix.shape();
  const PerSide<Actions> everything{all_actions(rows), all_actions(columns)};
  PathFollower follower(context, everything);
  const double shift = follower.scaling().shift - context.scaling().shift;
  return follower.follow(*low_rank_system(context, approximation, shift));
}

}  // namespace hannan::solver
