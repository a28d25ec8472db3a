// Which level each species meets, and which fields it shares.
#include <initializer_list>

#include "behaviours/navigate.hpp"
#include "nav/graph/waypoints.hpp"
#include "nav/tile_level.hpp"
#include "nav/volume/volume_level.hpp"
#include "sim/level/own_access.hpp"
#include "sim/planning/forgetting.hpp"
#include "sim/planning/navigator.hpp"

namespace veld {
namespace {

using behaviours::Navigate;

/// `map` is the world's, or that of the basis' access.
std::shared_ptr<nav::Level> make_level(const SpeciesLevel& own, nav::LevelBasis basis,
                                       const std::shared_ptr<const TileMap>& map,
                                       const CompiledSettings& world) {
  basis.map = map.get();
  basis.living_mesh = world.living_mesh;
  if (own.kind == LevelKind::tiles)
    return std::make_shared<nav::TileLevel>(basis, map, own.navigates);
  if (own.kind == LevelKind::waypoints)
    return nav::make_waypoint_level(basis, map, world.waypoints);
  if (basis.access) return nav::make_filtered_level(basis);
  if (own.kind == LevelKind::mesh) return nav::make_mesh_level(basis, world.mesh, own.navigates);
  if (own.kind == LevelKind::open && own.navigates)
    return nav::make_open_level(basis, world.heights);
  return std::make_shared<nav::Level>(basis);
}

std::shared_ptr<nav::Level> make_level(const SpeciesLevel& own, const nav::BodyFit& body,
                                       const CompiledSettings& world) {
  return make_level(own, {world.space, body, world.shape}, world.map, world);
}

/// On a mesh it is a view of `source`. Elsewhere that only tells what is in sight.
std::shared_ptr<nav::Level> make_level(const SpeciesLevel& own, std::shared_ptr<nav::Level> source,
                                       const std::shared_ptr<nav::Access>& access,
                                       const CompiledSettings& world) {
  const nav::BodyFit body = source->body();
  return make_level(own,
                    {world.space, body, world.shape, nullptr, nullptr, access, std::move(source)},
                    access->tiles(), world);
}

bool is_on_a_mesh(const SpeciesLevel& own) {
  return own.kind == LevelKind::mesh || (own.kind == LevelKind::open && own.navigates);
}

bool heeds_access(const SpeciesLevel& own) {
  return is_on_a_mesh(own) || own.kind == LevelKind::tiles || own.kind == LevelKind::waypoints;
}

std::shared_ptr<nav::Level> make_source(const SpeciesLevel& own, const nav::BodyFit& body,
                                        const CompiledSettings& world) {
  if (is_on_a_mesh(own)) return make_level(own, body, world);
  return make_level({world.map ? LevelKind::tiles : LevelKind::air}, body, world);
}

nav::BodyFit fit_of(const CompiledBody& body, const Space& space) {
  if (!body.steered) return {.ghost = true};
  return {body.on_tiles ? 0.5F : body.radius, body.steepest, body.walks ? up_axis(space) : 0,
          body.on_tiles, body.ghost};
}

/// Null unless a known level on the map has ways that suit this body too.
std::shared_ptr<nav::Level> share_tile_ways(const nav::BodyFit& body, const TileMap& map,
                                            KnownLevels known) {
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      if (other.kind != LevelKind::tiles) continue;
      if (auto level = static_cast<const nav::TileLevel&>(*other.level).share_ways(body, map))
        return level;
    }
  }
  return nullptr;
}

nav::FlightLimits limits_of(const CompiledBody& body, const CompiledSpecies& species) {
  if (species.landed_key && body.variant == species.landing_body) return {.lands = true};
  const auto flees = [](const CompiledState& state) {
    const CompiledBehaviour* const behaviour = behaviours::navigate_of(state);
    return behaviour != nullptr && behaviour->as<Navigate>().away;
  };
  return {body.min_altitude,
          body.max_altitude,
          body.climb,
          body.turn_rate > 0 ? body.min_speed / body.turn_rate : 0,
          species.bodies[body.variant].region,
          std::ranges::any_of(species.states, flees)};
}

std::shared_ptr<nav::Level> make_volume(const CompiledBody& body, const CompiledSpecies& species,
                                        const CompiledSettings& world) {
  return std::make_shared<nav::VolumeLevel>(
      nav::LevelBasis{world.space, fit_of(body, world.space), world.shape},
      limits_of(body, species), nav::Relief(world.space, world.heights, world.own_ground));
}

/// Null if none of them suits the body.
std::shared_ptr<nav::Level> find_volume(const SpeciesLevel& among, const nav::BodyFit& fit,
                                        const nav::FlightLimits& limits) {
  for (std::size_t variant = 0; variant <= among.in_the_air.size(); ++variant) {
    const std::shared_ptr<nav::Level>& level = among.of_body(variant);
    if (level && level->volume() != nullptr && level->body() == fit &&
        level->volume()->air().limits() == limits)
      return level;
  }
  return nullptr;
}

/// A species that finds no ways has empty space instead.
void add_volumes(const CompiledSpecies& species, const CompiledSettings& world, KnownLevels known,
                 const StillObstacles& still, SpeciesLevel& own) {
  for (const BodyVariant& variant : species.bodies) {
    const CompiledBody& body = variant.body;
    if (world.level_for(body) != LevelKind::air) continue;
    const nav::BodyFit fit = fit_of(body, world.space);
    const nav::FlightLimits limits = limits_of(body, species);
    std::shared_ptr<nav::Level> level =
        own.navigates ? find_volume(own, fit, limits) : make_level({LevelKind::air}, fit, world);
    for (const std::vector<SpeciesLevel>* levels : known) {
      for (auto other = levels->begin(); other != levels->end() && !level; ++other)
        level = find_volume(*other, fit, limits);
    }
    if (!level) {
      level = make_volume(body, species, world);
      if (!body.ghost) level->carve(still.pieces(world.space));
    }
    if (body.variant == species.way_body) {
      own.level = level;
    } else {
      own.in_the_air.resize(species.bodies.size());
      own.in_the_air[body.variant] = level;
    }
  }
}

/// The side of the finest squares that its costs differ in.
float square_for(const SpeciesLevel& own, const CompiledSettings& world) {
  float side = infinity;
  for (const nav::AccessRule& rule : own.access) {
    if (!rule.grid || !is_on_a_mesh(own) || !own.navigates) continue;
    side = min(side, std::ranges::min(world.grids[*rule.grid].layout.cell));
  }
  return side < infinity ? side : 0;
}

/// `is_it` is asked of each that is like `own` but for its access.
template <class IsIt>
const SpeciesLevel* find_alike(const SpeciesLevel& own, const nav::BodyFit& body, KnownLevels known,
                               const IsIt& is_it) {
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      if (other.kind == own.kind && other.navigates == own.navigates &&
          other.level->body() == body && !other.is_vacant && is_it(other))
        return &other;
    }
  }
  return nullptr;
}

SpeciesLevel level_for(const CompiledSpecies& species, nav::AccessRules access,
                       const CompiledSettings& world, KnownLevels known,
                       const StillObstacles& still) {
  SpeciesLevel own{world.level_for(species.body_on_ways()),
                   species.way_key && species.body.steered};
  if (heeds_access(own)) own.access.assign(access.begin(), access.end());
  nav::BodyFit body = fit_of(species.body_on_ways(), world.space);
  body.square = square_for(own, world);
  add_volumes(species, world, known, still, own);
  if (own.level) return own;
  const auto has_its_access = [&](const SpeciesLevel& other) { return other.access == own.access; };
  if (const SpeciesLevel* const same = find_alike(own, body, known, has_its_access)) {
    own.level = same->level;
    return own;
  }
  if (own.kind == LevelKind::tiles && own.navigates && own.access.empty())
    own.level = share_tile_ways(body, *world.map, known);
  if (own.level) return own;
  const auto carved = [&](std::shared_ptr<nav::Level> level) {
    if (own.navigates && !body.ghost) level->carve(still.pieces(world.space));
    return level;
  };
  const SpeciesLevel* const alike = find_alike(
      own, body, known, [&](const SpeciesLevel& /*other*/) { return is_on_a_mesh(own); });
  if (alike != nullptr) {
    own.level = alike->level->source() ? alike->level->source() : alike->level;
  } else {
    own.level =
        carved(own.access.empty() ? make_level(own, body, world) : make_source(own, body, world));
  }
  if (own.access.empty()) return own;
  own.level = carved(make_level(
      own, own.level, std::make_shared<nav::Access>(access, world.grids, world.map), world));
  return own;
}

std::shared_ptr<SharedField> field_among(const SpeciesLevel& own,
                                         const SharedField::Purpose& purpose) {
  for (const auto& of_state : own.fields) {
    const auto found = std::ranges::find_if(
        of_state, [&](const auto& field) { return field->purpose() == purpose; });
    if (found != of_state.end()) return *found;
  }
  return nullptr;
}

std::shared_ptr<SharedField> field_for(const SharedField::Purpose& purpose, const SpeciesLevel& own,
                                       KnownLevels known) {
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      if (std::shared_ptr<SharedField> field = field_among(other, purpose)) return field;
    }
  }
  const std::shared_ptr<SharedField> field = field_among(own, purpose);
  return field ? field : std::make_shared<SharedField>(purpose);
}

void add_fields(const CompiledSpecies& species, std::size_t state, SpeciesLevel& own,
                KnownLevels known) {
  const CompiledBehaviour* const behaviour = behaviours::navigate_of(species.states[state]);
  if (behaviour == nullptr || behaviour->as<Navigate>().way == Navigate::Sharing::own) return;
  const auto& navigate = behaviour->as<Navigate>();
  const std::string_view role = behaviour->sense ? species.senses[*behaviour->sense].role : "";
  SharedField::Purpose purpose{own.of_body(species.body_in(state).variant), role,
                               role.empty() ? to_vec3(behaviour->at) : Vec3{}, navigate.away};
  const bool by_rank = navigate.way == Navigate::Sharing::automatic && !role.empty();
  for (std::uint32_t rank = 0; rank < (by_rank ? SharedField::most_ranks : 1); ++rank) {
    if (by_rank) purpose.rank = rank;
    own.fields[state].push_back(field_for(purpose, own, known));
  }
  if (navigate.way == Navigate::Sharing::shared) own.fields[state][0]->reserve();
}

}  // namespace

std::shared_ptr<nav::Level> make_level_with_ways(const CompiledBody& body,
                                                 const CompiledSpecies& species,
                                                 const CompiledSettings& world,
                                                 const nav::Level& like) {
  if (world.level_for(body) == LevelKind::air) return make_volume(body, species, world);
  SpeciesLevel own{world.level_for(body), true};
  nav::BodyFit fit = fit_of(body, world.space);
  if (like.access() == nullptr) return make_level(own, fit, world);
  own.access.assign(like.access()->rules().begin(), like.access()->rules().end());
  fit.square = square_for(own, world);
  return make_level(own, make_source(own, fit, world),
                    std::make_shared<nav::Access>(*like.access()), world);
}

SpeciesLevel species_level(const CompiledScene& scene, std::size_t herd, nav::AccessRules access,
                           KnownLevels known, const StillObstacles& still) {
  const CompiledSpecies& species = scene.species[herd];
  SpeciesLevel own = level_for(species, access, scene.settings, known, still);
  own.herd = static_cast<std::uint32_t>(herd);
  if (own.navigates) own.fields.resize(species.steering_states());
  for (std::size_t state = 0; state < species.states.size() && own.navigates; ++state)
    add_fields(species, state, own, known);
  return own;
}

SpeciesLevel vacant_beside(const SpeciesLevel& of_species) {
  SpeciesLevel vacant = of_species;
  vacant.is_vacant = true;
  vacant.is_met = false;
  vacant.met_at = 0;
  return vacant;
}

void list_fields(std::span<const SpeciesLevel> levels, std::vector<SharedField*>& fields) {
  fields.clear();
  for (const SpeciesLevel& own : levels) {
    for (const auto& of_state : own.fields) {
      for (const std::shared_ptr<SharedField>& field : of_state) {
        if (std::ranges::find(fields, field.get()) == fields.end()) fields.push_back(field.get());
      }
    }
  }
}

SpeciesLevels Navigator::levels_for(const CompiledScene& scene) const {
  SpeciesLevels all;
  const KnownLevels known{&levels_, &all.levels};
  const std::size_t herds = scene.species.size();
  for (std::size_t herd = 0; herd < herds; ++herd)
    all.levels.push_back(
        species_level(scene, herd, access_at_birth(scene.species[herd]), known, still_));
  // The agents' own levels keep their numbers, unless new species take those.
  const bool keeps_numbers =
      herds > 0 && herds <= levels_.size() && levels_[herds - 1].herd == herds - 1;
  for (std::size_t number = herds; number < levels_.size() && keeps_numbers; ++number) {
    const SpeciesLevel& was = levels_[number];
    const bool serves = !was.is_vacant && all.levels[was.herd].level->body() == was.level->body() &&
                        scene.species[was.herd].access_key &&
                        std::ranges::equal(all.levels[was.herd].access, was.access,
                                           [](const nav::AccessRule& a, const nav::AccessRule& b) {
                                             return a.area == b.area && a.grid == b.grid;
                                           });
    all.levels.push_back(serves ? species_level(scene, was.herd, was.access, known, still_)
                                : vacant_beside(all.levels[was.herd]));
    if (serves) all.levels.back().met_at = was.met_at;
  }
  list_fields(all.levels, all.fields);
  return all;
}

void Navigator::adopt(SpeciesLevels levels, const CompiledScene& scene,
                      std::span<Herd> herds) noexcept {
  for (std::uint32_t number = 0; number < levels_.size(); ++number) {
    const std::uint32_t herd = levels_[number].herd;
    const bool stays = number < levels.levels.size() && levels.levels[number].herd == herd;
    if (stays && levels.levels[number].level == levels_[number].level &&
        (!levels_[number].navigates ||
         levels.levels[number].in_the_air == levels_[number].in_the_air))
      continue;
    planner.forget(number, herd);
    group_fields.forget(number);
    forget_ways(scene.species[herd], herds[herd]);
  }
  levels_ = std::move(levels.levels);
  fields_ = std::move(levels.fields);
}

}  // namespace veld
