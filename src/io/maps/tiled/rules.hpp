// What the designer's `blocks`, `costs` and `kinds` make of a tile or an object.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/maps/request.hpp"
#include "io/maps/tiled/level.hpp"
#include "io/maps/tiled/parse/traits.hpp"
#include "scene/values/report.hpp"

namespace veld::maps::tiled {

struct Cost {
  static constexpr float unchanged = 0;

  float value = 1;
  /// For a wall: whether it leaves the tile of a start or a goal open. One does that is not plain
  /// to see on Tiled's grid.
  bool yields = false;
  std::string_view kind{};  // empty to leave that as it is

  [[nodiscard]] bool is_wall() const { return value == TileMap::wall; }
  [[nodiscard]] Cost yielding() const { return {value, true, kind}; }
};

class Rules {
 public:
  /// Throws `Error`, placed at `map` if it has no other place, for a rule that names nothing in the
  /// level. A tileset that could not be read is told of only if a rule may have needed it.
  Rules(const Request& request, const Level& level, const Place& map, Report& report);

  /// A wall if it blocks, or else its cost and kind if it has either. Throws `Error` for a wrong
  /// cost.
  [[nodiscard]] std::optional<Cost> cost_of(const Lineage& lineage) const;
  /// The same for a tile's collision shape.
  [[nodiscard]] std::optional<Cost> cost_of_shape(const Lineage& lineage) const;

 private:
  /// `name`, or `name=value`.
  struct Rule {
    std::string written{};
    std::string name{};  // this and the value are in lower case
    std::optional<std::string> value{};
  };

  static std::vector<Rule> read_rules(std::string_view text);
  static bool matches(const Rule& rule, const Lineage& lineage);
  [[nodiscard]] bool blocks(const Lineage& lineage) const;

  std::vector<Rule> blocks_;
  std::vector<Rule> kinds_;
  bool shapes_block_ = false;
  std::string cost_name_;
};

}  // namespace veld::maps::tiled
