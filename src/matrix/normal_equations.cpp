// The normal equations on the CPU, for any kind of matrix.

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/multiply.h"
#include "linalg/cholesky.h"
#include "matrix/payoff_matrix.h"

namespace hannan::matrix {
namespace {

using linalg::Tiles;

class TiledEquations final : public NormalEquations {
 public:
  TiledEquations(const PayoffMatrix& matrix, const PerSide<Actions>& actions, Side factorised,
                 AffineScaling scaling, Threads threads, MayContinue may_continue)
      : factorised_(factorised),
        threads_(threads),
        may_continue_(std::move(may_continue)),
        turned_(actions[other(factorised)].size(), actions[factorised].size()),
        factor_(actions[factorised].size()) {
    PerSide<std::span<const std::size_t>> part{actions[row_side], actions[column_side]};
    const std::size_t length = actions[factorised].size();
    Buffer<double> entries(Tiles::side * length);
    for (std::size_t i = 0; i < turned_.down() && may_continue_(4 * Tiles::side * length); ++i) {
      part[other(factorised)] =
          std::span(actions[other(factorised)]).subspan(i * Tiles::side, turned_.height(i));
      const PerSide<std::size_t> steps{part[column_side].size(), 1};
      matrix.block(part[row_side], part[column_side], scaling, entries.data(), steps[row_side]);
      for (std::size_t j = 0; j < turned_.across(); ++j) {
        keep(i, j, &entries[j * Tiles::side * steps[factorised]], steps[other(factorised)],
             steps[factorised]);
      }
    }
  }

  void multiply(Side side, std::span<const double> weights, std::span<double> gains) override {
    if (side == factorised_) {
      turned_.transposed_times(weights, gains, threads_);
    } else {
      turned_.times(weights, gains, threads_);
    }
    may_continue_(turned_.entries() / 2);
  }

  bool factorise(std::span<const double> weights, std::span<const double> diagonal) override {
    return factor_.factorise(turned_, weights, diagonal, 0, threads_, may_continue_);
  }

  void solve(std::span<double> right_side) override { factor_.solve(right_side); }

 private:
  /// Stores a tile, unless beside payoffs of about 1 it is all zeros.
  void keep(std::size_t i, std::size_t j, const double* from, std::size_t row_step,
            std::size_t column_step) {
    constexpr double negligible = Tiles::negligible;
    const std::size_t height = turned_.height(i);
    const std::size_t width = turned_.width(j);
    bool present = false;
    for (std::size_t k = 0; k < height && !present; ++k) {
      for (std::size_t l = 0; l < width; ++l)
        present |= std::abs(from[k * row_step + l * column_step]) > negligible;
    }
    if (!present) return;
    double* tile = turned_.place(i, j);
    for (std::size_t k = 0; k < height; ++k, tile += Tiles::side) {
      for (std::size_t l = 0; l < width; ++l) {
        const double entry = from[k * row_step + l * column_step];
        tile[l] = std::abs(entry) > negligible ? entry : 0;  // their squares would underflow
      }
      std::fill(tile + width, tile + turned_.padded_width(j), 0);
    }
  }

  Side factorised_;
  Threads threads_;
  MayContinue may_continue_;
  Tiles turned_;  ///< B', with a column for each action of the side that is factorised
  linalg::Cholesky factor_;
};

}  // namespace

double PayoffMatrix::factorisation_cost(std::size_t factorised, std::size_t others) const {
  const auto p = static_cast<double>(factorised);
  return p * p * (static_cast<double>(others) + p / 3) / 2 / kernels::products_an_access;
}

std::unique_ptr<NormalEquations> PayoffMatrix::normal_equations(
    const PerSide<Actions>& actions, Side factorised, AffineScaling scaling,
    const Resources& resources, const MayContinue& may_continue) const {
  const std::size_t size = actions[factorised].size();
  resources.memory->require(Tiles::bytes(actions[other(factorised)].size() + Tiles::side, size) +
                            linalg::Cholesky::bytes(size));
  return std::make_unique<TiledEquations>(*this, actions, factorised, scaling, resources.threads,
                                          may_continue);
}

}  // namespace hannan::matrix
