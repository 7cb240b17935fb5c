#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>
#include <span>

#include "io/game_readers.h"
#include "io/layout.h"
#include "io/names.h"
#include "support/buffer.h"
#include "support/threads.h"

namespace hannan {
namespace {

constexpr double blank = std::numeric_limits<double>::quiet_NaN();

class BodyReader {
 public:
  BodyReader(const Table& table, const Layout& layout) : table_(table), layout_(layout) {}

  /// Reads one row into `out`, with `blank` for a diagonal that has no value. Returns its label.
  std::string_view read(std::size_t row, Cells& cells, double* out) const {
    const Record& record = layout_.body[row];
    table_.split(record, cells);
    const std::size_t first = layout_.first_column;
    const bool ends_the_diagonal = row + 1 == layout_.columns && row + 1 == layout_.body.size();
    if (ends_the_diagonal && cells.size() == first + row) cells.emplace_back();
    if (cells.size() != first + layout_.columns) refuse_ragged(record, cells);
    for (std::size_t j = 0; j + (layout_.row_labels ? 1 : 0) < first; ++j) {
      if (!cells[j].empty())
        table_.file().refuse(record.line, j + 1, "this cell lies left of the table");
    }
    for (std::size_t j = 0; j < layout_.columns; ++j) {
      const std::string_view cell = cells[first + j];
      out[j] = table_.number(cell).value_or(blank);
      if (std::isfinite(out[j])) continue;
      if (j != row || !is_missing(cell)) {
        const bool last_word =
            j + 1 == layout_.columns && !is_missing(cell) && !table_.number(cell);
        refuse_cell(row, j, last_word ? "; only the first column may hold text" : "");
      }
      out[j] = blank;
    }
    return label_of(cells);
  }

  [[noreturn]] void refuse_cell(std::size_t row, std::size_t column, std::string_view more) const {
    Cells cells = table_.split(layout_.body[row]);
    cells.resize(layout_.first_column + layout_.columns);
    table_.file().refuse(
        layout_.body[row].line, layout_.first_column + column + 1,
        table_.why_not_a_number(cells[layout_.first_column + column]).append(more));
  }

 private:
  [[nodiscard]] std::string_view label_of(const Cells& cells) const {
    return layout_.row_labels && cells.size() >= layout_.first_column
               ? cells[layout_.first_column - 1]
               : "";
  }

  [[noreturn]] void refuse_ragged(const Record& record, const Cells& cells) const {
    const std::size_t found = cells.size() - std::min(cells.size(), layout_.first_column);
    const std::string_view label = label_of(cells);
    table_.file().refuse(
        record.line,
        fmt::format("{} has {} {}, but {} {}", label.empty() ? "this row" : "row " + excerpt(label),
                    found, found == 1 ? "entry" : "entries",
                    layout_.column_labels.empty() ? "the other rows have" : "the header names",
                    layout_.columns));
  }

  const Table& table_;
  const Layout& layout_;
};

/// What A_ij + A_ji is for most pairs, if there is such a number.
std::optional<double> usual_pair_sum(const double* entries, std::size_t size) {
  std::vector<double> sums;
  double largest = 0;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      sums.push_back(entries[i * size + j] + entries[j * size + i]);
      largest = std::max(largest, std::abs(entries[i * size + j]));
    }
  }
  if (sums.empty()) return std::nullopt;
  const auto middle = sums.begin() + static_cast<std::ptrdiff_t>(sums.size() / 2);
  std::nth_element(sums.begin(), middle, sums.end());
  const auto agreeing = std::count_if(sums.begin(), sums.end(), [&, median = *middle](double sum) {
    return std::abs(sum - median) <= 1e-6 * largest;
  });
  if (2 * static_cast<std::size_t>(agreeing) <= sums.size()) return std::nullopt;
  return parse_number(fmt::format("{:.12g}", *middle));  // sheds the addition's rounding
}

void fill_matchup_diagonal(const BodyReader& reader, double* entries, Game& game) {
  const std::size_t size = game.payoffs.columns;
  std::vector<std::size_t> blanks;
  for (std::size_t i = 0; i < std::min(size, game.payoffs.rows); ++i) {
    if (std::isnan(entries[i * size + i])) blanks.push_back(i);
  }
  if (blanks.empty()) return;
  if (blanks.size() < size || game.payoffs.rows > size)
    reader.refuse_cell(blanks[0], blanks[0], "");
  const auto sum = usual_pair_sum(entries, size);
  if (!sum) {
    reader.refuse_cell(
        0, 0,
        "; only a matchup chart, where opposite cells have one sum, may leave its diagonal out");
  }
  for (std::size_t i = 0; i < size; ++i) entries[i * size + i] = *sum / 2;
  for (std::size_t k = 0; k < game.exact_entries.size(); k += size + 1)
    game.exact_entries[k] = fmt::format("{}/2", *sum);
  game.notes.push_back(fmt::format(
      "Read as a matchup chart: opposite cells sum to {}, so the diagonal is {}.", *sum, *sum / 2));
}

/// A pivot table's margins are not actions.
void refuse_totals(const InputFile& file, const std::vector<std::string>& labels,
                   std::string_view what) {
  if (labels.size() > 1 && is_total(labels.back())) {
    file.refuse(fmt::format("the last {} is {}; remove it, or rename it if it is an action", what,
                            excerpt(labels.back())));
  }
}

}  // namespace

Game read_table_game(const InputFile& file, const ReadOptions& options) {
  const Table table(file, options.decimal);
  std::vector<Record> records;
  for (RecordCursor cursor = table.cursor(); const auto record = cursor.next();)
    records.push_back(*record);
  Layout layout = find_layout(table, records, options);
  const BodyReader reader(table, layout);
  const std::size_t rows = layout.body.size();
  const std::size_t columns = layout.columns;
  if (rows > 2 * file.bytes.size() / columns) {
    // The file is too small for that shape: find the short row before making room for it.
    Cells cells;
    std::vector<double> scratch(columns);
    for (std::size_t row = 0; row < rows; ++row) reader.read(row, cells, scratch.data());
  }

  const auto entries = std::make_shared<Buffer<double>>(rows * columns);
  Game game{
      {entries->data(), rows, columns}, {}, layout.column_labels, std::move(layout.notes), entries};
  game.row_labels.resize(layout.row_labels ? rows : 0);
  game.exact_entries.resize(options.exact ? rows * columns : 0);
  const std::size_t parts = Threads(0).parts_for(file.bytes.size());
  std::vector<std::exception_ptr> errors(parts);  // so that the earliest is the one reported
  Threads::split(rows, parts, [&](std::size_t part, std::size_t begin, std::size_t end) {
    try {
      Cells cells;
      for (std::size_t row = begin; row < end; ++row) {
        const std::string_view label = reader.read(row, cells, entries->data() + row * columns);
        if (layout.row_labels) game.row_labels[row] = cell_text(label);
        for (std::size_t j = 0; options.exact && j < columns; ++j) {
          if (!std::isnan((*entries)[row * columns + j]))
            game.exact_entries[row * columns + j] = table.exact(cells[layout.first_column + j]);
        }
      }
    } catch (...) {
      errors[part] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  refuse_totals(file, game.row_labels, "row");
  refuse_totals(file, game.column_labels, "column");
  fill_matchup_diagonal(reader, entries->data(), game);
  return game;
}

}  // namespace hannan
