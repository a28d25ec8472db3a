// What stays the same from frame to frame: `Scene` in PROTOCOL.md.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "json.hpp"
#include "veld/world.hpp"

namespace veld::studio {

/// A map is slow to put into words, so that is left for another thread than the world's.
class Description {
 public:
  Description(const World& world, std::string_view title);

  Json& operator[](const char* key) { return json_[key]; }
  [[nodiscard]] Json json() &&;

 private:
  Json json_;
  std::optional<TileMap> map_;
};

/// Tells of the obstacles in each frame, once any has moved.
class ObstacleWatch {
 public:
  void start(const World& world);
  void add_to(Json& status, const World& world);

 private:
  std::vector<Shape> at_start_;
  bool moved_ = false;
};

}  // namespace veld::studio
