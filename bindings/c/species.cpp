#include "veld/c/species.h"

#include "handles.hpp"
#include "veld/network_file.hpp"

using namespace veld;
using namespace veld::c;

namespace {

veld_species species_to_c(const SpeciesInfo& info, veld_world& world) {
  const auto names = [&world](const std::vector<std::string_view>& given) {
    std::vector<const char*>& kept = world.answers.species_names.emplace_back();
    for (const std::string_view name : given) kept.push_back(world.name(name));
    return kept.data();
  };
  std::vector<veld_look>& looks = world.answers.species_looks.emplace_back();
  for (const auto& [name, text] : info.look) looks.push_back({world.name(name), world.name(text)});
  return {.name = world.name(info.name),
          .roles = names(info.roles),
          .states = names(info.states),
          .vars = names(info.vars),
          .looks = looks.data(),
          .role_count = count_of(info.roles),
          .state_count = count_of(info.states),
          .var_count = count_of(info.vars),
          .look_count = count_of(looks),
          .radius = info.radius};
}

Layer layer_from_c(const veld_network_layer& given) {
  return {.inputs = static_cast<std::uint32_t>(given.inputs),
          .outputs = static_cast<std::uint32_t>(given.outputs),
          .activation = static_cast<Activation>(given.activation),
          .weights = {given.weights, given.weights + given.inputs * given.outputs},
          .biases = {given.biases, given.biases + given.outputs},
          .leak = given.leak};
}

}  // namespace

veld_status veld_world_species(veld_world* world, const veld_species** species, int* count) {
  return VELD_GUARD(world, species, count).run([&] {
    Answers& answers = world->answers;
    answers.species.clear();
    answers.species_names.clear();
    answers.species_looks.clear();
    for (const SpeciesInfo& info : world->get().species()) {
      answers.species.push_back(species_to_c(info, *world));
    }
    hand_out(answers.species, species, count);
  });
}

veld_status veld_world_param(veld_world* world, const char* species, const char* param,
                             float* value) {
  return VELD_GUARD(world, species, param, value).run([&] {
    *value = world->get().param(species, param);
  });
}

veld_status veld_world_set_param(veld_world* world, const char* species, const char* param,
                                 float value) {
  return VELD_GUARD(world, species, param, value).run([&] {
    world->get().set_param(species, param, value);
  });
}

veld_status veld_world_set_weight(veld_world* world, const char* species, const char* state,
                                  const char* behaviour, const char* weight) {
  return VELD_GUARD(world, species, state, behaviour, weight).run([&] {
    world->get().set_weight(species, state, behaviour, weight);
  });
}

veld_status veld_world_network(veld_world* world, const char* species, const char* network,
                               const veld_network_layer** layers, int* count) {
  return VELD_GUARD(world, species, network, layers, count).run([&] {
    Answers& answers = world->answers;
    answers.network = world->get().network(species, network).weights;
    answers.layers.clear();
    for (const Layer& layer : answers.network->layers) {
      answers.layers.push_back({static_cast<int>(layer.inputs), static_cast<int>(layer.outputs),
                                static_cast<veld_activation>(layer.activation), layer.leak,
                                layer.weights.data(), layer.biases.data()});
    }
    hand_out(answers.layers, layers, count);
  });
}

veld_status veld_world_set_network(veld_world* world, const char* species, const char* network,
                                   const veld_network_layer* layers, int count) {
  return VELD_GUARD(world, species, network, items(layers, count)).run([&] {
    Network weights;
    for (int i = 0; i < count; ++i) weights.layers.push_back(layer_from_c(layers[i]));
    world->get().set_network(species, network, std::move(weights));
  });
}

veld_status veld_world_load_network(veld_world* world, const char* species, const char* network,
                                    const char* file) {
  return VELD_GUARD(world, species, network, file).run([&] {
    world->get().set_network(species, network, load_network(path_from_c(file)));
  });
}

veld_status veld_world_load_network_tensors(veld_world* world, const char* species,
                                            const char* network, const char* file,
                                            const char* inputs, const char* outputs) {
  return VELD_GUARD(world, species, network, file, inputs, outputs).run([&] {
    const ModelTensors tensors = tensors_of({.model_inputs = inputs, .model_outputs = outputs});
    world->get().set_network(species, network, load_network(path_from_c(file), {}, tensors));
  });
}
