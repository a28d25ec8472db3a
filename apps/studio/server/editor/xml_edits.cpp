#include "editor/xml_edits.hpp"

#include <fmt/format.h>

#include <memory>

namespace veld::studio {

XmlElement parse_text(const std::string& name, std::string text) {
  return parse_xml(std::make_shared<const Source>(Source{name, std::move(text)}));
}

const XmlElement* find_element(const XmlElement& parent, std::string_view key,
                               std::string_view name) {
  for (const XmlElement& child : parent.children) {
    if (child.key == key && (name.empty() || child.value("name").text == name)) return &child;
    if (const XmlElement* found = find_element(child, key, name)) return found;
  }
  return nullptr;
}

std::string with_setting(const XmlElement& element, std::string_view name, std::string_view value) {
  if (const XmlAttribute* old = element.attribute(name)) return with_value(*old, value);
  return with_attribute(element, element.attributes.empty()
                                     ? fmt::format("{}=\"{}\"", name, escaped(value))
                                     : attribute_like(element.attributes.front(), name, value));
}

std::string without_element(const XmlElement& element) {
  std::string text = element.tag.place.source->text;
  std::size_t start = element.start();
  std::size_t end = element.end;
  const std::size_t before = text.find_last_not_of(" \t", start - 1);
  const std::size_t after = text.find_first_not_of(" \t\r", end);
  if (before != std::string::npos && after != std::string::npos && text[before] == '\n' &&
      text[after] == '\n') {
    start = before + 1;
    end = after + 1;
  }
  return text.erase(start, end - start);
}

}  // namespace veld::studio
