#include "nav/access/access.hpp"

#include <bit>

namespace veld::nav {
namespace {

constexpr float greatest_factor = 0x1p20F;

}  // namespace

std::optional<std::size_t> rule_for(AccessRules rules, std::string_view name) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (rules[i].grid) continue;
    if (rules[i].area == name) return i;
    if (rules[i].area == any_other_area) found = i;
  }
  return found;
}

float cost_for(AccessRules rules, std::string_view name) {
  const std::optional<std::size_t> rule = rule_for(rules, name);
  return rule ? rules[*rule].cost : AccessRule::own_cost;
}

float rounded_to_bits(float number, unsigned bits) {
  const std::uint32_t unit = 1U << (23 - bits);
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(number) + unit / 2) & ~(unit - 1));
}

Access::Access(AccessRules rules, std::span<const GridPlan> grids,
               std::shared_ptr<const TileMap> map)
    : rules_(rules.begin(), rules.end()), world_tiles_(std::move(map)) {
  for (const AccessRule& rule : rules) {
    if (!rule.grid) continue;
    const SquareLayout& layout = grids[*rule.grid].layout;
    cost_maps_.push_back({layout, Array<float>(std::size_t{layout.cells[0]} * layout.cells[1], 1)});
  }
  if (!world_tiles_) return;
  for (const std::string& kind : world_tiles_->kinds())
    kind_costs_.push_back(cost_for(rules, kind));
  tiles_ = std::make_shared<TileMap>(world_tiles_->width(), world_tiles_->height());
  for (int y = 0; y < tiles_->height(); ++y) {
    for (int x = 0; x < tiles_->width(); ++x) tiles_->set_cost({x, y}, cost_of({x, y}));
  }
}

Access::Access(const Access& other)
    : rules_(other.rules_),
      cost_maps_(other.cost_maps_),
      changes_(other.changes_),
      has_read_grids_(other.has_read_grids_),
      world_tiles_(other.world_tiles_),
      tiles_(other.tiles_ ? std::make_shared<TileMap>(*other.tiles_) : nullptr),
      kind_costs_(other.kind_costs_) {}

float Access::cost_of(Tile tile) const {
  const float own = kind_costs_[world_tiles_->kind_number(tile)];
  if (world_tiles_->blocked(tile) || own == infinity) return TileMap::wall;
  return cost_among(cost_maps_, own == AccessRule::own_cost ? world_tiles_->cost(tile) : own,
                    to_point(centre_of(tile)));
}

void Access::set_factor(CostMap& map, std::size_t square, float factor, Patch& changed) const {
  if (std::exchange(map.factors[square], factor) == factor) return;
  const SquareLayout& layout = map.layout;
  const std::size_t row = square / layout.cells[0];
  const Vec3 corner{static_cast<float>(square % layout.cells[0]) * layout.cell[0],
                    static_cast<float>(row) * layout.cell[1]};
  const Tile last = tiles_ ? Tile{tiles_->width() - 1, tiles_->height() - 1} : Tile{};
  const Tile low = tile_at(corner);
  const Tile high = tile_at(corner + Vec3{layout.cell[0], layout.cell[1]});
  changed.low = {std::min({changed.low.x, low.x, last.x}),
                 std::min({changed.low.y, low.y, last.y})};
  changed.high = {std::clamp(high.x, changed.high.x, last.x),
                  std::clamp(high.y, changed.high.y, last.y)};
}

Access::Patch Access::read_grids(std::span<const ValueGrid> grids) {
  // Ways are planned again whenever a factor changes, so a factor has few steps.
  constexpr unsigned factor_bits = 2;
  Patch changed;
  auto map = cost_maps_.begin();
  for (const AccessRule& rule : rules_) {
    if (!rule.grid) continue;
    const std::span<const float> values = grids[*rule.grid].values();
    for (std::size_t square = 0; square < values.size(); ++square) {
      const float more = rule.cost * values[square];
      const float factor = more > 0 ? min(1 + more, greatest_factor) : 1;
      set_factor(*map, square, rounded_to_bits(factor, factor_bits), changed);
    }
    ++map;
  }
  has_read_grids_ = true;
  if (!changed.empty()) ++changes_;
  return changed;
}

Access::Patch Access::transfer(Archive& archive) {
  Patch changed;
  archive(changes_, has_read_grids_);
  for (CostMap& map : cost_maps_) {
    stored_ = map.factors;
    archive.items(stored_.data(), stored_.size());
    for (std::size_t square = 0; square < stored_.size() && archive.reads(); ++square) {
      archive.require(stored_[square] >= 1 && stored_[square] <= greatest_factor, "a cost");
      set_factor(map, square, stored_[square], changed);
    }
  }
  return changed;
}

}  // namespace veld::nav
