// The commands that do to the world what a game would, and change no text.
#pragma once

#include <string>
#include <string_view>

#include "arguments.hpp"
#include "world/session.hpp"

namespace veld::studio {

/// It runs on the world's thread, and may add to the answer. It returns what there is to undo, such
/// as "deleting hen 1", or nothing.
using AgentCommand = std::string (*)(Session& session, const Arguments& given, Json& answer);

/// Null if there is none of that name.
[[nodiscard]] AgentCommand find_agent_command(std::string_view name);

}  // namespace veld::studio
