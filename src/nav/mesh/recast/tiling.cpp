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

Tiling::Tiling(const Level& level, const std::vector<AreaRule>& rules, const BuildSettings& config,
               std::optional<SquareRange> within)
    : config_(config), rules_(rules), faces_(faces_of(level, rules, config)) {
  for (AreaRule& rule : rules_) {
    if (!rule.box) continue;
    for (Vec3& corner : *rule.box) corner = turned(corner, level.up, Up::y);
  }
  const Squares squares{Up::y, config.side()};
  std::vector<Square> under;
  for (const Face& face : faces_) {
    squares.under(face.corners, config.border() + config.cell, under);
    for (const Square square : under) {
      if (!within || within->holds(turned(square, level.up))) seen_[square].push_back(&face);
    }
  }
}

std::vector<TileInput> Tiling::tiles() const {
  std::vector<TileInput> inputs;
  inputs.reserve(seen_.size());
  for (const auto& [square, faces] : seen_) inputs.push_back({config_, rules_, square, faces});
  return inputs;
}

}  // namespace veld::navmesh
