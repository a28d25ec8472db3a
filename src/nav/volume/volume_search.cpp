#include "nav/volume/volume_search.hpp"

#include "nav/stored.hpp"
#include "space/obstacles/obstacles.hpp"

namespace veld::nav {

std::int64_t VolumeSearch::start(const Airspace& air, Point from, Point to) {
  constexpr std::int64_t spent = 2 * effort::fit + effort::line;
  const std::optional<Point> first = air.fitted(from);
  from_ = first.value_or(from);
  if (air.is_level()) to[up_axis(air.space())] = from_[up_axis(air.space())];
  const std::optional<Point> last = air.fitted(to);
  to_ = nearest_image(last.value_or(air.confined(to)), from_, air.space());
  way_.begin();
  enclosure_ = {};
  reaches_ = last && air.is_clear(from_, to_);
  if (reaches_) {
    way_.points.assign({from_, to_});
    stage_ = Stage::tightening;
    return spent;
  }

  Bounds ends{from_, from_};
  ends.include({to_, to_});
  tree_.reset(air, air.bounds_round(ends), {{from_, from_}, {to_, to_}});
  forward_.seek(to_);
  forward_.add_source(air, from_);
  backward_.seek(from_);
  if (last) backward_.add_source(air, to_);
  stage_ = Stage::searching;
  return spent;
}

void VolumeSearch::enclose(const Airspace& air, const ThetaStar& side, Point end) {
  Bounds box{end, end};
  for (const ThetaStar::Vertex& vertex : side.vertices())
    box.include({vertex.position, vertex.position});
  const Point rim =
      Point{{1, 1, 1}} * (air.space().edges == Edges::wrap ? farthest : 4 * air.radius());
  enclosure_ = {box.low - rim, box.high + rim};
}

/// To find the very nearest place would take a search of the whole world.
void VolumeSearch::give_up() {
  constexpr std::uint32_t more_vertices = 2048;
  stage_ = Stage::approaching;
  last_to_settle_ = forward_.settled_count() + more_vertices;
}

void VolumeSearch::take_way(const Airspace& air, const ThetaStar& side) {
  const std::span<const ThetaStar::Vertex> vertices = side.vertices();
  const bool is_forward = &side == &forward_;
  Array<Point>& points = way_.points;
  points.clear();
  reaches_ = side.has_arrived();
  Node node = side.best();
  const Point tip = node < vertices.size() ? vertices[node].position : from_;
  const Point end = nearest_image(is_forward ? to_ : from_, tip, air.space());
  if (reaches_) {
    points.push_back(end);
  } else {
    // It goes on from the nearest corner, as far as the line to the goal is clear.
    Point reached = tip;
    float share = 0.5F;
    for (int halving = 0; halving < 9; ++halving, share /= 2) {
      const Point next = air.confined(reached + (end - tip) * share);
      if (air.is_clear(tip, next) && air.fitted(next)) reached = next;
    }
    points.push_back(reached);
  }
  while (node < vertices.size() && points.size() <= vertices.size()) {
    points.push_back(vertices[node].position);
    node = vertices[node].parent == node ? no_node : vertices[node].parent;
  }
  if (is_forward) std::reverse(points.begin(), points.end());
  const Point across_edges = is_forward ? Point{} : from_ - end;
  for (Point& point : points) point = point + across_edges;
  stage_ = Stage::tightening;
}

std::int64_t VolumeSearch::advance(const Airspace& air) {
  if (stage_ == Stage::tightening) return way_.step(air);
  if (stage_ == Stage::searching && forward_.is_exhausted()) {
    enclose(air, forward_, from_);
  } else if (stage_ == Stage::searching && backward_.is_exhausted()) {
    enclose(air, backward_, to_);
    give_up();
  }
  if (forward_.is_exhausted() ||
      (stage_ == Stage::approaching && forward_.settled_count() >= last_to_settle_)) {
    take_way(air, forward_);
    return 10 * (effort::line + effort::fit);
  }
  // The end that is hemmed in has the smaller frontier, and finds the way sooner.
  constexpr std::uint32_t most_lead = 4;
  const bool goes_back = stage_ == Stage::searching &&
                         (backward_.settled_count() * most_lead < forward_.settled_count() ||
                          (2 * backward_.frontier() < forward_.frontier() &&
                           backward_.settled_count() < forward_.settled_count() * most_lead));
  ThetaStar& side = goes_back ? backward_ : forward_;
  const std::int64_t spent = side.expand(air, tree_);
  if (side.has_arrived()) take_way(air, side);
  return spent;
}

std::int64_t VolumeSearch::run(const Airspace& air, std::int64_t budget) {
  std::int64_t spent = 0;
  while (spent < budget && !is_done()) spent += advance(air);
  return spent;
}

void VolumeSearch::transfer(Archive& archive) {
  archive.choice(stage_, Stage::tightening);
  archive(enclosure_);
  if (stage_ == Stage::tightening) {
    archive(reaches_);
    return way_.transfer(archive);
  }
  if (archive.reads()) way_.begin();
  archive(from_, to_);
  archive.require(is_sound(to_vec3(from_)) && is_sound(to_vec3(to_)), "a search's ends");
  tree_.transfer(archive);
  forward_.transfer(archive);
  stage_ == Stage::searching ? backward_.transfer(archive) : archive(last_to_settle_);
  archive.require(!forward_.flees() && !backward_.flees(), "a search in a volume");
}

}  // namespace veld::nav
