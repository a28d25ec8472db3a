#include "veld/tools/scene_query.hpp"

#include "scene/compile/brain/routines.hpp"
#include "scene/compile/compile.hpp"
#include "scene/compile/inherit.hpp"
#include "scene/values/attributes.hpp"
#include "veld/tools/map_text.hpp"

namespace veld {
namespace {

/// Calls `read` with the attributes of each element, which may name the species' params.
template <class Element, class Read>
auto read_each(const Species& species, std::span<const Element> elements, const Read& read) {
  NamePool pool;
  CompiledSpecies compiled;
  compiled.name = pool.keep(species.name.text);
  Report ignored;
  Scope scope(compiled, ignored);
  scope.define_params(species.params, pool);
  std::vector<std::invoke_result_t<Read, Attributes<Element>>> values;
  values.reserve(elements.size());
  for (const Element& element : elements) values.push_back(read(Attributes(element, scope)));
  return values;
}

template <class Pointer, class States>
std::vector<Pointer> pointers_to(States& states) {
  std::vector<Pointer> all;
  for_each_state(states, [&](auto& state) { all.push_back(&state); });
  return all;
}

}  // namespace

std::vector<Species> resolved_species(const Scene& scene) {
  Report ignored;
  std::vector<Species> resolved = resolve_inheritance(scene.species, ignored);
  static_cast<void>(expand_routines(scene.routines, resolved, ignored));
  return resolved;
}

std::vector<const State*> flattened_states(const Brain& brain) {
  return pointers_to<const State*>(brain.states);
}

std::vector<State*> flattened_states(Brain& brain) { return pointers_to<State*>(brain.states); }

std::optional<float> body_number(const Species& species, Value Body::*attribute) {
  return read_each<Body>(species, {&species.body, 1},
                         [&](const auto& body) { return body.number(attribute); })[0];
}

std::vector<std::optional<float>> sense_numbers(const Species& species, Value Sense::*attribute) {
  return read_each<Sense>(species, species.senses,
                          [&](const auto& sense) { return sense.number(attribute); });
}

std::vector<Vec3> waypoint_positions(const Settings& world, int dimensions) {
  return read_each<SceneWaypoint>({}, world.waypoints, [&](const auto& waypoint) {
    return to_vec3(waypoint.point(&SceneWaypoint::at, dimensions).value_or(Point{}));
  });
}

std::string why_blocked(const TileMap& map, Tile tile) {
  const Vec3 size{static_cast<float>(map.width()), static_cast<float>(map.height())};
  const CompiledSettings settings{.space = {.size = size, .edges = Edges::wall},
                                  .map = std::make_shared<const TileMap>(map)};
  return why_unfit(to_point(centre_of(tile)), settings, true);
}

}  // namespace veld
