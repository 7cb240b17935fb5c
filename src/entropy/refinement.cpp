#include "entropy/refinement.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "base/vectors.h"
#include "entropy/near_optimal.h"
#include "rational/solve_doubles.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/exact_sums.h"
#include "solver/certificate/payoff_scale.h"
#include "solver/scaling/magnitudes.h"

namespace hannan::entropy {
namespace {

/// Whether both players face the same game, so that they have the same optimal strategies.
bool is_symmetric(const MatrixView& payoffs) {
  if (payoffs.rows != payoffs.columns) return false;
  const double middle = payoffs(0, 0);
  for (std::size_t i = 0; i < payoffs.rows; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      if (payoffs(i, j) - middle != middle - payoffs(j, i)) return false;
    }
  }
  return true;
}

MaxEntropySolution solve_plainly(const MatrixView& payoffs, const SolveOptions& options) {
  const double tol = options.tol.value_or(Solution().tol);
  SolveOptions precise = options;  // ties must stand out from the first answer's errors
  precise.tol = std::isfinite(tol) ? std::min(tol, tie / 10) : tol;
  MaxEntropySolution solution{solve(payoffs, precise), {}, {}, {}};
  solution.tol = tol;
  return solution;
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = 0;
  for (std::size_t k = 0; k < a.size(); ++k) largest = std::max(largest, std::abs(a[k] - b[k]));
  return largest;
}

}  // namespace

Refinement::Refinement(const MatrixView& payoffs, const SolveOptions& options, RunControl& run,
                       const CanonicalGame* canonical)
    : payoffs_(payoffs),
      options_(options),
      run_(run),
      canonical_(canonical),
      solution_(solve_plainly(payoffs, options)) {
  run.standing = {solution_.lower, solution_.upper, run.seconds(), solution_.work};
}

std::optional<bool> Refinement::by_plain_answer() {
  if (equilibrium_.residual > tie || !is_clearly_unique(equilibrium_, run_)) return std::nullopt;
  const bool as_it_is = solution_.status == Status::converged && equilibrium_.strategies == plain_;
  if (as_it_is || accept(equilibrium_.strategies)) return true;
  return std::nullopt;
}

std::optional<bool> Refinement::by_clear_ties() {
  if (equilibrium_.is_square() || equilibrium_.margin < clear_margin ||
      equilibrium_.residual > tie / 10)
    return std::nullopt;
  const std::optional<SharedTies> shared = share_ties();
  if (!shared || equilibrium_.least_pivot < clear_margin || !accept(shared->strategies))
    return std::nullopt;
  return shared->unique;
}

std::optional<Refinement::SharedTies> Refinement::share_ties() const {
  const Equilibrium& equilibrium = equilibrium_;
  try {
    const PerSide<Actions> essential = essential_actions(equilibrium, run_);
    const auto rows = maximise_entropy(equilibrium, row_side, essential, run_);
    const auto columns =
        is_symmetric(payoffs_) ? rows : maximise_entropy(equilibrium, column_side, essential, run_);
    const Strategies strategies{rows.value_or(equilibrium.strategies[row_side]),
                                columns.value_or(equilibrium.strategies[column_side])};
    // Beside huge payoffs the tolerance alone would let an error through.
    if (Equilibrium(matrix_, strategies, value()).exploitability() <=
        2 * equilibrium.exploitability())
      return SharedTies{strategies, !rows && !columns};
  } catch (const Stopped& stopped) {
    if (stopped.status != Status::stalled) throw;
  }
  return std::nullopt;
}

// Other numbers were rounded, and an exact answer might hang on that.
std::optional<bool> Refinement::by_exact_arithmetic() {
  const PerSide<std::size_t> shape = matrix_.shape();
  if (!rational::is_small(shape)) return std::nullopt;
  const std::vector<double> entries = copy_of(matrix_);
  if (std::ranges::any_of(entries, [](double entry) { return entry != std::trunc(entry); }))
    return std::nullopt;
  Strategies start = plain_;  // a tied action may be played with less than rounding
  for (const Side side : both_sides) {
    for (const std::size_t action : equilibrium_.tied[side]) start[side][action] += tie * tie;
  }
  const auto optimum = rational::solve_doubles(
      {entries.data(), shape[row_side], shape[column_side]}, start, options_.memory_limit, run_);
  run_.check();
  if (!optimum || !optimum->proved_unique) return std::nullopt;
  // The plain answer may be the same but for a margin against rounding.
  const auto is_plain = [&](Side side) {
    return largest_difference(plain_[side], optimum->strategies[side]) < tie;
  };
  if (accept(optimum->strategies) || (std::ranges::all_of(both_sides, is_plain) && accept(plain_)))
    return true;
  return std::nullopt;
}

std::optional<bool> Refinement::by_slack(std::optional<double> usual) {
  constexpr double same_answer = 1e-4;  // the slack moves a probability by less
  const matrix::MatrixStats stats = matrix_.stats();
  const double range = stats.greatest - stats.least;
  const double played = equilibrium_.played_size();
  const auto scale = static_cast<double>(solver::payoff_scale(
      matrix_, stats, plain_, value(), solution_.tol * range / 2, solution_.tol));
  const double size =
      usual ? std::max(*usual, std::abs(value())) : std::min(scale, std::max(played, range / 100));
  const double slack = std::clamp(solution_.tol / 8, tie / 1e4, tie / 10) * size;
  NearOptimalSet rows(matrix_, row_side, plain_[row_side], value(), slack, run_);
  NearOptimalSet columns(matrix_, column_side, plain_[column_side], value(), slack, run_);
  const Strategies greatest{rows.of_greatest_entropy(), columns.of_greatest_entropy()};
  const auto is_unique = [&](double distance) {
    return rows.is_within(distance) && columns.is_within(distance);
  };

  // Ties that were called rightly give exact zeros, and more digits.
  const std::optional<SharedTies> shared = share_ties();
  const auto agrees = [&](Side side) {
    return largest_difference(shared->strategies[side], greatest[side]) < same_answer;
  };
  if (shared && std::ranges::all_of(both_sides, agrees)) {
    const bool unique = shared->unique && is_unique(same_answer);
    if (accept(shared->strategies)) return unique;
  }
  const bool unique = is_unique(clear_margin);
  if (accept({rows.without_traces(), columns.without_traces()}) || accept(greatest)) return unique;
  return std::nullopt;
}

MaxEntropySolution Refinement::certified(Strategies strategies) const {
  using namespace solver;
  if (canonical_ != nullptr) canonical_->share_evenly(strategies);
  for (auto& strategy : strategies) normalise(strategy);
  const MatrixStats stats = matrix_.stats();
  const AffineScaling scaling = scaling_for(stats, value(), 0);
  Payoffs payoffs;
  matrix_.products(strategies, scaling, payoffs);
  const long double size = size_to_sum_exactly(matrix_, stats, value());
  ValueBounds bounds{{}, value()};
  for (const Side side : both_sides)
    bounds.levels[side] =
        sharp_security_level(matrix_, side, strategies[side], payoffs, scaling, size);
  const long double scale = payoff_scale(matrix_, stats, strategies, bounds, solution_.tol);
  MaxEntropySolution next{answer_from(std::move(strategies), bounds, scale, orientation_, options_,
                                      std::nullopt, solution_.work),
                          {},
                          {},
                          {}};
  next.basis = solution_.basis;
  return next;
}

bool Refinement::accept(Strategies strategies) {
  MaxEntropySolution next = certified(std::move(strategies));
  if (next.status != Status::converged) return false;
  solution_ = std::move(next);
  return true;
}

/// The plain answer, shared evenly, is what is left when all else has failed.
void Refinement::settle_for_less() {
  std::vector<std::string> notes = std::move(solution_.notes);
  solution_ = certified(plain_);
  if (solution_.status != Status::converged) solution_.notes = std::move(notes);
  solution_.notes.emplace_back(
      "Rounding errors kept the strategies of greatest entropy from being found and proved.");
}

MaxEntropySolution Refinement::answer(std::optional<bool> unique, Status failure) {
  if (!unique && failure == Status::stalled && !was_stopped() && canonical_ != nullptr)
    settle_for_less();
  const Strategies strategies =
      orientation_.turned(solution_.row_strategy, solution_.column_strategy);
  if (strategies != plain_) equilibrium_ = Equilibrium(matrix_, strategies, value());
  solution_.row_shortfalls = std::move(equilibrium_.shortfalls[orientation_.users_row_side]);
  solution_.column_shortfalls =
      std::move(equilibrium_.shortfalls[other(orientation_.users_row_side)]);
  solution_.unique = unique;
  if (!unique && !was_stopped()) solution_.status = failure;
  return std::move(solution_);
}

}  // namespace hannan::entropy
