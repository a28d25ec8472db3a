#pragma once

#include <string>
#include <vector>

#include "io/maps/support.hpp"

namespace veld::test {

/// A map as `in_tmx` makes it, with one layer of objects.
[[nodiscard]] std::string in_layer(const std::string& objects, const std::string& attributes = "");

/// A map whose tiles are 10 by 10 pixels. Its content starts on line 2.
[[nodiscard]] std::string sized_tmx(int width, int height, const std::string& content);
/// A layer of objects that is named "walls".
[[nodiscard]] std::string walls(const std::string& objects);

/// A line for each spawn, path and obstacle.
[[nodiscard]] std::vector<std::string> features_of(const LoadedMap& map);

}  // namespace veld::test
