#pragma once

#include <string_view>
#include <vector>

#include "picture/palette.hpp"
#include "picture/scenery.hpp"
#include "picture/trails.hpp"
#include "svg.hpp"

namespace veld::cli {

/// A column that starts at `left`: each species and state, how it is drawn and how many there are.
/// Then the scenery's keys.
svg::Part draw_legend(const World& world, const Trails& trails,
                      const std::vector<SpeciesStyle>& styles,
                      const std::vector<Scenery::Key>& keys, std::string_view title, double left);

}  // namespace veld::cli
