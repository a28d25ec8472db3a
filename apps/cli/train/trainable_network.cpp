#include "train/trainable_network.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "arguments.hpp"
#include "console.hpp"
#include "veld/io.hpp"
#include "veld/network_file.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/scene_query.hpp"
#include "veld/tools/text.hpp"
#include "veld/world.hpp"

namespace veld::cli {
namespace {

struct Candidate {
  TrainableNetwork::User user;
  std::string title;  // SPECIES.NAME
  std::filesystem::path file;
  ModelTensors tensors;
};

std::filesystem::path file_of(const SceneNetwork& network) {
  return network.file.empty() ? "" : file_named(network.file).lexically_normal();
}

std::vector<Candidate> networks_of(const std::vector<Species>& all) {
  std::vector<Candidate> candidates;
  for (const Species& species : all) {
    for (const SceneNetwork& network : species.networks) {
      candidates.push_back({{species.name.text, network.name.text},
                            species.name.text + "." + network.name.text,
                            file_of(network),
                            tensors_of(network)});
    }
  }
  return candidates;
}

Candidate choose_network(const Scene& scene, const std::vector<Candidate>& candidates,
                         std::string_view wanted) {
  if (candidates.empty()) throw Error("no species of the scene has a <network>");
  if (const auto written = networks_of(scene.species); wanted.empty() && written.size() == 1) {
    return written.front();
  }
  Words titles;
  for (const Candidate& candidate : candidates) {
    if (candidate.title == wanted) return candidate;
    titles.emplace_back(candidate.title);
  }
  if (wanted.empty()) {
    throw UsageError(fmt::format("choose one of {} with --network", fmt::join(titles, ", ")));
  }
  throw Error(fmt::format("no network {}{}", in_quotes(wanted), did_you_mean(wanted, titles)));
}

/// One that is missing is only a warning, or else neither of two new networks could be the first.
void load_other_networks(Scene& scene, const Candidate& own) {
  for (Species& species : scene.species) {
    for (SceneNetwork& network : species.networks) {
      const std::filesystem::path file = file_of(network);
      if (file.empty() || (file == own.file && tensors_of(network) == own.tensors)) continue;
      if (std::error_code error; std::filesystem::exists(file, error)) {
        network.data = std::make_shared<const Network>(load_weights(network));
      } else {
        warn({{Severity::warning, network.file.place,
               "there is no such file yet, so this network has random weights"}});
      }
    }
  }
}

}  // namespace

TrainableNetwork find_trainable_network(const std::string& scene, std::string_view wanted) {
  std::vector<Diagnostic> warnings;
  TrainableNetwork trainable{
      load_scene(path_from(scene), LoadOptions{.untrained = true}, &warnings)};
  warn(warnings);
  const auto candidates = networks_of(resolved_species(trainable.scene));
  const Candidate chosen = choose_network(trainable.scene, candidates, wanted);
  load_other_networks(trainable.scene, chosen);

  trainable.species = chosen.user.species;
  trainable.file = path_text(chosen.file);
  trainable.tensors = chosen.tensors;
  for (const Candidate& other : candidates) {
    const bool shares =
        !other.file.empty() && other.file == chosen.file && other.tensors == chosen.tensors;
    if (other.title == chosen.title || shares) {
      trainable.users.push_back(other.user);
    }
  }
  Scene empty = trainable.scene;
  empty.spawns.clear();
  const World world(std::move(empty));
  const NetworkInfo info = world.network(chosen.user.species, chosen.user.name);
  trainable.blank = *info.weights;
  for (const auto& [name, formula] : info.inputs) {
    trainable.inputs.emplace_back(name);
    trainable.formulas.push_back(formula);
  }
  trainable.outputs.assign(info.outputs.begin(), info.outputs.end());
  return trainable;
}

}  // namespace veld::cli
