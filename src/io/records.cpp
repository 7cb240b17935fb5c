#include "io/records.h"

#include <algorithm>
#include <functional>
#include <map>

namespace hannan {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Where the quoted cell that opens at `opening` closes, or `none`.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != none && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

RecordCursor::RecordCursor(const InputFile& file)
    : file_(&file),
      rest_(file.bytes),
      unreleased_(rest_.data()),
      line_end_(rest_.find('\n') == none ? '\r' : '\n') {}

std::size_t RecordCursor::record_length() const {
  constexpr std::string_view before_a_cell = ",;|\t ";
  std::size_t end = std::min(rest_.find(line_end_), rest_.size());
  for (std::size_t at = rest_.substr(0, end).find('"'); at != none;
       at = rest_.substr(0, end).find('"', at + 1)) {
    if (at > 0 && before_a_cell.find(rest_[at - 1]) == none) continue;  // as in 12" pizza
    at = closing_quote(rest_, at);
    if (at == none) file_->refuse(line_, "a quote opens here and never closes");
    if (at > end) end = std::min(rest_.find(line_end_, at), rest_.size());
  }
  return end;
}

std::optional<Record> RecordCursor::next() {
  // Only what is well behind, since a reader may still be using its last batch of rows.
  constexpr std::ptrdiff_t window = 4 << 20;
  if (rest_.data() - unreleased_ > 2 * window) {
    file_->release({unreleased_, window});
    unreleased_ += window;
  }
  while (!rest_.empty()) {
    Record record{rest_.substr(0, record_length()), line_};
    rest_.remove_prefix(std::min(record.text.size() + 1, rest_.size()));
    ++line_;
    if (record.text.find(line_end_) != none) {
      line_ +=
          static_cast<std::size_t>(std::count(record.text.begin(), record.text.end(), line_end_));
    }
    while (record.text.ends_with('\r')) record.text.remove_suffix(1);
    if (record.text.find_first_not_of(",;|\t \"`\x1A") != none) return record;
  }
  return std::nullopt;
}

std::optional<std::string_view> CellCursor::next() {
  const bool spaced = separator_ == white_space;
  const std::size_t size = record_.size();
  std::size_t at = at_;
  while (at < size && is_blank(record_[at]) && (spaced || record_[at] != separator_)) ++at;
  if (at > size || (spaced && at == size)) return std::nullopt;
  const std::size_t start = at;
  const std::size_t closing = at < size && record_[at] == '"' ? closing_quote(record_, at) : none;
  if (closing != none) at = closing;
  if (spaced) {
    while (at < size && !is_blank(record_[at])) ++at;
  } else {
    at = std::min(record_.find(separator_, at), size);
  }
  at_ = at + 1;
  const std::string_view cell = trim(record_.substr(start, at - start));
  const bool quoted = closing != none && start + cell.size() == closing + 1;
  return quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

std::size_t split_cells(std::string_view record, char separator, Cells& cells) {
  cells.clear();
  for (CellCursor cursor(record, separator); const auto cell = cursor.next();)
    cells.push_back(*cell);
  const std::size_t written = cells.size();
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return written;
}

std::size_t commonest(std::span<const std::size_t> widths) {
  std::map<std::size_t, std::size_t, std::greater<>> counts;
  for (const std::size_t width : widths) ++counts[width];
  const auto rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(counts.begin(), counts.end(), rarer)->first;
}

std::size_t usual_width(std::span<const Cells> rows) {
  std::vector<std::size_t> widths;
  for (const Cells& row : rows) widths.push_back(row.size());
  return commonest(widths);
}

std::string cell_text(std::string_view cell) {
  if (cell.find('"') == none) return std::string(cell);
  std::string text;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    text += cell[at];
    if (cell.substr(at).starts_with("\"\"")) ++at;
  }
  return text;
}

}  // namespace hannan
