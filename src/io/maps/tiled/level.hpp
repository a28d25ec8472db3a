#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "io/maps/tiled/library.hpp"
#include "io/maps/tiled/objects.hpp"
#include "io/maps/tiled/parse/project.hpp"
#include "io/maps/tiled/parse/tile_data.hpp"
#include "io/maps/tiled/parse/traits.hpp"
#include "io/maps/tiled/projection.hpp"
#include "scene/values/report.hpp"

namespace veld::maps::tiled {

/// A layer of tiles or of objects, with what it inherits from its groups.
struct Layer {
  Lineage lineage{};
  Place place{};
  Pair offset{};  // in pixels
  Tile shift{};   // the same to the nearest whole tile, if it holds tiles
  std::vector<Patch> patches{};
  std::vector<Object> objects{};
};

/// A Tiled map as it was drawn, before anything in it has a meaning.
class Level {
 public:
  /// Throws `Error` for a mistake in the map. It points into `map`, which must outlast it.
  Level(const XmlElement& map, MapFiles& files, Report& report);
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() = default;

  [[nodiscard]] bool infinite() const { return data_.infinite(); }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  /// From the bottom up.
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  /// Calls `visit(tile, gid)` wherever the layer has a tile.
  template <class Visit>
  void for_each_tile(const Layer& layer, Visit visit) const {
    for (const Patch& patch : layer.patches) {
      patch.for_each(
          [&](Tile cell, Gid gid) { visit(projection_.tile_of(cell) + layer.shift, gid); });
    }
  }
  [[nodiscard]] TileKind tile(Gid gid) const { return find_tile(tilesets_, gid); }

  [[nodiscard]] bool has_shapes() const { return !shapes_.empty(); }
  /// A tile's collision shapes.
  [[nodiscard]] const std::vector<Object>& shapes_of(const TileKind& tile) const;
  /// That of one of them, which is read once, when it is first needed.
  [[nodiscard]] const Outline& outline_in_image(const Object& shape, const TileKind& tile);

  [[nodiscard]] std::vector<const Traits*> all_traits() const;
  [[nodiscard]] std::vector<Diagnostic> unread_tilesets() const { return library_.failures(); }
  [[nodiscard]] const std::optional<Diagnostic>& unread_project() const {
    return project_.failure();
  }

 private:
  const Traits& read_traits(const XmlElement& element);
  void read_layers(const XmlElement& parent, const Lineage& groups, Pair offset);
  void read_tiles(const XmlElement& element, Layer& layer);
  void read_objects(const XmlElement& element, Layer& layer);
  void read_object(const XmlElement& element, Layer& layer);
  void read_shapes();

  Report& report_;
  Projection projection_;
  TileData data_;
  Project project_;
  Library library_;
  Tilesets tilesets_;
  std::deque<Traits> traits_;  // of layers and objects
  std::vector<Layer> layers_;
  std::map<const TileDetails*, std::vector<Object>> shapes_;
  std::map<const Object*, Outline> outlines_;
};

}  // namespace veld::maps::tiled
