#pragma once

#include "base/buffer.h"
#include "base/random.h"
#include "solver/context.h"

namespace hannan::solver {

/// How a game's singular values fall, as far as its approximation shows.
enum class Spectrum : std::uint8_t {
  flat,     ///< hardly at all, or only the first few
  sloping,  ///< steadily: many actions are nearly alike, which slows and misleads self-play
  steep,    ///< so fast that a few terms are as good as the game
};

/// The game as a sum of terms u v', by adaptive cross approximation (Bebendorf, 2000): Gaussian
/// elimination that reads only its pivots' rows and columns, and stops once what is left is small.
/// The first term's v is all 1s.
class CrossApproximation {
 public:
  /// Has no terms yet, and allocates nothing.
  explicit CrossApproximation(Context& context);

  /// Takes a pass or two, and several if the error falls at all or is `suspected` to.
  Spectrum spectrum(bool suspected);
  /// Adds terms until the error is this small. False if it stops falling, or they cost too much.
  bool sharpen(double wanted);

  /// An estimate of the root mean square of what is left, in the equilibrated game.
  [[nodiscard]] double error() const { return errors_.empty() ? infinity : errors_.back().error; }
  /// Whether only rounding is left.
  [[nodiscard]] bool exact() const { return error() <= tuning::exact_approximation; }
  [[nodiscard]] std::size_t rank() const { return rank_; }
  /// What `tol` will take, if the error goes on falling as it has lately.
  [[nodiscard]] std::size_t likely_rank() const;
  /// The greatest rank that is worth having.
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// Of an interior-point step at this rank, in the units of a pass.
  [[nodiscard]] double step_cost(std::size_t rank) const;

  /// In the context's scaling. The terms are stride() apart.
  [[nodiscard]] double* term(Side side, std::size_t index) {
    return terms_[side].data() + index * stride(side);
  }
  [[nodiscard]] std::size_t stride(Side side) const {
    return padded_stride<double>(actions_[side].size());
  }

 private:
  struct Estimate {
    std::size_t rank;
    double error;
  };

  /// Whether the pivots of a small sample stay as large as the first, as they do on random entries.
  bool sample_is_flat();
  bool extend();
  void begin();
  [[nodiscard]] Actions sample_rows();
  void read_lines(Side side, const Actions& actions);
  void eliminate(Side side, double* lines, const Actions& actions, std::size_t first,
                 std::size_t last);
  /// How many times smaller the error is than it was at this rank.
  [[nodiscard]] double fall_since(std::size_t rank) const;

  Context& context_;
  std::size_t capacity_ = 0;
  std::size_t free_rank_ = 0;  ///< up to this, terms are cheap enough to add on the off chance
  std::size_t rank_ = 0;
  PerSide<Actions> actions_;
  Strategies inverse_units_;
  PerSide<Buffer<double>> terms_;
  std::vector<double> suspects_;  ///< how much of each row was left in the last pivots' columns
  std::vector<Estimate> errors_;
  Random random_;
};

}  // namespace hannan::solver
