// The commands that change a scene's text, or its files.
#pragma once

#include <string_view>

#include "arguments.hpp"
#include "editor/scene_editor.hpp"

namespace veld::studio {

/// It may add to the answer.
using EditorCommand = void (*)(SceneEditor& editor, const Arguments& given, Json& answer);

/// Null if there is none of that name.
[[nodiscard]] EditorCommand find_editor_command(std::string_view name);

}  // namespace veld::studio
