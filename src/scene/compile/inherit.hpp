#pragma once

#include <vector>

#include "scene/schema/schema.hpp"
#include "scene/values/report.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Takes over the attributes that `own` gives.
template <class Element>
void override_with(Element& inherited, const Element& own) {
  for (const auto& field : schema_of<Element>().fields) {
    if (!(own.*field.member).empty()) inherited.*field.member = own.*field.member;
  }
  if (own.place.source) inherited.place = own.place;
}

/// Each species with all that it inherits written into it. Roles add up. Body attributes, params,
/// vars, look and the attributes of senses override by name, and a state replaces its namesake.
/// One whose `extends` is unknown or circular is reported, and keeps its `extends`.
[[nodiscard]] std::vector<Species> resolve_inheritance(const std::vector<Species>& species,
                                                       Report& report);

}  // namespace veld
