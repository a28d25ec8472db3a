// What the studio's tools do to a scene's text. Each changes only the bytes that it must.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "editor/sliders.hpp"
#include "files/drafts.hpp"
#include "veld/tools/xml.hpp"

namespace veld::studio {

/// Each gives the one text that it changes, or none if no file can hold the change.
class Rewriter {
 public:
  /// With no drafts there are no files. `scene` is what they make.
  Rewriter(const Drafts* drafts, const Scene& scene);

  [[nodiscard]] bool holds(const Slider& slider) const;
  /// Whether the file of a species says more by a param than the param alone.
  [[nodiscard]] bool derives_from_params(const std::string& species) const;
  [[nodiscard]] Texts slide(const Slider& slider, float value) const;
  /// The tiles are on the map.
  [[nodiscard]] Texts paint(std::span<const Tile> tiles, bool wall) const;
  [[nodiscard]] Texts add(const Obstacle& obstacle) const;
  /// It redraws the path of that name, if there is one.
  [[nodiscard]] Texts add(const Path& path) const;

 private:
  struct File {
    std::string name;
    XmlElement root;
  };

  [[nodiscard]] const File* file_of(const std::string& species) const;
  [[nodiscard]] const XmlElement* behaviour_of(const Slider& slider) const;
  [[nodiscard]] Texts append(std::string_view markup) const;

  const Scene& scene_;
  std::vector<File> files_;
};

}  // namespace veld::studio
