// The commands that leave nothing to undo.
#pragma once

#include <string_view>

#include "arguments.hpp"
#include "world/session.hpp"

namespace veld::studio {

/// It runs on the world's thread, and may add to the answer.
using WorldCommand = void (*)(Session& session, const Arguments& given, Json& answer);

/// Null if there is none of that name.
[[nodiscard]] WorldCommand find_world_command(std::string_view name);

}  // namespace veld::studio
