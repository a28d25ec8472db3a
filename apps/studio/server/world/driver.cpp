#include "world/driver.hpp"

#include <algorithm>
#include <cmath>

#include "replay/scene_coordinates.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld::studio {

Driver::Driver(const World& world, AgentId agent, std::optional<Vec3> toward, Vec3 direction)
    : agent_(agent),
      toward_(toward),
      direction_(direction),
      position_(in_scene(world, world.agent(agent).position())) {
  for (const Species& species : resolved_species(world.scene())) {
    if (species.name.text != world.agent(agent).species()) continue;
    speed_ = body_number(species, &Body::speed).value_or(0);
    on_tiles_ = species.body.kind.text == "tile";
  }
}

void Driver::steer(std::optional<Vec3> toward, Vec3 direction) {
  toward_ = toward;
  direction_ = direction;
}

Vec3 Driver::velocity(float seconds) const {
  const Vec3 way = toward_ ? *toward_ - position_ : direction_;
  const float distance = std::hypot(way.x, way.y, way.z);
  if (distance < 1e-6F) return {};
  return way * ((toward_ ? std::min(speed_, distance / seconds) : speed_) / distance);
}

void Driver::move(const World& world, float seconds, const std::function<void(const Edit&)>& edit) {
  const Vec3 wanted = velocity(seconds);
  // What a wall refuses is tried along each axis, so that it slides.
  for (const Vec3 going :
       {wanted, Vec3{wanted.x, 0, 0}, Vec3{0, wanted.y, 0}, Vec3{0, 0, wanted.z}, Vec3{}}) {
    const Vec3 to = position_ + going * seconds;
    try {
      edit({[id = agent_, to, going](World& changed) {
        changed.place(id, in_game(changed, to), going);
      }});
    } catch (const Error&) {
      continue;
    }
    const Vec3 reached = in_scene(world, world.agent(agent_).position());
    position_ = on_tiles_ && tile_at(reached) == tile_at(to) ? to : reached;
    return;
  }
  position_ = in_scene(world, world.agent(agent_).position());
}

}  // namespace veld::studio
