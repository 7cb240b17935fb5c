#include "solver/huge_entries.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "matrix/dense_matrix.h"
#include "matrix/forbidden_moves.h"
#include "solver/certificate/payoff_scale.h"
#include "solver/copies.h"

namespace hannan::solver {
namespace {

constexpr double suspect_range = 1e8;  ///< in typical payoffs: worth a look for markers
constexpr double lesser_range = 20;  ///< the same: a normal game has 12, and markers raise the mean
constexpr double clear_gap = 4096;   ///< in usual payoffs: by then a tail would have shown
constexpr std::size_t smallest_slow_game = 40'000;  ///< in entries: a second solve can pay
constexpr double largest_sparse_copy = 2e7;         ///< in cells, since the copy is dense
constexpr double passes_for_a_copy = 256;  ///< a game given by its products would need far more
constexpr double copy_bytes = 24;          ///< an entry, with the smaller game and its solve

/// Entries of some hundreds of typical payoffs only slow the solver, so a copy is worth while if it
/// costs nothing else. Unlike heavy tails, they leave a gap in a sample.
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
    if (forbidden_.cost_nothing_to_deter()) {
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

}  // namespace

bool has_room_for_copy(const Context& context) {
  const auto [rows, columns] = context.matrix.shape();
  const double cells = static_cast<double>(rows) * static_cast<double>(columns);
  const bool dense = context.stats.typical_entry == 0 &&
                     cells <= passes_for_a_copy * static_cast<double>(context.pass_cost());
  return (dense || cells <= largest_sparse_copy) &&
         context.resources.memory->fits(copy_bytes * cells);
}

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

}  // namespace hannan::solver
