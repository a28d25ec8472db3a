#include "editor/scene_changes.hpp"

#include "veld/world.hpp"

namespace veld::studio {
namespace {

/// A size may be a formula, so a world with nothing in it works that out.
Vec3 size_of(const Settings& settings) {
  Scene bare;
  bare.world.space = settings.space;
  bare.world.size = settings.size;
  return World(std::move(bare), {.threads = 1}).space().size;
}

std::string spawns_of(const Scene& scene, const std::string& species) {
  std::string text;
  for (const Spawn& spawn : scene.spawns) {
    if (spawn.species.text != species) continue;
    for (const Value* value : {&spawn.count, &spawn.at, &spawn.radius, &spawn.velocity,
                               &spawn.pattern, &spawn.heading}) {
      text += value->text + '\n';
    }
    for (const auto& [name, value] : spawn.vars) text += name.text + '=' + value.text + '\n';
  }
  return text;
}

}  // namespace

bool shrinks(const Settings& before, const Settings& after) {
  if (before.size.text == after.size.text) return false;
  const Vec3 old = size_of(before);
  const Vec3 now = size_of(after);
  return now.x < old.x || now.y < old.y || now.z < old.z;
}

std::vector<std::string> with_other_spawns(const Scene& before, const Scene& after) {
  std::vector<std::string> names;
  for (const Species& species : after.species) {
    const std::string& name = species.name.text;
    if (spawns_of(before, name) != spawns_of(after, name)) names.push_back(name);
  }
  return names;
}

}  // namespace veld::studio
