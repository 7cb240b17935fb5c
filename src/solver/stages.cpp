// Self-play finds the actions that matter in a few cheap rounds, but is slow to reach the last
// digits. Pivoting is exact, but slow from nothing, and has no bound. The interior-point method has
// one, at several times the cost on an easy game. Each does its part.
#include "solver/stages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "solver/interior/interior_point.h"
#include "solver/options.h"
#include "solver/self_play/screen.h"
#include "solver/simplex/condensed.h"
#include "solver/simplex/crossover.h"
#include "solver/sparse/sparse_screen.h"

namespace hannan::solver {
namespace {

/// Thrown for a finish that would take far too long.
struct OutOfReach {
  std::size_t support;
};

/// A stage that returns true has ended the solve.
class Stages {
 public:
  explicit Stages(Context& context)
      : context_(context),
        monitor_(context.monitor),
        shape_(context.matrix.shape()),
        pass_(static_cast<double>(context.pass_cost())) {}

  /// On all of a modest game, from a warm start, or for as long as the support stays small.
  bool pivot_first(const Solution* start, const Orientation& orientation) {
    if (shape_[0] * shape_[1] <= tuning::largest_direct_game)
      return over(crossover(context_, whole_game(context_), within_interior_cost(shape_)));
    if (context_.matrix.dense() != nullptr) entries_ = few_entries(context_);
    if (start != nullptr) return pivot_from(*start, orientation);
    const std::size_t support = tuning::support_to_grow(pass_);
    if (std::ranges::min(shape_) <= support) return grow(within_interior_cost(shape_));
    const double pass =
        entries_
            ? static_cast<double>(tuning::gradient_round(entries_->size(), shape_[0] + shape_[1]))
            : pass_;
    return grow({support, monitor_.spent() + tuning::passes_to_grow * std::min(pass, pass_)});
  }

  void screen_and_finish() {
    if (context_.matrix.dense() == nullptr && has_few_entries()) {
      // A few rounds need no copy, and their averages are the quickest way to a loose tol.
      if (context_.tol >= tuning::loose_tol && play_briefly(context_)) return;
      entries_ = few_entries(context_);
    }
    if (!entries_) {
      context_.equilibrate();
      if (use_low_rank(false)) return;
    }
    // Where the spectrum falls, self-play is of use only if it may end the solve.
    if (spectrum_ == Spectrum::flat ||
        (spectrum_ == Spectrum::sloping && context_.tol >= tuning::loose_tol)) {
      estimate_ =
          entries_ ? screen_sparse(context_, *entries_, true) : screen(context_, 0, growing());
      if (!estimate_) return;
      const std::size_t support = estimate_->likely_support();
      if (tuning::out_of_reach(finish_cost(context_, support), monitor_.spent()))
        throw OutOfReach{support};
    }
    if (spectrum_ == Spectrum::flat && pivot_from_estimate()) return;
    if (spectrum_ == Spectrum::sloping && pivot_from_nothing()) return;
    finish_by_interior_point();
  }

  /// For when there can be no finish.
  void play_on() {
    if (entries_) {
      screen_sparse(context_, *entries_, false);
    } else {
      play_out(context_);
    }
  }

 private:
  [[nodiscard]] bool has_few_entries() const {
    return context_.matrix.stored_entries() <=
           tuning::sparse_share * static_cast<double>(shape_[0]) * static_cast<double>(shape_[1]);
  }

  [[nodiscard]] bool over(Outcome outcome) {
    return outcome == Outcome::settled || monitor_.stop_reason() || context_.meets_tol();
  }

  /// Pivoting may cost as much as the interior-point method would, so at worst the two cost double.
  [[nodiscard]] TrialLimits within_interior_cost(PerSide<std::size_t> shape,
                                                 double share = 1) const {
    return {.spent = monitor_.spent() + tuning::free_work +
                     share * interior_point_cost(context_, shape)};
  }

  bool grow(TrialLimits limits) { return over(crossover(context_, safest_pair(context_), limits)); }

  /// While self-play has not beaten the gap that growing left, growing gets as much work as it has.
  Rival growing() {
    if (context_.guess) return {};
    return [this, gap = context_.certificate.gap(),
            budget = monitor_.spent()](double played_gap) mutable {
      const double played =
          static_cast<double>(monitor_.work().rounds) * pass_ / tuning::rounds_a_pass;
      if (played_gap <= gap || played < tuning::longer_turn * budget) return false;
      budget = played;
      return grow({.spent = monitor_.spent() + budget});
    };
  }

  bool pivot_from(const Solution& start, const Orientation& orientation) {
    const TrialLimits limits = within_interior_cost(shape_);
    if (context_.keeps_basis && start.basis) {
      // Strategies that meet tol are no reason to stop if the basis turned out to be another
      // game's.
      const Outcome outcome = resume_crossover(context_, *start.basis, limits);
      if (outcome != Outcome::abandoned) return over(outcome);
    }
    Strategies& guess =
        context_.guess.emplace(orientation.turned(start.row_strategy, start.column_strategy));
    const Payoffs& payoffs = context_.certificate.offer(guess, context_.scaling());
    const std::optional<CrashBasis> support = support_of(guess, payoffs);
    if (support && worth_pivoting(context_, support->weights[row_side].size()))
      return over(crossover(context_, *support, limits));
    return context_.meets_tol();
  }

  /// `suspected` is for when there has been a sign of it, and makes a longer look worth while.
  bool use_low_rank(bool suspected) {
    CrossApproximation approximation(context_);
    spectrum_ = approximation.spectrum(suspected);
    if (spectrum_ != Spectrum::steep) return false;
    // Growing a small support is quicker, and leaves no traces. An exact rank all but assures one.
    const std::size_t rank = approximation.likely_rank();
    const double step = approximation.step_cost(rank);
    if (context_.tol < tuning::vertex_tol) {
      if (pivot_from_nothing()) return true;
    } else if (approximation.exact()) {
      if (grow({rank, monitor_.spent() + tuning::likely_interior_steps * step})) return true;
    } else if (tuning::worth_regrowing(step, monitor_.spent())) {
      if (grow({tuning::small_beside(rank), monitor_.spent() + tuning::steps_to_regrow * step}))
        return true;
    }
    std::optional<Strategies> earlier = std::exchange(context_.guess, std::nullopt);
    const bool done = over(interior_point(context_, approximation));
    if (approximation.error() > tuning::telling_error) {
      spectrum_ = Spectrum::sloping;
      context_.guess = std::move(earlier);
    }
    return done;
  }

  /// A condensed tableau that takes far too long had a poor estimate, so self-play goes on, and the
  /// next gets twice as long.
  bool pivot_from_estimate() {
    const PerSide<std::size_t> shape = estimate_->working_shape();
    const double expected =
        tuning::crossover_cost(static_cast<double>(estimate_->likely_support()));
    if (expected > interior_point_cost(context_, shape)) return false;
    TrialLimits limits = within_interior_cost(shape);
    limits.spent = std::min(limits.spent, within_interior_cost(shape_, occupancy(context_)).spent);
    Outcome outcome = Outcome::stalled;
    for (double budget = tuning::patience * expected; !context_.keeps_basis;) {
      const auto rounds = static_cast<double>(monitor_.work().rounds);
      monitor_.pivot_until = std::min(
          limits.spent, monitor_.spent() + std::exchange(budget, 2 * budget) + tuning::free_work);
      outcome = solve_condensed(context_, *estimate_, rounds);
      if (outcome == Outcome::settled || monitor_.stop_reason()) return true;
      if (outcome != Outcome::abandoned || entries_ || context_.meets_tol() ||
          monitor_.spent() + rounds * pass_ > limits.spent)
        break;
      estimate_ = screen(context_, tuning::longer_play * rounds);
      if (!estimate_) return true;
    }
    if (outcome == Outcome::dependent && !entries_) {
      if (use_low_rank(true)) return true;
      if (spectrum_ != Spectrum::flat) return false;
    }
    return over(crossover(context_, estimate_->crash_basis(context_.equilibration), limits));
  }

  /// Grows a support, and takes the whole game at once if that turns out to be large.
  bool pivot_from_nothing() {
    const TrialLimits limits = within_interior_cost(shape_, occupancy(context_));
    const double budget = limits.spent - monitor_.spent();
    const auto [rows, columns] = shape_;
    const double entries = static_cast<double>(rows) * static_cast<double>(columns);
    if (!context_.resources.memory->fits(tuning::whole_game_bytes * entries)) return grow(limits);
    if (tuning::whole_game_cost(rows, columns) > budget)
      return grow({.spent = monitor_.spent() + tuning::share_to_grow * budget});
    return grow({tuning::small_beside(static_cast<std::size_t>(std::sqrt(entries))), limits.spent,
                 monitor_.work().pivots + tuning::pivots_to_grow * std::min(rows, columns)}) ||
           (monitor_.may_pivot() && over(crossover(context_, whole_game(context_), limits)));
  }

  SupportEstimate estimate_from_guess() {
    const Payoffs& payoffs = context_.certificate.offer(*context_.guess, context_.scaling());
    monitor_.may_continue(context_.pass_cost());
    return {*context_.guess, payoffs.gains, context_.equilibration};
  }

  void finish_by_interior_point() {
    try {
      const PerSide<Actions> working_set =
          context_.guess ? estimate_from_guess().working_set()
                         : PerSide<Actions>{all_actions(shape_[0]), all_actions(shape_[1])};
      if (over(interior_point(context_, working_set))) return;
    } catch (const NoRoom&) {  // NOLINT(bugprone-empty-catch): a tableau may still fit
    }
    // Only pivoting has more digits in reserve.
    crossover(context_, context_.guess ? estimate_from_guess().crash_basis(context_.equilibration)
                                       : safest_pair(context_));
  }

  Context& context_;
  Monitor& monitor_;
  PerSide<std::size_t> shape_;
  double pass_;
  std::optional<matrix::SparseEntries> entries_;  ///< if they are few
  Spectrum spectrum_ = Spectrum::flat;
  std::optional<SupportEstimate> estimate_;
};

}  // namespace

std::string run_stages(Context& context, const Solution* start, const Orientation& orientation) {
  Stages stages(context);
  std::string obstacle;
  try {
    if (!stages.pivot_first(start, orientation)) stages.screen_and_finish();
  } catch (const NoRoom& shortfall) {
    obstacle = fmt::format("needs at least {}, but the memory limit is {}",
                           readable(shortfall.bytes), readable(context.resources.memory->limit()));
  } catch (const OutOfReach& finish) {
    obstacle = fmt::format("would take too long on about {} actions a side", finish.support);
  }
  // If the finish was cut short, self-play may have the best answer there is.
  if (context.guess && !context.meets_tol())
    context.certificate.offer(*context.guess, context.scaling());
  if (obstacle.empty() || context.meets_tol()) return "";
  stages.play_on();
  return fmt::format("The exact finish {}: this is the best that self-play found.", obstacle);
}

}  // namespace hannan::solver
