#include "editor/world_edits.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "veld/tools/scene_query.hpp"

namespace veld::studio {
namespace {

/// In memory, each value has its place too, and most are empty.
std::size_t memory_of_scene(Scene scene) {
  constexpr std::size_t for_each_stored_byte = 8;
  return scene_to_bytes(std::move(scene)).size() * for_each_stored_byte;
}

}  // namespace

Edit reload_edit(const Scene& scene) {
  return {[kept = std::make_shared<const Scene>(scene)](World& world) { world.reload(*kept); },
          true, memory_of_scene(scene)};
}

Edit spawns_edit(const std::string& species) {
  return {[species](World& world) {
    for (const Spawn& spawn : std::vector(world.scene().spawns)) {
      if (spawn.species.text == species) world.spawn(spawn);
    }
  }};
}

Edit slide_edit(std::span<const Slider> all, const Slider& slider, float value) {
  const bool has_same_kind = std::any_of(all.begin(), all.end(), [&](const Slider& other) {
    return other.species == slider.species && other.state == slider.state &&
           other.kind == slider.kind && other.among_kind > 0;
  });
  const auto apply = [slider, value, has_same_kind](World& world) {
    if (!slider.state) return world.set_param(slider.species, slider.name, value);
    if (!has_same_kind) return world.set_weight(slider.species, *slider.state, slider.kind, value);
    Scene scene = world.scene();  // as `set_weight` would set both
    set_slider(scene, slider, value);
    world.reload(std::move(scene));
  };
  return {apply, true, sizeof(apply) + sizeof(Edit)};
}

Edit tiles_edit(std::vector<Tile> tiles, std::vector<float> costs) {
  const std::size_t memory = sizeof(Edit) + tiles.size() * (sizeof(Tile) + sizeof(float));
  return {[tiles = std::move(tiles), costs = std::move(costs)](World& world) {
            for (std::size_t i = 0; i < tiles.size(); ++i) world.set_tile(tiles[i], costs[i]);
          },
          true, memory};
}

}  // namespace veld::studio
