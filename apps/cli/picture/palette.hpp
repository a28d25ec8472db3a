#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "picture/trails.hpp"
#include "svg.hpp"
#include "veld/world.hpp"

namespace veld::cli {

/// One for each of `world.species()`.
std::vector<SpeciesStyle> choose_styles(const World& world, const Trails& trails);

}  // namespace veld::cli
