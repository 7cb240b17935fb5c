#include "solver/interior/cross_approximation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/vectors.h"
#include "kernels/multiply.h"
#include "kernels/pivoting.h"
#include "linalg/lu.h"

namespace hannan::solver {
namespace {

constexpr std::size_t batch = tuning::crosses_at_once;

}  // namespace

CrossApproximation::CrossApproximation(Context& context) : context_(context) {
  const auto [fewer, more] = std::ranges::minmax(context.matrix.shape());
  const auto actions = static_cast<double>(fewer + more);
  const auto pass = static_cast<double>(context.pass_cost());
  free_rank_ = tuning::free_rank(pass, actions);
  if (free_rank_ == 0) return;
  const double affordable = std::min(
      tuning::dearest_low_rank_step * context.matrix.factorisation_cost(fewer, more) + pass,
      tuning::likely_rounds(context.tol) * pass / tuning::rounds_a_low_rank_step);
  for (std::size_t rank = 2 * batch;
       rank < fewer && step_cost(rank) <= affordable &&
       context.resources.memory->fits(tuning::low_rank_bytes(actions, static_cast<double>(rank)));
       rank += batch) {
    capacity_ = rank;
  }
}

double CrossApproximation::step_cost(std::size_t rank) const {
  const auto [rows, columns] = context_.matrix.shape();
  return tuning::low_rank_step(static_cast<double>(rows + columns), static_cast<double>(rank)) +
         static_cast<double>(context_.pass_cost());
}

// Each estimate is rough, so each end of the ratio takes the geometric mean of three.
double CrossApproximation::fall_since(std::size_t rank) const {
  const auto mean_before = [&](auto end) {
    const std::ptrdiff_t count = std::min<std::ptrdiff_t>(3, end - errors_.begin());
    double product = 1;
    for (const Estimate& estimate : std::span(end - count, end)) product *= estimate.error;
    return std::pow(product, 1 / static_cast<double>(count));
  };
  return mean_before(std::ranges::upper_bound(errors_, std::max<std::size_t>(rank, 1), {},
                                              &Estimate::rank)) /
         mean_before(errors_.end());
}

std::size_t CrossApproximation::likely_rank() const {
  const double to_go = std::log(error() / (tuning::error_per_tol * context_.tol));
  if (!(to_go > 0) || error() <= tuning::telling_error) return rank_;
  const double halves = to_go / std::log(std::max(fall_since(rank_ / 2), 1.01));
  return static_cast<std::size_t>(static_cast<double>(rank_) * (1 + halves / 2));
}

bool CrossApproximation::sample_is_flat() {
  const auto [rows, columns] = context_.matrix.shape();
  const std::size_t size = std::min({tuning::sample_rank(free_rank_), rows, columns});
  PerSide<Actions> sample;
  for (const Side side : both_sides) {
    const std::size_t actions = context_.matrix.shape()[side];
    const std::size_t count = std::min(actions, size + size / 4);
    for (std::size_t k = 0; k < count; ++k)
      sample[side].push_back(k * actions / count + random_.below(actions / count));
  }
  Actions& order = sample[row_side];
  for (std::size_t k = 0; k < size; ++k)
    std::swap(order[k], order[k + random_.below(order.size() - k)]);
  order.resize(size);
  const std::size_t width = sample[column_side].size();
  linalg::PartialLu lu(size, width);
  context_.matrix.block(order, sample[column_side], context_.scaling(), lu.row(0), lu.stride());
  for (std::size_t i = 0; i < size && !context_.equilibration.all_alike(); ++i) {
    for (std::size_t j = 0; j < width; ++j)
      lu.row(i)[j] /= context_.equilibration.of(row_side, order[i]) *
                      context_.equilibration.of(column_side, sample[column_side][j]);
  }
  if (!lu.eliminate({size, width}, 0, size / 4, Threads(1), context_.in_lockstep())) return false;
  std::vector<double> pivots(lu.rank());
  for (std::size_t k = 0; k < pivots.size(); ++k) pivots[k] = std::abs(lu.row(k)[k]);
  return median(std::span(pivots).last(size / 4)) >
         tuning::flat_pivots *
             std::max(median(std::span(pivots).first(size / 4)), tuning::least_guess_pivot);
}

Spectrum CrossApproximation::spectrum(bool suspected) {
  if (capacity_ == 0 || (!suspected && sample_is_flat())) return Spectrum::flat;
  while (rank_ < free_rank_ && error() > tuning::telling_error && extend()) {
  }
  if (rank_ == 0 || !std::isfinite(error())) return Spectrum::flat;
  if (error() <= tuning::telling_error || likely_rank() <= capacity_) return Spectrum::steep;
  if (fall_since(1) > tuning::steep_start) return Spectrum::sloping;
  return fall_since(1) > tuning::sloping_falls[0] &&
                 fall_since(rank_ / 2) > tuning::sloping_falls[1]
             ? Spectrum::sloping
             : Spectrum::flat;
}

bool CrossApproximation::sharpen(double wanted) {
  while (error() > wanted && !exact()) {
    if (!extend()) return false;
    // Once several batches have gained nothing, what is left is noise. Terms that follow it do
    // harm.
    const double least = std::ranges::min(errors_, {}, &Estimate::error).error;
    const auto floor = std::ranges::find_if(errors_, [&](const Estimate& estimate) {
      return estimate.error <= tuning::near_floor * least;
    });
    if (errors_.end() - floor > tuning::idle_batches + (floor - errors_.begin()) / 8) {
      rank_ = capacity_ = floor->rank;
      errors_.erase(floor + 1, errors_.end());
      return false;
    }
  }
  return true;
}

void CrossApproximation::begin() {
  for (const Side side : both_sides) {
    actions_[side] = all_actions(context_.matrix.shape()[side]);
    for (const std::size_t action : actions_[side])
      inverse_units_[side].push_back(1 / context_.equilibration.of(side, action));
    terms_[side] = Buffer<double>(capacity_ * stride(side));
  }
  const std::vector<double>& columns = inverse_units_[column_side];
  read_lines(column_side, {kernels::best_positive(columns.data(), columns.size())});
  std::fill_n(term(column_side, 0), stride(column_side), 0);
  std::fill_n(term(column_side, 0), columns.size(), 1);
  suspects_.assign(actions_[row_side].size(), 1);
  rank_ = 1;
}

// The first half, which measure the error, are drawn evenly. The others are the likely worst.
Actions CrossApproximation::sample_rows() {
  Actions rows;
  std::partial_sum(suspects_.begin(), suspects_.end(), suspects_.begin());
  while (rows.size() < batch / 2) rows.push_back(random_.below(suspects_.size()));
  while (rows.size() < batch) {
    const auto drawn = std::lower_bound(suspects_.begin(), suspects_.end() - 1,
                                        random_.uniform() * suspects_.back());
    rows.push_back(static_cast<std::size_t>(drawn - suspects_.begin()));
  }
  return rows;
}

/// Takes some terms away from these actions' lines.
void CrossApproximation::eliminate(Side side, double* lines, const Actions& actions,
                                   std::size_t first, std::size_t last) {
  const Side across = other(side);
  const std::size_t depth = last - first;
  std::vector<double> factors(actions.size() * depth);
  for (std::size_t k = 0; k < depth; ++k) {
    for (std::size_t a = 0; a < actions.size(); ++a)
      factors[a * depth + k] = -term(side, first + k)[actions[a]];
  }
  constexpr std::size_t step = kernels::multiply_columns;
  const std::size_t cost = tuning::product_cost(actions.size() * stride(across), depth);
  Threads::split(stride(across) / step, context_.resources.threads.parts_for(cost),
                 [&](std::size_t, std::size_t begin, std::size_t end) {
                   kernels::multiply_add(kernels::Product<double>{
                       actions.size(), depth, (end - begin) * step, factors.data(), depth, 1,
                       term(across, first) + begin * step, stride(across), lines + begin * step,
                       stride(across)});
                 });
  context_.monitor.may_continue(cost);
}

/// Puts what is left of these actions' lines where the other side's next terms will be.
void CrossApproximation::read_lines(Side side, const Actions& actions) {
  const Side across = other(side);
  const std::size_t length = actions_[across].size();
  double* lines = term(across, rank_);
  if (side == row_side) {
    context_.matrix.block(actions, actions_[across], context_.scaling(), lines, stride(across));
  } else {
    Buffer<double> entries(length * actions.size());
    context_.matrix.block(actions_[across], actions, context_.scaling(), entries.data(),
                          actions.size());
    for (std::size_t a = 0; a < actions.size(); ++a) {
      for (std::size_t i = 0; i < length; ++i)
        lines[a * stride(across) + i] = entries[i * actions.size() + a];
    }
  }
  for (std::size_t a = 0; a < actions.size(); ++a)
    std::fill_n(lines + a * stride(across) + length, stride(across) - length, 0);
  context_.monitor.may_continue(tuning::crossed_entry_cost * actions.size() * length);
  eliminate(side, lines, actions, 0, rank_);
}

bool CrossApproximation::extend() {
  if (rank_ + batch > capacity_ || context_.monitor.stop_reason()) return false;
  if (rank_ == 0) begin();
  const std::size_t width = actions_[column_side].size();
  const Actions rows = sample_rows();
  read_lines(row_side, rows);
  std::vector<double> sizes(stride(column_side));
  const auto line = [&](std::size_t a) { return term(column_side, rank_ + a); };
  std::vector<double> units(batch);
  std::vector<double> lengths(batch);
  const auto measure = [&](std::size_t a) {
    lengths[a] = units[a] * std::sqrt(kernels::scaled_sizes(
                                line(a), inverse_units_[column_side].data(), width, sizes.data()));
  };
  for (std::size_t a = 0; a < batch; ++a) {
    units[a] = inverse_units_[row_side][rows[a]];
    measure(a);
  }
  const double usual = norm(lengths) / std::sqrt(batch);
  errors_.push_back({rank_, usual / std::sqrt(static_cast<double>(width))});
  if (exact() || !std::isfinite(usual)) return exact();

  // The longest row goes first. One of which little is left would add more noise than it took away.
  Actions columns;
  for (std::size_t k = 0; k < batch; ++k) {
    const std::size_t longest = k + kernels::best_positive(&lengths[k], batch - k);
    if (longest == batch || lengths[longest] < tuning::least_cross * usual) break;
    if (longest != k) std::swap_ranges(line(k), line(k) + width, line(longest));
    std::swap(units[k], units[longest]);
    measure(k);
    const std::size_t pivot = columns.emplace_back(kernels::best_positive(sizes.data(), width));
    kernels::scale_into(line(k), 1 / line(k)[pivot], line(k), stride(column_side));
    for (std::size_t a = k + 1; a < batch; ++a) {
      kernels::subtract_multiple(line(a), line(a)[pivot], line(k), width);
      measure(a);
    }
  }
  read_lines(column_side, columns);
  std::ranges::fill(suspects_, 0);
  for (std::size_t k = 0; k < columns.size(); ++k) {
    double* column = term(row_side, rank_ + k);
    eliminate(column_side, column, {columns[k]}, rank_, rank_ + k);
    for (std::size_t i = 0; k + 4 >= columns.size() && i < suspects_.size(); ++i)
      suspects_[i] += std::pow(column[i] * inverse_units_[row_side][i], 2);
  }
  rank_ += columns.size();
  return true;
}

}  // namespace hannan::solver
