// Which level each species meets, and which fields it shares.
#include <initializer_list>

#include "behaviours/navigate.hpp"
#include "nav/graph/waypoints.hpp"
#include "nav/tile_level.hpp"
#include "nav/volume/volume_level.hpp"
#include "sim/planning/forgetting.hpp"
#include "sim/planning/navigator.hpp"

namespace veld {
namespace {

using behaviours::Navigate;
using KnownLevels = std::initializer_list<const std::vector<SpeciesLevel>*>;

std::shared_ptr<nav::Level> make_level(const SpeciesLevel& own, const nav::BodyFit& body,
                                       const CompiledSettings& world) {
  const nav::LevelBasis basis{world.space, body, world.shape, world.living_mesh};
  if (own.kind == LevelKind::tiles)
    return std::make_shared<nav::TileLevel>(basis, world.map, own.navigates);
  if (own.kind == LevelKind::waypoints)
    return nav::make_waypoint_level(basis, world.map, world.waypoints);
  if (own.kind == LevelKind::mesh) return nav::make_mesh_level(basis, world.mesh, own.navigates);
  if (own.kind == LevelKind::open && own.navigates)
    return nav::make_open_level(basis, world.heights);
  return std::make_shared<nav::Level>(basis);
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

SpeciesLevel level_for(const CompiledSpecies& species, const CompiledSettings& world,
                       KnownLevels known, const StillObstacles& still) {
  SpeciesLevel own{world.level_for(species.body_on_ways()),
                   species.way_key && species.body.steered};
  const nav::BodyFit body = fit_of(species.body_on_ways(), world.space);
  add_volumes(species, world, known, still, own);
  if (own.level) return own;
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      if (other.kind == own.kind && other.navigates == own.navigates &&
          other.level->body() == body) {
        own.level = other.level;
        return own;
      }
    }
  }
  if (own.kind == LevelKind::tiles && own.navigates)
    own.level = share_tile_ways(body, *world.map, known);
  if (own.level) return own;
  own.level = make_level(own, body, world);
  if (own.navigates && !body.ghost) own.level->carve(still.pieces(world.space));
  return own;
}

std::shared_ptr<SharedField> field_for(const SharedField::Purpose& purpose, KnownLevels known) {
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      for (const auto& of_state : other.fields) {
        const auto found = std::ranges::find_if(
            of_state, [&](const auto& field) { return field->purpose() == purpose; });
        if (found != of_state.end()) return *found;
      }
    }
  }
  return std::make_shared<SharedField>(purpose);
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
    own.fields[state].push_back(field_for(purpose, known));
  }
  if (navigate.way == Navigate::Sharing::shared) own.fields[state][0]->reserve();
}

}  // namespace

std::shared_ptr<nav::Level> make_level_with_ways(const CompiledBody& body,
                                                 const CompiledSpecies& species,
                                                 const CompiledSettings& world) {
  if (world.level_for(body) == LevelKind::air) return make_volume(body, species, world);
  return make_level({world.level_for(body), true}, fit_of(body, world.space), world);
}

SpeciesLevels Navigator::levels_for(const CompiledScene& scene) const {
  SpeciesLevels all;
  const KnownLevels known{&levels_, &all.levels};
  for (const CompiledSpecies& species : scene.species) {
    SpeciesLevel& own = all.levels.emplace_back(level_for(species, scene.settings, known, still_));
    if (own.navigates) own.fields.resize(species.steering_states());
    for (std::size_t state = 0; state < species.states.size() && own.navigates; ++state) {
      add_fields(species, state, own, known);
      for (const std::shared_ptr<SharedField>& field : own.fields[state]) {
        if (std::ranges::find(all.fields, field.get()) == all.fields.end())
          all.fields.push_back(field.get());
      }
    }
  }
  return all;
}

void Navigator::adopt(SpeciesLevels levels, const CompiledScene& scene,
                      std::span<Herd> herds) noexcept {
  for (std::uint32_t herd = 0; herd < levels_.size(); ++herd) {
    const SpeciesLevel& next = levels.levels[herd];
    if (next.level == levels_[herd].level &&
        (!next.navigates || next.in_the_air == levels_[herd].in_the_air))
      continue;
    planner.forget(herd);
    group_fields.forget(herd);
    forget_ways(scene.species[herd], herds[herd]);
  }
  levels_ = std::move(levels.levels);
  fields_ = std::move(levels.fields);
}

}  // namespace veld
