#include "solver/huge_entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "matrix/dense_matrix.h"
#include "matrix/forbidden_moves.h"
#include "rational/solve_doubles.h"
#include "solver/certificate/answer.h"
#include "solver/certificate/payoff_scale.h"

namespace hannan::solver {
namespace {

constexpr double suspect_range = 1e8;  ///< in typical payoffs: worth a look for markers
constexpr double lesser_range = 20;  ///< the same: a normal game has 12, and markers raise the mean
constexpr double clear_gap = 4096;   ///< in usual payoffs: by then a tail would have shown
constexpr std::size_t smallest_slow_game = 40'000;  ///< in entries: a second solve can pay
constexpr double largest_sparse_copy = 2e7;         ///< in cells, since the copy is dense
constexpr double passes_for_a_copy = 256;  ///< a game given by its products would need far more
constexpr double copy_bytes = 24;          ///< an entry, with the smaller game and its solve

struct Optimum {
  Strategies strategies;
  double value = 0;
};

/// The first rank solves and tells the others, whose clocks might stop them elsewhere. A solve that
/// gives no strategies has failed.
template <class Solve>
std::optional<Optimum> on_first_rank(Context& context, PerSide<std::size_t> shape,
                                     const Solve& solve) {
  Communicator& comm = *context.resources.comm;
  Solution solution = comm.rank() == 0 ? solve(context.monitor.helper_options()) : Solution();
  std::array summary{solution.value, static_cast<double>(solution.work.rounds),
                     static_cast<double>(solution.work.pivots),
                     static_cast<double>(solution.row_strategy.size())};
  Strategies strategies{std::move(solution.row_strategy), std::move(solution.column_strategy)};
  for (const Side side : both_sides) {
    strategies[side].resize(shape[side]);
    comm.reduce(strategies[side]);
  }
  comm.reduce(summary);
  context.monitor.count_helper(
      {static_cast<std::size_t>(summary[1]), static_cast<std::size_t>(summary[2])});
  if (summary[3] == 0) return std::nullopt;
  return Optimum{std::move(strategies), summary[0]};
}

/// The copy is dense and whole, which a large sparse game must never be.
bool has_room_for_copy(const Context& context) {
  const auto [rows, columns] = context.matrix.shape();
  const double cells = static_cast<double>(rows) * static_cast<double>(columns);
  const bool dense = context.stats.typical_entry == 0 &&
                     cells <= passes_for_a_copy * static_cast<double>(context.pass_cost());
  return (dense || cells <= largest_sparse_copy) &&
         context.resources.memory->fits(copy_bytes * cells);
}

/// Entries of some hundreds of typical payoffs are no threat to the answer, but slow the solver, so
/// a copy is worth while if it costs nothing else. Unlike heavy tails, they leave a gap in a
/// sample.
bool may_have_lesser_markers(const Context& context) {
  constexpr std::size_t sample_rows = 8;
  const auto [rows, columns] = context.matrix.shape();
  if (context.magnitudes.range < lesser_range * context.magnitudes.typical ||
      rows * columns <= smallest_slow_game || context.matrix.dense() == nullptr ||
      context.keeps_basis || context.monitor.keeps_checkpoints()) {
    return false;
  }
  Actions some;
  for (std::size_t i = 0; i < rows; i += 1 + rows / sample_rows) some.push_back(i);
  std::vector<double> sample = copy_of(context.matrix, {some, all_actions(columns)}, {});
  sample.insert(sample.end(), {context.stats.least, context.stats.greatest});
  const matrix::EntrySizes sizes({sample.data(), 1, sample.size()}, true);
  return sizes.marker && *sizes.marker < clear_gap * sizes.usual;
}

/// The game in which a side gains a little less from the entries above a size. Its optimal strategy
/// leaves a margin, where it can, wherever those offset each other.
std::vector<double> as_feared(std::vector<double> entries, Side side, double size, double caution) {
  for (double& entry : entries) {
    if (sign(side) * entry > size) entry *= 1 - caution;
  }
  return entries;
}

/// Solves the smaller games in turn, until the certificate is content.
class Copies {
 public:
  Copies(Context& context, SolveCopy solve_copy, const matrix::ForbiddenMoves& forbidden,
         const matrix::EntrySizes& sizes, AffineScaling scaling)
      : context_(context),
        solve_copy_(solve_copy),
        forbidden_(forbidden),
        marker_(sizes.marker.value_or(0)),
        usual_(sizes.usual),
        scaling_(scaling) {}

  bool settle() {
    constexpr double value_reach = 4;  // in usual payoffs: a value is seldom further from 0
    if (forbidden_.can_be_left_out()) {
      const matrix::SmallerGame game = forbidden_.safe_game();
      if (settles(game, solve(game))) return true;
    }
    Optimum last;
    if (const auto gentle = forbidden_.gentle_game(); gentle.entries.size() > smallest_slow_game)
      last = solve(gentle);
    matrix::SmallerGame game;
    for (double doubt = value_reach * usual_, before = infinity; doubt < before / 2;) {
      game = forbidden_.shrunk_game(last.value, doubt);
      last = solve(game, last);
      if (settles(game, last)) return true;
      const double error = doubt * forbidden_.shrunk_share(game, last.strategies);
      if (16 * error <= std::max(context_.tol, tuning::copy_tol) * usual_) break;
      before = std::exchange(doubt, std::max(4 * error, least_doubt * usual_));
    }
    if (!forbidden_.have_a_cycle()) return is_within(context_.tol);

    const double value = (scaling_.shift + last.value) / scaling_.scale;
    for (const Side side : both_sides) {
      // The first outweighs the usual payoffs. The second keeps the side off the cycle altogether.
      for (const double caution : {2e-8, 1e-2}) {
        if (sign(side) * (value - context_.certificate.bounds().levels[side].bound(side)) <
            caution * usual_ / scaling_.scale / 1e3)
          continue;
        const matrix::SmallerGame feared{game.actions,
                                         as_feared(game.entries, side, marker_, caution)};
        if (settles(feared, solve(feared, last))) return true;
      }
    }
    // Where markers cancel, the game itself would only round worse than its copies.
    context_.certificate.estimate(value);
    return true;
  }

 private:
  static constexpr double least_doubt = 1e-6;  ///< in usual payoffs: above shrunk markers' rounding

  Optimum solve(const matrix::SmallerGame& game, const Optimum& start = {}) {
    const MatrixView view = game.view();
    const auto solve_here = [&](SolveOptions options) {
      Solution first;
      first.row_strategy = start.strategies[row_side];
      first.column_strategy = start.strategies[column_side];
      // Threats belong to the support, however unlikely they are.
      for (auto* strategy : {&first.row_strategy, &first.column_strategy}) {
        std::ranges::replace_if(
            *strategy, [](double p) { return p > 0 && p < tuning::trace; }, tuning::trace);
      }
      if (!first.row_strategy.empty()) options.start = &first;
      const matrix::DenseMatrix copy(view, {view.rows, view.columns, view.order, false},
                                     context_.resources.threads);
      return solve_copy_(copy, options, nullptr);
    };
    return on_first_rank(context_, {view.rows, view.columns}, solve_here).value_or(Optimum());
  }

  bool settles(const matrix::SmallerGame& game, const Optimum& optimum) {
    Strategies strategies = forbidden_.expand(game, optimum.strategies, optimum.value);
    for (auto& strategy : strategies) normalise(strategy);
    context_.certificate.offer_sharply(strategies, {scaling_.scale, scaling_.shift + optimum.value},
                                       scale_given(context_.stats, usual_ / scaling_.scale));
    return is_within(context_.tol / 8) || context_.monitor.stop_reason();
  }

  [[nodiscard]] bool is_within(double tol) const {
    return context_.certificate.gap() <= tol * usual_ / scaling_.scale;
  }

  Context& context_;
  SolveCopy solve_copy_;
  const matrix::ForbiddenMoves& forbidden_;
  double marker_;
  double usual_;
  AffineScaling scaling_;
};

std::optional<Optimum> solve_exactly(Context& context, const std::vector<double>& entries,
                                     const Strategies& start) {
  const PerSide<std::size_t> shape = context.matrix.shape();
  return on_first_rank(context, shape, [&](const SolveOptions& options) {
    RunControl run(options);
    Solution solution;
    if (auto optimum =
            rational::solve_doubles({entries.data(), shape[row_side], shape[column_side]}, start,
                                    options.memory_limit, run)) {
      solution.value = optimum->value;
      solution.row_strategy = std::move(optimum->strategies[row_side]);
      solution.column_strategy = std::move(optimum->strategies[column_side]);
    }
    solution.work = run.standing.work;
    return solution;
  });
}

/// Returns the value, if it took exact arithmetic to find it.
std::optional<double> settle_exactly(Context& context) {
  const PerSide<std::size_t> shape = context.matrix.shape();
  if (!rational::is_small(shape)) return std::nullopt;
  Certificate& certificate = context.certificate;
  const std::vector<double> entries = copy_of(context.matrix);
  const auto modest =
      matrix::EntrySizes({entries.data(), shape[row_side], shape[column_side]}).modest;
  const auto is_known = [&] {
    return is_known_beside(modest, certificate.bounds(), context.tol) &&
           context.monitor.answer().status == Status::converged;
  };
  if (is_known()) return std::nullopt;
  const std::optional<Optimum> optimum = solve_exactly(context, entries, certificate.strategies());
  if (!optimum) return std::nullopt;

  const AffineScaling scaling = scaling_for(context.stats, optimum->value, 0);
  certificate.estimate(optimum->value);
  certificate.offer_sharply(optimum->strategies, scaling, 0);
  for (const Side side : both_sides) {
    if (is_known()) break;
    constexpr double caution = 0x1p-50;  // more than rounding a strategy can cost
    const std::vector<double> feared = as_feared(entries, side, 0, caution);
    if (const auto cautious = solve_exactly(context, feared, optimum->strategies))
      certificate.offer_sharply(cautious->strategies, scaling, 0);
  }
  return optimum->value;
}

/// For steps that stopped at tol x a range that turns out to count for less.
void solve_more_finely(Context& context, SolveCopy solve_copy, double tol) {
  SolveOptions options = context.monitor.helper_options();
  options.tol = tol;
  Solution finer = solve_copy(context.matrix, options, context.resources.comm);
  context.monitor.count_helper(finer.work);
  Strategies strategies{std::move(finer.row_strategy), std::move(finer.column_strategy)};
  context.certificate.offer(strategies,
                            scaling_for(context.stats, finer.value, context.magnitudes.finest));
}

}  // namespace

bool settle_huge_entries(Context& context, SolveCopy solve_copy) {
  // Where every action risks a marker, the typical payoff is taken for one too.
  const PayoffMagnitudes& magnitudes = context.magnitudes;
  const bool outliers = magnitudes.range >= suspect_range * magnitudes.typical;
  const double both_signs = std::min(-context.stats.least, context.stats.greatest);
  const bool dwarfed =
      !has_everyday_range(context.stats) && both_signs >= suspect_range * magnitudes.finest;
  const bool lesser = may_have_lesser_markers(context);
  if (!(outliers || dwarfed || lesser) || !has_room_for_copy(context)) return false;

  const AffineScaling scaling = outliers ? context.scaling() : scaling_for(context.stats, 0, 1);
  const PerSide<std::size_t> whole = context.matrix.shape();
  const std::vector<double> entries = copy_of(context.matrix, scaling);
  const matrix::EntrySizes sizes({entries.data(), whole[row_side], whole[column_side]}, lesser);
  if (!sizes.marker) return false;
  const matrix::ForbiddenMoves forbidden(entries, whole, sizes.usual);
  return forbidden.leave_a_game() &&
         Copies(context, solve_copy, forbidden, sizes, scaling).settle();
}

Solution settled_answer(Context& context, SolveCopy solve_copy) {
  if (has_everyday_range(context.stats) || context.monitor.stop_reason())
    return explained(context.monitor.answer());
  const std::optional<double> value = settle_exactly(context);
  Solution solution = context.monitor.answer();
  if (solution.status != Status::stalled) return solution;

  const long double range = context.magnitudes.range;
  if (!context.certificate.bounds().estimate && solution.gap <= context.tol * range) {
    const long double scale = context.certificate.scale(context.stats, context.tol);
    solve_more_finely(context, solve_copy, static_cast<double>(context.tol * scale / range / 2));
    solution = context.monitor.answer();
  }
  if (solution.status == Status::stalled && solution.gap <= context.tol * range &&
      !has_room_for_copy(context)) {
    solution.notes.emplace_back(
        "Entries far larger than those that are played need a dense copy of the game, and there is "
        "no room for one.");
  }
  if (solution.status != Status::stalled || !context.certificate.bounds().estimate)
    return explained(std::move(solution));
  solution.notes.emplace_back(
      "Huge payoffs offset each other so finely that no strategies were found, in doubles, that "
      "prove the value at the scale of those that are played.");
  if (value) {
    solution.notes.push_back(
        fmt::format("In exact arithmetic the value is {}; an exact solve gives the strategies as "
                    "fractions.",
                    solution.value));
  }
  return solution;
}

}  // namespace hannan::solver
