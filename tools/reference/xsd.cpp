#include <fmt/format.h>

#include <string>

#include "io/grammar/grammar.hpp"
#include "io/xml/escapes.hpp"
#include "reference.hpp"

namespace veld {
namespace {

/// What an editor shows as a hint.
std::string annotation(std::string_view help, int indent) {
  return fmt::format(
      "{0:{1}}<xs:annotation><xs:documentation>{2}</xs:documentation></xs:annotation>\n", "",
      indent, escaped(help));
}

std::string choices_of(const Attribute& attribute) {
  std::string text = "      <xs:simpleType>\n        <xs:restriction base=\"xs:token\">\n";
  for (const std::string_view choice : split_words(attribute.choices)) {
    text += fmt::format("          <xs:enumeration value=\"{}\"/>\n", choice);
  }
  return text + "        </xs:restriction>\n      </xs:simpleType>\n";
}

/// A number may be an expression, so only a choice has a type narrower than text.
std::string declaration_of(const Attribute& attribute) {
  const bool choice = attribute.kind == ValueKind::choice;
  std::string text = fmt::format("    <xs:attribute name=\"{}\"", attribute.name);
  if (!choice) text += " type=\"xs:string\"";
  if (attribute.required) text += " use=\"required\"";
  if (!attribute.fallback.empty()) text += fmt::format(" default=\"{}\"", attribute.fallback);
  text += ">\n" + annotation(attribute.help, 6);
  if (choice) text += choices_of(attribute);
  return text + "    </xs:attribute>\n";
}

std::string type_of(const ElementRow& row) {
  // Without `mixed`, an element that holds nothing could not even hold a line end.
  std::string text = fmt::format("\n  <xs:complexType name=\"{}\"{}>\n", row.tag,
                                 row.children.empty() ? " mixed=\"true\"" : "");
  text += annotation(row.help, 4);
  if (!row.children.empty()) {
    text += "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n";
    for (const std::string_view child : row.children) {
      text += fmt::format("      <xs:element name=\"{0}\" type=\"{0}\"/>\n", child);
    }
    text += "    </xs:choice>\n";
  }
  for (const Attribute& attribute : row.attributes) text += declaration_of(attribute);
  if (row.has_chosen_names()) text += "    <xs:anyAttribute processContents=\"skip\"/>\n";
  return text + "  </xs:complexType>\n";
}

}  // namespace

std::string scene_xsd() {
  std::string text = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Made by the build target "reference" from the tables in src/scene and src/io/grammar. -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="scene" type="scene"/>
)";
  for (const ElementRow& row : scene_grammar().rows) text += type_of(row);
  return text + "</xs:schema>\n";
}

}  // namespace veld
