// The formats of maps. Each reader throws `Error` at the first mistake; `report` takes the
// warnings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/maps/map_files.hpp"
#include "io/maps/request.hpp"
#include "scene/values/report.hpp"
#include "veld/map_file.hpp"

namespace veld::maps {

/// Reads a file that `files` has opened, in whichever format it is.
[[nodiscard]] LoadedMap read_map(const Place& file, const Request& request, MapFiles& files,
                                 Report& report);

// A map drawn in characters, in a file of its own or in a scene.
/// Reads the rows that these stretches hold. Throws `Error`, at `whole` if there are none.
[[nodiscard]] TileMap read_ascii(const std::vector<Place>& stretches, const Place& whole,
                                 const Request& request);

struct Drawing {
  std::vector<std::string> rows{};
  std::string costs{};   // the legend of those that no digit stands for
  std::string kinds{};   // and of those that are not "ground"
  std::string blocks{};  // the walls among those
};

/// What `read_ascii` reads back as the same map. No character of it needs escaping in XML.
/// Throws `Error` for a map with more different costs than there are characters.
[[nodiscard]] Drawing draw_ascii(const TileMap& map);

// The format of the Moving AI benchmarks for path finding: a short header, then rows of letters.
[[nodiscard]] bool is_moving_ai(std::string_view text);
[[nodiscard]] TileMap read_moving_ai(const Place& file, const Request& request);

/// A map of the Tiled editor, in XML (.tmx) or JSON (.tmj).
[[nodiscard]] LoadedMap read_tiled(const Place& file, const Request& request, MapFiles& files,
                                   Report& report);

}  // namespace veld::maps
