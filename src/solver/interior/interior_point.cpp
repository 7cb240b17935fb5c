#include "solver/interior/interior_point.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

#include "base/numbers.h"
#include "linalg/tiles.h"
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
    for (int lifts = context.guess ? tuning::lifts : 0;; --lifts) {
      now_ = price(weights);
      room = std::max(now_.gap_inside() / 2, tuning::least_room * now_.payoff_scale);
      for (std::size_t k = 0; k < weights.size(); ++k)
        point_.slacks[k] = now_.best_inside[side_of(k)] + room - now_.gains[k];
      if (lifts == 0) break;
      const double least = point_.mean_product() / tuning::path_width;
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
    return outcome;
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

  /// On the whole game, with what each side's weights summed to.
  [[nodiscard]] std::pair<Strategies, PerSide<double>> strategies_of(Joint weights) const {
    Strategies strategies;
    PerSide<double> totals{};
    for (const Side side : both_sides) {
      const std::span own = part(weights, side);
      totals[side] = std::reduce(own.begin(), own.end());
      normalise(own);
      strategies[side].resize(context_.matrix.shape()[side]);
      for (std::size_t k = 0; k < own.size(); ++k) strategies[side][actions_[side][k]] = own[k];
    }
    return {std::move(strategies), totals};
  }

  Priced price(const Joint& weights) {
    Priced result;
    std::tie(result.strategies, result.totals) = strategies_of(weights);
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

  /// A matrix multiplies only strategies, so the direction is added to enough of the point's
  /// weights.
  [[nodiscard]] Joint true_gains(const Joint& direction) const {
    double multiple = 0;
    for (std::size_t k = 0; k < direction.size(); ++k)
      multiple = std::max(multiple, 2 * std::abs(direction[k]) / point_.weights[k]);
    Joint gains = direction;
    add_multiple(gains, multiple, point_.weights);
    const auto played = strategies_of(gains);
    Payoffs payoffs;
    context_.matrix.products(played.first, scaling_, payoffs);
    context_.monitor.may_continue(context_.pass_cost());
    for (const Side side : both_sides) {
      std::ranges::transform(actions_[side], part(gains, side).begin(), [&](std::size_t action) {
        return sign(side) * payoffs.gains[side][action] * played.second[other(side)];
      });
    }
    for (std::size_t k = 0; k < gains.size(); ++k)
      gains[k] -= multiple * now_.gains[k] * now_.totals[other(side_of(k))];
    return gains;
  }

  /// Beyond this a step would cost more than a dense one.
  [[nodiscard]] std::size_t searches_worth_making() const {
    const double passes = interior_point_cost(context_, context_.matrix.shape()) /
                          tuning::likely_interior_steps / static_cast<double>(context_.pass_cost());
    return static_cast<std::size_t>(std::min(passes, tuning::most_searches));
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
    Priced clean = price(weights);
    if (!(clean.gap() / scaling_.scale <= context_.target())) return false;
    context_.certificate.adopt(std::move(clean.strategies), scaling_);
    return true;
  }

  Outcome take_steps(NewtonSystem& system) {
    Refinement refinement{[&](const Joint& weights) { return system.gains(weights); },
                          tuning::searches_for_rounding, false};
    double least_gap = infinity;
    int spare_steps = tuning::steps_to_shed_traces;
    for (int idle = 0, steps = 0;
         idle < tuning::most_idle_steps && steps < tuning::most_interior_steps; ++steps) {
      const Joint before = residuals();
      PathPoint last = point_;
      const double spent = context_.monitor.spent();
      const double length = step_along_path(system, refinement, point_, before);
      if (context_.monitor.stop_reason()) return Outcome::stopped;
      if (length == 0) break;
      Priced last_priced = std::exchange(now_, price(point_.weights));
      const double missed = drift(before, length);
      if (context_.meets_tol()) {
        if (shed_traces()) return Outcome::settled;
        // Traces soon vanish only where the steps have begun to close the gap much faster.
        if (spare_steps-- == 0 || now_.gap() > tuning::closing_fast * last_priced.gap() ||
            2 * context_.monitor.spent() - spent > context_.allowance())
          break;
      }
      if (now_.gap() > tuning::outside_lead * std::abs(now_.gap_inside()))
        return Outcome::abandoned;
      if (system.error() > tuning::exact_approximation && missed > tuning::fair_drift) {
        const bool spoilt = missed > tuning::spoiling_drift;
        if (spoilt) {
          point_ = std::move(last);
          now_ = std::move(last_priced);
        }
        if (refinement.of_every_direction && missed > tuning::most_drift) return Outcome::abandoned;
        // What is left may be like noise, which a few products with the game itself make up for.
        if (!refinement.of_every_direction && !system.sharpen(tuning::fair_drift / missed)) {
          if (system.error() > tuning::telling_error) return Outcome::abandoned;
          refinement = {[this](const Joint& weights) { return true_gains(weights); },
                        searches_worth_making(), true};
        }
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
    actions[side] = least(losses, tuning::generous_set(actions[side].size()));
  }
}

}  // namespace

double interior_point_cost(const Context& context, PerSide<std::size_t> shape) {
  const auto [fewer, more] = std::ranges::minmax(shape);
  const double factorisation = context.matrix.factorisation_cost(fewer, more) *
                               (1 + tuning::products_as_actions / static_cast<double>(fewer));
  return tuning::likely_interior_steps * (factorisation + static_cast<double>(context.pass_cost()));
}

double occupancy(const Context& context) {
  if (context.matrix.dense() == nullptr) return 1;
  constexpr std::size_t grid = 64;
  PerSide<Actions> sample;
  for (const Side side : both_sides) {
    for (std::size_t k = 0; k < grid; ++k)
      sample[side].push_back(k * context.matrix.shape()[side] / grid);
  }
  std::vector<double> entries(grid * grid);
  context.matrix.block(sample[row_side], sample[column_side], context.scaling(), entries.data(),
                       grid);
  // Zeros count only where they fill a tile. In a large game each sample stands for one.
  const auto tile_of = [&](Side side, std::size_t k) {
    return std::min(k, sample[side][k] / linalg::Tiles::side);
  };
  const std::size_t across = tile_of(column_side, grid - 1) + 1;
  std::vector<char> tiles((tile_of(row_side, grid - 1) + 1) * across);
  for (std::size_t k = 0; k < entries.size(); ++k) {
    if (std::abs(entries[k]) > linalg::Tiles::negligible)
      tiles[tile_of(row_side, k / grid) * across + tile_of(column_side, k % grid)] = 1;
  }
  const double full =
      static_cast<double>(std::ranges::count(tiles, 1)) / static_cast<double>(tiles.size());
  return full * (1 + 3 * full) / 4;
}

Outcome interior_point(Context& context, PerSide<Actions> working_set) {
  for (;; widen(context, working_set)) {
    for (Actions& actions : working_set) std::ranges::sort(actions);  // a band stays narrow
    PathFollower follower(context, working_set);
    const Outcome outcome = follower.follow(
        *dense_system(context, working_set, follower.scaling(), follower.now().sizes,
                      occupancy(context) < tuning::mostly_zeros));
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
