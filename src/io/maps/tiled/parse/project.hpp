// The default properties of classes, which Tiled keeps in a project and not in its maps.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/maps/map_files.hpp"
#include "io/maps/tiled/parse/traits.hpp"

namespace veld::maps::tiled {

/// The project that a map names in its property "tiled-project", or else the nearest in its folder
/// or above. No file is looked for until something has a class.
class Project {
 public:
  Project(const XmlElement& map, MapFiles& files) : map_(map), files_(files) {}

  /// Gives traits the defaults of their class. `user` is "object", "tile", "tileset" or "layer".
  void add_defaults(Traits& traits, std::string_view user);

  [[nodiscard]] std::vector<const Traits*> all_traits() const;
  /// Why it could not be read. A map may well do without it.
  [[nodiscard]] const std::optional<Diagnostic>& failure() const { return failure_; }

 private:
  void load(const Place& asked_at);
  std::optional<Place> open(const Place& asked_at);
  void read_classes(const XmlElement& project);
  void read_object_types(const Place& file);
  void add_class(const XmlElement& type, const XmlElement* members, std::string_view users);

  const XmlElement& map_;
  MapFiles& files_;
  bool loaded_ = false;
  std::map<std::pair<std::string, std::string>, const Traits*> by_name_and_user_;
  std::deque<Traits> defaults_;
  std::optional<Diagnostic> failure_;
};

}  // namespace veld::maps::tiled
