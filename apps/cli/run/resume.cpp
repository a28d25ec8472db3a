#include "run/resume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "arguments.hpp"
#include "console.hpp"
#include "setup.hpp"
#include "veld/saved_file.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld::cli {
namespace {

bool same_rules(const Scene& a, const Scene& b) { return scene_to_bytes(a) == scene_to_bytes(b); }

bool share_a_species(const Scene& a, const Scene& b) {
  const auto namesakes = [](const Species& x, const Species& y) { return x.name == y.name; };
  return std::ranges::find_first_of(a.species, b.species, namesakes) != a.species.end();
}

}  // namespace

World resume(const RunOptions& options, Scene scene) {
  const std::string file = options.resume.value_or("");
  const Snapshot snapshot = load_snapshot(path_from(file));
  if (options.save && same_file(path_from(*options.save), path_from(file))) {
    OverwriteGuard::release(path_from(file));
  }
  const Scene& saved = snapshot.scene();
  World world = World::from_snapshot(snapshot, options.world);
  if (same_rules(scene, saved)) return world;
  if (!share_a_species(scene, saved)) {
    throw Error(
        fmt::format("{}: it has none of the species of {}; name the scene that it was "
                    "saved from",
                    file, options.scene));
  }
  if (options.reload) {
    world.reload(std::move(scene));
  } else if (!same_rules(SceneChanges(options).applied_to(saved), saved)) {
    throw UsageError(
        fmt::format("{} was saved with another --seed, --set or --spawn; leave them "
                    "out, or add --reload to change its rules",
                    file));
  } else {
    say(
        fmt::format("{}: warning: it goes on with its own rules, which are not those of {}; add "
                    "--reload to apply those\n",
                    file, options.scene));
  }
  return world;
}

}  // namespace veld::cli
