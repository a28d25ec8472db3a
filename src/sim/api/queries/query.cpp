#include "sim/api/queries/query.hpp"

#include "sim/level/own_access.hpp"
#include "sim/level/standing.hpp"

namespace veld {

Query::Query(Simulation& simulation, std::optional<std::uint32_t> variant)
    : simulation_(idle(simulation)), variant_(variant), memory_(simulation.game->allocator) {
  QueryMemory& shared = simulation_.queries;
  const std::lock_guard lock(shared.mutex);
  if (shared.idle.empty()) {
    shared.idle.reserve(shared.scratches + 1);
    shared.idle.push_back(std::make_unique<QueryScratch>());
    ++shared.scratches;
  }
  scratch_ = std::move(shared.idle.back());
  shared.idle.pop_back();
}

Query::~Query() {
  const std::lock_guard lock(simulation_.queries.mutex);
  simulation_.queries.idle.push_back(std::move(scratch_));
}

const RoleQueries::Sorted* Query::players(std::string_view role) const {
  const std::lock_guard lock(simulation_.queries.mutex);
  return simulation_.role_queries.prepare(simulation_, role);
}

CompiledBody Query::body_of(std::size_t herd) const {
  const CompiledSpecies& species = simulation_.compiled.species[herd];
  CompiledBody body = species.bodies[variant_.value_or(species.way_body)].body;
  body.steered = true;
  return body;
}

const nav::Level& Query::level_with_ways(std::size_t herd) const {
  const Obstacles& obstacles = simulation_.obstacles;
  const SpeciesLevel& own = simulation_.navigator.of(herd);
  const CompiledBody body = body_of(herd);
  if (own.navigates && simulation_.navigator.has_carved(obstacles)) return own.met_by(body);

  Array<QueryMemory::OwnLevel>& levels = simulation_.queries.levels;
  auto kept = std::ranges::find_if(levels, [&](const QueryMemory::OwnLevel& one) {
    return one.herd == herd && one.variant == body.variant;
  });
  const std::uint32_t cost_changes =
      own.level->access() != nullptr ? own.level->access()->changes() : 0;
  if (kept == levels.end() || kept->cost_changes != cost_changes) {
    QueryMemory::OwnLevel made{herd,
                               body.variant,
                               make_level_with_ways(body, simulation_.compiled.species[herd],
                                                    simulation_.settings(), *own.level),
                               {},
                               cost_changes};
    if (kept == levels.end()) kept = levels.emplace(kept);
    *kept = std::move(made);
  }
  if (kept->carved_version != obstacles.still_version() && !kept->level->body().ghost) {
    StillObstacles still;
    still.renew(obstacles, std::nullopt);
    const Array<Piece> pieces = still.pieces(simulation_.settings().space);
    if (kept->level->source()) kept->level->source()->carve(pieces);
    kept->level->carve(pieces);
    kept->carved_version = obstacles.still_version();
  }
  return *kept->level;
}

Surroundings Query::surroundings(std::size_t herd, bool ways) const {
  const std::lock_guard lock(simulation_.queries.mutex);
  simulation_.obstacles.refresh(simulation_.settings().space);
  const SpeciesLevel& own = simulation_.navigator.of(herd);
  // Only a level with ways knows what is too steep.
  const bool has_slopes = own.kind == LevelKind::open && simulation_.ground().exists();
  const bool has_own = !ways && !has_slopes && simulation_.herds[herd].body.steered;
  return simulation_.surroundings(has_own ? *own.level : level_with_ways(herd), scratch_->found);
}

Point Query::place_to_stand(Point point, const CompiledBody& body,
                            const Surroundings& around) const {
  const CompiledSettings& settings = simulation_.settings();
  point = nearest_standing_place(point, body, settings, around);
  const nav::Access* const access = around.level.access();
  if (access == nullptr || !is_closed_to(access->rules(), around.level, point)) return point;
  return nearest_standing_place(nearest_open_to(access->rules(), around.level, point), body,
                                settings, around);
}

template <class Ask>
bool Query::ask_level(std::size_t herd, Point from, Point to, const Ask& ask) const {
  const CompiledSettings& settings = simulation_.settings();
  const CompiledBody body = body_of(herd);
  const Surroundings around = surroundings(herd, true);
  const int level_axis = around.level.body().level_axis;
  const nav::FollowRules rules{around, 0,          body.radius,   0,    0, max(body.radius, 0.01F),
                               0,      level_axis, body.on_tiles, false};
  const MeshSpot start = around.level.nearest(place_to_stand(from, body, around));
  const Point position = to_point(start.position);
  if (body.on_tiles) to = to_point(centre_of(tile_at(to)));
  std::uint32_t polygon = no_index;
  return ask(around.level, nav::Follower{rules, 0, position, start,
                                         nearest_image(to, position, settings.space), polygon});
}

bool Query::reaches(std::size_t herd, Point from, Point to) const {
  return ask_level(herd, from, to, [&](const nav::Level& level, const nav::Follower& self) {
    return level.reaches(self, scratch_->finder);
  });
}

bool Query::would_cut_off(std::size_t herd, const Shape& shape, Point from, Point to) const {
  const Array<Piece> pieces = pieces_of({&shape, 1}, simulation_.settings().space);
  return ask_level(herd, from, to, [&](const nav::Level& level, const nav::Follower& self) {
    return !level.body().ghost && level.reaches(self, scratch_->finder) &&
           level.would_cut_off(self, pieces, scratch_->finder);
  });
}

bool Query::would_cut_off(std::size_t herd, nav::TileRange tiles, Point from, Point to) const {
  // It covers the centres of just those tiles, for a body of any size. A ghost heeds it too.
  const Point low = to_point(centre_of(tiles.low));
  const Point high = to_point(centre_of(tiles.high));
  const Piece box{.centre = lerp(low, high, 0.5F),
                  .half = (high - low) * 0.5F + Point{{0.25F, 0.25F, endless}}};
  return ask_level(herd, from, to, [&](const nav::Level& level, const nav::Follower& self) {
    return level.reaches(self, scratch_->finder) &&
           level.would_cut_off(self, {&box, 1}, scratch_->finder);
  });
}

WayInfo Query::find_way(std::size_t herd, Point from, Point to, std::span<Vec3> corners) const {
  nav::WayFinder& finder = scratch_->finder;
  WayInfo info{ask_level(herd, from, to, [&](const nav::Level& level, const nav::Follower& self) {
    return level.find_way(self, finder);
  })};
  const CompiledBody body = body_of(herd);
  const bool is_on_open_ground = simulation_.settings().level_for(body) == LevelKind::open;
  Point last{};
  for (const Vec3 corner : finder.corners) {
    const Point point = is_on_open_ground ? grounded(to_point(corner), body, simulation_.ground())
                                          : to_point(corner);
    if (info.corners > 0) info.length += length(point - last);
    if (info.corners < corners.size()) corners[info.corners] = simulation_.origin.to_game(point);
    ++info.corners;
    last = point;
  }
  return info;
}

}  // namespace veld
