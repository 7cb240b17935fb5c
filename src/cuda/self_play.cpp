#include "cuda/self_play.h"

#include <algorithm>

#include "cuda/round.h"
#include "cuda/runtime.h"
#include "matrix/player.h"

namespace hannan::cuda {
namespace {

using matrix::Floats;
using matrix::Player;

/// A player whose vectors live on the device. The host's copy serves to start and restart it.
class DevicePlayer {
 public:
  DevicePlayer(std::size_t actions, const std::vector<double>& units, float first_regret)
      : host_(actions, round_up(actions, Pack::columns), units, first_regret),
        numbers_(members.size() * host_.gains.size()) {
    upload();
  }

  [[nodiscard]] PlayerVectors vectors() const {
    return {host_.count,
            place(&Player::preconditioner),
            place(&Player::regrets),
            place(&Player::weights),
            place(&Player::strategy),
            place(&Player::strategy_sum),
            place(&Player::gains),
            place(&Player::gain_sum)};
  }

  void restart(const std::vector<double>& strategy) {
    host_.regrets = download(&Player::regrets);
    host_.restart(strategy);
    upload();
  }

  [[nodiscard]] std::vector<double> average(Floats Player::*sum, double total_weight) const {
    return host_.average(download(sum), total_weight);
  }

 private:
  static constexpr std::array members{
      &Player::preconditioner, &Player::regrets, &Player::weights, &Player::strategy,
      &Player::strategy_sum,   &Player::gains,   &Player::gain_sum};

  [[nodiscard]] float* place(Floats Player::*member) const {
    const auto index = std::ranges::find(members, member) - members.begin();
    return numbers_.data() + index * std::ssize(host_.gains);
  }
  void upload() {
    for (const auto member : members)
      copy(place(member), (host_.*member).data(), host_.gains.size() * sizeof(float));
  }
  [[nodiscard]] Floats download(Floats Player::*member) const {
    Floats numbers(host_.gains.size());
    copy(numbers.data(), place(member), numbers.size() * sizeof(float));
    return numbers;
  }

  Player host_;
  DeviceArray<float> numbers_;
};

class DeviceSelfPlay final : public matrix::SelfPlay {
 public:
  DeviceSelfPlay(const Entries& entries, const matrix::ActionUnits& units, float first_regret)
      : plan_({entries.rows, entries.columns}),
        matrix_(entries.rows * plan_.packs, "self-play's 16-bit copy of the game"),
        players_{DevicePlayer(entries.rows, units[row_side], first_regret),
                 DevicePlayer(entries.columns, units[column_side], first_regret)},
        partial_gains_(entries.rows * plan_.slices),
        weighted_rows_(plan_.teams * plan_.packs * Pack::columns),
        scalars_(1),
        rounds_a_batch_(std::clamp<std::size_t>(packs_a_batch / (entries.rows * plan_.packs), 1,
                                                longest_batch)) {
    compress(entries, matrix_.data());
    partial_gains_.clear();
    scalars_.clear();
    launch_round(0);
  }

  void play(std::size_t rounds, const Observer& observer) override {
    while (rounds > 0) {
      const std::size_t batch = std::min(rounds, rounds_a_batch_);
      for (std::size_t k = 0; k < batch; ++k) {
        ++rounds_;
        launch_round(static_cast<float>(rounds_ * rounds_));
      }
      synchronise();
      if (!observer(batch)) return;
      rounds -= batch;
    }
  }

  void restart(const Strategies& strategies) override {
    for (const Side side : both_sides) players_[side].restart(strategies[side]);
    rounds_ = 0;
    total_weight_ = 0;
    launch_round(0);
  }

  [[nodiscard]] Strategies averages() const override { return average(&Player::strategy_sum); }
  [[nodiscard]] Strategies average_gains() const override { return average(&Player::gain_sum); }

 private:
  /// A stop is noticed between batches, each of which takes some hundredths of a second.
  static constexpr std::size_t packs_a_batch = 2'000'000'000;
  static constexpr std::size_t longest_batch = 500;

  void launch_round(float weight) {
    const Round round{plan_,
                      matrix_.data(),
                      players_[row_side].vectors(),
                      players_[column_side].vectors(),
                      partial_gains_.data(),
                      weighted_rows_.data(),
                      scalars_.data(),
                      ++sweeps_,
                      weight};
    sweep(round);
    update(round);
    total_weight_ += weight;
  }

  [[nodiscard]] Strategies average(Floats Player::*sum) const {
    return {players_[row_side].average(sum, total_weight_),
            players_[column_side].average(sum, total_weight_)};
  }

  SweepPlan plan_;
  DeviceArray<Pack> matrix_;
  PerSide<DevicePlayer> players_;
  DeviceArray<PartialGain> partial_gains_;
  DeviceArray<float> weighted_rows_;
  DeviceArray<Scalars> scalars_;
  std::size_t rounds_a_batch_;
  unsigned sweeps_ = 0;
  std::size_t rounds_ = 0;
  double total_weight_ = 0;
};

}  // namespace

std::unique_ptr<matrix::SelfPlay> device_self_play(const Entries& entries,
                                                   const matrix::ActionUnits& units,
                                                   float first_regret) {
  return std::make_unique<DeviceSelfPlay>(entries, units, first_regret);
}

}  // namespace hannan::cuda
