#include "setup.hpp"

namespace veld::cli {

void add_setup(Command command, Setup& setup) {
  command.add_option("scene", setup.scene, "A scene file").type_name("FILE").required();
  command.add_whole("--seed", setup.seed, 0, no_limit, "In place of the scene's seed");
  command.add_repeated("--set", setup.params, "SPECIES.PARAM=V", "Change a param for this run");
  command.add_repeated("--spawn", setup.populations, "SPECIES=COUNT", "Start with this many");
}

SceneChanges::SceneChanges(const Setup& setup)
    : seed_(setup.seed),
      params_(read_params(setup.params)),
      populations_(read_populations(setup.populations)) {}

Scene SceneChanges::applied_to(Scene scene) const {
  if (seed_) scene.world.seed = *seed_;
  for (const auto& [species, param, value] : params_) set_param(scene, species, param, value);
  for (const auto& [species, count] : populations_) set_population(scene, species, count);
  return scene;
}

}  // namespace veld::cli
