// The limits that states put in place of the body's.

#include "scene/compile/body.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

constexpr std::array<std::pair<Value State::*, Value Body::*>, 6> limits_of_states{
    {{&State::min_speed, &Body::min_speed},
     {&State::force, &Body::force},
     {&State::turn, &Body::turn},
     {&State::min_altitude, &Body::min_altitude},
     {&State::max_altitude, &Body::max_altitude},
     {&State::walks, &Body::walks}}};

std::uint32_t add_body(BodyVariant variant, CompiledSpecies& species) {
  variant.body.variant = static_cast<std::uint32_t>(species.bodies.size());
  return species.bodies.emplace_back(std::move(variant)).body.variant;
}

/// False if the state has no limit of its own. One that changes between walking and flying leaves
/// behind what was for the other.
bool override_limits(const State& state, Body& body, Scope& scope) {
  if (!state.walks.empty()) {
    const bool walks = Attributes(body, scope).choice<bool>(&Body::walks);
    if (walks != (state.walks.text == "true"))
      body.climb = body.min_altitude = body.max_altitude = body.min_speed = body.slope = {};
  }
  bool changes = false;
  for (const auto& [given, replaced] : limits_of_states) {
    if ((state.*given).empty()) continue;
    body.*replaced = state.*given;
    changes = true;
  }
  return changes;
}

void add_bodies(std::span<const State> states, const Body& outer, std::uint32_t branch,
                const CompiledSettings& settings, Scope& scope) {
  CompiledSpecies& species = scope.species();
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::uint32_t own = species.branches[branch].children[i];
    species.branches[own].body = species.branches[branch].body;
    Body body = outer;
    if (override_limits(states[i], body, scope))
      species.branches[own].body = add_body(compile_body(body, settings, scope), species);
    if (!states[i].walks.empty() && (species.body.physics || !species.body.steered))
      scope.error(states[i].walks.place,
                  R"(the game moves this body, so a state cannot change "walks"; remove it)");
    add_bodies(states[i].states, body, own, settings, scope);
  }
}

/// One that is to walk, and is still in the air, flies down first.
void add_landing_body(CompiledSpecies& species) {
  const auto walks = [](const BodyVariant& variant) { return variant.body.walks; };
  const auto walker = std::ranges::find_if(species.bodies, walks);
  const auto flyer = std::ranges::find_if_not(species.bodies, walks);
  if (walker == species.bodies.end() || flyer == species.bodies.end()) return;
  BodyVariant landing = *flyer;
  landing.body.min_speed = 0;
  landing.body.climb.reset();
  landing.body.min_altitude = -infinity;
  landing.body.max_altitude = -2 * landing.body.radius;  // or it would slow for ever
  species.way_body = static_cast<std::uint32_t>(walker - species.bodies.begin());
  species.landing_body = add_body(std::move(landing), species);
  species.landed_key = species.add_keys("landed", 1);
}

/// Null unless it always stays in one.
std::shared_ptr<const Fence> region_of(const CompiledState& state) {
  for (const CompiledBehaviour& behaviour : state.constraints) {
    if (behaviour.fence && is_constant(behaviour.weight) && behaviour.weight[0].value > 0)
      return behaviour.fence;
  }
  return nullptr;
}

}  // namespace

void give_bodies_their_regions(const CompiledSettings& settings, CompiledSpecies& species) {
  std::vector<bool> is_taken(species.bodies.size());
  for (const CompiledState& state : species.states) {
    std::uint32_t& number = species.branches[state.branch].body;
    BodyVariant variant = species.bodies[number];
    if (settings.level_for(variant.body) != LevelKind::air) continue;
    const std::shared_ptr<const Fence> region = region_of(state);
    if (!is_taken[number]) {
      species.bodies[number].region = region;
      is_taken[number] = true;
    } else if (species.way_key && !is_same_region(variant.region.get(), region.get())) {
      variant.region = region;
      number = add_body(std::move(variant), species);
    }
  }
}

void compile_bodies(const Species& species, const CompiledSettings& settings, Scope& scope) {
  CompiledSpecies& compiled = scope.species();
  compiled.bodies = {compile_body(species.body, settings, scope)};
  compiled.body = compiled.bodies[0].body;
  add_bodies(species.brain.states, species.body, 0, settings, scope);
  add_landing_body(compiled);
}

}  // namespace veld
