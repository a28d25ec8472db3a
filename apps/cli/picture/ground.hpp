#pragma once

#include <string>

#include "view.hpp"

namespace veld::cli {

/// The view's rectangle or box, with a numbered grid on its floor. The scenery lies under that.
std::string draw_ground(const Space& space, const View& view, const std::string& scenery);

}  // namespace veld::cli
