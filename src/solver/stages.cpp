// Self-play finds the actions that matter in a few cheap rounds, but is slow to reach the last
// digits. Pivoting is exact, but slow from nothing, and has no bound. The interior-point method has
// one, at several times the cost on an easy game. Each does its part.
#include "solver/stages.h"

#include <fmt/format.h>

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

/// Each stage returns whether the solve is over.
class Stages {
 public:
  explicit Stages(Context& context) : context_(context), monitor_(context.monitor) {}

  bool pivot_first(const Solution* start, const Orientation& orientation) {
    const auto [rows, columns] = context_.matrix.shape();
    if (rows * columns <= tuning::largest_direct_game)
      return over(crossover(context_, whole_game(context_), bounded({rows, columns})));
    entries_ = few_entries(context_);
    if (start == nullptr) {
      auto pass = static_cast<double>(context_.pass_cost());
      const std::size_t support = tuning::support_to_grow(pass);
      if (std::min(rows, columns) <= support) return grow(bounded({rows, columns}));
      if (entries_)
        pass = std::min(
            pass, static_cast<double>(tuning::gradient_round(entries_->size(), rows + columns)));
      return grow({support, monitor_.spent() + tuning::passes_to_grow * pass});
    }
    if (context_.keeps_basis && start->basis &&
        over(resume_crossover(context_, *start->basis, bounded({rows, columns}))))
      return true;
    Strategies& guess =
        context_.guess.emplace(orientation.turned(start->row_strategy, start->column_strategy));
    const Payoffs& payoffs = context_.certificate.offer(guess, context_.scaling());
    const std::optional<CrashBasis> support = support_of(guess, payoffs);
    if (support && worth_pivoting(context_, support->weights[row_side].size()))
      return over(crossover(context_, *support, bounded({rows, columns})));
    return context_.self_play_suffices();
  }

  void screen_and_finish() {
    if (!entries_) {
      context_.equilibrate();
      if (use_low_rank(false)) return;
    }
    // Where the spectrum falls, self-play is of use only if it may end the solve.
    if (spectrum_ == Spectrum::flat ||
        (spectrum_ == Spectrum::sloping && context_.tol >= tuning::loose_tol)) {
      estimate_ = entries_ ? screen_sparse(context_, *entries_) : screen(context_);
      if (!estimate_) return;
      const std::size_t support = estimate_->likely_support();
      if (tuning::out_of_reach(finish_cost(context_, support), monitor_.spent()))
        throw OutOfReach{support};
    }
    if (spectrum_ == Spectrum::flat && pivot_from_estimate()) return;
    if (spectrum_ == Spectrum::sloping && pivot_from_nothing()) return;
    finish_by_interior_point();
  }

 private:
  [[nodiscard]] bool over(Outcome outcome) const {
    return outcome == Outcome::settled || monitor_.stop_reason() || context_.meets_tol();
  }

  /// Pivoting may cost as much as the interior-point method would on a game of this shape.
  [[nodiscard]] TrialLimits bounded(PerSide<std::size_t> shape) const {
    return {.spent =
                monitor_.spent() + tuning::free_work + 1 * interior_point_cost(context_, shape)};
  }

  bool grow(TrialLimits limits) { return over(crossover(context_, safest_pair(context_), limits)); }

  SupportEstimate estimate_from(Strategies& strategies) {
    const Payoffs& payoffs = context_.certificate.offer(strategies, context_.scaling());
    monitor_.may_continue(context_.pass_cost());
    return {strategies, payoffs.gains, context_.equilibration};
  }

  /// `suspected` is for when there has been a sign of it, and makes a longer look worth while.
  bool use_low_rank(bool suspected) {
    CrossApproximation approximation(context_);
    spectrum_ = approximation.spectrum(suspected);
    if (spectrum_ != Spectrum::steep) return false;
    // No support need be larger than the rank, and pivoting finds one with no traces.
    const double steps =
        approximation.step_cost(approximation.rank()) * tuning::likely_interior_steps;
    if (approximation.exact() && grow({.spent = monitor_.spent() + steps})) return true;
    std::optional<Strategies> earlier = std::exchange(context_.guess, std::nullopt);
    const bool done = over(interior_point(context_, approximation));
    if (approximation.error() > tuning::telling_error) {
      spectrum_ = Spectrum::sloping;
      context_.guess = std::move(earlier);
    }
    return done;
  }

  bool pivot_from_estimate() {
    const std::size_t support = estimate_->likely_support();
    const PerSide<std::size_t> shape = estimate_->working_shape();
    if (tuning::crossover_cost(static_cast<double>(support)) > interior_point_cost(context_, shape))
      return false;
    const TrialLimits limits = bounded(shape);
    const std::size_t doubtful =
        tuning::doubtful(support, static_cast<double>(monitor_.work().rounds));
    const bool condense =
        !context_.keeps_basis &&
        tuning::worth_condensing(support, doubtful, context_.resources.comm->size());
    const CrashBasis crash_basis =
        estimate_->crash_basis(context_.equilibration, condense ? doubtful : 0);
    monitor_.pivot_until = limits.spent;
    const Outcome outcome =
        condense ? solve_condensed(context_, crash_basis, support - doubtful) : Outcome::abandoned;
    if (outcome == Outcome::settled || monitor_.stop_reason()) return true;
    if (outcome == Outcome::dependent && !entries_) {
      if (use_low_rank(true)) return true;
      if (spectrum_ != Spectrum::flat) return false;
    }
    return over(crossover(context_, crash_basis, limits));
  }

  bool pivot_from_nothing() {
    TrialLimits limits = bounded(context_.matrix.shape());
    const auto [rows, columns] = context_.matrix.shape();
    const double entries = static_cast<double>(rows) * static_cast<double>(columns);
    if (!context_.resources.memory->fits(tuning::whole_game_bytes * entries)) return grow(limits);
    return grow({static_cast<std::size_t>(std::sqrt(entries) / 5), limits.spent}) ||
           (monitor_.may_pivot() && over(crossover(context_, whole_game(context_), limits)));
  }

  void finish_by_interior_point() {
    const auto [rows, columns] = context_.matrix.shape();
    try {
      const PerSide<Actions> working_set =
          context_.guess ? estimate_from(*context_.guess).working_set()
                         : PerSide<Actions>{all_actions(rows), all_actions(columns)};
      if (over(interior_point(context_, working_set))) return;
    } catch (const NoRoom&) {  // NOLINT(bugprone-empty-catch): a tableau may still fit
    }
    // Only pivoting has more digits in reserve.
    crossover(context_, context_.guess
                            ? estimate_from(*context_.guess).crash_basis(context_.equilibration)
                            : safest_pair(context_));
  }

  Context& context_;
  Monitor& monitor_;
  std::optional<matrix::SparseEntries> entries_;  ///< if they are few
  Spectrum spectrum_ = Spectrum::flat;
  std::optional<SupportEstimate> estimate_;
};

}  // namespace

std::string run_stages(Context& context, const Solution* start, const Orientation& orientation) {
  std::string obstacle;
  try {
    Stages stages(context);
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
  play_out(context);
  return fmt::format("The exact finish {}: this is the best that self-play found.", obstacle);
}

}  // namespace hannan::solver
