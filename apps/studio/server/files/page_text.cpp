#include "files/page_text.hpp"

#include <algorithm>
#include <vector>

#include "veld/tools/encoding.hpp"

namespace veld::studio {
namespace {

/// Removes a line with its end, and returns it.
std::string_view take_line(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view line = text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

std::string_view without_end(std::string_view line) {
  return line.substr(0, line.find_first_of("\r\n"));
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

std::string with_end(std::string_view line, std::string_view end) {
  const std::string_view bare = without_end(line);
  return std::string(bare).append(bare.size() < line.size() ? end : "");
}

bool ends_as_page(std::string_view text) { return text.find('\r') == std::string_view::npos; }

std::size_t take_units(std::string_view& text) {
  return take_character(text).value_or(0) > 0xFFFF ? 2 : 1;
}

}  // namespace

std::string for_page(std::string_view text) {
  if (ends_as_page(text)) return std::string(text);
  std::string result;
  while (!text.empty()) result += with_end(take_line(text), "\n");
  return result;
}

std::string from_page(std::string_view text, std::string_view edited) {
  if (ends_as_page(text)) return for_page(edited);
  const std::vector<std::string_view> old = lines_of(text);
  const std::vector<std::string_view> fresh = lines_of(edited);
  const auto same = [](std::string_view a, std::string_view b) {
    return with_end(a, "\n") == with_end(b, "\n");
  };
  const auto [old_from, fresh_from] =
      std::mismatch(old.begin(), old.end(), fresh.begin(), fresh.end(), same);
  const auto [old_to, fresh_to] =
      std::mismatch(old.rbegin(), std::make_reverse_iterator(old_from), fresh.rbegin(),
                    std::make_reverse_iterator(fresh_from), same);

  std::string_view end = old.empty() ? "" : old.front().substr(without_end(old.front()).size());
  if (end.empty()) end = "\n";
  std::string result;
  for (auto line = old.begin(); line != old_from; ++line) result += *line;
  for (auto line = fresh_from; line != fresh_to.base(); ++line) result += with_end(*line, end);
  for (auto line = old_to.base(); line != old.end(); ++line) result += *line;
  return result;
}

std::size_t page_offset(std::string_view text, std::size_t offset) {
  std::size_t units = 0;
  for (std::string_view rest = text.substr(0, offset); !rest.empty();) {
    if (rest.starts_with("\r\n")) rest.remove_prefix(1);
    units += take_units(rest);
  }
  return units;
}

std::size_t byte_offset(std::string_view text, std::size_t units) {
  std::string_view rest = text;
  for (std::size_t taken = 0; taken < units && !rest.empty();) taken += take_units(rest);
  return text.size() - rest.size();
}

}  // namespace veld::studio
