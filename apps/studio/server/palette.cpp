#include "palette.hpp"

#include <string>
#include <utility>

#include "brain_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

std::string documentation_of(const XmlElement& declaration) {
  const XmlElement& words = declaration.children.at(0).children.at(0);
  const std::string text = words.tag.place.source->text.substr(
      words.content_start, words.content_end - words.content_start);
  return root_of("", "<a b=\"" + text + "\"/>").value("b").text;  // only values are decoded
}

/// The `attribute` of each element of that kind, at any depth.
void collect_values(const XmlElement& element, std::string_view kind, std::string_view attribute,
                    Json& values) {
  if (element.key == kind) values.push_back(element.value(attribute).text);
  for (const XmlElement& child : element.children) collect_values(child, kind, attribute, values);
}

Json attribute_entry(std::string_view name, std::string_view help, std::string_view fallback) {
  return {{"name", name},
          {"help", help},
          {"default", fallback},
          {"required", false},
          {"choices", Json::array()}};
}

Json element_entry(std::string_view help) {
  return {{"help", help},
          {"attributes", Json::array()},
          {"children", Json::array()},
          {"own_names", false}};
}

Json schema_entries() {
  Json entries = Json::object();
  const XmlElement schema = root_of("scene.xsd", std::string(bundled_schema_file("scene.xsd")));
  for (const XmlElement& type : schema.children) {
    if (type.key != "xs:complextype") continue;
    Json entry = element_entry(documentation_of(type));
    collect_values(type, "xs:element", "name", entry["children"]);
    for (const XmlElement& part : type.children) {
      if (part.key == "xs:anyattribute") entry["own_names"] = true;
      if (part.key != "xs:attribute") continue;
      Json attribute = attribute_entry(part.value("name").text, documentation_of(part),
                                       part.value("default").text);
      attribute["required"] = part.value("use").text == "required";
      collect_values(part, "xs:enumeration", "value", attribute["choices"]);
      entry["attributes"].push_back(std::move(attribute));
    }
    entries[type.value("name").text] = std::move(entry);
  }
  return entries;
}

Json custom_entry(const CustomBehaviour& custom, const Json& seek) {
  using Reads = CustomBehaviour::Reads;
  Json entry = element_entry("A behaviour of the game's own.");
  for (const Json& attribute : seek["attributes"]) {
    if (attribute["name"] == "target" && custom.reads == Reads::nothing) continue;
    if (attribute["name"] == "at" && custom.reads != Reads::nearest) continue;
    entry["attributes"].push_back(attribute);
  }
  for (const auto& [name, fallback] : custom.settings) {
    entry["attributes"].push_back(attribute_entry(name, "", number_text(fallback)));
  }
  return entry;
}

}  // namespace

Json palette_json(std::span<const CustomBehaviour> customs) {
  Json entries = schema_entries();
  for (const CustomBehaviour& custom : customs) {
    Json entry = custom_entry(custom, entries["seek"]);
    entries[custom.name] = std::move(entry);
    for (const char* holder : {"state", "routine"}) {
      entries[holder]["children"].push_back(custom.name);
    }
  }
  return entries;
}

}  // namespace veld::studio
