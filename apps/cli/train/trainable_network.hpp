#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "veld/network_file.hpp"
#include "veld/scene.hpp"

namespace veld::cli {

/// The network of a scene that is to be trained.
struct TrainableNetwork {
  struct User {
    std::string species;
    std::string name;
  };

  Scene scene;  // with the weights of its other networks
  std::string species{};
  std::vector<User> users{};  // the network, and all others that have its file
  std::string file{};         // empty if the scene names none
  ModelTensors tensors{};     // that the scene chooses in that file
  Network blank{};            // of the shape that the scene asks for
  std::vector<std::string> inputs{};
  std::vector<std::string> formulas{};  // of the inputs
  std::vector<std::string> outputs{};
};

/// Its own weights are not taken, as they may be missing or of an older shape.
/// `wanted` is SPECIES.NAME, and may be empty if the scene has only one network.
[[nodiscard]] TrainableNetwork find_trainable_network(const std::string& scene,
                                                      std::string_view wanted);

}  // namespace veld::cli
