#include <algorithm>
#include <cmath>

#include "cuda/copies.h"
#include "cuda/device.h"
#include "cuda/normal_equations.h"
#include "cuda/passes.h"
#include "cuda/self_play.h"

namespace hannan::cuda {
namespace {

using matrix::AffineScaling;
using matrix::Orientation;

std::size_t bytes_of(const Entries& entries) {
  return entries.rows * entries.columns * (entries.doubles ? sizeof(double) : sizeof(float));
}

bool needs_double(EntryType type) {
  using enum EntryType;
  return type == float64 || type == int64 || type == uint64 || type == int32 || type == uint32;
}

class DeviceMatrix final : public matrix::PayoffMatrix {
 public:
  DeviceMatrix(const MatrixView& view, const Orientation& orientation)
      : DeviceMatrix(nullptr, std::holds_alternative<const double*>(view.entries), orientation) {
    std::visit([&](const void* source) { copy(make_room(), source, bytes_of(entries_)); },
               view.entries);
  }

  DeviceMatrix(const DeviceView& view, const Orientation& orientation)
      : DeviceMatrix(view.data, needs_double(view.type), orientation) {
    auto strides = view.strides.value_or(
        std::array<std::ptrdiff_t, 2>{static_cast<std::ptrdiff_t>(view.columns), 1});
    if (transposed_) std::swap(strides[0], strides[1]);
    const bool real = view.type == EntryType::float64 || view.type == EntryType::float32;
    if (real && strides[0] >= 0 && strides[1] == 1) {
      entries_.stride = static_cast<std::size_t>(strides[0]);
    } else {
      convert(view.data, view.type, strides, entries_, make_room());
    }
  }

  [[nodiscard]] PerSide<std::size_t> shape() const override {
    return {entries_.rows, entries_.columns};
  }

  /// The device reads far faster than the host, but the host waits for it, and handles the vectors.
  [[nodiscard]] std::size_t pass_cost() const override {
    constexpr std::size_t speed_up = 50;
    constexpr std::size_t latency = 400'000;
    constexpr std::size_t an_action = 16;
    return entries_.rows * entries_.columns / speed_up + latency +
           an_action * (entries_.rows + entries_.columns);
  }

  [[nodiscard]] matrix::MatrixStats stats() const override {
    PerSide<std::vector<double>> worst;
    for (const Side side : both_sides) {
      const std::vector<double> every(shape()[other(side)], 1);
      minima(scaled({sign(side), 0}), side, upload_plays(every), totals_);
      for (const Totals totals : download_totals(side)) {
        if (std::isnan(totals.magnitude)) refuse_entry_in(worst[side].size());
        worst[side].push_back(sign(side) * totals.value);
      }
    }
    return matrix::stats_of(worst[row_side], worst[column_side]);
  }

  void block(std::span<const std::size_t> rows, std::span<const std::size_t> columns,
             AffineScaling scaling, double* out, std::size_t stride) const override {
    if (rows.empty() || columns.empty()) return;
    constexpr std::size_t entries_at_once = 1 << 22;
    const std::size_t width = columns.size();
    const std::size_t step = std::min(rows.size(), divide_up(entries_at_once, width));
    const std::size_t* row_list = lists_[row_side].upload(rows);
    const std::size_t* column_list = lists_[column_side].upload(columns);
    double* part = block_.room_for(step * width);
    for (std::size_t first = 0; first < rows.size(); first += step) {
      const std::size_t count = std::min(step, rows.size() - first);
      gather(scaled(scaling), {row_list + first, count}, {column_list, width}, part);
      if (count == 1 || stride == width) {
        block_.download({out + first * stride, count * width});
        continue;
      }
      check(cudaMemcpy2DAsync(out + first * stride, stride * sizeof(double), part,
                              width * sizeof(double), width * sizeof(double), count,
                              cudaMemcpyDeviceToHost, cudaStreamPerThread));
      synchronise();
    }
  }

  void products(const Strategies& strategies, AffineScaling scaling,
                matrix::Payoffs& out) const override {
    out.reset(shape());
    for (const Side side : both_sides) {
      expectations(scaled(scaling), side, upload_plays(strategies[other(side)]), totals_);
      const std::vector<Totals> totals = download_totals(side);
      std::ranges::transform(totals, out.gains[side].begin(), &Totals::value);
      std::ranges::transform(totals, out.magnitudes[side].begin(), &Totals::magnitude);
    }
  }

  [[nodiscard]] std::unique_ptr<matrix::SelfPlay> self_play(
      AffineScaling scaling, const matrix::ActionUnits& units, float first_regret,
      const MemoryBudget& /*of the host*/) const override {
    return device_self_play(scaled(scaling), units, first_regret);
  }

  [[nodiscard]] std::unique_ptr<matrix::NormalEquations> normal_equations(
      const PerSide<Actions>& actions, Side factorised, AffineScaling scaling,
      const Resources& /*of the host*/, const matrix::MayContinue& may_continue) const override {
    if (!libraries_) libraries_.emplace();
    return device_equations(*libraries_, scaled(scaling), actions, factorised, may_continue);
  }

  [[nodiscard]] double factorisation_cost(std::size_t factorised,
                                          std::size_t others) const override {
    return device_factorisation_cost(factorised, others);
  }

 private:
  DeviceMatrix(const void* data, bool doubles, const Orientation& orientation)
      : scope_(data),
        entries_{data,
                 doubles,
                 orientation.shape[row_side],
                 orientation.shape[column_side],
                 orientation.shape[column_side],
                 orientation.users_sign},
        transposed_(orientation.users_row_side == column_side) {}

  void* make_room() {
    copy_ = DeviceArray<std::byte>(bytes_of(entries_), "a copy of the game");
    entries_.data = copy_.data();
    return copy_.data();
  }

  [[nodiscard]] Entries scaled(AffineScaling scaling) const {
    Entries entries = entries_;
    entries.scale *= scaling.scale;
    entries.shift = scaling.shift;
    return entries;
  }

  [[nodiscard]] std::span<const Play> upload_plays(const std::vector<double>& strategy) const {
    std::vector<Play> plays;
    for (std::size_t k = 0; k < strategy.size(); ++k) {
      if (strategy[k] != 0) plays.push_back({k, strategy[k]});
    }
    plays_.room_for(strategy.size());
    return {plays_.upload(plays), plays.size()};
  }

  [[nodiscard]] std::vector<Totals> download_totals(Side side) const {
    std::vector<Totals> totals(shape()[side]);
    totals_.download(totals);
    return totals;
  }

  /// Rows are scanned first, so they find any bad entry.
  [[noreturn]] void refuse_entry_in(std::size_t row) const {
    std::vector<double> entries(entries_.columns);
    block({&row, 1}, all_actions(entries.size()), {entries_.scale, 0}, entries.data(), 0);
    const auto bad = std::ranges::find_if(entries, [](double x) { return !std::isfinite(x); });
    if (bad == entries.end()) throw InputError("the payoff matrix changed while it was read");
    const auto column = static_cast<std::size_t>(bad - entries.begin());
    matrix::refuse_payoff(transposed_ ? column : row, transposed_ ? row : column, *bad);
  }

  DeviceScope scope_;
  Entries entries_;
  bool transposed_;
  DeviceArray<std::byte> copy_;
  // Kept from call to call, since allocating takes longer than a small pass.
  mutable DeviceArray<Play> plays_;
  mutable DeviceArray<Totals> totals_;
  mutable PerSide<DeviceArray<std::size_t>> lists_;
  mutable DeviceArray<double> block_;
  mutable std::optional<Libraries> libraries_;
};

void refuse_null(const void* entries) {
  if (entries == nullptr) throw InputError("the payoff matrix's entries are a null pointer");
}

}  // namespace

std::unique_ptr<matrix::PayoffMatrix> device_matrix(const MatrixView& view,
                                                    const Orientation& orientation) {
  std::visit(refuse_null, view.entries);
  return std::make_unique<DeviceMatrix>(view, orientation);
}

std::unique_ptr<matrix::PayoffMatrix> device_matrix(const DeviceView& view,
                                                    const Orientation& orientation) {
  refuse_null(view.data);
  return std::make_unique<DeviceMatrix>(view, orientation);
}

}  // namespace hannan::cuda
