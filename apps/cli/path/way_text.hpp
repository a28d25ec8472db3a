// A way on tiles, as text and as JSON.
#pragma once

#include <string>

#include "veld/nav.hpp"

namespace veld::cli {

/// One line, with no line end.
std::string way_heading(const nav::Way& way, Tile from, Tile to);
std::string way_as_text(const nav::Way& way, Tile from, Tile to);
std::string way_as_json(const nav::Way& way, nav::SearchRules rules);

}  // namespace veld::cli
