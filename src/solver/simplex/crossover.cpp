#include "solver/simplex/crossover.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "base/vectors.h"
#include "solver/simplex/simplex.h"
#include "solver/threats.h"

namespace hannan::solver {
namespace {

/// A tableau's strategies, priced on the whole of the user's matrix.
struct Pricing {
  Strategies strategies;
  PerSide<std::vector<double>> slacks;  ///< in the tableau's scaling
  /// The mean distance of a play's payoff from the value: the size of the game where it matters.
  long double payoff_scale = 0;
  double residual = 0;   ///< the largest relative slack in the support, where all should be 0
  bool optimal = false;  ///< on the working set
};

/// The scaling, moved so that the value is near 0: that keeps rounding errors smallest.
AffineScaling centred_on_value(const PayoffMatrix& matrix, AffineScaling scaling,
                               const Strategies& strategies) {
  const auto& [x, y] = strategies;
  const std::size_t likeliest = kernels::best_positive(x.data(), x.size()) % x.size();
  Actions support;
  support.reserve(std::min(x.size(), y.size()));
  for (std::size_t j = 0; j < y.size(); ++j) {
    if (y[j] > 0) support.push_back(j);
  }
  std::vector<double> entries(support.size());
  matrix.block({&likeliest, 1}, support, scaling, entries.data(), 0);
  double total = 0;
  double mass = 0;
  for (std::size_t k = 0; k < support.size(); ++k) {
    total += entries[k] * y[support[k]];
    mass += y[support[k]];
  }
  if (std::isfinite(total / mass)) scaling.shift += total / mass;
  return scaling;
}

template <class Real>
Pricing optimise_and_price(Context& context, Tableau<Real>& tableau) {
  Pricing result;
  result.optimal = context.monitor.may_pivot() && optimise(tableau, context.monitor);
  result.strategies = tableau.strategies();
  const AffineScaling scaling =
      centred_on_value(context.matrix, tableau.scaling(), result.strategies);
  const Payoffs& payoffs = context.certificate.offer(result.strategies, scaling);
  const std::vector<double>& x = result.strategies[row_side];
  const double value = dot(x, payoffs.gains[row_side]);
  result.payoff_scale = dot(x, payoffs.magnitudes[row_side]) * (1.0L / scaling.scale);
  for (const Side side : both_sides) {
    // Each slack must also cover its own rounding error. Where huge entries cancel in a tight
    // action, that moves the strategies in their last places and saves the bound many digits.
    const double margin = 2 * relative_error(result.strategies[other(side)]);
    std::vector<double>& slacks = result.slacks[side] = payoffs.gains[side];
    for (std::size_t k = 0; k < slacks.size(); ++k) {
      slacks[k] = sign(side) * (value - slacks[k]) - margin * payoffs.magnitudes[side][k];
    }
    for (std::size_t k = 0; k < tableau.size(other(side)); ++k) {
      const Action label = tableau.label(other(side), k);
      if (label.side != side) continue;
      const double size = std::max(1.0, payoffs.magnitudes[side][label.index]);
      result.residual = std::max(result.residual, std::abs(slacks[label.index]) / size);
    }
  }
  if (context.monitor.checkpoint_due()) context.monitor.save_checkpoint();
  return result;
}

/// The tableau's own working set and support, to build it afresh.
template <class Real>
CrashBasis crash_basis_of(const Tableau<Real>& tableau, const Strategies& strategies) {
  CrashBasis crash_basis;
  for (const Side side : both_sides) {
    Actions& actions = crash_basis.actions[side];
    for (std::size_t k = 0; k < tableau.size(other(side)); ++k) {
      if (tableau.in_support(other(side), k))
        actions.push_back(tableau.label(other(side), k).index);
    }
    std::stable_sort(actions.begin(), actions.end(), [&](std::size_t a, std::size_t b) {
      return strategies[side][a] > strategies[side][b];
    });
    crash_basis.weights[side].assign(actions.size(), 1);
    for (std::size_t k = 0; k < tableau.size(side); ++k) {
      if (!tableau.in_support(side, k)) actions.push_back(tableau.label(side, k).index);
    }
  }
  return crash_basis;
}

/// Whether a tableau from an earlier solve gives this game's slacks.
bool describes_game(const Tableau<double>& tableau, const Pricing& priced) {
  for (const Side side : both_sides) {
    for (std::size_t k = 0; k < tableau.size(side); ++k) {
      if (tableau.in_support(side, k)) continue;
      const double slack = priced.slacks[side][tableau.label(side, k).index];
      const double error = std::abs(slack - tableau.values(side).values[k]);
      if (!(error <= tuning::basis_mismatch * (1 + std::abs(slack)))) return false;
    }
  }
  return priced.residual <= tuning::basis_mismatch;
}

/// How an attempt with one tableau ended, and if it stalled, where the next should start.
struct Attempt {
  Outcome outcome;
  CrashBasis crash_basis{};
  AffineScaling scaling{};
};

/// Grows and refines a tableau that has just been priced.
template <class Real>
Attempt iterate(Context& context, Tableau<Real>& tableau, Pricing priced, TrialLimits limits) {
  double tolerance = first_tolerance<Real>(context);
  std::size_t last_support = 0;
  long double last_gap = 0;
  double last_spent = 0;
  for (int refinements = 0;; priced = optimise_and_price(context, tableau)) {
    const PerSide<double> errors{relative_error(priced.strategies[row_side]),
                                 relative_error(priced.strategies[column_side])};
    if (context.certificate.gap() <= crossover_target(context.magnitudes, context.tol,
                                                      priced.payoff_scale, errors,
                                                      refinements > 0)) {
      if (context.keeps_basis) context.basis = std::move(tableau).release();
      return {Outcome::settled};
    }
    const std::size_t support = tableau.support_size();
    if (!context.monitor.may_continue(context.matrix.pricing_cost(support) +
                                      tuning::pricing_an_action *
                                          (priced.slacks[0].size() + priced.slacks[1].size())))
      return {Outcome::stopped};
    // A pass that halves the gap is not held against the limit. There cannot be many.
    if (context.certificate.gap() < tuning::milestone * last_gap)
      limits.spent += context.monitor.spent() - last_spent;
    last_gap = context.certificate.gap();
    last_spent = context.monitor.spent();
    context.monitor.pivot_until = std::min(limits.spent, context.allowance());
    if (!context.monitor.may_pivot() || context.monitor.work().pivots > limits.pivots)
      return {Outcome::abandoned};
    if (!context.meets_tol() && support > limits.support &&
        tuning::grows_briskly(last_support, support))
      return {Outcome::abandoned};

    last_support = support;
    const bool sound = priced.optimal && priced.residual < tuning::largest_mendable_residual;
    if (sound && add_violators(tableau, priced.slacks, tolerance)) {
      if (priced.residual > tolerance) tableau.refine(priced.strategies, priced.slacks);
    } else if (sound && refinements++ < tuning::most_refinements) {
      tolerance = std::max(tolerance / tuning::tightening, tuning::finest_tolerance[is_quad<Real>]);
      tableau.set_tolerance(tolerance);
      tableau.refine(priced.strategies, priced.slacks);
    } else {
      // The next tableau gets units that fit what has been learnt of the game.
      const long double unit = std::min(context.magnitudes.typical,
                                        std::max(priced.payoff_scale, context.certificate.gap()));
      return {Outcome::stalled, crash_basis_of(tableau, priced.strategies),
              scaling_for(context.stats, context.certificate.bounds().value(), unit)};
    }
  }
}

template <class Real>
Attempt attempt(Context& context, const CrashBasis& crash_basis, AffineScaling scaling,
                double smallest_pivot, TrialLimits limits) {
  PerSide<Actions> actions = crash_basis.actions;
  add_threats(context, actions);
  Tableau<Real> tableau(context, scaling, actions);
  tableau.set_tolerance(first_tolerance<Real>(context));
  context.monitor.pivot_until = std::min(limits.spent, context.allowance());
  crash(tableau, crash_basis, smallest_pivot, context.monitor);
  return iterate(context, tableau, optimise_and_price(context, tableau), limits);
}

Outcome rebuild_while_stalled(Context& context, Attempt last, TrialLimits limits) {
  constexpr int rebuilds = tuning::rebuilds_a_precision;
  const PayoffMagnitudes& magnitudes = context.magnitudes;
  std::size_t last_entries = 0;
  for (int count = 0; last.outcome == Outcome::stalled && count < 2 * rebuilds; ++count) {
    const auto& [rows, columns] = last.crash_basis.actions;
    const std::size_t entries = rows.size() * columns.size();
    // An attempt that added actions made progress, and is not held against its precision.
    if (entries > std::exchange(last_entries, entries)) count = count <= rebuilds ? 0 : rebuilds;
    const bool quad = count >= rebuilds;
    const bool converged = context.certificate.gap() <= context.tol * magnitudes.range;
    const bool hopeless = magnitudes.range > tuning::widest_for_quad * magnitudes.finest;
    if (quad && converged && hopeless && entries > tuning::largest_hopeless_quad) break;
    last = (quad ? attempt<Quad> : attempt<double>)(context, last.crash_basis, last.scaling,
                                                    tuning::least_rebuild_pivot[quad], limits);
  }
  return last.outcome;
}

}  // namespace

Outcome crossover(Context& context, const CrashBasis& crash_basis, TrialLimits limits) {
  Attempt first =
      attempt<double>(context, crash_basis, context.scaling(), tuning::least_guess_pivot, limits);
  return rebuild_while_stalled(context, std::move(first), limits);
}

Outcome resume_crossover(Context& context, const Basis& basis, TrialLimits limits) {
  const double ratio = basis.scaling.scale / context.scaling().scale;
  if (std::max(ratio, 1 / ratio) > tuning::widest_rescaling) return Outcome::abandoned;
  PerSide<Actions> kept;  // the support's lines, and those with the least slacks
  for (const Side side : both_sides) {
    std::vector<double> slacks;
    std::size_t support = 0;
    for (const Line& line : basis.lines[side]) {
      const Action action = line.label;
      if (action.index >= context.matrix.shape()[action.side]) return Outcome::abandoned;
      slacks.push_back(action.side == side ? basis.values[side][slacks.size()] : -infinity);
      support += action.side == side ? 0 : 1;
    }
    kept[side] = least(slacks, tuning::lines_to_keep(support));
    std::sort(kept[side].begin(), kept[side].end());
  }
  std::optional<Tableau<double>> tableau(std::in_place, context, basis, kept);
  tableau->set_tolerance(first_tolerance<double>(context));
  context.monitor.pivot_until = limits.spent;
  Pricing priced = optimise_and_price(context, *tableau);
  if (!describes_game(*tableau, priced)) return Outcome::abandoned;
  Attempt first = iterate(context, *tableau, std::move(priced), limits);
  tableau.reset();  // a rebuild needs the memory
  return rebuild_while_stalled(context, std::move(first), limits);
}

}  // namespace hannan::solver
