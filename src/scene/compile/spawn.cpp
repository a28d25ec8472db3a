
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

std::vector<Program> compile_own_starts(const Spawn& spawn, Scope& scope) {
  const Words& vars = scope.species().var_names;
  std::vector<Program> starts(spawn.vars.empty() ? 0 : vars.size());
  report_repeats(spawn.vars, "var", scope);
  for (const Entry& entry : spawn.vars) {
    if (const auto var = scope.find(entry.name, vars, "var")) {
      starts[*var] = compile_start(entry.value, *var, scope);
    }
  }
  return starts;
}

void check_start(const Spawn& spawn, Point at, float radius, const CompiledSettings& settings,
                 Scope& scope) {
  const CompiledBody& body = scope.species().body;
  const std::string start = "the start " + in_quotes(spawn.at.text);
  if (settings.minds_tiles(body)) {
    const std::string why = why_unfit(at, settings, radius < 1);
    if (!why.empty()) scope.error(spawn.at.place, start + " " + why);
  } else if (settings.on_mesh(body)) {
    const std::string why = why_cannot_stand(at, "the start", {}, body, settings);
    if (!why.empty()) scope.error(spawn.at.place, why);
  } else if (settings.space.edges == Edges::wall &&
             keep_inside(at, settings.space).parts != at.parts) {
    scope.warn(spawn.at.place, start + " is beyond the world's walls, and is moved inside");
  }
}

/// Copies of the species, which a spawn's formulas may write in, each made when it is first needed.
using Drafts = std::map<std::optional<std::uint32_t>, CompiledSpecies>;

CompiledSpawn compile_spawn(const Spawn& spawn, const CompiledScene& scene, const Words& known,
                            std::size_t room, Drafts& drafts, Report& report,
                            const std::array<double, 3>& origin) {
  const auto index = index_of(known, spawn.species.text);
  if (!index && !spawn.species.empty()) {
    report.error(spawn.species.place, "no species " + in_quotes(spawn.species.text) + " to spawn" +
                                          did_you_mean(spawn.species.text, known));
  }
  const auto [draft, is_new] = drafts.try_emplace(index);
  CompiledSpecies& species = draft->second;
  if (index && is_new) species = scene.species[*index];
  Scope scope(species, report);
  const Attributes attributes(spawn, scope);
  const int dimensions = scene.settings.space.dimensions;

  std::uint64_t count = attributes.whole(&Spawn::count).value_or(0);
  if (count > room) {
    scope.error(spawn.count.empty() ? spawn.place : spawn.count.place,
                "a count of " + std::to_string(count) + " is too large for memory: a world holds " +
                    std::to_string(max_agents) + " agents, so lower it to " + std::to_string(room) +
                    " or less");
    count = 0;
  }
  if (!spawn.radius.empty() && spawn.at.empty()) {
    scope.error(spawn.radius.place, R"("radius" needs "at", the point to spread them round)");
  }
  std::optional<Point> at = attributes.point(&Spawn::at, dimensions);
  for (int axis = 0; axis < dimensions && at; ++axis) {
    if (origin[axis] != 0) (*at)[axis] = static_cast<float>((*at)[axis] + origin[axis]);
  }
  const float radius = attributes.number(&Spawn::radius).value_or(0);
  const auto pattern = attributes.choice<Pattern>(&Spawn::pattern);
  if (pattern != Pattern::scatter && spawn.radius.empty()) {
    scope.error(spawn.pattern.place, R"(this "pattern" needs "at" and "radius")");
  }
  if (at && index) check_start(spawn, *at, radius, scene.settings, scope);
  std::optional<Point> heading = attributes.point(&Spawn::heading, dimensions);
  if (heading)
    heading = direction(level(*heading, species.body.walks ? up_axis(scene.settings.space) : 0));
  if (heading && dot(*heading, *heading) == 0)
    scope.error(spawn.heading.place, R"(this "heading" points no way that the body can face)");
  return {.species = index.value_or(0),
          .count = static_cast<std::size_t>(count),
          .at = at,
          .radius = radius,
          .velocity = attributes.point(&Spawn::velocity, dimensions),
          .heading = heading,
          .pattern = pattern,
          .vars = index ? compile_own_starts(spawn, scope) : std::vector<Program>{},
          .place = spawn.count.empty() ? spawn.place : spawn.count.place};
}

}  // namespace

std::vector<CompiledSpawn> compile_spawns(std::span<const Spawn> spawns, const CompiledScene& scene,
                                          std::size_t room, Report& report,
                                          const std::array<double, 3>& origin) {
  const Words known = names_of(scene.species);
  Drafts drafts;
  std::vector<CompiledSpawn> compiled;
  for (const Spawn& spawn : spawns) {
    compiled.push_back(compile_spawn(spawn, scene, known, room, drafts, report, origin));
    room -= compiled.back().count;
  }
  return compiled;
}

}  // namespace veld
