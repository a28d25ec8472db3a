#include "io/scenes/assets.hpp"

#include <set>

#include "veld/tools/files.hpp"

namespace veld {
namespace {

void add_network(SceneNetwork& network, Report& report) {
  const std::filesystem::path file = file_named(network.file);
  try {
    if (is_missing(file, network.file.place, {.subject = "a network"})) {
      return report.error(network.file.place,
                          "there is no file \"" + path_text(file) + "\"; `veld train` makes one");
    }
    network.data = std::make_shared<const Network>(load_weights(network));
  } catch (const Error& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) report.add(diagnostic);
  }
}

}  // namespace

void add_networks(Scene& scene, Report& report) {
  for (Species& species : scene.species) {
    for (SceneNetwork& network : species.networks) {
      if (!network.file.empty()) {
        add_network(network, report);
      } else if (tensors_of(network) != ModelTensors{}) {
        report.error(network.place,
                     R"("model-inputs" and "model-outputs" need a "file" beside them)");
      }
    }
  }
}

void protect_networks(const Scene& scene) {
  if (!OverwriteGuard::active()) return;
  std::set<std::filesystem::path> done;
  for (const Species& species : scene.species) {
    for (const SceneNetwork& network : species.networks) {
      const std::filesystem::path file = file_named(network.file);
      if (network.file.empty() || !done.insert(file.lexically_normal()).second) continue;
      try {
        static_cast<void>(load_weights(network));
      } catch (const Error&) {
        continue;  // it may be yet to be trained
      }
    }
  }
}

}  // namespace veld
