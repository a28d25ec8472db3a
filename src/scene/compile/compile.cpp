#include "scene/compile/compile.hpp"

#include "base/float_mode.hpp"
#include "scene/compile/brain/routines.hpp"
#include "scene/compile/inherit.hpp"

namespace veld {
namespace {

CompiledScene compile_parts(const Scene& scene, NamePool& pool, Report& report,
                            const CompiledSettings* running) {
  CompiledSpecies none;
  Scope scope(none, report);
  CompiledScene compiled{.settings = compile_world(scene, pool, scope)};
  compile_level(scene.world, running, compiled.settings, scope);

  compiled.obstacles = compile_obstacles(scene, compiled.settings.space, pool, scope);
  report_repeats(scene.species, "species", scope);
  std::vector<Species> resolved = resolve_inheritance(scene.species, report);
  if (resolved.size() < scene.species.size()) return {};
  if (!expand_routines(scene.routines, resolved, report)) return {};
  compiled.settings.grids = compile_grids(scene, compiled.settings, pool, scope);
  for (const Species& species : resolved) {
    compiled.settings.species_names.push_back(names_of_species(species, pool));
  }
  // Without its parent a species lacks names that it rightly uses, and errors would mislead.
  Report unsaid;
  unsaid.until_full([&] {
    for (const Species& species : resolved) {
      Report& to = species.extends.empty() ? report : unsaid;
      compiled.species.push_back(compile_species(species, compiled.settings, pool, to));
    }
  });
  if (compiled.species.size() < resolved.size()) return {};

  compiled.spawns = compile_spawns(scene.spawns, compiled, max_agents, report);
  lint_scene(resolved, compiled, report);
  return compiled;
}

}  // namespace

CompiledScene compile(const Scene& scene, NamePool& pool, Report& report,
                      const CompiledSettings* running) {
  const StandardFloatMode float_mode;
  CompiledScene compiled;
  if (within_limits(scene, report)) {
    report.until_full([&] { compiled = compile_parts(scene, pool, report, running); });
  }
  return compiled;
}

std::vector<Diagnostic> check(const Scene& scene) {
  NamePool pool;
  Report report;
  static_cast<void>(compile(scene, pool, report));
  return report.sorted();
}

}  // namespace veld
