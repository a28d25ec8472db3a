#include "io/maps/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "expr/spelling.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps {

float to_cost(const Value& written) {
  const float cost = to_number<float>(written.text).value_or(0);
  if (cost > 0) return cost;
  throw_at(written.place, fmt::format("a cost is a number above 0, such as 3 or 0.5, not {}",
                                      in_quotes(written.text)));
}

TileMap blank_map(std::int64_t width, std::int64_t height, const Place& place) {
  const auto narrow = [](std::int64_t side) {
    return static_cast<int>(std::min<std::int64_t>(side, std::numeric_limits<int>::max()));
  };
  try {
    return {narrow(width), narrow(height)};
  } catch (const Error& error) {
    throw_at(place, error.what());
  }
}

}  // namespace veld::maps
