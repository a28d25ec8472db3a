#include "brain_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace veld::studio {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view indents = " \t";

bool is_line_end(char character) { return character == '\n' || character == '\r'; }

std::size_t blanks_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).find_last_not_of(indents) + 1;
}

/// The line end and the indent before an offset. Empty if something else is before it on its line.
std::string_view break_before(std::string_view text, std::size_t offset) {
  const std::string_view above = text.substr(0, blanks_start(text, offset));
  if (above.empty() || !is_line_end(above.back())) return "";
  const std::size_t from = above.size() - (above.ends_with("\r\n") ? 2 : 1);
  return text.substr(from, offset - from);
}

std::string_view indent_at(std::string_view text, std::size_t offset) {
  const std::size_t line = text.substr(0, offset).find_last_of("\r\n") + 1;
  return text.substr(line, text.find_first_not_of(indents, line) - line);
}

bool ends_line(std::string_view text, std::size_t offset) {
  const std::size_t next = text.find_first_not_of(indents, offset);
  return next == nowhere || is_line_end(text[next]);
}

/// Lines that are empty stay so.
std::string reindented(std::string_view lines, std::string_view old, std::string_view fresh) {
  std::string result;
  while (!lines.empty()) {
    const bool ended = is_line_end(lines.front());
    result += lines.front();
    lines.remove_prefix(1);
    if (!ended || lines.empty() || is_line_end(lines.front()) || !lines.starts_with(old)) continue;
    lines.remove_prefix(old.size());
    result += fresh;
  }
  return result;
}

/// The text with `mark` where the new child goes.
std::string with_mark(const XmlElement& parent, std::size_t index, std::string_view mark) {
  std::string text = parent.tag.place.source->text;
  if (index > 0) return with_child(parent, mark, &parent.children[index - 1]);
  if (!parent.children.empty()) {
    const std::size_t first = passage_of(parent.children.front(), parent.content_start).from;
    return text.insert(first, fmt::format("{}{}", mark, break_before(text, first)));
  }
  if (parent.start() > 0) return with_child(parent, mark);
  // `with_child` takes a root that begins its file for one that shares its line.
  const std::string_view line_end = text.find("\r\n") == nowhere ? "\n" : "\r\n";
  return with_child(root_of("", text.insert(0, line_end)), mark).substr(line_end.size());
}

}  // namespace

XmlElement root_of(const std::string& file, std::string text) {
  return parse_xml(std::make_shared<const Source>(Source{file, std::move(text)}));
}

Passage passage_of(const XmlElement& element, std::size_t earliest) {
  const std::string_view text = element.tag.place.source->text;
  Passage passage{element.start(), element.end};
  if (break_before(text, passage.from).empty()) return passage;
  while (true) {
    const std::size_t line_end = passage.from - break_before(text, passage.from).size();
    const std::string_view above = text.substr(0, blanks_start(text, line_end));
    const std::size_t comment = above.ends_with("-->") ? above.rfind("<!--") : nowhere;
    if (comment == nowhere || comment < earliest || break_before(text, comment).empty()) break;
    // Text such as "<!-- a\n<!-- b -->" is one comment.
    const std::string_view gap = text.substr(earliest, comment - earliest);
    if (const std::size_t open = gap.rfind("<!--");
        open != nowhere && gap.find("-->", open) == nowhere) {
      break;
    }
    passage.from = comment;
  }
  const std::size_t next = text.find_first_not_of(indents, passage.to);
  if (next != nowhere && text.substr(next).starts_with("<!--")) {
    const std::size_t end = text.find("-->", next + 4) + 3;
    if (ends_line(text, end)) passage.to = end;
  }
  return passage;
}

std::string with_attribute_set(const XmlElement& element, std::string_view name,
                               const std::optional<std::string>& value) {
  const auto old = std::ranges::find(element.attributes, name, [](const XmlAttribute& one) {
    return std::string_view(one.name.text);
  });
  std::string text = element.tag.place.source->text;
  if (old == element.attributes.end()) {
    if (!value) return text;
    return with_attribute(element, element.attributes.empty()
                                       ? fmt::format("{}=\"{}\"", name, escaped(*value))
                                       : attribute_like(element.attributes.front(), name, *value));
  }
  if (value) return with_value(*old, *value);
  const std::size_t from = text.find_last_not_of(" \t\r\n", old->name.place.offset - 1) + 1;
  const std::size_t quote = text.find_first_of("\"'", from);
  return text.erase(from, text.find(text[quote], quote + 1) + 1 - from);
}

std::string without_passage(std::string_view text, Passage passage) {
  const std::size_t line_break = break_before(text, passage.from).size();
  if (line_break == 0) {
    passage.from = blanks_start(text, passage.from);
  } else {
    if (ends_line(text, passage.to)) passage.from -= line_break;
    passage.to = text.find_first_not_of(indents, passage.to);
  }
  return std::string(text).erase(passage.from, passage.to - passage.from);
}

std::string unindented(std::string_view text, Passage passage) {
  return reindented(text.substr(passage.from, passage.to - passage.from),
                    indent_at(text, passage.from), "");
}

std::string with_child_at(const XmlElement& parent, std::size_t index, std::string_view markup) {
  constexpr std::string_view mark("\0", 1);  // which no XML holds
  std::string text = with_mark(parent, index, mark);
  const std::size_t at = text.find(mark);
  const std::string lines = reindented(markup, "", indent_at(text, at));
  return text.replace(at, mark.size(), lines);
}

}  // namespace veld::studio
