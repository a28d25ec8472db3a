#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "files/drafts.hpp"
#include "veld/world.hpp"

namespace veld::studio {

/// What came of loading a scene's files.
struct LoadedScene {
  Scene rules{};
  std::vector<Diagnostic> diagnostics{};
  bool started = true;  // false if they make no world, so that the rules are those of an empty one
};

struct NewWorld {
  LoadedScene scene;
  std::unique_ptr<World> world;
};

/// Even one with mistakes.
[[nodiscard]] bool looks_like_a_scene(std::string_view text);

/// Throws `Error` with the scene's mistakes.
[[nodiscard]] NewWorld load_world(Drafts& drafts);
/// For a scene with mistakes, or with no text yet, an empty world stands in.
[[nodiscard]] NewWorld load_or_stand_in(Drafts& drafts);

}  // namespace veld::studio
