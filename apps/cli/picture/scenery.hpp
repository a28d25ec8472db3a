// What a world holds besides its agents: tiles, obstacles and paths.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "view.hpp"

namespace veld::cli {

/// Some elements, and what a legend says of their colours.
struct Scenery {
  struct Key {
    std::string_view colour;
    std::string label;
  };
  std::string content{};
  std::vector<Key> keys{};
};

/// A square of tiles that is drawn as one.
struct Patch {
  double wall_share = 0;
  float cost = 1;  // the mean of its ground
};
Patch survey(const TileMap& map, Tile corner, int side);

/// Hides what reaches out of the view, where it would cover a legend.
std::string cut_to(const View& view, std::string_view content);

/// The walls and costly ground in view. Its size is bounded: a large map is drawn in patches.
Scenery draw_tiles(const TileMap& map, const View& view);
/// The lines between tiles, if they are large enough to see.
std::string draw_tile_edges(const View& view);
/// The world's map, grids, paths and obstacles.
Scenery draw_scenery(const World& world, const View& view);

}  // namespace veld::cli
