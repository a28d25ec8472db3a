#include "picture/map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "picture/ground.hpp"
#include "picture/navmesh.hpp"
#include "picture/shapes.hpp"
#include "run/state_counts.hpp"
#include "veld/tools/math.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr auto fading = std::to_array({0.8, 0.5, 0.25});  // opacities, from a trail's head back
constexpr double whole = std::numeric_limits<double>::infinity();

Box whole_of(const Space& space) { return {{}, space.size}; }

/// A stretch of a trail that is drawn in one stroke.
struct Stretch {
  std::size_t state = 0;
  std::size_t fade = 0;
  std::vector<Point> points{};
};

class Map {
 public:
  Map(const World& world, const Trails& trails, const std::vector<SpeciesStyle>& styles)
      : world_(world),
        trails_(trails),
        styles_(styles),
        species_(world.species()),
        space_(world.space()),
        view_(space_, whole_of(space_)) {
    if (space_.edges != Edges::open) return;
    // How much of a trail is drawn depends on the scale, and the scale on what is drawn.
    view_ = View(space_, inhabited_box(false));
    view_ = View(space_, inhabited_box(true));
  }

  [[nodiscard]] MapDrawing draw() const {
    const Scenery scenery = draw_scenery(world_, view_);
    std::string content = draw_ground(space_, view_, scenery.content);
    if (space_.dimensions == 3 && world_.navmesh() == nullptr) content += shadows();
    content += chases() + recent_trails() + deaths();
    for (const std::size_t species : commonest_first()) content += agents(species);
    return {{content, view_.size() + Point{2 * View::margin, 2 * View::margin}}, scenery.keys};
  }

 private:
  /// Drawn in this order, the rare lie on top.
  [[nodiscard]] std::vector<std::size_t> commonest_first() const {
    std::vector<std::size_t> order(species_.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return trails_.tally(a).at_start > trails_.tally(b).at_start;
    });
    return order;
  }

  [[nodiscard]] bool crosses_edge(Vec3 from, Vec3 to) const {
    const Vec3 jump = to - from;
    const Vec3 half = space_.size * 0.5F;
    return space_.edges == Edges::wrap &&
           (std::abs(jump.x) > half.x || std::abs(jump.y) > half.y || std::abs(jump.z) > half.z);
  }

  /// How many pixels of trail lie between each sample and the head, from the head back, as far
  /// as `most`.
  [[nodiscard]] std::vector<double> lengths_back(const Trail& trail, double most) const {
    if (trail.samples.empty()) return {};
    std::vector<double> lengths{0};
    for (std::size_t i = trail.samples.size() - 1; i > 0 && lengths.back() < most; --i) {
      const Vec3 from = trail.samples[i - 1].position;
      const Vec3 to = trail.samples[i].position;
      lengths.push_back(lengths.back() +
                        (crosses_edge(from, to) ? 0 : length(view_.offset(to - from))));
    }
    return lengths;
  }

  void include_round(Box& box, const std::vector<Vec3>& points, float radius) const {
    const Vec3 reach{radius, radius, space_.dimensions == 3 ? radius : 0};
    for (const Vec3 point : points) {
      box.include(point - reach);
      box.include(point + reach);
    }
  }

  [[nodiscard]] Box inhabited_box(bool trimmed) const {
    Box box;
    const auto include = [&](const Trail& trail, double most) {
      const std::size_t drawn = lengths_back(trail, most).size();
      for (std::size_t i = trail.samples.size() - drawn; i < trail.samples.size(); ++i) {
        box.include(trail.samples[i].position);
      }
    };
    for (const auto& [id, trail] : trails_.recent()) {
      include(trail, trimmed ? styles_[trail.species].trail_length : whole);
    }
    for (const auto& [victim, hunter] : trails_.chases()) {
      include(victim, whole);
      include(hunter, whole);
    }
    for (const Death& death : trails_.deaths()) box.include(death.position);
    for (const SpeciesInfo& species : species_) {
      for (const Agent agent : world_.agents(species.name)) box.include(agent.position());
    }
    const auto include_shape = [&](const Shape& shape) {
      include_round(box, math::corners_of(shape, space_), shape.radius);
    };
    for (const Shape& shape : world_.obstacles()) include_shape(shape);
    for (const Area& region : world_.regions()) include_shape(region.shape);
    for (const Route& route : world_.paths()) include_round(box, route.points, route.width / 2);
    if (const NavMesh* mesh = world_.navmesh()) {
      const Box ground = box_round(*mesh);
      box.include(ground.low);
      box.include(ground.high);
      return box;
    }
    return box.empty() ? whole_of(space_) : box.padded(space_.dimensions);
  }

  /// A trail's last `most` pixels, broken where its state or fade changes and at a wrapped edge.
  [[nodiscard]] std::vector<Stretch> stretches(const Trail& trail, double most) const {
    const std::vector<double> lengths = lengths_back(trail, most);
    std::vector<Stretch> result;
    bool joined = false;
    for (std::size_t back = 1; back < lengths.size(); ++back) {
      const Sample& to = trail.samples[trail.samples.size() - back];
      const Sample& from = trail.samples[trail.samples.size() - back - 1];
      if (crosses_edge(from.position, to.position)) {
        joined = false;
        continue;
      }
      const auto fade = static_cast<std::size_t>(lengths[back - 1] / most * fading.size());
      if (!joined || result.back().state != from.state || result.back().fade != fade) {
        result.push_back({from.state, fade, {view_.point(to.position)}});
      }
      joined = true;
      extend(result.back().points, view_.point(from.position));
    }
    return result;
  }

  [[nodiscard]] std::string recent_trails() const {
    std::vector<std::map<std::pair<std::size_t, std::size_t>, std::string>> paths(species_.size());
    for (const auto& [id, trail] : trails_.recent()) {
      for (const Stretch& stretch : stretches(trail, styles_[trail.species].trail_length)) {
        paths[trail.species][{stretch.state, stretch.fade}] += svg::line(stretch.points);
      }
    }
    std::string content;
    for (const std::size_t species : commonest_first()) {
      for (const auto& [key, data] : paths[species]) {
        content += svg::stroke(data, styles_[species].states[key.first], fading.at(key.second));
      }
    }
    return svg::group("trails", content);
  }

  [[nodiscard]] std::string chases() const {
    std::string content;
    const auto add = [&](const Trail& trail, double least_width, double opacity) {
      for (const Stretch& stretch : stretches(trail, whole)) {
        StateStyle style = styles_[trail.species].states[stretch.state];
        style.width = std::max(style.width, least_width);
        content += svg::stroke(svg::line(stretch.points), style, opacity);
      }
    };
    for (const auto& [victim, hunter] : trails_.chases()) {
      add(victim, 7, 0.3);  // broad, since the hunter runs along it
      add(hunter, 1, fading.front());
    }
    return svg::group("chases", content);
  }

  [[nodiscard]] std::string deaths() const {
    std::vector<std::string> paths(species_.size());
    for (const auto& [species, position] : trails_.deaths()) {
      paths[species] += svg::cross(view_.point(position), styles_[species].marker_size * 0.8);
    }
    std::string content;
    for (std::size_t i = 0; i < paths.size(); ++i)
      content += svg::crosses(paths[i], styles_[i].colour);
    return svg::group("deaths", content);
  }

  [[nodiscard]] bool drawn(const Agent& agent, std::size_t species) const {
    return agent.id().index % styles_[species].one_in == 0;
  }

  /// They show how high each agent is.
  [[nodiscard]] std::string shadows() const {
    std::string content;
    for (std::size_t species = 0; species < species_.size(); ++species) {
      if (styles_[species].as_dots) continue;
      std::string data;
      for (const Agent agent : world_.agents(species_[species].name)) {
        data += svg::dot(view_.point(on_ground(world_, view_, agent.position())));
      }
      content += svg::stroke(data, {svg::ink_colour(), styles_[species].marker_size}, 0.13);
    }
    return svg::group("shadows", content);
  }

  [[nodiscard]] std::string agents(std::size_t species) const {
    const SpeciesStyle& style = styles_[species];
    std::vector<std::string> paths(style.states.size());
    for (const Agent agent : world_.agents(species_[species].name)) {
      if (!drawn(agent, species)) continue;
      const Point at = view_.point(agent.position());
      paths[state_index(species_[species], agent)] +=
          style.as_dots ? svg::dot(at)
                        : svg::dart(at, view_.offset(agent.pose().heading), style.marker_size);
    }
    std::string content;
    for (std::size_t state = 0; state < paths.size(); ++state) {
      content += style.as_dots ? svg::stroke(paths[state], {style.states[state].colour, 1.8}, 0.8)
                               : svg::markers(paths[state], style, state);
    }
    return svg::group("agents", content);
  }

  const World& world_;
  const Trails& trails_;
  const std::vector<SpeciesStyle>& styles_;
  std::vector<SpeciesInfo> species_;
  Space space_;
  View view_;
};

}  // namespace

MapDrawing draw_map(const World& world, const Trails& trails,
                    const std::vector<SpeciesStyle>& styles) {
  return Map(world, trails, styles).draw();
}

}  // namespace veld::cli
