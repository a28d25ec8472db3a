#include "sim/navigation/navigator.hpp"

#include <initializer_list>

#include "behaviours/navigate.hpp"
#include "nav/graph/waypoints.hpp"
#include "nav/tile_level.hpp"

namespace veld {
namespace {

using behaviours::Navigate;
using KnownLevels = std::initializer_list<const std::vector<SpeciesLevel>*>;

std::shared_ptr<nav::Level> make_level(const SpeciesLevel& own, const CompiledSettings& world) {
  switch (own.kind) {
    case LevelKind::tiles:
      return std::make_shared<nav::TileLevel>(world.space, world.map, own.grid);
    case LevelKind::waypoints:
      return nav::make_waypoint_level(world.space, world.map, world.waypoints);
    case LevelKind::mesh:
      return nav::make_mesh_level(world.space, world.mesh, own.navigates);
    default:
      return std::make_shared<nav::Level>(world.space);
  }
}

SpeciesLevel level_for(const CompiledSpecies& species, const CompiledSettings& world,
                       KnownLevels known) {
  SpeciesLevel own{world.level_for(species.body), species.way_key && species.body.steered};
  const float radius = species.body.on_tiles ? 0.5F : species.body.radius;
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      if (other.kind != own.kind || other.navigates != own.navigates) continue;
      if (!other.grid || other.grid->radius() == radius)
        return {own.kind, own.navigates, other.level, other.grid};
    }
  }
  if (own.kind == LevelKind::tiles && own.navigates)
    own.grid = std::make_shared<nav::Grid>(*world.map, radius);
  own.level = make_level(own, world);
  return own;
}

std::shared_ptr<SharedField> field_for(const SharedField::Purpose& purpose, KnownLevels known) {
  for (const std::vector<SpeciesLevel>* levels : known) {
    for (const SpeciesLevel& other : *levels) {
      for (const std::shared_ptr<SharedField>& field : other.fields) {
        if (field && field->purpose() == purpose) return field;
      }
    }
  }
  return std::make_shared<SharedField>(purpose);
}

}  // namespace

const CompiledBehaviour* navigate_of(const CompiledState& state) {
  for (const CompiledBehaviour& behaviour : state.behaviours) {
    if (behaviour.is<Navigate>()) return &behaviour;
  }
  return nullptr;
}

std::vector<SpeciesLevel> Navigator::levels_for(const CompiledScene& scene) const {
  std::vector<SpeciesLevel> levels;
  const KnownLevels known{&levels_, &levels};
  for (const CompiledSpecies& species : scene.species) {
    SpeciesLevel& own = levels.emplace_back(level_for(species, scene.settings, known));
    if (own.navigates) own.fields.resize(species.states.size());
    for (std::size_t state = 0; state < own.fields.size(); ++state) {
      const CompiledBehaviour* behaviour = navigate_of(species.states[state]);
      if (behaviour == nullptr) continue;
      const auto& navigate = behaviour->as<Navigate>();
      if (navigate.way == Navigate::Sharing::own) continue;
      const std::string_view role = behaviour->sense ? species.senses[*behaviour->sense].role : "";
      own.fields[state] = field_for(
          {own.level, role, role.empty() ? to_vec3(behaviour->at) : Vec3{}, navigate.away}, known);
      if (navigate.way == Navigate::Sharing::shared) own.fields[state]->reserve();
    }
  }
  return levels;
}

void Navigator::adopt(std::vector<SpeciesLevel> levels) noexcept {
  levels_ = std::move(levels);
  planner.drop_stale_search(levels_);
}

void Navigator::take_requests(const CompiledSpecies& species, const Herd& herd,
                              const SpeciesLevel& own) {
  bool has_own_ways = false;
  const auto rows_end = herd.state.begin() + static_cast<std::ptrdiff_t>(herd.rows);
  for (std::uint32_t state = 0; state < own.fields.size(); ++state) {
    const CompiledBehaviour* navigate = navigate_of(species.states[state]);
    if (navigate == nullptr) continue;
    SharedField* const field = own.fields[state].get();
    if (field != nullptr && std::find(fields_.begin(), fields_.end(), field) == fields_.end()) {
      fields_.push_back(field);
      field->set_wanted(false);
    }
    if (field == nullptr || !navigate->as<Navigate>().shares_a_field(herd.alive)) {
      has_own_ways = true;
    } else if (std::find(herd.state.begin(), rows_end, state) != rows_end) {
      field->set_wanted(true);
    }
  }
  if (has_own_ways) planner.take_requests(herd);
}

void Navigator::plan(const CompiledScene& scene, std::span<const Herd> herds, std::uint64_t step,
                     const Occlusion& occlusion) {
  fields_.clear();
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    if (!levels_[i].navigates) continue;
    take_requests(scene.species[i], herds[i], levels_[i]);
  }
  const CompiledSettings& settings = scene.settings;
  std::erase_if(fields_,
                [&](SharedField* field) { return !field->renew(herds, step, settings.rate); });

  // What one leaves of its share goes to those after it.
  std::int64_t left = settings.budget;
  auto sharers = static_cast<std::int64_t>(fields_.size()) + (planner.busy() ? 1 : 0);
  const auto next_share = [&] { return std::max<std::int64_t>(left / sharers--, 1); };
  if (planner.busy()) left -= planner.work(levels_, occlusion, next_share());
  for (SharedField* field : fields_) left -= field->work(next_share());
}

}  // namespace veld
