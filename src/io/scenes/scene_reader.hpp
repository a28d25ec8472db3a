// From elements of Veld's own dialect, which `conform` has passed, to plain data.
#pragma once

#include "scene/schema/schema.hpp"
#include "veld/scene.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// An element's place and the attributes that its schema lists.
template <class Element>
[[nodiscard]] Element read_fields(const XmlElement& xml) {
  Element element;
  element.place = xml.tag.place;
  for (const auto& [member, attribute] : schema_of<Element>().fields) {
    element.*member = xml.value(attribute.name);
  }
  return element;
}

[[nodiscard]] Species read_species(const XmlElement& xml);
[[nodiscard]] Routine read_routine(const XmlElement& xml);
[[nodiscard]] Spawn read_spawn(const XmlElement& xml);
/// Without its tiles.
[[nodiscard]] Settings read_settings(const XmlElement& xml);

}  // namespace veld
