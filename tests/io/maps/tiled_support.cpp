#include "io/maps/tiled_support.hpp"

namespace veld::test {

std::string sized_tmx(int width, int height, const std::string& content) {
  return "<map width='" + std::to_string(width) + "' height='" + std::to_string(height) +
         "' tilewidth='10' tileheight='10'>\n" + content + "\n</map>\n";
}

std::string walls(const std::string& objects) {
  return "<objectgroup name='walls'>" + objects + "</objectgroup>";
}

std::string in_layer(const std::string& objects, const std::string& attributes) {
  return in_tmx("<objectgroup " + attributes + ">" + objects + "</objectgroup>");
}

std::vector<std::string> features_of(const LoadedMap& map) {
  std::vector<std::string> lines;
  const auto with = [](const char* word, const Value& value) {
    return value.empty() ? "" : word + value.text;
  };
  lines.reserve(map.spawns.size());
  for (const Spawn& spawn : map.spawns) {
    lines.push_back(spawn.species.text + with(" x", spawn.count) + with(" at ", spawn.at) +
                    with(" radius ", spawn.radius));
  }
  for (const Path& path : map.paths) {
    lines.push_back(path.name.text + with(": ", path.points) + with(" width ", path.width) +
                    with(" loop ", path.loop));
  }
  for (const Obstacle& obstacle : map.obstacles) {
    lines.push_back(obstacle.points.text + with("disc at ", obstacle.at) +
                    with(" radius ", obstacle.radius));
  }
  return lines;
}

}  // namespace veld::test
