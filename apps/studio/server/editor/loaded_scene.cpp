#include "editor/loaded_scene.hpp"

#include "veld/tools/text.hpp"

namespace veld::studio {

bool looks_like_a_scene(std::string_view text) {
  const std::string lower = lower_case(text);
  return lower.find("<scene") != std::string::npos || lower.find("<aiobjects") != std::string::npos;
}

NewWorld load_world(Drafts& drafts) {
  LoadedScene loaded;
  loaded.rules = drafts.load(&loaded.diagnostics);
  auto world = std::make_unique<World>(loaded.rules);
  return {std::move(loaded), std::move(world)};
}

NewWorld load_or_stand_in(Drafts& drafts) try {
  return load_world(drafts);
} catch (const Error& error) {
  return {{.diagnostics = error.diagnostics(), .started = false}, std::make_unique<World>(Scene{})};
}

}  // namespace veld::studio
