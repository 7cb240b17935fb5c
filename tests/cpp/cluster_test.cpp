#include "hannan/cluster.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "games.h"

namespace hannan::test {
namespace {

/// Where threads that stand in for processes meet.
class Meeting {
 public:
  explicit Meeting(std::size_t size) : offers(size) {}

  /// std::barrier yields while it waits, which takes seconds on a busy machine.
  void wait_for_all() {
    std::unique_lock lock(mutex_);
    const std::size_t all_here = (arrivals_++ / offers.size() + 1) * offers.size();
    if (arrivals_ == all_here) arrived_.notify_all();
    arrived_.wait(lock, [&] { return arrivals_ >= all_here; });
  }

  std::vector<std::vector<double>> offers;

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::size_t arrivals_ = 0;
};

class ThreadRank final : public Cluster {
 public:
  ThreadRank(Meeting& meeting, std::size_t rank) : meeting_(meeting), rank_(rank) {}
  [[nodiscard]] std::size_t rank() const override { return rank_; }
  [[nodiscard]] std::size_t size() const override { return meeting_.offers.size(); }
  [[nodiscard]] std::size_t size_on_machine() const override { return size(); }
  void reduce(std::span<double> numbers, Reduction reduction) override {
    ++reductions;
    meeting_.offers[rank_].assign(numbers.begin(), numbers.end());
    meeting_.wait_for_all();
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      numbers[k] = meeting_.offers[first_term].at(k);
      for (std::size_t rank = 1; rank < size(); ++rank) {
        const double offer = meeting_.offers[(first_term + rank) % size()].at(k);
        numbers[k] = reduction == Reduction::sum ? numbers[k] + offer : std::max(numbers[k], offer);
      }
    }
    meeting_.wait_for_all();
  }
  std::size_t reductions = 0;
  std::size_t first_term = 0;  ///< the rank whose numbers a sum starts from

 private:
  Meeting& meeting_;
  std::size_t rank_;
};

void on_ranks(std::size_t size, const std::function<void(ThreadRank&, SolveOptions)>& job) {
  Meeting meeting(size);
  std::vector<std::jthread> threads;
  for (std::size_t rank = 0; rank < size; ++rank) {
    threads.emplace_back([&, rank] {
      ThreadRank member(meeting, rank);
      SolveOptions options;
      options.threads = 1;
      options.cluster = &member;
      job(member, options);
    });
  }
}

TEST(Cluster, EveryRankGetsTheSameCertifiedAnswer) {
  for (const auto& [rows, columns] :
       std::vector<std::pair<std::size_t, std::size_t>>{{2, 5}, {19, 23}, {3, 9000}, {203, 170}}) {
    const TestGame game = uniform_game(rows, columns, rows);
    for (const std::size_t size : {2U, 3U, 4U}) {
      const MatrixView view =
          size == 3 ? MatrixView{game.entries.data(), columns, rows, Order::column_major}
                    : game.view();
      std::vector<Solution> answers(size);
      on_ranks(size, [&](ThreadRank& member, const SolveOptions& options) {
        answers[member.rank()] = solve(view, options);
      });
      EXPECT_TRUE(certified(view, answers[0], 2e-9)) << rows << " rows, " << size << " ranks";
      for (const Solution& answer : answers)
        EXPECT_EQ(answer.row_strategy, answers[0].row_strategy);
    }
  }
}

TEST(Cluster, ARankUsesOnlyItsOwnRowsOfANamedGame) {
  const TestGame game = uniform_game(160, 150, 1);
  on_ranks(2, [&](ThreadRank& member, const SolveOptions& options) {
    member.game_name = "one game";
    TestGame own = game;
    std::fill_n(&own.at(member.rank() == 0 ? 80 : 0, 0), 80 * 150, std::nan(""));
    EXPECT_TRUE(certified(game.view(), solve(own.view(), options), 2e-9));
  });
}

TEST(Cluster, ForbiddenMovesLeaveTheValueAccurate) {
  for (std::size_t seed = 0; seed < 40; ++seed) {
    Random random{~seed};
    TestGame game = uniform_game(20, 21, seed);
    for (int count = 0; count < 8; ++count)
      game.at(random.below(20), random.below(21)) = count % 2 == 0 ? 1e12 : -1e12;
    on_ranks(3, [&](ThreadRank&, const SolveOptions& options) {
      EXPECT_TRUE(certified(game.view(), solve(game.view(), options), 2e-9)) << seed;
    });
  }
}

TEST(Cluster, RanksWithDifferentThreadsFollowOneCentralPath) {
  const TestGame game(400, 400, [](std::size_t i, std::size_t j) {
    const double lead = (static_cast<double>(i) - static_cast<double>(j)) / 400;
    return std::tanh(30 * lead) - 2 * lead;
  });
  on_ranks(2, [&](ThreadRank& member, SolveOptions options) {
    options.threads = 1 + static_cast<int>(member.rank());
    const Solution solution = solve(game.view(), options);
    EXPECT_TRUE(certified(game.view(), solution, 3e-9));
    EXPECT_EQ(solution.work.rounds, 0U);
  });
}

TEST(Cluster, ARoundTakesOneReduction) {
  const TestGame game = uniform_game(700, 700, 1);
  on_ranks(2, [&](ThreadRank& member, SolveOptions options) {
    std::vector<std::size_t> beyond_rounds;
    for (const double tol : {3e-3, 5e-4}) {
      options.tol = tol;
      member.reductions = 0;
      const Work work = solve(game.view(), options).work;
      beyond_rounds.push_back(member.reductions - work.rounds - 2 * work.passes);
    }
    EXPECT_EQ(beyond_rounds[0], beyond_rounds[1]);
  });
}

TEST(Cluster, OneRanksLimitStopsThemAll) {
  const TestGame game = uniform_game(600, 600, 1);
  on_ranks(3, [&](ThreadRank& member, SolveOptions options) {
    if (member.rank() == 2) options.time_limit = 0;
    const Solution solution = solve(game.view(), options);
    EXPECT_EQ(solution.status, Status::time_limit);
    EXPECT_TRUE(certified(game.view(), solution, 2));
  });
}

TEST(Cluster, SumsThatRoundDifferentlyOnEachRankAreRefused) {
  for (const std::size_t side : {30U, 300U}) {
    const TestGame game = uniform_game(side, side, 1);
    on_ranks(3, [&](ThreadRank& member, const SolveOptions& options) {
      member.first_term = member.rank();
      EXPECT_TRUE(refuses("different bits", [&] { solve(game.view(), options); }));
    });
  }
}

TEST(Cluster, GamesThatDifferInAnyOneEntryAreRefused) {
  on_ranks(2, [](ThreadRank& member, const SolveOptions& options) {
    for (std::size_t place = 0; place < std::size_t{17} * 3; ++place) {
      TestGame game = uniform_game(17, 3, 1);
      if (member.rank() == 1) game.entries[place] = 0;
      EXPECT_TRUE(refuses("different games", [&] { solve(game.view(), options); })) << place;
    }
  });
}

TEST(Cluster, RanksThatDifferAreAllRefused) {
  on_ranks(2, [](ThreadRank& member, SolveOptions options) {
    const std::size_t rank = member.rank();
    EXPECT_TRUE(refuses("games", [&] { solve(uniform_game(9, 9, rank).view(), options); }));
    EXPECT_TRUE(refuses("games", [&] { solve(uniform_game(9 + rank, 9, 1).view(), options); }));
    Solution start;
    start.row_strategy = rank == 0 ? std::vector{1.0, 0.0} : std::vector{0.0, 1.0};
    options.start = &start;
    EXPECT_TRUE(refuses("options", [&] { solve(uniform_game(9, 9, 1).view(), options); }));
    options.start = nullptr;
    options.minimize = rank == 1;
    EXPECT_TRUE(refuses("options", [&] { solve(uniform_game(9, 9, 1).view(), options); }));
  });
}

}  // namespace
}  // namespace hannan::test
