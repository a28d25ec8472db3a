// What the studio's tools do to a scene's text. Each changes only the bytes that it must.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "editor/sliders.hpp"
#include "files/drafts.hpp"
#include "veld/tools/xml.hpp"

namespace veld::studio {

/// The characters that painted walls have covered, by column and row.
using CoveredTiles = std::map<std::pair<int, int>, std::string>;

inline constexpr std::string_view wall_mark = "#";

/// Values by the names of their attributes.
using Attributes = std::map<std::string, std::string>;

/// Each gives the one text that it changes, or none if no file can hold the change.
class Rewriter {
 public:
  /// With no drafts there are no files. `scene` is what they make.
  Rewriter(const Drafts* drafts, const Scene& scene);

  [[nodiscard]] bool holds(const Slider& slider) const;
  /// Whether the file of a species says more by a param than the param alone.
  [[nodiscard]] bool derives_from_params(const std::string& species) const;
  [[nodiscard]] Texts slide(const Slider& slider, float value) const;
  [[nodiscard]] Texts add(const Obstacle& obstacle) const;
  /// It redraws the path of that name, if there is one.
  [[nodiscard]] Texts add(const Path& path) const;

  // In rewrite_level.cpp.

  /// The characters that tiles can be given, and what each means. None if no text holds the map.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> terrain() const;
  /// The tiles are on the map. `wall_mark` adds to `covered`, and an empty mark brings that back.
  [[nodiscard]] Texts paint(std::span<const Tile> tiles, std::string_view mark,
                            CoveredTiles& covered) const;
  /// The obstacles, regions, links, spawns, paths and waypoints, as PROTOCOL.md has them.
  [[nodiscard]] Json level() const;
  /// These two throw `Error` for an element that has changed since `level` gave its id.
  [[nodiscard]] Texts reshape(const std::string& id, const Attributes& attributes) const;
  [[nodiscard]] Texts remove(const std::string& id) const;

 private:
  struct File {
    std::string name;
    XmlElement root;
  };
  struct DrawnMap {
    const XmlElement* world;
    std::string file;
    std::vector<Place> texts;
  };
  struct LevelElement {
    std::string id;
    const File* file;
    const XmlElement* element;
  };

  [[nodiscard]] const File* file_of(const std::string& species) const;
  [[nodiscard]] const XmlElement* behaviour_of(const Slider& slider) const;
  [[nodiscard]] std::optional<DrawnMap> drawn_map() const;
  [[nodiscard]] std::vector<LevelElement> level_elements() const;
  [[nodiscard]] LevelElement level_element(const std::string& id) const;
  [[nodiscard]] Texts append(std::string_view markup) const;

  const Drafts* drafts_;
  const Scene& scene_;
  std::vector<File> files_;
};

}  // namespace veld::studio
