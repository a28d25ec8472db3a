// What lies between two points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "sim/block.hpp"
#include "space/tree_search.hpp"
#include "veld/navmesh.hpp"

namespace veld {

using RayCast = std::function<bool(Vec3, Vec3)>;

/// The game's own ray cast if it gave one, and else the map and the obstacles.
struct Sightlines {
  const CompiledSettings& settings;
  const Obstacles& obstacles;
  const RayCast& ray_cast;
  Obstacles::Found& found;

  /// Whether anything could be in the way.
  [[nodiscard]] bool know_walls() const { return ray_cast || settings.map || !obstacles.empty(); }
  /// Obstacles must be `radius` away from the line.
  [[nodiscard]] bool clear(Point from, Point to, float radius = 0) const;
};

[[nodiscard]] Sightlines sightlines_of(const Block& block);

/// What hides others, and noises, from one agent of a block.
class LinesOfSight final : public Occluders {
 public:
  /// `polygons` is as in `Dossiers`. `open_ground` is a box with nothing in it, which watchers
  /// share.
  LinesOfSight(const Block& block, std::size_t at, const float* polygons = nullptr,
               Bounds* open_ground = nullptr)
      : block_(&block),
        at_(at),
        eye_(block.position(at)),
        polygons_(polygons),
        open_ground_(open_ground) {}

  [[nodiscard]] static bool can_be_blocked(const Block& block);

  [[nodiscard]] bool hide(std::uint32_t index, Point offset) override;
  [[nodiscard]] bool hide_all(const Bounds& box, const KdTree::Node& node) override;
  [[nodiscard]] bool hide_none(const Bounds& box, const KdTree::Node& node) override;

 private:
  [[nodiscard]] const MeshSpot& own_spot();
  [[nodiscard]] Bounds in_world(const Bounds& box) const;

  const Block* block_;
  std::size_t at_;
  Point eye_;
  const float* polygons_;
  Bounds* open_ground_;
  std::optional<MeshSpot> spot_;
};

}  // namespace veld
