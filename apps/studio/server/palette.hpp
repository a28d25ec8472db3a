#pragma once

#include <span>
#include <string_view>

#include "json.hpp"
#include "veld/custom_behaviour.hpp"

namespace veld::studio {

/// The build writes this one. It has docs/scene.xsd, which is made from the schema.
[[nodiscard]] std::string_view bundled_schema_file(std::string_view name);

/// Every element that a scene may have, with what it takes and holds, and the game's behaviours.
[[nodiscard]] Json palette_json(std::span<const CustomBehaviour> customs);

}  // namespace veld::studio
