// One <object>, between the file and the species that is made of it.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "io/aiobjects/params.hpp"
#include "scene/values/report.hpp"
#include "veld/scene.hpp"

namespace veld::aiobjects {

/// Each is a sense.
inline constexpr std::size_t max_disroles = 8;

struct Creature {
  Value name{};
  Place place{};
  std::vector<Value> roles{};
  std::vector<Value> watched{};  // its disroles, which `relate` sorts into the next two
  std::vector<Value> prey{};
  std::vector<Value> dangers{};
  bool hunted = false;
  std::vector<Entry> params{};  // numbers, as the file names them
  std::vector<Entry> look{};
  std::map<std::string, Value> animations{};  // by ID

  /// Null if the file does not give it.
  [[nodiscard]] const Entry* param(const ParamRow& row) const;
};

/// Decides who hunts whom. The file only says who watches whom.
void relate(std::vector<Creature>& creatures, Report& report);

/// The creature with a body, senses and a brain, all in terms of its params.
[[nodiscard]] Species make_species(const Creature& creature);

// For a file that has only species.

/// A square that wraps, wide enough that a hunter sees only a small part of it.
[[nodiscard]] Settings default_world(const std::vector<Creature>& creatures, const Place& place);

/// Few hunters and many prey, all over the world.
[[nodiscard]] std::vector<Spawn> default_spawns(const std::vector<Creature>& creatures);

}  // namespace veld::aiobjects
