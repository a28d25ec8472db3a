// The world and the spawns of a file that has only species.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "expr/spelling.hpp"
#include "io/aiobjects/creature.hpp"
#include "scene/schema/schema.hpp"

namespace veld::aiobjects {
namespace {

/// For params whose default is a plain number.
float number_of(const Creature& creature, std::string_view name) {
  const ParamRow& row = *find_param(name);
  const Entry* given = creature.param(row);
  return to_number<float>(given == nullptr ? row.fallback : given->value.text).value_or(0);
}

/// The longest of the distances that it watches or wanders.
float reach_of(const Creature& creature) {
  float reach = 0;
  if (!creature.prey.empty()) reach = number_of(creature, "sight_distance");
  if (!creature.dangers.empty()) {
    reach = std::max(
        {reach, number_of(creature, "run_distance"), number_of(creature, "safe_distance")});
  }
  // An empty object's defaults must not set the scale of a file in other units.
  if (creature.params.empty()) return reach;
  return std::max(reach, number_of(creature, "pai_speed") * number_of(creature, "pai_time"));
}

int count_of(const Creature& creature) {
  if (!creature.prey.empty()) return creature.hunted ? 8 : 3;
  return creature.hunted ? 60 : 12;
}

}  // namespace

Settings default_world(const std::vector<Creature>& creatures, const Place& place) {
  constexpr float reaches_a_side = 6;
  constexpr float fallback_reach = 200;
  float reach = 0;
  for (const Creature& creature : creatures) reach = std::max(reach, reach_of(creature));
  const float side = std::ceil(reaches_a_side * (reach > 0 ? reach : fallback_reach));
  const std::string size = number_text(std::min(side, largest_number));
  return {.space = {"2d", place},
          .size = {fmt::format("{0} {0}", size), place},
          .edges = {"wrap", place},
          .place = place};
}

std::vector<Spawn> default_spawns(const std::vector<Creature>& creatures) {
  std::vector<Spawn> spawns;
  spawns.reserve(creatures.size());
  for (const Creature& creature : creatures) {
    spawns.push_back({.species = creature.name,
                      .count = {std::to_string(count_of(creature)), creature.place},
                      .place = creature.place});
  }
  return spawns;
}

}  // namespace veld::aiobjects
