#include "nav/mesh/recast/tiling.hpp"

#include <set>

#include "expr/spelling.hpp"

namespace veld::navmesh {
namespace {

bool names_match(const std::string& name, const AreaRule& rule) {
  return lower_case(trimmed(name)) == lower_case(trimmed(rule.name));
}

/// The first of a part's names that has a rule decides.
unsigned char area_of(const std::vector<std::string>& names, const std::vector<AreaRule>& rules) {
  for (const std::string& name : names) {
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (names_match(name, rules[i])) return static_cast<unsigned char>(first_rule_area + i);
    }
  }
  return ground_area;
}

void check_names(const Level& level, const std::vector<AreaRule>& rules) {
  std::set<std::string> names;
  for (const auto& part : level.parts) names.insert(part.begin(), part.end());
  for (const AreaRule& rule : rules) {
    const auto matches = [&](const std::string& name) { return names_match(name, rule); };
    if (rule.box || std::ranges::any_of(names, matches)) continue;
    throw Error(level.name + ": no material, group or object is named " + in_quotes(rule.name) +
                did_you_mean(rule.name, Words(names.begin(), names.end())));
  }
}

std::vector<Face> faces_of(const Level& level, const std::vector<AreaRule>& rules,
                           const BuildSettings& config) {
  std::vector<unsigned char> areas;
  areas.reserve(level.parts.size());
  for (const auto& names : level.parts) areas.push_back(area_of(names, rules));
  std::vector<Face> result;
  result.reserve(level.triangles.size());
  for (const LevelTriangle& triangle : level.triangles) {
    Face& face = result.emplace_back();
    for (int i = 0; i < 3; ++i) face.corners[i] = turned(triangle.corners[i], level.up, Up::y);
    const Facing facing = facing_of(triangle, level.up, config.flattest);
    if (facing == Facing::up) {
      face.area = triangle.part < areas.size() ? areas[triangle.part] : ground_area;
    }
    face.upside_down = facing == Facing::down;
  }
  return result;
}

}  // namespace

Tiling::Tiling(const Level& level, const std::vector<AreaRule>& rules, const BuildSettings& config,
               const Box& bounds)
    : config_(config), rules_(rules), faces_(faces_of(level, rules, config)) {
  check_names(level, rules);
  for (AreaRule& rule : rules_) {
    if (!rule.box) continue;
    for (Vec3& corner : *rule.box) corner = turned(corner, level.up, Up::y);
  }
  box_.add(turned(bounds.low, level.up, Up::y));
  box_.add(turned(bounds.high, level.up, Up::y));
  columns_ = static_cast<int>((box_.high.x - box_.low.x) / side()) + 1;
  rows_ = static_cast<int>((box_.high.z - box_.low.z) / side()) + 1;
  bin_faces();
}

void Tiling::bin_faces() {
  seen_.resize(static_cast<std::size_t>(columns_) * rows_);
  const Vec3 border = Vec3{1, 0, 1} * (static_cast<float>(config_.border_cells()) * config_.cell);
  const auto index = [&](float offset, int count) {
    return std::clamp(static_cast<int>(offset / side()), 0, count - 1);
  };
  for (const Face& face : faces_) {
    Box box;
    for (const Vec3 corner : face.corners) box.add(corner - origin());
    const Vec3 low = box.low - border;
    const Vec3 high = box.high + border;
    for (int row = index(low.z, rows_); row <= index(high.z, rows_); ++row) {
      for (int column = index(low.x, columns_); column <= index(high.x, columns_); ++column) {
        seen_[row * columns_ + column].push_back(&face);
      }
    }
  }
}

std::vector<TileInput> Tiling::tiles() const {
  std::vector<TileInput> inputs;
  for (int i = 0; i < columns_ * rows_; ++i) {
    if (!seen_[i].empty())
      inputs.push_back({config_, rules_, box_, i % columns_, i / columns_, seen_[i]});
  }
  return inputs;
}

}  // namespace veld::navmesh
