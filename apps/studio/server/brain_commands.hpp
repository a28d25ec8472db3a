#pragma once

#include <string_view>

#include "editor_commands.hpp"

namespace veld::studio {

/// One of the brain editor's, or else null.
[[nodiscard]] EditorCommand find_brain_command(std::string_view name);

}  // namespace veld::studio
