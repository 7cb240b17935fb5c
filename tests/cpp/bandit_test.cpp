#include "hannan/bandit.h"

#include <deque>

#include "games.h"
#include "hannan/error.h"

namespace hannan::test {
namespace {

Bandit make_bandit(std::string_view rule, std::size_t arms, std::uint64_t seed = 0,
                   std::optional<double> step = {}) {
  return Bandit({std::string(rule), arms, step, {0, 1}, false, seed});
}

class EachBandit : public testing::TestWithParam<std::string_view> {};

TEST_P(EachBandit, KeepsItsBoundAgainstAdversaries) {
  constexpr std::size_t arms = 4;
  constexpr std::size_t rounds = 10'000;
  constexpr std::size_t runs = 8;
  for (int adversary = 0; adversary < 3; ++adversary) {
    double mean_regret = 0;
    double bound = 0;
    for (std::size_t run = 0; run < runs; ++run) {
      Bandit bandit = make_bandit(GetParam(), arms, run);
      Random random{~run};
      std::array<double, arms> regrets{};
      for (std::size_t t = 0; t < rounds; ++t) {
        const auto p = bandit.strategy();
        std::array<double, arms> rewards{};
        if (adversary == 0)
          rewards[static_cast<std::size_t>(std::min_element(p.begin(), p.end()) - p.begin())] = 1;
        if (adversary == 1) rewards[t < rounds / 3 ? 0 : 1] = 1;  // the best arm starts out worst
        for (std::size_t k = 0; adversary == 2 && k < arms; ++k)
          rewards[k] = random.uniform() < (k == 2 ? 0.6 : 0.4) ? 1 : 0;
        const Pull pull = bandit.pull();
        bandit.update(pull.id, rewards[pull.arm]);
        for (std::size_t k = 0; k < arms; ++k) regrets[k] += rewards[k] - rewards[pull.arm];
      }
      mean_regret += *std::max_element(regrets.begin(), regrets.end()) / rounds / runs;
      bound = *bandit.regret_bound();
    }
    EXPECT_LE(mean_regret, bound) << adversary;
    EXPECT_LT(bound, 0.25);
  }
}

TEST_P(EachBandit, AnArmIsNotFavouredForBeingSeldomOnOffer) {
  Bandit bandit = make_bandit(GetParam(), 3);
  const std::vector<std::size_t> usual{0, 1};
  std::size_t bad_pulls = 0;
  for (std::size_t t = 0; t < 20'000; ++t) {
    const Pull pull = t % 10 == 0 ? bandit.pull() : bandit.pull(usual);
    ASSERT_TRUE(t % 10 == 0 || pull.arm < 2);
    bad_pulls += pull.arm == 2 ? 1 : 0;
    bandit.update(pull.id, std::array{0.6, 0.4, 0.1}[pull.arm]);
  }
  EXPECT_LT(bad_pulls, 400U);  // of 2,000 offers
  EXPECT_GT(bandit.strategy()[0], 0.9);
  EXPECT_FALSE(bandit.regret_bound());
}

TEST_P(EachBandit, ContinuesBitForBitWithRewardsPending) {
  Bandit unbroken = make_bandit(GetParam(), 5, ~std::uint64_t{0});
  Bandit reloaded = Bandit::from_json(unbroken.to_json());
  const std::vector<std::size_t> some{4, 1, 2};
  std::deque<std::uint64_t> waiting;
  Random random{3};
  for (std::size_t t = 0; t < 300; ++t) {
    reloaded = Bandit::from_json(reloaded.to_json());
    const Pull pull = t % 3 == 0 ? unbroken.pull(some) : unbroken.pull();
    ASSERT_EQ((t % 3 == 0 ? reloaded.pull(some) : reloaded.pull()).probability, pull.probability);
    waiting.push_back(pull.id);
    while (!waiting.empty() && random.uniform() < 0.45) {
      std::swap(waiting.front(), waiting[random.below(waiting.size())]);
      const double reward = random.uniform();
      for (Bandit* bandit : {&unbroken, &reloaded}) bandit->update(waiting.front(), reward);
      waiting.pop_front();
    }
  }
  EXPECT_EQ(reloaded.pending(), waiting.size());
  EXPECT_EQ(reloaded.to_json(), unbroken.to_json());
}

TEST_P(EachBandit, BadInputChangesNothing) {
  Bandit bandit = make_bandit(GetParam(), 3);
  bandit.update(bandit.pull().id, 0.5);
  const Pull pull = bandit.pull();
  const std::string before = bandit.to_json();
  for (const double reward : {-0.1, 1.1, std::nan("")})
    EXPECT_THROW(bandit.update(pull.id, reward), InputError);
  for (const std::uint64_t id : {0U, 2U}) EXPECT_THROW(bandit.update(id, 1), InputError);
  EXPECT_THROW(bandit.pull(std::vector<std::size_t>{}), InputError);
  EXPECT_THROW(bandit.pull(std::vector<std::size_t>{0, 3}), InputError);
  EXPECT_EQ(bandit.to_json(), before);
}

TEST_P(EachBandit, AnArmRecoversAfterALongBadStretch) {
  Bandit bandit = make_bandit(GetParam(), 2);
  const std::size_t rounds = case_count(100'000);
  for (std::size_t t = 0; t < rounds; ++t) {
    const Pull pull = bandit.pull();
    bandit.update(pull.id, pull.arm == (t < rounds / 4 ? 0 : 1) ? 1 : 0);
  }
  EXPECT_GT(bandit.strategy()[1], 0.99);
  EXPECT_NEAR(bandit.strategy()[0] + bandit.strategy()[1], 1, 1e-15);
}

INSTANTIATE_TEST_SUITE_P(Bandit, EachBandit, testing::ValuesIn(bandit_rules()),
                         [](const auto& rule) { return std::to_string(rule.index); });

TEST(Bandit, FirstStepsWorkedByHand) {
  const auto after_a_loss = [](Bandit bandit) {
    const Pull pull = bandit.pull();
    EXPECT_NEAR(pull.probability, 0.5, 1e-15);
    bandit.update(pull.id, 0);
    return bandit.strategy()[pull.arm];
  };
  EXPECT_NEAR(after_a_loss(make_bandit("exp3", 2)),
              1 / (1 + std::exp(2 * std::sqrt(std::log(2) / 4))), 1e-14);
  EXPECT_NEAR(after_a_loss(make_bandit("exp3-ix", 2, 0, 0.2)), 1 / (1 + std::exp(0.2 / 0.6)),
              1e-14);
  // Tsallis-INF: p^(-1/2) differs between the arms by the estimated loss, 2, over sqrt(2).
  const double p = after_a_loss(make_bandit("tsallis-inf", 2));
  EXPECT_NEAR(1 / std::sqrt(p) - 1 / std::sqrt(1 - p), std::sqrt(2), 1e-11);
}

TEST(Bandit, ALateRewardIsWeightedByItsOwnPull) {
  Bandit bandit = make_bandit("exp3", 2, 0, 0.1);
  const Pull early = bandit.pull();
  const Pull later = bandit.pull();
  bandit.update(later.id, 0);
  bandit.update(early.id, 0.5);
  std::array<double, 2> losses{};
  losses[later.arm] += 1 / 0.5;
  losses[early.arm] += 0.5 / 0.5;
  EXPECT_NEAR(bandit.strategy()[0], 1 / (1 + std::exp(0.1 * (losses[0] - losses[1]))), 1e-14);
  EXPECT_FALSE(bandit.regret_bound());
}

}  // namespace
}  // namespace hannan::test
