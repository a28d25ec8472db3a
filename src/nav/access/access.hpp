// The costs and gates that some agents have of their own.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "space/influence/cost_map.hpp"
#include "space/influence/value_grid.hpp"

namespace veld::nav {

inline constexpr std::string_view any_other_area = "*";

/// For an area, a link, a waypoint or a kind of tile, or else for an influence map.
struct AccessRule {
  /// Leaves it the cost that the world gives it. `infinity` closes it.
  static constexpr float own_cost = 0;

  std::string_view area{};
  std::optional<std::uint32_t> grid{};
  float cost = own_cost;

  friend bool operator==(const AccessRule&, const AccessRule&) = default;
};

using AccessRules = std::span<const AccessRule>;

/// The number of the one that holds for what has that name, if any.
[[nodiscard]] std::optional<std::size_t> rule_for(AccessRules rules, std::string_view name);
/// The cost of that rule, or else `own_cost`.
[[nodiscard]] float cost_for(AccessRules rules, std::string_view name);

/// To so many bits after the first, so that numbers which are nearly equal become equal.
[[nodiscard]] float rounded_to_bits(float number, unsigned bits);

/// Some rules, and what follows from them and the world for any kind of level.
class Access {
 public:
  /// The squares or tiles from one corner to the other.
  struct Patch {
    Tile low{max_map_side, max_map_side};
    Tile high{-1, -1};

    [[nodiscard]] bool empty() const { return low.x > high.x; }
  };

  /// `map` is the world's, if it has one.
  Access(AccessRules rules, std::span<const GridPlan> grids, std::shared_ptr<const TileMap> map);
  /// With the other's cost maps as they stand, and tiles of its own.
  Access(const Access& other);
  Access& operator=(const Access&) = delete;
  ~Access() = default;

  [[nodiscard]] AccessRules rules() const { return rules_; }
  /// One for each rule that has a grid.
  [[nodiscard]] std::span<const CostMap> cost_maps() const { return cost_maps_; }
  /// Counts the changes of those.
  [[nodiscard]] std::uint32_t changes() const { return changes_; }
  [[nodiscard]] bool has_read_grids() const { return has_read_grids_; }

  /// The world's map with these costs, in which what is closed is wall. Null if it has none.
  [[nodiscard]] const std::shared_ptr<TileMap>& tiles() const { return tiles_; }
  /// What a tile of that should cost now.
  [[nodiscard]] float cost_of(Tile tile) const;

  // These two leave `tiles` as it is, and return the part of it that is now out of date.
  Patch read_grids(std::span<const ValueGrid> grids);
  Patch transfer(Archive& archive);

 private:
  void set_factor(CostMap& map, std::size_t square, float factor, Patch& changed) const;

  Array<AccessRule> rules_;
  Array<CostMap> cost_maps_;
  std::uint32_t changes_ = 0;
  bool has_read_grids_ = false;
  std::shared_ptr<const TileMap> world_tiles_;
  std::shared_ptr<TileMap> tiles_;
  Array<float> kind_costs_;
  Array<float> stored_;  // memory to work in
};

}  // namespace veld::nav
