// Changing some of a living world's species.
#include <set>

#include "scene/compile/brain/routines.hpp"
#include "scene/compile/compile.hpp"
#include "scene/compile/inherit.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/lifecycle/herd_refit.hpp"

namespace veld {
namespace {

using Names = std::set<std::string_view>;

Names with_heirs(const std::vector<Species>& all, Names names) {
  for (std::size_t before = 0; before != names.size();) {
    before = names.size();
    for (const Species& species : all) {
      if (names.contains(species.extends.text)) names.insert(species.name.text);
    }
  }
  return names;
}

Names with_ancestors(const std::vector<Species>& all, Names names) {
  for (std::size_t before = 0; before != names.size();) {
    before = names.size();
    for (const Species& species : all) {
      if (!species.extends.empty() && names.contains(species.name.text))
        names.insert(species.extends.text);
    }
  }
  return names;
}

/// One species, as it is to be.
struct Redefinition {
  std::size_t number;
  Species written;
  CompiledSpecies compiled;
  std::uint64_t hash;
};

/// Calls `swap` now, and again when it goes, unless it is told to keep what that did.
template <class Swap>
class Trial {
 public:
  explicit Trial(Swap swap) : swap_(swap) { swap_(); }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() {
    if (!is_kept_) swap_();
  }
  void keep() { is_kept_ = true; }

 private:
  Swap swap_;
  bool is_kept_ = false;
};

std::vector<Redefinition> compile_again(Simulation& simulation, const Names& changed,
                                        const Scene& family) {
  std::vector<Redefinition> all;
  Report report;
  report.until_full([&] {
    std::vector<Species> resolved = resolve_inheritance(family.species, report);
    if (!expand_routines(simulation.scene.routines, resolved, report)) return;
    for (std::size_t i = 0; i < resolved.size(); ++i) {
      if (!changed.contains(resolved[i].name.text) || !within_limits(resolved[i], report)) continue;
      CompiledSpecies compiled =
          compile_species(resolved[i], simulation.settings(), simulation.game->names, report);
      const std::uint64_t hash = hash_species(family.species[i], compiled);
      all.push_back({simulation.herd_of(resolved[i].name.text), family.species[i],
                     std::move(compiled), hash});
    }
  });
  report.throw_errors();
  return all;
}

/// They have been carried out, but a snapshot's scene has to compile.
void check_spawns(const Simulation& simulation, const Names& changed) {
  std::vector<Spawn> spawns;
  std::size_t room = max_agents;
  for (std::size_t i = 0; i < simulation.scene.spawns.size(); ++i) {
    if (changed.contains(simulation.scene.spawns[i].species.text)) {
      spawns.push_back(simulation.scene.spawns[i]);
    } else {
      room -= simulation.compiled.spawns[i].count;
    }
  }
  Report report;
  report.until_full(
      [&] { static_cast<void>(compile_spawns(spawns, simulation.compiled, room, report)); });
  report.throw_errors();
}

}  // namespace

void redefine(Simulation& simulation, std::span<const std::size_t> edited,
              const std::function<void(Scene&)>& edit) {
  CompiledScene& scene = simulation.compiled;
  Names changed;
  for (const std::size_t number : edited) changed.insert(scene.species[number].name);
  changed = with_heirs(simulation.scene.species, std::move(changed));
  const Names related = with_ancestors(simulation.scene.species, changed);
  Scene family;
  for (const Species& species : simulation.scene.species) {
    if (related.contains(species.name.text)) family.species.push_back(species);
  }
  edit(family);

  // First all that can fail. Starts and goals are checked against the map as it began.
  std::shared_ptr<const TileMap> other_map = simulation.scene.world.tiles;
  const auto swap_maps = [&] { scene.settings.map.swap(other_map); };
  std::optional<Trial<decltype(swap_maps)>> on_first_map(swap_maps);
  std::vector<Redefinition> all = compile_again(simulation, changed, family);
  std::vector<HerdRefit> refits;
  refits.reserve(all.size());
  for (const Redefinition& one : all)
    refits.emplace_back(scene.species[one.number], one.compiled, simulation.herds[one.number]);
  Trial with_new_species([&] {
    for (Redefinition& one : all) std::swap(scene.species[one.number], one.compiled);
  });
  check_spawns(simulation, changed);
  on_first_map.reset();
  SpeciesLevels levels = simulation.navigator.levels_for(scene);
  RoleIndex roles(scene.species);

  // Then the change itself.
  with_new_species.keep();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::size_t number = all[i].number;
    refits[i].apply(scene.species[number], simulation.herds[number], simulation.step);
    simulation.scene.species[number] = std::move(all[i].written);
    simulation.rules_hash.species[number] = all[i].hash;
  }
  simulation.rules_hash.add_up();
  simulation.navigator.adopt(std::move(levels), scene, simulation.herds);
  roles.recycle(simulation.roles);
  simulation.roles = std::move(roles);
  simulation.saved_scene.reset();
  simulation.queries.forget_levels();
  simulation.role_queries.forget();
}

void let_obey(Simulation& simulation, std::span<const std::size_t> herds) {
  if (herds.empty()) return;
  redefine(simulation, herds, [&](Scene& family) {
    for (const std::size_t herd : herds)
      find_named(family.species, simulation.compiled.species[herd].name)->obeys = "true";
  });
  ++simulation.revision;
}

}  // namespace veld
