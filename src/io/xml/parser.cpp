
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <pugixml.hpp>

#include "io/text/encoding.hpp"
#include "io/xml/escapes.hpp"
#include "io/xml/tree.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::array curly_quotes = {"“"sv, "”"sv, "„"sv, "‘"sv, "’"sv, "«"sv, "»"sv};

/// What pugixml is given. In lower case `</Object>` closes `<object>`, and a no-break space is two
/// plain ones. Offsets are unchanged, so names and values are then taken from the source itself.
std::string normalised(std::string_view text) {
  std::string result = lower_case(text);
  const auto replace_all = [&](std::string_view from, std::string_view to) {
    for (std::size_t at = result.find(from); at != nowhere; at = result.find(from, at + 1)) {
      result.replace(at, from.size(), to);
    }
  };
  replace_all(no_break_space, "  ");
  for (const std::string_view keyword : {"<![CDATA["sv, "<!DOCTYPE"sv}) {
    replace_all(lower_case(keyword), keyword);
  }
  return result;
}

std::string_view explanation(pugi::xml_parse_status status) {
  switch (status) {
    case pugi::status_bad_comment:
      return "a comment starts with <!-- and ends with -->";
    case pugi::status_bad_attribute:
      return "an attribute is written name=\"value\", with a space before the next";
    case pugi::status_bad_start_element:
      return "a tag holds attributes, written name=\"value\", and ends with > or />";
    case pugi::status_bad_end_element:
      return "an end tag is written </name>";
    case pugi::status_end_element_mismatch:
      return "this end tag closes nothing";
    case pugi::status_bad_pi:
      return "what starts with <? ends with ?>";
    default:
      return "a tag is written <name ...>";
  }
}

class Parser {
 public:
  explicit Parser(std::shared_ptr<const Source> source)
      : source_(std::move(source)),
        text_(source_->text),
        plain_(normalised(text_)),
        buffer_(plain_) {}

  XmlElement parse() {
    // Every item costs one of these signs, so a huge file is refused before its tree is built.
    const auto is_sign = [](char c) { return c == '<' || c == '='; };
    count_items(static_cast<std::size_t>(std::count_if(text_.begin(), text_.end(), is_sign)) / 4);
    pugi::xml_document document;
    constexpr unsigned options = pugi::parse_fragment | pugi::parse_cdata | pugi::parse_doctype;
    result_ = document.load_buffer_inplace(buffer_.data(), buffer_.size() + 1, options,
                                           pugi::encoding_utf8);
    if (!result_ && result_.status != pugi::status_end_element_mismatch) {
      explain_failure(document);
    }

    XmlElement top;
    read_content(document, top, 0);
    if (!result_) explain_failure(document);
    if (top.children.empty()) {
      throw_at(at(0), "no scene here; a scene file is XML that starts with <scene version=\"1\">");
    }
    if (top.children.size() > 1 || !top.texts.empty()) {
      throw_at(top.texts.empty() ? top.children[1].tag.place : top.texts[0],
               fmt::format("this is outside <{}>, which must hold the whole file",
                           top.children[0].tag.text));
    }
    return std::move(top.children[0]);
  }

 private:
  [[nodiscard]] Place at(std::size_t offset, std::size_t length = 1) const {
    return {source_, std::min(offset, text_.size()), length};
  }

  [[nodiscard]] Place place_of(const char* parsed) const {
    return at(static_cast<std::size_t>(parsed - buffer_.data()), std::strlen(parsed));
  }

  [[nodiscard]] Place trimmed_place_of(const char* parsed) const {
    const std::string_view core = trimmed(parsed);
    return at(static_cast<std::size_t>(core.data() - buffer_.data()), core.size());
  }

  [[nodiscard]] std::string_view written(const Place& place) const {
    return text_.substr(place.offset, place.length);
  }

  [[nodiscard]] Value name_at(const char* parsed) const {
    return {std::string(written(place_of(parsed))), place_of(parsed)};
  }

  void count_items(std::size_t count) const {
    if (count <= max_file_items) return;
    throw_at(at(0), fmt::format("more than {} elements and attributes, the limit for a file",
                                max_file_items));
  }

  void read_content(pugi::xml_node node, XmlElement& element, std::size_t depth) {
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) {
        element.children.push_back(read_element(child, depth + 1));
      } else if (child.type() == pugi::node_doctype) {
        if (std::strchr(child.value(), '[') == nullptr) continue;
        throw_at(place_of(child.value()), "definitions in a DOCTYPE are not read; use <params>");
      } else if (!trimmed(child.value()).empty()) {
        element.texts.push_back(trimmed_place_of(child.value()));
      }
    }
  }

  XmlElement read_element(pugi::xml_node node, std::size_t depth) {
    XmlElement element{.key = node.name(), .tag = name_at(node.name())};
    if (depth > max_nesting) {
      throw_at(element.tag.place,
               fmt::format("elements nest more than {} deep, which is the limit", max_nesting));
    }
    count_items(++items_);
    element.attributes_end = element.tag.place.offset + element.tag.place.length;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      count_items(++items_);
      const Place whole = place_of(attribute.value());
      const Place core = trimmed_place_of(attribute.value());
      element.attributes.push_back(
          {attribute.name(), name_at(attribute.name()), {unescaped(written(core)), core}});
      element.attributes_end = whole.offset + whole.length + 1;
    }
    element.content_start = element.content_end = element.end =
        offset_after(plain_, ">", element.attributes_end);
    if (text_[element.content_start - 2] == '/') return element;

    read_content(node, element, depth);
    element.content_end = next_end_tag(element.children.empty() ? element.content_start
                                                                : element.children.back().end);
    element.end = offset_after(plain_, ">", element.content_end);
    if (!result_ && end_tag_of(element) != element.key) explain_mismatch(element);
    return element;
  }

  [[nodiscard]] std::size_t next_end_tag(std::size_t from) const {
    for (from = plain_.find('<', from); from != nowhere; from = plain_.find('<', from)) {
      const std::string_view rest = std::string_view(plain_).substr(from);
      if (rest.starts_with("</")) return from;
      from = offset_after(plain_,
                          rest.starts_with("<!--") ? "-->"
                          : rest.starts_with("<?") ? "?>"
                                                   : "]]>",
                          from + 2);
    }
    return plain_.size();
  }

  [[nodiscard]] std::string_view end_tag_of(const XmlElement& element) const {
    if (element.content_end == plain_.size()) return {};
    const std::string_view rest = std::string_view(plain_).substr(element.content_end + 2);
    return trimmed(rest.substr(0, rest.find('>')));
  }

  [[noreturn]] void explain_mismatch(const XmlElement& open) const {
    const std::string fix =
        fmt::format("close it with </{}>, or end its tag with />", open.tag.text);
    if (open.content_end == plain_.size()) {
      throw_at(open.tag.place, fmt::format("<{}> is never closed; {}", open.tag.text, fix));
    }
    throw_at(at(open.content_end, open.end - open.content_end),
             fmt::format("this does not match <{}> of line {}, which is still open; {}",
                         open.tag.text, open.tag.place.line(), fix));
  }

  /// A value that lacks its closing quote runs on to the next value's opening quote, or the end.
  [[nodiscard]] std::optional<Place> runaway_value(pugi::xml_node last) const {
    while (!last.last_child().empty()) last = last.last_child();
    for (const pugi::xml_attribute attribute : last.attributes()) {
      const std::string_view value = attribute.value();
      if (value.empty()) continue;
      const Place place = place_of(attribute.value());
      if (trimmed(value).ends_with('=') || place.offset + place.length == text_.size()) {
        return at(place.offset - 1, std::min(value.find_first_of("\r\n"), value.size()) + 1);
      }
    }
    return std::nullopt;
  }

  [[noreturn]] void explain_failure(pugi::xml_node document) const {
    const std::optional<Place> runaway = runaway_value(document);
    Place failure = at(static_cast<std::size_t>(result_.offset));
    // pugixml stops on the offending byte or just after it.
    const Place suspect = runaway.value_or(at(std::max<std::size_t>(failure.offset, 1) - 1, 4));
    for (const std::string_view quote : curly_quotes) {
      if (const std::size_t found = written(suspect).find(quote); found != nowhere) {
        throw_at(at(suspect.offset + found, quote.size()),
                 fmt::format("{} is a curly quote, as a word processor types; use \"", quote));
      }
    }
    if (runaway) throw_at(at(runaway->offset), "this quote is never closed");
    if (result_.status == pugi::status_bad_comment) {
      failure = at(plain_.rfind("<!-", failure.offset), 4);
    }
    const bool at_end = trimmed(text_.substr(failure.offset)).empty();
    throw_at(failure, fmt::format("{}; {}", at_end ? "the file ends too soon" : "malformed XML",
                                  explanation(result_.status)));
  }

  std::shared_ptr<const Source> source_;
  std::string_view text_;
  std::string plain_;
  std::string buffer_;  // pugixml parses in place, so its pointers give offsets
  pugi::xml_parse_result result_;
  std::size_t items_ = 0;
};

}  // namespace

const XmlAttribute* XmlElement::attribute(std::string_view wanted) const {
  for (const XmlAttribute& candidate : attributes) {
    if (candidate.key == wanted) return &candidate;
  }
  return nullptr;
}

Value XmlElement::value(std::string_view wanted) const {
  const XmlAttribute* found = attribute(wanted);
  return found == nullptr ? Value{} : found->value;
}

const XmlElement* child_of(const XmlElement& parent, std::string_view key) {
  for (const XmlElement& child : parent.children) {
    if (child.key == key) return &child;
  }
  return nullptr;
}

XmlElement parse_xml(const std::shared_ptr<const Source>& source) { return Parser(source).parse(); }

}  // namespace veld
