#include "solver/interior/interior_point.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "base/numbers.h"
#include "base/vectors.h"
#include "solver/interior/central_path.h"

namespace hannan::solver {
namespace {

double total_of(const std::vector<double>& numbers) {
  return std::reduce(numbers.begin(), numbers.end());
}

class InteriorPoint {
 public:
  InteriorPoint(Context& context, PerSide<Actions> working_set)
      : context_(context), actions_(std::move(working_set)), scaling_(context.scaling()) {
    for (const Side side : both_sides) {
      std::ranges::sort(actions_[side]);  // which keeps a band narrow
      for (const std::size_t action : actions_[side])
        point_.weights[side].push_back((*context.guess)[side][action]);
      normalise(point_.weights[side]);
      came_back_[side].resize(context.matrix.shape()[side]);
    }
    price(point_.weights);
    start();
  }

  Outcome run() {
    int idle_steps = 0;
    int spare_steps = tuning::steps_to_shed_traces;
    double least_gap = infinity;
    for (int steps = 0; steps < tuning::most_interior_steps; ++steps) {
      const double length = path_ || open_path() ? path_->step(point_, sizes()) : 0;
      if (!context_.monitor.may_continue(context_.pass_cost())) return Outcome::stopped;
      const double gap = gap_of(point_.weights);
      if (gap <= target()) {
        if (settle_without_traces()) return Outcome::settled;
        if (spare_steps-- > 0) continue;
      }
      price(point_.weights);
      if (context_.certificate.gap() <= target() / scaling_.scale) return Outcome::settled;
      if (context_.monitor.checkpoint_due()) context_.monitor.save_checkpoint();
      if (length == 0 || context_.polished_enough()) break;
      idle_steps = gap < least_gap * tuning::interior_progress ? 0 : idle_steps + 1;
      least_gap = std::min(least_gap, gap);
      if (revise_working_set()) {
        least_gap = infinity;
      } else if (idle_steps >= tuning::most_idle_steps) {
        break;
      }
    }
    context_.guess = context_.certificate.strategies();
    return Outcome::stalled;
  }

 private:
  [[nodiscard]] double unit(Side side, std::size_t k) const {
    return context_.equilibration.of(side, actions_[side][k]);
  }

  /// Offers these weights on the working set, and keeps their payoffs on the whole game.
  void price(const Strategies& weights) {
    Strategies strategies;
    for (const Side side : both_sides) {
      strategies[side].resize(context_.matrix.shape()[side]);
      for (std::size_t k = 0; k < actions_[side].size(); ++k)
        strategies[side][actions_[side][k]] = weights[side][k];
    }
    payoffs_ = &context_.certificate.offer(strategies, scaling_);
    payoff_scale_ = dot(strategies[row_side], payoffs_->magnitudes[row_side]);
    errors_ = {relative_error(strategies[row_side]), relative_error(strategies[column_side])};
  }

  /// In the scaling, as are all the gaps here.
  [[nodiscard]] double target() const {
    return static_cast<double>(crossover_target(context_.magnitudes, context_.tol,
                                                payoff_scale_ / scaling_.scale, errors_, true) *
                               scaling_.scale);
  }

  /// On the working set.
  [[nodiscard]] double gap_of(const Strategies& weights) const {
    const Strategies gains = path_->gains(weights);
    return std::ranges::max(gains[row_side]) / total_of(weights[column_side]) -
           std::ranges::min(gains[column_side]) / total_of(weights[row_side]);
  }

  // Moves the value away from 0 unless it is so already, since a shift would fill in any zeros.
  // Then each weight and slack is raised until their product is the same for all.
  void start() {
    const double upper = std::ranges::max(payoffs_->gains[row_side]);
    const double lower = std::ranges::min(payoffs_->gains[column_side]);
    const double margin = payoff_scale_ * tuning::least_level;
    const double value = dot_on_working_set(row_side);
    const double shift =
        lower > margin || upper < -margin ? 0 : lower - std::max(margin, upper - lower);
    level_ = upper < -margin ? -1 : 1;
    const double size = std::abs(value - shift);
    double gap = 0;
    for (const Side side : both_sides) {
      double ahead = 0;
      for (const std::size_t action : actions_[side]) {
        point_.slacks[side].push_back(sign(side) * (value - payoffs_->gains[side][action]) / size);
        ahead = std::max(ahead, -point_.slacks[side].back());
      }
      gap += ahead;
      multiply(point_.weights[side], 1 / size);
    }
    gap = std::max(gap, tuning::least_first_gap);
    const double product =
        1 * gap / size / static_cast<double>(actions_[0].size() + actions_[1].size());
    for (const Side side : both_sides) {
      const double rate = weight_per_slack(side, gap);
      for (std::size_t k = 0; k < actions_[side].size(); ++k) {
        const double own_rate = rate / (unit(side, k) * unit(side, k));
        const double lead = point_.weights[side][k] - own_rate * point_.slacks[side][k];
        const double larger =
            (std::abs(lead) + std::sqrt(lead * lead + 4 * own_rate * product)) / 2;
        point_.weights[side][k] = lead > 0 ? larger : own_rate * product / larger;
        point_.slacks[side][k] = product / point_.weights[side][k];
      }
    }
    scaling_.shift += shift;
    shifted_by_ = std::abs(shift);
  }

  [[nodiscard]] double dot_on_working_set(Side side) const {
    double sum = 0;
    for (std::size_t k = 0; k < actions_[side].size(); ++k)
      sum += point_.weights[side][k] * payoffs_->gains[side][actions_[side][k]];
    return sum;
  }

  /// A usual weight over a usual slack, in the actions' units, with `gap` added to each slack.
  [[nodiscard]] double weight_per_slack(Side side, double gap) const {
    double weights = 0;
    double slacks = 0;
    double inverse_units = 0;
    for (std::size_t k = 0; k < actions_[side].size(); ++k) {
      weights += point_.weights[side][k] * unit(side, k);
      slacks += std::abs(point_.slacks[side][k]) / unit(side, k);
      inverse_units += 1 / unit(side, k);
    }
    return weights / (slacks + gap * inverse_units * 0.25);
  }

  [[nodiscard]] Side factorised() const {
    return actions_[row_side].size() < actions_[column_side].size() ? row_side : column_side;
  }

  bool open_path() {
    // A stop reaches the other ranks only with a reduction.
    const auto may_continue = [&context = context_](std::size_t cost) {
      context.resources.comm->reduce({});
      return context.monitor.may_continue(cost);
    };
    path_.emplace(context_.matrix.normal_equations(actions_, factorised(), scaling_,
                                                   context_.resources, may_continue),
                  factorised(), level_);
    return !context_.monitor.stop_reason();
  }

  [[nodiscard]] std::vector<double> sizes() const {
    std::vector<double> result;
    for (const std::size_t action : actions_[factorised()])
      result.push_back(payoffs_->magnitudes[factorised()][action] + shifted_by_);
    return result;
  }

  /// How many times its weight, as a share of the side's, each action's slack is of the payoffs.
  [[nodiscard]] std::vector<double> lags(Side side) const {
    std::vector<double> result(actions_[side].size());
    const double rate = weight_per_slack(side, 0);
    for (std::size_t k = 0; k < result.size(); ++k) {
      result[k] =
          rate * point_.slacks[side][k] / (point_.weights[side][k] * unit(side, k) * unit(side, k));
    }
    return result;
  }

  /// Tries the strategies with an exact 0 for each action whose weight is only a trace.
  bool settle_without_traces() {
    Strategies weights = point_.weights;
    for (const Side side : both_sides) {
      const double total = total_of(weights[side]);
      const double opposing = total_of(weights[other(side)]);
      for (std::size_t k = 0; k < weights[side].size(); ++k) {
        const double size = payoffs_->magnitudes[side][actions_[side][k]];
        if (weights[side][k] / total * size < point_.slacks[side][k] / opposing)
          weights[side][k] = 0;
      }
    }
    if (!(gap_of(weights) <= target())) return false;
    price(weights);
    return context_.certificate.gap() <= target() / scaling_.scale;
  }

  /// True if any action came in.
  bool revise_working_set() {
    const double product = point_.mean_product();
    PerSide<Actions> actions;
    PathPoint point;
    bool grew = false;
    for (const Side side : both_sides) {
      const double opposing = total_of(point_.weights[other(side)]);
      const auto slack_of = [&](std::size_t action) {
        return sign(side) * (level_ - payoffs_->gains[side][action] * opposing);
      };
      // An outsider is let in once it is as near to being a best reply as the played actions are.
      const double near =
          dot(point_.weights[side], point_.slacks[side]) / total_of(point_.weights[side]);
      double best_inside = infinity;
      for (const std::size_t action : actions_[side])
        best_inside = std::min(best_inside, slack_of(action));
      std::vector<bool> inside(came_back_[side].size());
      for (const std::size_t action : actions_[side]) inside[action] = true;
      bool violated = false;
      for (std::size_t action = 0; action < inside.size(); ++action)
        violated |= !inside[action] && slack_of(action) < std::min(best_inside, 0.0);
      const std::vector<double> lag = lags(side);
      for (std::size_t action = 0, k = 0; action < inside.size(); ++action) {
        double slack = 0;
        double weight = 0;
        if (inside[action]) {
          slack = point_.slacks[side][k];
          weight = point_.weights[side][k];
          if (lag[k++] > 1000 && !came_back_[side][action]) continue;
        } else {
          if (!violated || slack_of(action) > 3 * near) continue;
          slack = std::max(std::abs(slack_of(action)), near);
          weight = product / slack;
          grew = came_back_[side][action] = true;
        }
        actions[side].push_back(action);
        point.weights[side].push_back(weight);
        point.slacks[side].push_back(slack);
      }
    }
    const auto cost = [&](const PerSide<Actions>& set) {
      return interior_point_cost(context_, {set[row_side].size(), set[column_side].size()});
    };
    if (!grew && cost(actions) > tuning::worth_shrinking * cost(actions_)) return false;
    actions_ = std::move(actions);
    point_ = std::move(point);
    path_.reset();
    return grew;
  }

  Context& context_;
  PerSide<Actions> actions_;
  PerSide<std::vector<bool>> came_back_;  ///< these stay for good, or the set might cycle
  AffineScaling scaling_;
  double shifted_by_ = 0;
  double level_ = 1;
  PathPoint point_;
  std::optional<CentralPath> path_;
  const Payoffs* payoffs_ = nullptr;
  double payoff_scale_ = 0;
  PerSide<double> errors_{};
};

}  // namespace

double interior_point_cost(const Context& context, PerSide<std::size_t> shape) {
  const auto [fewer, more] = std::minmax(shape[row_side], shape[column_side]);
  // A step's products and solves are worth about this many more actions in its factorisation.
  const double factorisation = context.matrix.factorisation_cost(fewer, more) *
                               (1 + tuning::products_as_actions / static_cast<double>(fewer));
  return tuning::likely_interior_steps * (factorisation + static_cast<double>(context.pass_cost()));
}

Outcome interior_point(Context& context, PerSide<Actions> working_set) {
  return InteriorPoint(context, std::move(working_set)).run();
}

}  // namespace hannan::solver
