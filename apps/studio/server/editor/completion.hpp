#pragma once

#include <cstddef>
#include <string_view>

#include "json.hpp"
#include "veld/scene.hpp"

namespace veld::studio {

/// What may be typed at a place in a text of the page's. Elements and attributes come from the
/// schema, and the designer's own names from `scene`.
[[nodiscard]] Json complete(std::string_view text, std::size_t at, const Scene& scene);

}  // namespace veld::studio
