#include "io/grammar/cursor.hpp"

#include <algorithm>

#include "expr/spelling.hpp"

namespace veld {
namespace {

class CursorFinder {
 public:
  explicit CursorFinder(std::string_view before) : rest_(before) {}

  Cursor find() && {
    while (cursor_.in == Cursor::In::text && skip_past("<")) {
      if (rest_.starts_with("!--")) {
        skip_past("-->");
      } else if (rest_.starts_with("/")) {
        if (skip_past(">") && !cursor_.open.empty()) cursor_.open.pop_back();
      } else if (rest_.starts_with("?") || rest_.starts_with("!")) {
        skip_past(">");
      } else {
        read_tag();
      }
    }
    return std::move(cursor_);
  }

 private:
  bool skip_past(std::string_view mark) {
    const std::size_t at = rest_.find(mark);
    rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + mark.size());
    return at != std::string_view::npos;
  }

  std::string_view take_until(std::string_view ends) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  /// True if the text ends in this word.
  bool ends_in(Cursor::In in, std::string_view word) {
    if (!rest_.empty()) return false;
    cursor_.in = in;
    cursor_.word = word;
    return true;
  }

  void read_tag() {
    constexpr std::string_view name_ends = " \t\n=\"'/<>";
    const std::string_view tag = take_until(name_ends);
    if (ends_in(Cursor::In::tag_name, tag)) return;
    cursor_.open.push_back({lower_case(tag)});
    while (true) {
      const std::string_view word = take_until(name_ends);
      if (ends_in(Cursor::In::attribute_name, word)) return;
      if (!word.empty()) cursor_.open.back().attributes.push_back(lower_case(word));
      const char next = rest_.front();
      if (next == '<' || rest_.starts_with("/>")) return cursor_.open.pop_back();
      rest_.remove_prefix(1);
      if (next == '>' || ((next == '"' || next == '\'') && !read_value(next))) return;
    }
  }

  /// False if the text ends in it.
  bool read_value(char quote) {
    Cursor::Element& element = cursor_.open.back();
    const std::string_view value = take_until({&quote, 1});
    cursor_.attribute = element.attributes.empty() ? "" : element.attributes.back();
    if (ends_in(Cursor::In::value, value.substr(value.find_last_of(" \t\n,;()+*/<>=") + 1))) {
      return false;
    }
    if (cursor_.attribute == "name") element.name = value;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view rest_;
  Cursor cursor_;
};

}  // namespace

Cursor cursor_after(std::string_view before) { return CursorFinder(before).find(); }

}  // namespace veld
