// What a change at the editor does to the world.
#pragma once

#include <span>
#include <vector>

#include "editor/sliders.hpp"
#include "world/timeline.hpp"

namespace veld::studio {

[[nodiscard]] Edit reload_edit(const Scene& scene);
/// Runs the spawns of a species, as the world's scene has them.
[[nodiscard]] Edit spawns_edit(const std::string& species);
/// `slider` is one of `all`.
[[nodiscard]] Edit slide_edit(std::span<const Slider> all, const Slider& slider, float value);
[[nodiscard]] Edit tiles_edit(std::vector<Tile> tiles, std::vector<float> costs);

}  // namespace veld::studio
