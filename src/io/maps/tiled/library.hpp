// The tilesets and templates that a map draws on.
#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/maps/map_files.hpp"
#include "io/maps/tiled/parse/elements.hpp"
#include "io/maps/tiled/parse/project.hpp"
#include "io/maps/tiled/parse/tile_data.hpp"
#include "io/maps/tiled/parse/traits.hpp"

namespace veld::maps::tiled {

/// What a tileset says of one of its tiles.
struct TileDetails {
  Traits traits{};
  WrittenPair size{};   // if it has an image of its own
  XmlElement shapes{};  // the group of its collision shapes
};

struct Tileset {
  Traits traits{};
  std::map<Gid, TileDetails> tiles{};  // by their number within the set
  WrittenPair tile_size{};
  WrittenPair offset{};
  std::optional<WrittenPair> isometric_grid{};  // the size of a cell that collision shapes lie on
  std::string alignment{};                      // of the objects that show its tiles
  bool fits_grid = false;                       // a layer scales its tiles to the map's cells
  bool keeps_aspect = false;                    // a tile that is scaled is not stretched
  /// Why its file could not be read. A map may well do without it.
  std::optional<Diagnostic> failure{};
};

/// The tilesets of a map or a template, by their first gid.
using Tilesets = std::map<Gid, const Tileset*>;

struct TileKind {
  Gid gid = 0;
  const Tileset* tileset = nullptr;
  const TileDetails* own = nullptr;
  Lineage lineage{};
};

/// With no tileset if none holds it.
[[nodiscard]] TileKind find_tile(const Tilesets& tilesets, Gid gid);

struct Template {
  XmlElement object{};
  Traits traits{};
  Tilesets tilesets{};
  std::optional<Diagnostic> failure{};
};

/// Reads each file once. What it gives lasts as long as it does.
class Library {
 public:
  Library(MapFiles& files, Project& project) : files_(files), project_(project) {}

  [[nodiscard]] Tilesets tilesets_of(const XmlElement& root);
  [[nodiscard]] const Template& template_named(const Value& name);

  [[nodiscard]] const std::deque<Tileset>& tilesets() const { return tilesets_; }
  /// Those of every tileset, tile and template so far.
  [[nodiscard]] std::vector<const Traits*> all_traits() const;
  /// Those of every tileset so far.
  [[nodiscard]] std::vector<Diagnostic> failures() const;

 private:
  const Tileset& tileset_for(const XmlElement& element);

  MapFiles& files_;
  Project& project_;
  std::deque<Tileset> tilesets_;
  std::map<std::filesystem::path, const Tileset*> tileset_files_;
  std::map<std::filesystem::path, Template> templates_;
};

}  // namespace veld::maps::tiled
