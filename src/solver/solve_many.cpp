#include "hannan/solve_many.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "hannan/error.h"
#include "solver/answer.h"
#include "solver/certificate.h"
#include "solver/options.h"
#include "solver/small_game.h"

namespace hannan {
namespace {

class Batch {
 public:
  Batch(const MatrixView& first, std::size_t count, const SolveOptions& options)
      : time_(options),
        first_(first),
        options_(options),
        turn_(first.rows, first.columns, first.order, options.minimize) {
    all_.status.resize(count);
    all_.iterations.resize(count);
    for (auto* field : {&all_.value, &all_.lower, &all_.upper, &all_.gap}) field->resize(count);
    all_.row_strategy.resize(count * first.rows);
    all_.column_strategy.resize(count * first.columns);
  }

  /// An error is the first game's that has one, whatever the threads.
  void solve(std::size_t begin, std::size_t end, std::size_t parts) {
    std::vector<std::exception_ptr> errors(parts);
    Threads::split(end - begin, parts, [&](std::size_t part, std::size_t from, std::size_t to) {
      SolveOptions each = options_;
      if (each.memory_limit) *each.memory_limit /= parts;
      if (parts > 1) {
        each.threads = 1;
        each.progress = nullptr;
      }
      for (std::size_t game = begin + from; game < begin + to && !errors[part]; ++game) {
        try {
          solve_one(game, each);
        } catch (const InputError& error) {
          errors[part] = std::make_exception_ptr(
              InputError(fmt::format("game {} (counting from 1): {}", game + 1, error.what())));
        }
      }
    });
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
  }

  /// Reports progress, and learns whether the rest must be given up.
  void look() {
    stopped_ = time_.look([] { return Progress(); });
    all_.seconds = time_.seconds();
  }

  Solutions take() { return std::move(all_); }

 private:
  void solve_one(std::size_t game, const SolveOptions& options) {
    MatrixView view = first_;
    std::visit([&](auto& entries) { entries += game * view.rows * view.columns; }, view.entries);
    const DenseMatrix matrix(view, turn_, Threads(options.threads));
    const Solution one =
        stopped_ ? safest_play(matrix) : solve_dense(matrix, turn_, options, time_.start());
    all_.status[game] = one.status;
    all_.value[game] = one.value;
    all_.lower[game] = one.lower;
    all_.upper[game] = one.upper;
    all_.gap[game] = one.gap;
    all_.iterations[game] = one.iterations;
    std::copy_n(one.row_strategy.begin(), view.rows, &all_.row_strategy[game * view.rows]);
    std::copy_n(one.column_strategy.begin(), view.columns,
                &all_.column_strategy[game * view.columns]);
  }

  [[nodiscard]] Solution safest_play(const DenseMatrix& matrix) const {
    const Survey survey = matrix.survey();
    const Certificate certificate(matrix, survey);
    return answer_from(certificate.strategies(), certificate.proof(), survey, turn_, options_,
                       *stopped_, {});
  }

  Timekeeper time_;
  MatrixView first_;
  const SolveOptions& options_;
  Orientation turn_;
  Solutions all_;
  std::optional<Status> stopped_;
};

}  // namespace

Solutions solve_many(const MatrixView& first, std::size_t count, const SolveOptions& options) {
  constexpr std::size_t work_between_looks = 40'000'000;
  check(options);
  refuse_option(options.start != nullptr, "a start", "solve_many");
  refuse_option(static_cast<bool>(options.checkpoint), "a checkpoint", "solve_many");
  refuse_option(options.cluster != nullptr, "a cluster", "solve_many");
  Batch batch(first, count, options);
  const std::size_t work = 2000 + 40 * first.rows * first.columns;
  // A game that is slow by itself gets all the threads, and reports its own progress.
  const bool one_by_one = work > work_between_looks || plays_a_rule(options);
  const std::size_t parts = one_by_one ? 1 : Threads(options.threads).parts_for(count * work);
  const std::size_t step = one_by_one ? 1 : parts * (work_between_looks / work);
  for (std::size_t begin = 0; begin < count; begin += step) {
    batch.look();
    const std::size_t games = std::min(step, count - begin);
    batch.solve(begin, begin + games, std::min(parts, games));
  }
  batch.look();
  return batch.take();
}

}  // namespace hannan
