// From points along the mesh's edges a probe runs straight out, and each polygon that it passes
// over is a place to land. A link needs room for the body: across at the height of its start, and
// then down.
#include "nav/mesh/recast/links.hpp"

#include <tuple>

#include "base/vec.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/tiling/tiles.hpp"

namespace veld::navmesh {
namespace {

/// Links along one ledge are about this many heights of an agent apart.
constexpr float link_spacing = 2;

/// A frame whose x runs out from an edge of the mesh, whose y is up, and whose z runs along it.
struct Probe {
  Point2 start{};
  float height = 0;
  Point2 out{};
  Up up = Up::y;

  [[nodiscard]] Vec3 local(Vec3 point) const {
    const Point2 offset = plan_of(point, up) - start;
    return {dot(offset, out), height_of(point, up) - height, cross(out, offset)};
  }
  [[nodiscard]] Vec3 world(Vec3 point) const {
    return raised(start + out * point.x + leftward(out) * point.z, height + point.y, up);
  }
  [[nodiscard]] Box world(const Box& box) const {
    Box round;
    for (const float x : {box.low.x, box.high.x}) {
      round.add(world(Vec3{x, box.low.y, box.low.z}));
      round.add(world(Vec3{x, box.high.y, box.high.z}));
    }
    return round;
  }
};

struct Ground {
  const MeshPolygon* polygon = nullptr;
  Index piece = 0;  // polygons of one tile that are joined have the same
};

struct Landing {
  float distance = 0;
  float rise = 0;
  Index piece = 0;
};

struct FoundLink {
  MeshLink link;
  Index from_piece = 0;
  Index to_piece = 0;
};

/// The polygons and triangles within a link's reach of one tile.
class Surroundings {
 public:
  Surroundings(Up up, const Box& reach) : up_(up), reach_(reach) {}

  /// Returns each of its polygons.
  std::vector<Ground> add(const MeshTile& tile) {
    std::vector<Ground> all = pieces_in(tile);
    for (const Ground& ground : all) {
      Box box = box_round(ground.polygon->corners);
      for (const Corners& triangle : ground.polygon->surface) {
        for (const Vec3 corner : triangle) box.add(corner);
      }
      if (!box.meets(reach_)) continue;
      grounds_.push_back(ground);
      ground_boxes_.push_back(box);
    }
    for (const Corners& triangle : tile.shape) {
      if (!box_round(triangle).meets(reach_)) continue;
      solids_.push_back(&triangle);
      solid_boxes_.push_back(box_round(triangle));
    }
    return all;
  }

  void finish() {
    ground_tree_ = tree_of(ground_boxes_);
    solid_tree_ = tree_of(solid_boxes_);
  }

  /// A point of each polygon in a box along the probe, `inset` past its edge, the nearest first.
  [[nodiscard]] std::vector<Landing> landings(const Probe& probe, const Box& box,
                                              float inset) const {
    std::vector<Landing> found;
    for_each_leaf(ground_tree_, probe.world(box), [&](const BvhNode& leaf) {
      const auto [polygon, piece] = grounds_[leaf.item];
      const auto [enters, leaves] = stretch_over(probe, polygon->corners);
      if (enters > box.high.x || leaves <= box.low.x) return;
      const float distance =
          std::min(std::max(enters, 0.0F) + inset, (std::max(enters, 0.0F) + leaves) / 2);
      const float rise =
          height_on(*polygon, up_, probe.start + probe.out * distance) - probe.height;
      if (rise >= box.low.y && rise <= box.high.y) found.push_back({distance, rise, piece});
    });
    std::ranges::sort(found, {}, [](const Landing& one) {
      return std::tuple(one.distance, -one.rise, one.piece);
    });
    return found;
  }

  [[nodiscard]] bool is_clear(const Probe& probe, const Box& box) const {
    return !any_part(probe, box, [](const Clipped& /*part*/) { return true; });
  }

  /// The longest stretch along a box that has nothing in it.
  [[nodiscard]] float widest_gap(const Probe& probe, const Box& box) const {
    std::vector<std::pair<float, float>> stretches{{box.high.x, box.high.x}};
    any_part(probe, box, [&](const Clipped& part) {
      stretches.emplace_back(part.box().low.x, part.box().high.x);
      return false;
    });
    std::ranges::sort(stretches);
    float widest = 0;
    float reached = box.low.x;
    for (const auto& [from, to] : stretches) {
      widest = std::max(widest, from - reached);
      reached = std::max(reached, to);
    }
    return widest;
  }

 private:
  std::vector<Ground> pieces_in(const MeshTile& tile) {
    std::vector<Ground> all(tile.polygons.size());
    std::vector<Index> waiting;
    for (Index seed = 0; seed < all.size(); ++seed) {
      if (all[seed].polygon != nullptr) continue;
      ++pieces_;
      for (waiting = {seed}; !waiting.empty();) {
        const Index next = waiting.back();
        waiting.pop_back();
        if (all[next].polygon != nullptr) continue;
        all[next] = {&tile.polygons[next], pieces_};
        const std::vector<Index>& neighbours = tile.polygons[next].neighbours;
        waiting.insert(waiting.end(), neighbours.begin(), neighbours.end());
      }
    }
    return all;
  }

  /// Where the probe's line enters a polygon and leaves it. It misses if that is the wrong way
  /// round.
  static std::pair<float, float> stretch_over(const Probe& probe, std::span<const Vec3> corners) {
    std::pair<float, float> stretch{infinity, -infinity};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec3 a = probe.local(corners[i]);
      const Vec3 b = probe.local(corners[(i + 1) % corners.size()]);
      if ((a.z < 0) == (b.z < 0)) continue;
      const float crossing = a.x + (b.x - a.x) * (a.z / (a.z - b.z));
      stretch = {std::min(stretch.first, crossing), std::max(stretch.second, crossing)};
    }
    return stretch;
  }

  /// Calls `visit` with the part of each triangle that is in a box, until that returns true.
  template <class Visit>
  bool any_part(const Probe& probe, const Box& box, const Visit& visit) const {
    const Box round = probe.world(box);
    return any_leaf(
        solid_tree_, [&](const Box& other) { return round.meets(other); },
        [&](const BvhNode& leaf) {
          const auto& [a, b, c] = *solids_[leaf.item];
          Clipped part({probe.local(a), probe.local(b), probe.local(c)});
          for (const auto axis : {&Vec3::y, &Vec3::z, &Vec3::x}) {
            part = part.between(axis, box.low.*axis, box.high.*axis);
          }
          return part.count > 0 && visit(part);
        });
  }

  Up up_;
  Box reach_;
  Index pieces_ = 0;
  std::vector<Ground> grounds_;
  std::vector<Box> ground_boxes_;
  BoxTree ground_tree_;
  std::vector<const Corners*> solids_;
  std::vector<Box> solid_boxes_;
  BoxTree solid_tree_;
};

class LinkFinder {
 public:
  LinkFinder(const BuildSettings& config, Up up, const Surroundings& around)
      : config_(config), up_(up), around_(around), step_(std::max(config.climb, config.layer)) {}

  /// Tries points along each edge, at most `spacing` apart.
  void probe_edges(const Ground& ground, float spacing) {
    const std::vector<Vec3>& corners = ground.polygon->corners;
    const float outward = winding_of(corners, up_) > 0 ? -1.0F : 1.0F;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point2 from = plan_of(corners[i], up_);
      const Point2 span = plan_of(corners[(i + 1) % corners.size()], up_) - from;
      const auto count = static_cast<int>(std::ceil(length(span) / spacing));
      for (int j = 0; j < count; ++j) {
        const Point2 start =
            from + span * ((static_cast<float>(j) + 0.5F) / static_cast<float>(count));
        probe_from(
            {start, height_on(*ground.polygon, up_, start), leftward(unit(span)) * outward, up_},
            ground.piece);
      }
    }
  }

  [[nodiscard]] std::vector<MeshLink> links() const {
    std::vector<MeshLink> all;
    all.reserve(found_.size());
    for (const FoundLink& one : found_) all.push_back(one.link);
    return all;
  }

 private:
  void probe_from(const Probe& probe, Index piece) {
    const float cell = config_.cell;
    const Box next_door{{cell / 8, -step_, -cell / 8}, {cell / 4, step_, cell / 8}};
    if (!around_.landings(probe, next_door, 0).empty()) return;  // the mesh goes on
    const float deepest = std::max(config_.drop, step_) + config_.layer / 8;
    const Box reach{{cell / 8, -deepest, -cell / 8}, {config_.link_reach(), step_, cell / 8}};
    bool has_fallen = false;
    for (const Landing& landing : around_.landings(probe, reach, cell)) {
      const bool falls = landing.rise < -step_;
      if (falls && has_fallen) continue;
      if (const char* kind = kind_of_link(probe, landing)) {
        add({{.name = kind,
              .from = probe.world(Vec3{-cell / 8, 0, 0}),
              .to = probe.world(Vec3{landing.distance, landing.rise, 0}),
              .both_ways = false,
              .generated = true},
             piece,
             landing.piece});
        has_fallen = true;
      }
      if (!falls) return;
    }
  }

  /// Null if it cannot be done.
  [[nodiscard]] const char* kind_of_link(const Probe& probe, const Landing& landing) const {
    const float cell = config_.cell;
    // An edge of the mesh may be a cell nearer to its wall than the radius.
    const float girth = std::max(config_.radius - cell, cell / 4);
    const float top = std::max(landing.rise, 0.0F);
    const float head = top + config_.height - config_.layer;
    const float end = landing.distance;
    if (!around_.is_clear(probe, {{0, top + step_, -girth}, {end, head, girth}})) return nullptr;
    const bool falls = landing.rise < -step_;
    if (falls && !around_.is_clear(probe, {{end - girth, landing.rise + step_, -girth},
                                           {end + girth, head, girth}})) {
      return nullptr;
    }
    const float gap = around_.widest_gap(
        probe,
        {{0, std::min(landing.rise, 0.0F) - step_, -cell / 8}, {end, top + step_, cell / 8}});
    if (gap <= cell / 4)
      return falls && end <= 2 * config_.border() + cell - landing.rise / 2 ? "drop" : nullptr;
    // A jump rises by a quarter of its gap.
    const bool has_headroom =
        around_.is_clear(probe, {{end / 4, head, -girth}, {end * 3 / 4, head + gap / 4, girth}});
    if (gap <= config_.jump + cell / 8 && has_headroom) return "jump";
    return falls && gap <= config_.radius ? "drop" : nullptr;
  }

  /// Unless one much like it is there.
  void add(FoundLink link) {
    const float apart = 0.6F * link_spacing * config_.height;
    const auto is_like_it = [&](const FoundLink& other) {
      return other.from_piece == link.from_piece && other.to_piece == link.to_piece &&
             length(to_point(other.link.from - link.link.from)) < apart &&
             length(to_point(other.link.to - link.link.to)) < 2 * apart &&
             other.link.name == link.link.name;
    };
    if (std::ranges::none_of(found_, is_like_it)) found_.push_back(std::move(link));
  }

  const BuildSettings& config_;
  Up up_;
  const Surroundings& around_;
  float step_;  // that is walked
  std::vector<FoundLink> found_;
};

}  // namespace

LinkGenerator::LinkGenerator(const BuildSettings& config, Up up, std::span<const MeshTile> tiles)
    : config_(config), up_(up), tiles_(tiles) {
  for (const MeshTile& tile : tiles) by_square_[{tile.column, tile.row}] = &tile;
}

std::vector<MeshLink> LinkGenerator::links_from(std::size_t tile) const {
  const Square own{tiles_[tile].column, tiles_[tile].row};
  const Squares squares{up_, config_.side()};
  const Point2 reach = Point2{1, 1} * (config_.link_reach() + config_.border());
  Surroundings around(up_, {raised(squares.low(own) - reach, -infinity, up_),
                            raised(squares.high(own) + reach, infinity, up_)});
  const std::vector<Ground> grounds = around.add(tiles_[tile]);
  for (int i = 0; i < 9 && !grounds.empty(); ++i) {
    const auto other = by_square_.find({own.column + i % 3 - 1, own.row + i / 3 - 1});
    if (other != by_square_.end() && other->first != own) around.add(*other->second);
  }
  around.finish();
  // First evenly along the ledges, and then closely, for a breach in a rail or a small landing.
  LinkFinder finder(config_, up_, around);
  for (const float spacing : {link_spacing * config_.height, 2 * config_.cell}) {
    for (const Ground& ground : grounds) finder.probe_edges(ground, spacing);
  }
  return finder.links();
}

}  // namespace veld::navmesh
