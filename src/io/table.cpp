#include "io/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "hannan/error.h"

namespace hannan {
namespace {

/// How well a separator explains the first records.
struct Fit {
  bool splits_most = false;
  std::size_t numeric_characters = 0;
  bool comma_left_in_text = false;  ///< in the last record
};

Fit fit_of(char separator, std::span<const Record> sample) {
  constexpr std::size_t longest_look = 1 << 20;
  constexpr std::size_t cells_looked_at = 256;
  Fit fit;
  std::size_t split_records = 0;
  for (const Record& record : sample) {
    const std::string_view text = record.text.substr(0, longest_look);
    const auto has = [text](char c) { return text.find(c) != std::string_view::npos; };
    split_records += has(separator) || (separator == white_space && has('\t')) ? 1 : 0;
    fit.comma_left_in_text = false;
    CellCursor cursor(text, separator);
    for (std::size_t k = 0; k < cells_looked_at; ++k) {
      const std::string_view cell = cursor.next().value_or("");
      if (parse_number(cell, '.') || parse_number(cell, ',')) {
        fit.numeric_characters += cell.size() + 1;
      } else if (cell.find(',') != std::string_view::npos) {
        fit.comma_left_in_text = true;
      }
    }
  }
  fit.splits_most = 3 * split_records >= sample.size();
  return fit;
}

/// Whether a record has this mark before a digit; if `quoted`, only between quotes.
bool has_mark(std::string_view record, char mark, bool quoted = false) {
  constexpr std::size_t none = std::string_view::npos;
  for (std::size_t at = 0; (at = record.find(quoted ? '"' : mark, at)) != none; ++at) {
    if (quoted) {
      const std::size_t end = std::min(record.find('"', at + 1), record.size());
      if (has_mark(record.substr(at, end - at), mark)) return true;
      at = end;
    } else if (at + 1 < record.size() && is_digit(record[at + 1])) {
      return true;
    }
  }
  return false;
}

}  // namespace

Table::Table(InputFile text, std::optional<char> decimal) : file_(std::move(text)), start_(file_) {
  if (decimal && *decimal != '.' && *decimal != ',') {
    throw InputError("the decimal mark must be \".\" or \",\"");
  }
  constexpr std::size_t sample_size = 64;
  constexpr std::size_t long_record = 1 << 16;  // fewer of these are sampled
  constexpr std::string_view hint = "sep=";     // Excel's
  RecordCursor records = start_;
  std::size_t weight = 0;
  while (const auto record = weight < sample_size ? records.next() : std::nullopt) {
    if (sample_.empty() && record->text.starts_with(hint) &&
        record->text.size() == hint.size() + 1) {
      separator_ = record->text.back();
      start_ = records;
    } else {
      sample_.push_back(*record);
      weight += record->text.size() > long_record ? 8 : 1;
    }
  }
  if (sample_.empty()) file_.refuse("the file is empty");
  if (separator_ == 0) separator_ = find_separator();
  decimal_ = decimal ? *decimal : find_decimal();
}

Cells Table::split(const Record& record) const {
  Cells cells;
  split(record, cells);
  return cells;
}

// The separator that leaves the most numbers wins. White space also occurs within names, so against
// a rival it must account for every comma.
char Table::find_separator() const {
  const auto sample = std::span(sample_).first(std::min<std::size_t>(sample_.size(), 30));
  char best = 0;
  std::size_t best_score = 0;
  for (const char separator : {'\t', ';', ',', '|', white_space}) {
    const Fit fit = fit_of(separator, sample);
    const bool plausible = separator != white_space || best == 0 || best == '\t' ||
                           (best == ',' && !fit.comma_left_in_text);
    if (fit.splits_most && plausible && (best == 0 || fit.numeric_characters > best_score)) {
      best = separator;
      best_score = fit.numeric_characters;
    }
  }
  return best == 0 ? ',' : best;
}

// The first cell that reads only one way decides. Labels could mislead, so the search starts at the
// end of a row some way down. 1.234 is in doubt only beside semicolons, which come with the locales
// where it is a thousand.
char Table::find_decimal() const {
  constexpr std::size_t most_undecided = 10'000;
  std::size_t undecided = 0;
  std::optional<Record> ambiguous;
  Cells cells;
  RecordCursor records = cursor();
  for (auto record = std::optional(sample_.back()); record && undecided < most_undecided;
       record = records.next()) {
    if (!has_mark(record->text, '.') && !has_mark(record->text, ',', separator_ == ',')) continue;
    split(*record, cells);
    for (auto cell = cells.rbegin(); cell != cells.rend(); ++cell) {
      if (cell->find_first_of(".,") == std::string_view::npos) continue;
      const bool with_point = parse_number(*cell, '.').has_value();
      const bool with_comma = parse_number(*cell, ',').has_value();
      if (with_point != with_comma) return with_point ? '.' : ',';
      if (!with_comma) continue;
      ++undecided;
      if (separator_ == ';' || cell->find(',') != std::string_view::npos)
        ambiguous = {*cell, record->line};
    }
  }
  if (ambiguous) {
    file_.refuse(ambiguous->line,
                 fmt::format("the mark in {} could be for decimals or thousands; say which mark is "
                             "decimal with --decimal , or --decimal . (decimal= in Python)",
                             excerpt(ambiguous->text)));
  }
  return '.';
}

std::string Table::why_not_a_number(std::string_view cell) const {
  if (cell.empty()) return "the cell is empty";
  if (number(cell)) return fmt::format("{} is not a finite number", excerpt(cell));
  if (parse_number(cell, decimal_ == '.' ? ',' : '.')) {
    return fmt::format(
        "{} is not a number where the decimal mark is \"{}\", as elsewhere in the file",
        excerpt(cell), decimal_);
  }
  return fmt::format("{} is not a number", excerpt(cell));
}

}  // namespace hannan
