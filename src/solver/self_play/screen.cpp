#include "solver/self_play/screen.h"

#include "base/numbers.h"
#include "solver/interior/interior_point.h"

namespace hannan::solver {
namespace {

/// Actions in units of their own have no common measure for it.
float first_regret(const Context& context) {
  if (!context.equilibration.all_alike()) return 0;
  return static_cast<float>(context.magnitudes.pure_gap * context.scaling().scale *
                            tuning::first_regret);
}

/// Self-play under the monitor, checked at growing intervals.
class Screening {
 public:
  explicit Screening(Context& context)
      : context_(context),
        scaling_(context.scaling()),
        play_(context.matrix.self_play(scaling_, context.equilibration.units(),
                                       first_regret(context), *context.resources.memory)),
        target_(static_cast<double>(self_play_target(context.magnitudes, context.tol) *
                                    scaling_.scale)) {
    if (context.guess && play(tuning::rounds_to_learn_step)) play_->restart(*context.guess);
  }

  /// Plays on to the next check. Nothing if that ends the solve.
  std::optional<SupportEstimate> advance() {
    const bool stopped =
        !play(tuning::rounds_to_next_check(static_cast<std::size_t>(progress.rounds)));
    SupportEstimate estimate = current_estimate();
    if (stopped || estimate.gap() <= target_) {
      offer(estimate);
      if (stopped || context_.self_play_suffices()) return std::nullopt;
      target_ = estimate.gap() * tuning::after_false_alarm;
      ++progress.false_alarms;
    }
    progress.milestones.note(estimate.gap(), progress.rounds);
    // A long run shows its progress, for a small share of its cost.
    if (progress.rounds >= 2 * offered_round_) {
      offer(estimate);
      offered_round_ = progress.rounds;
      if (context_.monitor.spent() > context_.allowance()) return std::nullopt;
    }
    // The gap tends to fall as the square of the rounds, or faster.
    progress.rounds_to_target =
        progress.rounds * std::max(1.0, std::sqrt(estimate.gap() / target_));
    return estimate;
  }

  void offer(const SupportEstimate& estimate) {
    Strategies strategies = estimate.strategies();
    context_.certificate.offer(strategies, {scaling_.scale, scaling_.shift + estimate.value()});
  }

  SelfPlayProgress progress;

 private:
  bool play(std::size_t rounds) {
    Monitor& monitor = context_.monitor;
    bool going = true;
    play_->play(rounds, [&](std::size_t played) {
      progress.rounds += static_cast<double>(played);
      going = monitor.count_rounds(played, context_.pass_cost() / tuning::rounds_a_pass);
      if (going && monitor.checkpoint_due()) {
        offer(current_estimate());
        monitor.save_checkpoint();
      }
      return going;
    });
    return going;
  }

  [[nodiscard]] SupportEstimate current_estimate() const {
    return {play_->averages(), play_->average_gains(), context_.equilibration};
  }

  Context& context_;
  AffineScaling scaling_;
  std::unique_ptr<matrix::SelfPlay> play_;
  double target_;  ///< for the estimated gap
  double offered_round_ = tuning::rounds_unseen / 2;
};

}  // namespace

double finish_cost(const Context& context, std::size_t support) {
  const std::size_t set = tuning::generous_set(support);
  return std::min(tuning::crossover_cost(static_cast<double>(support)),
                  interior_point_cost(context, {set, set}));
}

std::optional<SupportEstimate> screen(Context& context, double least_rounds, const Rival& rival) {
  const auto actions = static_cast<double>(context.matrix.shape()[0] + context.matrix.shape()[1]);
  const auto pass = static_cast<double>(context.pass_cost());
  Screening screening(context);
  while (std::optional<SupportEstimate> estimate = screening.advance()) {
    if (rival && rival(estimate->gap() / context.scaling().scale)) break;
    const auto support = static_cast<double>(estimate->likely_support());
    const double finish = finish_cost(context, estimate->likely_support());
    if (screening.progress.rounds < least_rounds ||
        !screening.progress.ready_to_pivot(support, finish, actions, pass, context.tol))
      continue;
    context.guess = estimate->strategies();
    if (context.monitor.keeps_checkpoints()) {
      context.certificate.offer(*context.guess, context.scaling());
      context.monitor.save_checkpoint();
    }
    return estimate;
  }
  return std::nullopt;
}

bool play_briefly(Context& context) {
  Screening screening(context);
  while (screening.advance()) {
    if (screening.progress.rounds_to_target >
        std::max(tuning::brief_play - screening.progress.rounds, 0.0))
      return false;
  }
  return true;
}

void play_out(Context& context) {
  Screening screening(context);
  while (const std::optional<SupportEstimate> estimate = screening.advance()) {
    if (screening.progress.hopeless()) return screening.offer(*estimate);
  }
}

bool worth_pivoting(const Context& context, std::size_t support) {
  const auto pass = static_cast<double>(context.pass_cost());
  return tuning::rounds_worth_playing(static_cast<double>(support), finish_cost(context, support),
                                      pass) < tuning::likely_rounds(context.tol);
}

}  // namespace hannan::solver
