// How an editor paints walls and terrain on a map.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "editor/scene_editor.hpp"
#include "editor/world_edits.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {

SceneEditor::Painted SceneEditor::paint(std::vector<Tile> tiles, const std::string& mark,
                                        const std::string& gesture) {
  std::vector<float> costs;
  calls_.call([&](Session& session) {
    const TileMap* map = session.world().map();
    if (map == nullptr) throw Error("the world has no map to paint on; draw a wall instead");
    std::erase_if(tiles, [&](Tile tile) { return !map->contains(tile); });
    for (const Tile tile : tiles) costs.push_back(map->cost(tile));
  });
  const bool wall = mark == wall_mark;
  const bool is_terrain = !wall && !mark.empty();
  const auto terrain = rewriter_without_errors().terrain();
  if (is_terrain &&
      std::ranges::none_of(terrain, [&](const auto& one) { return one.first == mark; }))
    throw Error("this map cannot be painted with " + in_quotes(mark));
  Painted painted{.in_text = !terrain.empty()};
  if (!painted.in_text) {
    paint_in_world(tiles, std::move(costs), wall, gesture);
    return painted;
  }
  // Opening leaves alone what is open already, and so keeps its cost.
  const TileMap* drawn = rules_.world.tiles.get();
  std::erase_if(tiles, [&](Tile tile) {
    return drawn == nullptr || !drawn->contains(tile) ||
           (!is_terrain && drawn->blocked(tile) == wall);
  });
  paint_in_text(tiles, mark, gesture.empty() ? fmt::format("paint {}", version()) : gesture,
                painted);
  return painted;
}

/// Only the scene's compiler knows which tiles must stay open, so they are found by halving.
void SceneEditor::paint_in_text(std::span<const Tile> tiles, const std::string& mark,
                                const std::string& gesture, Painted& painted) {
  if (tiles.empty()) return;
  try {
    make({"painting", gesture, {}, {rewriter().paint(tiles, mark, covered_)}}, OnError::refused);
  } catch (const Error& error) {
    if (tiles.size() == 1) {
      painted.gap = error.diagnostics().front().message;
      return;
    }
    paint_in_text(tiles.first(tiles.size() / 2), mark, gesture, painted);
    paint_in_text(tiles.subspan(tiles.size() / 2), mark, gesture, painted);
  }
}

void SceneEditor::paint_in_world(const std::vector<Tile>& tiles, std::vector<float> costs,
                                 bool wall, const std::string& gesture) {
  Change change{"painting", gesture, {.edits = {tiles_edit(tiles, costs)}}};
  const TileMap* loaded = rules_.world.tiles.get();
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (wall) {
      costs[i] = TileMap::wall;
    } else if (costs[i] == TileMap::wall) {
      costs[i] = loaded == nullptr || loaded->blocked(tiles[i]) ? 1 : loaded->cost(tiles[i]);
    }
  }
  change.after.edits = {tiles_edit(tiles, std::move(costs))};
  make(std::move(change), OnError::refused);
}

}  // namespace veld::studio
