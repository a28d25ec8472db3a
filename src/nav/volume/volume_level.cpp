#include "nav/volume/volume_level.hpp"

#include "nav/volume/volume_search.hpp"
#include "space/obstacles/piece_order.hpp"

namespace veld::nav {
namespace {

VolumeSearch& volume_of(WaySearch& search) {
  if (!search.volume)
    search.volume = std::allocate_shared<VolumeSearch>(ScopedAllocator<VolumeSearch>{});
  return *search.volume;
}

}  // namespace

VolumeLevel::VolumeLevel(LevelBasis basis, FlightLimits limits, Relief relief)
    : Level(std::move(basis)),
      air_(space(), body().radius, std::move(limits), std::move(relief), shape()) {}

Point VolumeLevel::off_walls(Point point) const {
  constexpr int most_pushes = 4;
  for (int push = 0; push < most_pushes; ++push)
    point = point + air_.solids().way_out(point, standoff(), Solids::Kinds::triangles);
  return point;
}

Walk VolumeLevel::cast(const MeshSpot& from, Point way) const {
  const Walk walk = Level::cast(from, way);
  const Point start = to_point(from.position);
  way = to_point(walk.end.position) - start;
  const float share = air_.solids().sweep_triangles(start, way, standoff() * 0.99F).share;
  return share == infinity ? walk : Walk{{to_vec3(start + way * share)}, true};
}

Level::Move VolumeLevel::move(const MeshSpot& from, Point way) const {
  constexpr std::size_t most_touches = 4;
  const Solids& solids = air_.solids();
  const float radius = standoff();
  Point position = to_point(from.position);
  // One that overlaps a triangle, as when it takes off, gets clear over a few steps.
  const auto [outward, depth] =
      split(solids.way_out(position, radius * 0.99F, Solids::Kinds::triangles));
  position = position + outward * min(depth, radius / 4);
  way = way + outward * max(-dot(way, outward), 0);

  Move moved;
  Point last_wall{};
  for (std::size_t touch = 0; touch < most_touches; ++touch) {
    const auto [share, wall] = solids.sweep_triangles(position, way, radius);
    position = position + way * min(share, 1);
    if (share == infinity) break;
    moved.walls[std::min<std::size_t>(touch, 1)] = wall;
    way = sideways(way * (1 - share), wall);
    if (dot(way, last_wall) < 0) {
      const Point crease = direction(cross(wall, last_wall));
      way = crease * dot(way, crease);
    }
    last_wall = wall;
  }
  moved.end = nearest(position);
  return moved;
}

bool VolumeLevel::carve(std::span<const Piece> still) {
  const bool had_ways = has_ways();
  wanted_.assign(still.begin(), still.end());
  std::ranges::sort(wanted_, comes_before);
  for_each_not_in(carved_, wanted_, [&](const Piece& piece) {
    air_.remove_obstacle(piece);
    changes_.add(bounds_of(piece));
  });
  for_each_not_in(wanted_, carved_, [&](const Piece& piece) {
    air_.add_obstacle(piece);
    changes_.add(bounds_of(piece));
  });
  carved_.swap(wanted_);
  return has_ways() != had_ways;
}

bool VolumeLevel::find_way(const Follower& self, WayFinder& finder) const {
  VolumeSearch& search = volume_of(finder.search);
  search.start(air_, self.position, self.goal);
  while (!search.is_done()) search.run(air_, whole_search);
  finder.corners.assign(1, to_vec3(self.position));
  for (const Point point : search.points()) finder.add_corner(point);
  return search.reaches() && !VolumeGoal(air_, self).is_off;
}

bool VolumeLevel::would_cut_off(const Follower& self, std::span<const Piece> pieces,
                                WayFinder& finder) const {
  Array<Piece> all = carved_;
  all.insert(all.end(), pieces.begin(), pieces.end());
  VolumeLevel built_on = *this;
  built_on.carve(all);
  return !built_on.find_way(self, finder);
}

std::int64_t VolumeLevel::start_search(WaySearch& search, const Plan& plan,
                                       const Sightlines& /*lines*/) {
  return volume_of(search).start(air_, to_point(plan.from.position), to_point(plan.to.position));
}

std::int64_t VolumeLevel::run_search(WaySearch& search, std::int64_t budget) {
  return search.volume->run(air_, budget);
}

bool VolumeLevel::search_is_done(const WaySearch& search) const { return search.volume->is_done(); }

void VolumeLevel::write_way(const WaySearch& search, Plan& plan) const {
  plan.reaches = search.volume->reaches();
  // Or else no agent would ever hear that it has no way, while the level changes all the time.
  if (!plan.reaches && !changes_.may_touch(plan.version, search.volume->enclosure()))
    plan.version = version();
  for (const Point point : search.volume->points()) plan.add_corner(to_vec3(point));
}

void VolumeLevel::transfer_search(Archive& archive, WaySearch& search) {
  archive(search.version);
  volume_of(search).transfer(archive);
}

}  // namespace veld::nav
