#pragma once

#include "files/drafts.hpp"
#include "json.hpp"

namespace veld::studio {

/// Each file as a tree of elements, whether or not the scene has errors. Each of `diagnostics`,
/// which are as the page gets them, goes with the element and the attribute that it points at.
[[nodiscard]] Json outline_json(const Drafts& drafts, const Json& diagnostics);

}  // namespace veld::studio
