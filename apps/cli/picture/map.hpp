#pragma once

#include <vector>

#include "picture/palette.hpp"
#include "picture/scenery.hpp"
#include "picture/trails.hpp"
#include "svg.hpp"

namespace veld::cli {

struct MapDrawing {
  svg::Part part;
  std::vector<Scenery::Key> keys;
};

/// The ground, the scenery, the trails, the deaths, and each agent where it ended.
MapDrawing draw_map(const World& world, const Trails& trails,
                    const std::vector<SpeciesStyle>& styles);

}  // namespace veld::cli
