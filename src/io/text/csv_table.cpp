#include "io/text/csv_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "expr/number.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

constexpr std::string_view separators = ",;\t";
constexpr std::size_t most_columns = 4096;

std::string loosely(std::string_view heading) {
  std::string text = lower_case(heading);
  std::erase(text, ' ');
  return text;
}

/// As in 1,234, and not in 0,234 or 1,23.
bool may_part_thousands(std::string_view number) {
  number.remove_prefix(std::min(number.find_first_not_of("+-"), number.size()));
  const std::size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number[0] != '0';
}

}  // namespace

TableReader::TableReader(std::shared_ptr<const Source> source, std::string_view known_heading)
    : source_(std::move(source)) {
  if (!seek_headings(known_heading)) {
    throw Error(fmt::format("\"{}\" is empty; it needs a row of headings", source_->name));
  }
  if (stray_quote_) throw_at(*stray_quote_, "this quote is not closed at the end of its cell");
  headings_place_ = {source_, cells_[0].offset,
                     cells_.back().offset + cells_.back().length - cells_[0].offset};
  for (const Cell& cell : cells_) headings_.push_back(cell.text);
  while (headings_.back().empty()) headings_.pop_back();
  for (const std::string& heading : headings_) {
    namesakes_.push_back(headings_.rend() -
                         std::find(headings_.rbegin(), headings_.rend(), heading) - 1);
  }
}

/// Of the first rows, under each separator, it takes the first with the known heading. Failing
/// that it takes the widest, so that the error can list the columns.
bool TableReader::seek_headings(std::string_view known_heading) {
  constexpr int most_rows_above = 20;
  const std::string wanted = loosely(known_heading);
  std::pair<bool, std::size_t> best{false, 0};
  std::pair<char, std::size_t> start{',', 0};
  for (const char separator : separators) {
    separator_ = separator;
    at_ = 0;
    for (int row = 0; row <= most_rows_above; ++row) {
      const std::size_t offset = at_;
      if (!read_row()) break;
      const bool known = std::any_of(cells_.begin(), cells_.end(), [&](const Cell& cell) {
        return loosely(cell.text) == wanted;
      });
      if (const std::pair merit{known, cells_.size()}; merit > best) {
        best = merit;
        start = {separator, offset};
      }
      if (known) break;
    }
  }
  std::tie(separator_, at_) = start;
  return best.second > 0 && read_row();
}

std::optional<std::size_t> TableReader::find_column(std::string_view heading) const {
  auto found = std::find(headings_.begin(), headings_.end(), trimmed(heading));
  if (found == headings_.end()) {
    found = std::find_if(headings_.begin(), headings_.end(),
                         [&](const std::string& one) { return loosely(one) == loosely(heading); });
  }
  if (found == headings_.end()) return std::nullopt;
  return found - headings_.begin();
}

std::size_t TableReader::column(std::string_view heading) const {
  if (const std::optional<std::size_t> found = find_column(heading)) return *found;
  throw_at(headings_place_,
           fmt::format("no column {}{}", in_quotes(heading),
                       did_you_mean(heading, {headings_.begin(), headings_.end()})));
}

void TableReader::read_cell(Cell& cell) {
  const std::string_view text = source_->text;
  const auto end_of_cell = [&](std::size_t at) {
    while (at < text.size() && text[at] != separator_ && text[at] != '\n' && text[at] != '\r') ++at;
    return at;
  };
  at_ = std::min(text.find_first_not_of(' ', at_), text.size());
  cell.offset = at_;
  std::string quoted;
  const bool in_quotes = at_ < text.size() && text[at_] == '"';
  bool closed = true;
  while (at_ < text.size() && text[at_] == '"') {  // a doubled quote stands for one
    if (at_ > cell.offset) quoted += '"';
    const std::size_t close = std::min(text.find('"', at_ + 1), text.size());
    quoted += text.substr(at_ + 1, close - at_ - 1);
    closed = close < text.size();
    at_ = std::min(close + 1, text.size());
  }
  const std::size_t end = end_of_cell(at_);
  const std::string_view bare = trimmed(text.substr(at_, end - at_));
  if (in_quotes && (!closed || !bare.empty()) && !stray_quote_) {
    stray_quote_ = Place{source_, cell.offset, 1};
  }
  cell.text = in_quotes ? trimmed(quoted) : bare;
  if (cell.text.starts_with('\'') && cell.text.find_first_of("=+-@") == 1) cell.text.erase(0, 1);
  const auto is_control = [](unsigned char c) { return c < ' '; };
  std::replace_if(cell.text.begin(), cell.text.end(), is_control, ' ');  // names get printed
  cell.length = end - cell.offset;
  at_ = end;
}

bool TableReader::read_row() {
  const std::string& text = source_->text;
  stray_quote_.reset();
  while (at_ < text.size()) {
    cells_.clear();
    do {
      read_cell(cells_.emplace_back());
      if (cells_.size() > most_columns) {
        throw_at(place(most_columns), fmt::format("a row may have {} cells", most_columns));
      }
    } while (at_ < text.size() && text[at_++] == separator_);
    const auto filled = [](const Cell& cell) { return !cell.text.empty(); };
    if (std::any_of(cells_.begin(), cells_.end(), filled)) return true;
  }
  return false;
}

bool TableReader::next_row() {
  if (!read_row()) return false;
  if (stray_quote_) throw_at(*stray_quote_, "this quote is not closed at the end of its cell");
  for (std::size_t extra = headings_.size(); extra < cells_.size(); ++extra) {
    if (cells_[extra].text.empty()) continue;
    throw_at(place(extra), fmt::format("this row has more cells than the {} headings; put quotes "
                                       "round a cell that holds a {}",
                                       headings_.size(), in_quotes({&separator_, 1})));
  }
  cells_.resize(headings_.size(), {.offset = cells_.back().offset + cells_.back().length});
  return true;
}

const std::string& TableReader::text(std::size_t column) const {
  if (cells_[namesakes_[column]].text != cells_[column].text) {
    throw_at(place(namesakes_[column]),
             fmt::format("two columns are headed {}, and they differ here; rename one",
                         in_quotes(headings_[column])));
  }
  return cells_[column].text;
}

Place TableReader::place(std::size_t column) const {
  return {source_, cells_[column].offset, cells_[column].length};
}

float TableReader::number(std::size_t column) {
  std::string digits = lower_case(text(column));
  if (digits == "true" || digits == "false") return digits == "true" ? 1 : 0;
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  if (digits.starts_with(minus_sign)) digits.replace(0, minus_sign.size(), "-");
  std::replace(digits.begin(), digits.end(), ',', '.');
  // A double, so that what is too small for a float is 0, and no error.
  const std::optional<double> number = to_any_number<double>(digits);
  if (!number) {
    throw_at(place(column), fmt::format("the column {} needs a plain number, such as 1234.5, {}",
                                        in_quotes(headings_[column]),
                                        digits.empty() ? "but this cell is empty"
                                                       : "not " + in_quotes(text(column))));
  }
  note_decimal_mark(column);
  return static_cast<float>(*number);
}

void TableReader::note_decimal_mark(std::size_t column) {
  const std::string& digits = cells_[column].text;
  if (!first_point_ && digits.find('.') != std::string::npos) first_point_ = place(column);
  if (digits.find(',') != std::string::npos) {
    if (!first_comma_) first_comma_ = place(column);
    comma_is_decimal_ = comma_is_decimal_ || separator_ == ';' || !may_part_thousands(digits);
  }
  if (first_point_ && first_comma_) {
    throw_at(*first_comma_,
             fmt::format("this number has a comma, but one on line {} has a point; use one decimal "
                         "mark, and no mark between thousands",
                         first_point_->line()));
  }
}

void TableReader::finish() const {
  if (first_comma_ && !comma_is_decimal_) {
    throw_at(*first_comma_,
             "this comma may be a decimal mark or may part thousands; write 1.234 or 1234");
  }
}

}  // namespace veld
