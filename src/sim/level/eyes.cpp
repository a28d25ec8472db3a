#include "sim/level/eyes.hpp"

#include "nav/mesh/graph.hpp"

namespace veld {
namespace {

/// The game may place a body by its feet, by its middle or by its head.
float eye_when_placed(const CompiledBody& body, Point position, const CompiledSettings& world,
                      const Ground& ground) {
  if (!world.mesh && !ground.exists()) return 0;
  const int up = up_axis(world.space);
  const float floor = world.mesh ? to_point(world.mesh->nearest(to_vec3(position)).position)[up]
                                 : ground.height(position);
  return clamp(floor + body.eye - position[up], 0.0F, body.eye);
}

}  // namespace

bool takes_lines_of_sight(const CompiledSpecies& species) {
  return species.takes_lines_of_sight ||
         std::ranges::any_of(species.senses,
                             [](const CompiledSense& sense) { return sense.sight; });
}

void Eyes::update(const CompiledScene& scene, std::span<const Herd> herds, std::size_t indices,
                  const Ground& ground) {
  lowest_ = highest_ = 0;
  if (scene.settings.space.dimensions == 2) return heights_.clear();
  grow_to(heights_, indices);
  lowest_ = infinity;
  for (std::size_t i = 0; i < herds.size(); ++i) {
    const CompiledBody& body = scene.species[i].body;
    const Herd& herd = herds[i];
    for (std::size_t row = 0; row < herd.rows; ++row) {
      if (herd.index[row] == Members::dead) continue;
      const float eye = body.stands_up ? eye_when_placed(body, herd.get(herd.position, row),
                                                         scene.settings, ground)
                                       : body.eye;
      heights_[herd.index[row]] = eye;
      lowest_ = min(lowest_, eye);
      highest_ = max(highest_, eye);
    }
  }
  lowest_ = min(lowest_, highest_);
}

}  // namespace veld
