#include "veld/tools/xml.hpp"

#include <fmt/format.h>

namespace veld {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view line_ends = "\r\n";

std::string spliced(std::string text, std::size_t from, std::size_t to, std::string_view between) {
  return text.replace(from, to - from, between);
}

/// The line end and the indent before an offset; empty if that is not the first on its line.
std::string_view line_break_before(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(0, before.find_last_not_of(blanks) + 1);
  if (line.ends_with("\r\n")) return before.substr(line.size() - 2);
  return line.ends_with('\n') || line.ends_with('\r') ? before.substr(line.size() - 1) : "";
}

std::size_t opening_quote(const XmlAttribute& attribute) {
  const Place& name = attribute.name.place;
  return name.source->text.find_first_of("\"'", name.offset + name.length);
}

/// The end of the line, if only blanks and a comment are left on it: the comment belongs to what
/// it follows.
std::size_t past_remark(std::string_view text, std::size_t offset) {
  std::size_t next = text.find_first_not_of(blanks, offset);
  if (text.substr(next).starts_with("<!--")) {
    next = text.find_first_not_of(blanks, text.find("-->", next + 4) + 3);
  }
  return line_ends.find(text[next]) == std::string_view::npos ? offset : next;
}

}  // namespace

std::string with_value(const XmlAttribute& attribute, std::string_view value) {
  const Place& place = attribute.value.place;
  const std::string& text = place.source->text;
  return spliced(text, place.offset, place.offset + place.length,
                 escaped(value, text[opening_quote(attribute)]));
}

std::string with_attribute(const XmlElement& element, std::string_view markup) {
  const std::string& text = element.tag.place.source->text;
  const std::string_view gap =
      element.attributes.empty()
          ? ""
          : line_break_before(text, element.attributes.back().name.place.offset);
  return spliced(text, element.attributes_end, element.attributes_end,
                 fmt::format("{}{}", gap.empty() ? " " : gap, markup));
}

std::string with_child(const XmlElement& parent, std::string_view markup,
                       const XmlElement* sibling) {
  const std::string& text = parent.tag.place.source->text;
  if (sibling == nullptr && !parent.children.empty()) sibling = &parent.children.back();
  if (sibling != nullptr) {
    const std::string_view gap = line_break_before(text, sibling->start());
    const std::size_t at = gap.empty() ? sibling->end : past_remark(text, sibling->end);
    return spliced(text, at, at, fmt::format("{}{}", gap, markup));
  }
  const std::string_view outer = line_break_before(text, parent.start());
  const std::string_view step = outer.empty() ? "" : outer.ends_with('\t') ? "\t" : "  ";
  const std::string line = fmt::format("{}{}{}", outer, step, markup);
  if (parent.self_closing()) {
    return spliced(text, parent.attributes_end, parent.end,
                   fmt::format(">{}{}</{}>", line, outer, parent.tag.text));
  }
  const std::string_view last = line_break_before(text, parent.content_end);
  const std::size_t at = parent.content_end - last.size();
  return spliced(text, at, at, fmt::format("{}{}", line, last.empty() ? outer : ""));
}

std::string attribute_like(const XmlAttribute& model, std::string_view name,
                           std::string_view value) {
  const Place& place = model.name.place;
  const std::string_view text = place.source->text;
  const std::size_t name_end = place.offset + place.length;
  const std::size_t quote = opening_quote(model);
  return fmt::format("{0}{1}{2}{3}{2}", name, text.substr(name_end, quote - name_end), text[quote],
                     escaped(value, text[quote]));
}

}  // namespace veld
