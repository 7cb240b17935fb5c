#include "solver/simplex/condensed.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/vectors.h"
#include "linalg/lu.h"
#include "solver/simplex/simplex.h"

namespace hannan::solver {
namespace {

/// A tableau as a Tableau starts it, but in the actions' units and with its core eliminated. Each
/// side has a line for each action but the first, then the first's, then one of the other side's
/// values, and then any lines that were added.
class Condensed {
 public:
  Condensed(const Context& context, const PerSide<Actions>& actions, std::size_t room)
      : context_(context),
        actions_(actions),
        lu_(actions[row_side].size() + 1, actions[column_side].size() + 1, room) {
    for (const Side side : both_sides) {
      std::rotate(actions_[side].begin(), actions_[side].begin() + 1, actions_[side].end());
      values_at_[side] = actions_[side].size();
      for (const std::size_t action : actions_[side]) name_line(side, {side, action});
      labels_[side].back() = {other(side), actions[other(side)][0]};
      factors_[side].back() = 1;
      labels_[side].push_back(labels_[side].back());
      factors_[side].push_back(1);
    }
    fill();
  }

  [[nodiscard]] linalg::PartialLu& lu() { return lu_; }

  /// What the elimination left, with the actions in their first order.
  [[nodiscard]] Basis complement() const {
    Basis basis{context_.scaling()};
    PerSide<Actions> places;
    for (const Side side : both_sides) {
      places[side] = free_lines(side);
      std::ranges::sort(places[side], {},
                        [&](std::size_t k) { return (lu_.order(side)[k] + 1) % values_at_[side]; });
      for (const std::size_t k : places[side]) {
        basis.lines[side].push_back(line_at(side, k));
        basis.values[side].push_back(entry(side, k, values_at_[other(side)]));
      }
    }
    basis.stride = places[column_side].size();
    basis.entries = Buffer<double>(places[row_side].size() * basis.stride);
    std::vector<double> units;
    for (const std::size_t j : places[column_side]) units.push_back(1 / factor(column_side, j));
    double* out = basis.entries.data();
    for (const std::size_t i : places[row_side]) {
      const double unit = 1 / factor(row_side, i);
      for (std::size_t j = 0; j < units.size(); ++j)
        *out++ = lu_.row(i)[places[column_side][j]] * unit * units[j];
    }
    return basis;
  }

  /// Gives the core its probabilities. Returns those that would be negative, as labels for lines.
  std::vector<Action> complete(const Tableau<double>& tableau, Side side,
                               std::vector<double>& strategy) const {
    const Actions places = free_lines(side);
    const std::vector<double> values = tableau.values_of(other(side), labels_of(side, places));
    std::vector<double> weights(labels_[side].size());
    weights[values_at_[side]] = 1;
    for (std::size_t k = 0; k < places.size(); ++k)
      weights[places[k]] = values[k] / factor(side, places[k]);
    lu_.complete(side, weights);
    std::vector<Action> negative;
    for (std::size_t k = 0; k < lu_.rank(); ++k) {
      const Action action = line_at(side, k).label;
      if (has_line(other(side), action)) continue;
      const double probability = weights[k] * factor(side, k);
      strategy[action.index] = probability > tuning::finest_tolerance[0] ? probability : 0;
      if (probability < -tuning::coarsest_tolerance) negative.push_back(action);
    }
    return negative;
  }

  /// The actions outside the working set that beat the value, and as many that nearly do.
  [[nodiscard]] std::vector<Action> violators(Side side, const Payoffs& payoffs,
                                              double value) const {
    std::vector<double> slacks(payoffs.gains[side].size());
    for (std::size_t k = 0; k < slacks.size(); ++k)
      slacks[k] =
          sign(side) * (value - payoffs.gains[side][k]) / context_.equilibration.of(side, k);
    for (const std::size_t action : actions_[side]) slacks[action] = infinity;
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        slacks, [](double slack) { return slack < -tuning::coarsest_tolerance; }));
    std::vector<Action> labels;
    if (count == 0) return labels;
    for (const std::size_t action :
         least(slacks, std::min(tuning::with_near_violators(count), lu_.room(side) / 2))) {
      if (slacks[action] < infinity) labels.push_back({side, action});
    }
    return labels;
  }

  /// Adds lines for outside actions of this side, or for the other's probabilities in the core.
  void add(Tableau<double>& tableau, Side side, const std::vector<Action>& labels) {
    if (labels.empty()) return;
    const Side across = other(side);
    const std::size_t length = labels_[across].size();
    const std::size_t first = labels_[side].size();
    for (const Action label : labels) name_line(side, label);
    std::vector<double> lines(labels.size() * length);
    if (labels[0].side == side) read_slack_lines(side, first, lines.data());
    for (std::size_t a = 0; labels[0].side != side && a < labels.size(); ++a) {
      const auto at = std::ranges::find(actions_[across], labels[a].index);
      lines[a * length + static_cast<std::size_t>(at - actions_[across].begin())] = sign(side);
    }
    lu_.append(side, labels.size(), lines.data());

    const Actions places = free_lines(across);
    std::vector<Line> added;
    lines.clear();
    for (std::size_t k = first; k < labels_[side].size(); ++k) {
      added.push_back(line_at(side, k));
      for (const std::size_t place : places) lines.push_back(entry(side, k, place));
      lines.push_back(entry(side, k, values_at_[across]));
    }
    tableau.add_sums(side, added, labels_of(across, places), lines.data());
  }

 private:
  void name_line(Side side, Action label) {
    const double unit = context_.equilibration.of(label.side, label.index);
    labels_[side].push_back(label);
    factors_[side].push_back(label.side == side ? 1 / unit : unit);
  }
  [[nodiscard]] bool has_line(Side side, Action label) const {
    return std::ranges::count(std::span(labels_[side]).subspan(values_at_[side]), label) > 0;
  }

  // These take a line's place after the elimination.
  [[nodiscard]] double factor(Side side, std::size_t k) const {
    return factors_[side][lu_.order(side)[k]];
  }
  [[nodiscard]] Line line_at(Side side, std::size_t k) const {
    const Action label = labels_[side][lu_.order(side)[k]];
    return {label, std::max(1.0, context_.equilibration.of(label.side, label.index))};
  }
  [[nodiscard]] double entry(Side side, std::size_t k, std::size_t crossing) const {
    const double stored = side == row_side ? lu_.row(k)[crossing] : -lu_.row(crossing)[k];
    return stored / factor(side, k) / factor(other(side), crossing);
  }
  [[nodiscard]] Actions free_lines(Side side) const {
    Actions places;
    for (std::size_t k = lu_.rank(); k < lu_.order(side).size(); ++k) {
      if (k != values_at_[side]) places.push_back(k);
    }
    return places;
  }
  [[nodiscard]] std::vector<Action> labels_of(Side side, const Actions& places) const {
    std::vector<Action> labels;
    for (const std::size_t k : places) labels.push_back(labels_[side][lu_.order(side)[k]]);
    return labels;
  }

  void fill() {
    const std::size_t rows = values_at_[row_side] - 1;
    const std::size_t columns = values_at_[column_side] - 1;
    context_.matrix.block(actions_[row_side], actions_[column_side], context_.scaling(), lu_.row(0),
                          lu_.stride());
    double* top = lu_.row(rows);
    const double corner = top[columns];
    const double* factors = factors_[column_side].data();
    Threads::split(rows, context_.resources.threads.parts_for(rows * columns),
                   [&](std::size_t, std::size_t begin, std::size_t end) {
                     for (std::size_t i = begin; i < end; ++i) {
                       double* line = lu_.row(i);
                       const double slack = corner - line[columns];
                       const double factor = factors_[row_side][i];
                       for (std::size_t j = 0; j < columns; ++j)
                         line[j] = (top[j] - line[j] - slack) * factor * factors[j];
                       line[columns] = factor;
                       line[columns + 1] = slack * factor;
                     }
                   });
    double* values = lu_.row(rows + 1);
    for (std::size_t j = 0; j < columns; ++j) {
      values[j] = (corner - top[j]) * factors[j];
      top[j] = -factors[j];
    }
    top[columns] = values[columns + 1] = 0;
    top[columns + 1] = 1;
    values[columns] = -1;
  }

  /// The lines from `first` on, as fill() would have made them.
  void read_slack_lines(Side side, std::size_t first, double* lines) {
    const Side across = other(side);
    const std::size_t count = labels_[side].size() - first;
    const std::size_t start = values_at_[across] - 1;
    PerSide<Actions> wanted;
    wanted[across] = actions_[across];
    for (const Action label : std::span(labels_[side]).last(count))
      wanted[side].push_back(label.index);
    actions_[side].insert(actions_[side].end(), wanted[side].begin(), wanted[side].end());
    wanted[side].push_back(actions_[side][values_at_[side] - 1]);
    const PerSide<std::size_t> steps{wanted[column_side].size(), 1};
    Buffer<double> payoffs(wanted[row_side].size() * steps[row_side]);
    context_.matrix.block(wanted[row_side], wanted[column_side], context_.scaling(), payoffs.data(),
                          steps[row_side]);
    const auto lead = [&](std::size_t a, std::size_t k) {
      return payoffs[count * steps[side] + k * steps[across]] -
             payoffs[a * steps[side] + k * steps[across]];
    };
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t k = 0, action = 0; k < labels_[across].size(); ++k) {
        double entry = 0;
        if (k == start) {
          entry = sign(side);
          ++action;
        } else if (k == start + 1) {
          entry = lead(a, start);
        } else if (labels_[across][k].side == across) {
          entry = lead(a, action++) - lead(a, start);
        }
        *lines++ = entry * factors_[side][first + a] * factors_[across][k];
      }
    }
  }

  const Context& context_;
  PerSide<Actions> actions_;  ///< the working set, in the order of its lines
  PerSide<std::vector<Action>> labels_;
  PerSide<std::vector<double>> factors_;  ///< as Tableau::factor
  PerSide<std::size_t> values_at_{};
  linalg::PartialLu lu_;
};

/// The part of the guessed support that was not eliminated.
CrashBasis doubtful_part(const CrashBasis& guess, const linalg::PartialLu& lu) {
  CrashBasis doubtful;
  for (const Side side : both_sides) {
    std::vector<bool> eliminated(guess.weights[side].size());
    for (std::size_t k = 0; k < lu.rank(); ++k) eliminated[lu.order(side)[k] + 1] = true;
    for (std::size_t k = 0; k < eliminated.size(); ++k) {
      if (!eliminated[k]) doubtful.weights[side].push_back(guess.weights[side][k]);
    }
  }
  return doubtful;
}

Outcome pivot_and_price(Context& context, Condensed& condensed, Tableau<double>& tableau) {
  for (;;) {
    const bool optimal = optimise(tableau, context.monitor);
    if (!context.monitor.may_pivot()) return Outcome::abandoned;
    Strategies strategies = tableau.strategies();
    PerSide<std::vector<Action>> added;
    for (const Side side : both_sides)
      added[other(side)] = condensed.complete(tableau, side, strategies[side]);
    if (added[row_side].empty() && added[column_side].empty()) {
      const Payoffs& payoffs = context.certificate.offer(strategies, context.scaling());
      if (context.monitor.checkpoint_due()) context.monitor.save_checkpoint();
      const double value = dot(strategies[row_side], payoffs.gains[row_side]);
      for (const Side side : both_sides) added[side] = condensed.violators(side, payoffs, value);
      if (added[row_side].empty() && added[column_side].empty())
        return optimal && context.meets_tol() ? Outcome::settled : Outcome::stalled;
    }
    context.monitor.may_continue(context.pass_cost());
    for (const Side side : both_sides) {
      if (added[side].size() > condensed.lu().room(side)) return Outcome::abandoned;
      condensed.add(tableau, side, added[side]);
    }
  }
}

}  // namespace

Outcome solve_condensed(Context& context, const SupportEstimate& estimate, double rounds) {
  const std::size_t support = estimate.likely_support();
  const std::size_t doubtful = tuning::doubtful(support, rounds);
  if (!tuning::worth_condensing(support, doubtful, context.resources.comm->size()))
    return Outcome::stalled;
  const CrashBasis crash_basis = estimate.crash_basis(context.equilibration, doubtful);
  const std::size_t core = support - doubtful;
  const std::size_t room = tuning::condensed_room(support);
  const std::size_t rows = crash_basis.actions[row_side].size() + room;
  const std::size_t columns = crash_basis.actions[column_side].size() + room;
  if (!context.resources.memory->fits(linalg::PartialLu::bytes(rows + 1, columns + 1) +
                                      tuning::condensed_bytes(rows - core, columns - core)))
    return Outcome::stalled;
  Condensed condensed(context, crash_basis.actions, room);
  if (!condensed.lu().eliminate({core - 1, tuning::pivot_choices(core, support) - 1},
                                tuning::least_guess_pivot, core - tuning::least_rank(core),
                                context.resources.threads, context.in_lockstep()))
    return Outcome::dependent;
  context.monitor.count_helper({0, condensed.lu().rank()});

  const Basis basis = condensed.complement();
  Tableau<double> tableau(context, basis,
                          {all_actions(basis.lines[row_side].size()), all_actions(basis.stride)});
  tableau.set_tolerance(first_tolerance<double>(context));
  crash(tableau, doubtful_part(crash_basis, condensed.lu()), tuning::least_guess_pivot,
        context.monitor);
  return pivot_and_price(context, condensed, tableau);
}

}  // namespace hannan::solver
