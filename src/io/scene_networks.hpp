#pragma once

#include "scene/report.hpp"
#include "veld/network_file.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Reads the file of each network.
void add_networks(Scene& scene, Report& report);

/// For a scene that is loaded without its networks: lets an `OverwriteGuard` see their files all
/// the same, each once, and the files that hold their weights.
void protect_networks(const Scene& scene);
/// What its `model-inputs` and `model-outputs` name.
[[nodiscard]] ModelTensors tensors_of(const SceneNetwork& network);
/// From its `file`. Throws as `load_network` does.
[[nodiscard]] Network load_weights(const SceneNetwork& network);

}  // namespace veld
