#pragma once

#include <vector>

#include "scene/values/report.hpp"
#include "veld/scene.hpp"
#include "veld/tools/xml.hpp"

namespace veld::aiobjects {

struct Import {
  std::vector<Species> species{};
  /// For a file that is run by itself and says neither.
  Settings default_world{};
  std::vector<Spawn> default_spawns{};
};

/// The objects of an <aiobjects> element that `conform` has passed.
[[nodiscard]] Import read(const XmlElement& root, Report& report);

}  // namespace veld::aiobjects
