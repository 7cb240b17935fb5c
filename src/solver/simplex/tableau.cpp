#include "solver/simplex/tableau.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hannan::solver {
namespace {

PerSide<std::size_t> capacity_for(PerSide<std::size_t> size, const PayoffMatrix& matrix) {
  return {std::min(tuning::capacity_for(size[row_side]), matrix.shape()[row_side]),
          std::min(tuning::capacity_for(size[column_side]), matrix.shape()[column_side])};
}

PerSide<std::size_t> sizes_of(const PerSide<Actions>& actions) {
  return {actions[row_side].size(), actions[column_side].size()};
}

}  // namespace

// Eliminating v, x_0 and y_0 leaves the entries A_i0 + A_0j - A_ij - A_00.
template <class Real>
Tableau<Real>::Tableau(const Context& context, AffineScaling scaling,
                       const PerSide<Actions>& actions)
    : context_(context),
      scaling_(scaling),
      table_(sizes_of(actions), capacity_for(sizes_of(actions), context.matrix),
             context.resources) {
  const std::size_t rows = size(row_side);
  const std::size_t columns = size(column_side);
  const std::size_t step = std::min(rows, 1 + tuning::entries_at_once / columns);
  fit_vectors();
  PerSide<std::vector<double>> norms{std::vector(rows, 1.0), std::vector(columns, 1.0)};
  Buffer<double> entries(step * columns);
  Real* top_gains = values_[column_side].data();
  Real corner = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    if (i % step == 0) {
      read_block(std::span(actions[row_side]).subspan(i, std::min(step, rows - i)),
                 actions[column_side], {&norms[row_side][i], norms[column_side].data()},
                 entries.data());
    }
    const double* payoffs = &entries[i % step * columns];
    const Real first = payoffs[0];
    if (i == 0) {
      corner = first;
      for (std::size_t j = 1; j < columns; ++j) top_gains[j] = payoffs[j] - first;
    }
    values_[row_side][i] = corner - first;
    if (!table_.holds(i)) continue;
    Real* row = table_.row(i);
    for (std::size_t j = 1; j < columns; ++j) row[j] = top_gains[j] - (payoffs[j] - first);
    if (i == 0) std::fill_n(row, columns, Real{-1});
    row[0] = i == 0 ? 0 : 1;
  }
  values_[row_side][0] = values_[column_side][0] = 1;
  for (const Side side : both_sides) {
    lines_[side].resize(size(side));
    for (std::size_t k = 0; k < size(side); ++k) {
      lines_[side][k] = {{side, actions[side][k]}, norms[side][k]};
    }
  }
  std::swap(lines_[row_side][0], lines_[column_side][0]);
}

template <class Real>
Tableau<Real>::Tableau(const Context& context, const Basis& basis, const PerSide<Actions>& lines)
    : context_(context),
      scaling_(basis.scaling),
      table_(sizes_of(lines), capacity_for(sizes_of(lines), context.matrix), context.resources) {
  fit_vectors();
  for (const Side side : both_sides) {
    for (std::size_t k = 0; k < size(side); ++k) {
      lines_[side].push_back(basis.lines[side][lines[side][k]]);
      values_[side][k] = basis.values[side][lines[side][k]];
    }
  }
  const Actions& columns = lines[column_side];
  const std::size_t parts =
      context.resources.threads.parts_for(2 * size(row_side) * columns.size());
  Threads::split(size(row_side), parts, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (!table_.holds(i)) continue;
      const double* from = &basis.entries[lines[row_side][i] * basis.stride];
      Real* to = table_.row(i);
      for (std::size_t j = 0; j < columns.size(); ++j) to[j] = from[columns[j]];
    }
  });
}

template <class Real>
std::shared_ptr<const Basis> Tableau<Real>::release() && {
  if constexpr (!is_quad<Real>) {
    return std::make_shared<Basis>(Basis{scaling_, std::move(lines_), std::move(values_),
                                         table_.stride(column_side), std::move(table_).release()});
  }
  return nullptr;
}

template <class Real>
void Tableau<Real>::read_block(std::span<const std::size_t> rows,
                               std::span<const std::size_t> columns, PerSide<double*> norms,
                               double* out) const {
  context_.matrix.block(rows, columns, scaling_, out, columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    norms[row_side][i] = kernels::clamp_and_measure(out + i * columns.size(), columns.size(),
                                                    tuning::largest_entry, norms[column_side]);
  }
}

template <class Real>
void Tableau<Real>::fit_vectors() {
  for (const Side side : both_sides) {
    values_[side].resize(table_.stride(side));
    tolerances_[side].resize(table_.stride(side));
    last_line_[side].resize(table_.stride(other(side)));
  }
}

template <class Real>
Real Tableau<Real>::tolerance_of(Side side, std::size_t line) const {
  return in_support(side, line) ? tolerance_ / lines_[side][line].max_norm : tolerance_;
}

template <class Real>
void Tableau<Real>::set_tolerance(double tolerance) {
  tolerance_ = tolerance;
  for (const Side side : both_sides) {
    for (std::size_t k = 0; k < size(side); ++k) tolerances_[side][k] = tolerance_of(side, k);
  }
}

template <class Real>
std::size_t Tableau<Real>::support_size() const {
  std::size_t count = 0;
  for (std::size_t k = 0; k < size(row_side); ++k) count += in_support(row_side, k) ? 1 : 0;
  return count;
}

template <class Real>
Strategies Tableau<Real>::strategies() const {
  Strategies result;
  for (const Side side : both_sides) {
    std::vector<double>& strategy = result[other(side)];
    strategy.resize(context_.matrix.shape()[other(side)]);
    for (std::size_t k = 0; k < size(side); ++k) {
      if (in_support(side, k) && values_[side][k] > tuning::rounded_zero * tolerances_[side][k]) {
        strategy[label(side, k).index] = static_cast<double>(values_[side][k]);
      }
    }
  }
  return result;
}

template <class Real>
const Real* Tableau<Real>::read_line(Side side, std::size_t line) {
  table_.read_line(side, line, last_line_[side].data());
  last_read_[side] = line;
  return last_line_[side].data();
}

template <class Real>
void Tableau<Real>::pivot() {
  const auto [row, column] = last_read_;
  // The two reads round the pivot differently; the exchange must use one number.
  last_line_[column_side][row] = -last_line_[row_side][column];
  table_.exchange(last_read_, {last_line_[row_side].data(), last_line_[column_side].data()});
  std::swap(lines_[row_side][row], lines_[column_side][column]);
  for (const Side side : both_sides) {
    const std::size_t at = last_read_[side];
    carry_through_pivot(values_[side].data(), size(side), at, last_line_[other(side)].data());
    tolerances_[side][at] = tolerance_of(side, at);
  }
}

template <class Real>
void Tableau<Real>::make_room(PerSide<std::size_t> needed) {
  if (needed[row_side] <= table_.stride(row_side) &&
      needed[column_side] <= table_.stride(column_side))
    return;
  table_.reserve(capacity_for(needed, context_.matrix));
  fit_vectors();
}

template <class Real>
void Tableau<Real>::add(const PerSide<Actions>& added, const PerSide<std::vector<double>>& slacks) {
  const PerSide<std::size_t> needed{size(row_side) + added[row_side].size(),
                                    size(column_side) + added[column_side].size()};
  make_room(needed);
  for (const Side side : both_sides) {
    for (std::size_t first = 0; first < added[side].size(); first += tuning::lines_at_once) {
      const std::size_t count = std::min(tuning::lines_at_once, added[side].size() - first);
      context_.resources.memory->require(
          table_.bytes() + static_cast<double>(3 * count * (needed[0] + needed[1]) * sizeof(Real)));
      add_lines(side, Actions(&added[side][first], &added[side][first] + count), slacks[side]);
    }
  }
  set_tolerance(tolerance_);
}

// A new action's slack is the value less its payoffs times the opposing probabilities. The other
// side's values are the value's own line, and the support's lines give those probabilities.
template <class Real>
void Tableau<Real>::add_lines(Side side, const Actions& added, const std::vector<double>& slacks) {
  const Side across = other(side);
  const std::size_t first = size(side);
  std::vector<std::pair<Side, std::size_t>> places;  // of the opposing actions
  PerSide<Actions> actions;
  actions[side] = added;
  for (const Side on : both_sides) {
    for (std::size_t k = 0; k < size(on); ++k) {
      if (label(on, k).side != across) continue;
      places.emplace_back(on, k);
      actions[across].push_back(label(on, k).index);
    }
  }

  const std::size_t width = actions[column_side].size();
  Buffer<double> entries(added.size() * places.size());
  PerSide<std::vector<double>> norms{std::vector(actions[row_side].size(), 1.0),
                                     std::vector(width, 1.0)};
  read_block(actions[row_side], actions[column_side],
             {norms[row_side].data(), norms[column_side].data()}, entries.data());
  for (std::size_t k = 0; k < places.size(); ++k) {
    double& max_norm = lines_[places[k].first][places[k].second].max_norm;
    max_norm = std::max(max_norm, norms[across][k]);
  }

  const std::size_t stride = padded_stride<double>(size(across));
  std::vector<Real> coefficients(added.size() * first);
  std::vector<Real> lines(added.size() * stride);
  const PerSide<std::size_t> steps{width, 1};
  for (std::size_t a = 0; a < added.size(); ++a) {
    PerSide<Real*> targets{};
    targets[side] = &coefficients[a * first];
    targets[across] = &lines[a * stride];
    std::copy_n(values_[across].begin(), size(across), targets[across]);
    for (std::size_t k = 0; k < places.size(); ++k) {
      const auto [on, line] = places[k];
      targets[on][line] -= sign(side) * entries[a * steps[side] + k * steps[across]];
    }
    lines_[side].push_back({{side, added[a]}, norms[side][a]});
    values_[side][first + a] = slacks[added[a]];
  }
  table_.combine_lines(side, coefficients.data(), added.size(), lines.data(), stride);
  table_.append_lines(side, added.size(), lines.data(), stride);
}

template <class Real>
std::vector<std::pair<Side, std::size_t>> Tableau<Real>::places_of(
    const std::vector<Action>& labels) const {
  PerSide<std::vector<std::pair<Side, std::size_t>>> all;
  for (const Side side : both_sides) all[side].resize(context_.matrix.shape()[side]);
  for (const Side side : both_sides) {
    for (std::size_t k = 0; k < size(side); ++k)
      all[label(side, k).side][label(side, k).index] = {side, k};
  }
  std::vector<std::pair<Side, std::size_t>> places;
  places.reserve(labels.size());
  for (const Action action : labels) places.push_back(all[action.side][action.index]);
  return places;
}

template <class Real>
std::vector<double> Tableau<Real>::values_of(Side side, const std::vector<Action>& labels) const {
  std::vector<double> result;
  for (const auto& [on, line] : places_of(labels))
    result.push_back(on == side ? static_cast<double>(values_[side][line]) : 0);
  return result;
}

template <class Real>
void Tableau<Real>::add_sums(Side side, const std::vector<Line>& added,
                             const std::vector<Action>& variables, const double* sums) {
  PerSide<std::size_t> needed{size(row_side), size(column_side)};
  const std::size_t first = std::exchange(needed[side], size(side) + added.size());
  make_room(needed);
  const std::size_t stride = padded_stride<double>(size(other(side)));
  std::vector<Real> coefficients(added.size() * first);
  std::vector<Real> lines(added.size() * stride);
  const std::vector<std::pair<Side, std::size_t>> places = places_of(variables);
  for (std::size_t a = 0; a < added.size(); ++a) {
    Real value = 0;
    for (const auto& [on, line] : places) {
      if (on == side) value += *sums * values_[side][line];
      (on == side ? coefficients[a * first + line] : lines[a * stride + line]) = *sums++;
    }
    values_[side][first + a] = value + *sums++;
    lines_[side].push_back(added[a]);
  }
  table_.combine_lines(side, coefficients.data(), added.size(), lines.data(), stride);
  table_.append_lines(side, added.size(), lines.data(), stride);
  set_tolerance(tolerance_);
}

// The measured point satisfies the game's equations exactly, but the support's slacks are not quite
// zero. Moving them to zero along the tableau gives the basis's true values.
template <class Real>
void Tableau<Real>::refine(const Strategies& played, const PerSide<std::vector<double>>& slacks) {
  for (const Side side : both_sides) {
    const Side across = other(side);
    const auto measured = [&](Action action) {
      return action.side == side ? slacks[side][action.index] : played[across][action.index];
    };
    std::vector<Real> residuals(size(across));
    for (std::size_t k = 0; k < size(across); ++k) residuals[k] = measured(label(across, k));
    for (std::size_t k = 0; k < size(side); ++k) values_[side][k] = measured(label(side, k));
    combine_lines(across, residuals.data(), 1, values_[side].data(), 0);
  }
}

template class Tableau<double>;
template class Tableau<Quad>;

}  // namespace hannan::solver
