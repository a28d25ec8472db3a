// Scenes and networks. Python cannot change either, so its threads can share them.
#include <map>

#include "binding.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld::python {
namespace {

namespace fs = std::filesystem;

template <class Setting>
using Settings = std::map<std::string, Setting>;

/// From "SPECIES.NAME".
std::pair<std::string, std::string> owner_and_name(const std::string& both) {
  const std::size_t dot = both.rfind('.');
  if (dot == std::string::npos)
    throw Error('"' + both + "\" is not SPECIES.NAME, as in deer.alarm");
  return {both.substr(0, dot), both.substr(dot + 1)};
}

Scene changed(Scene scene, std::optional<std::uint64_t> seed, const Settings<double>& params,
              const Settings<std::size_t>& populations, const Settings<Network>& networks) {
  if (seed) scene.world.seed = *seed;
  for (const auto& [key, value] : params) {
    const auto [species, name] = owner_and_name(key);
    set_param(scene, species, name, value);
  }
  for (const auto& [species, count] : populations) set_population(scene, species, count);
  for (const auto& [key, network] : networks) {
    const auto [species, name] = owner_and_name(key);
    set_network(scene, species, name, network);
  }
  return scene;
}

template <class Read>
Scene read_and_warn(const Read& read) {
  std::vector<Diagnostic> warnings;
  Scene scene = read(&warnings);
  warn_of(warnings);
  return scene;
}

using LayerParts = std::tuple<Numbers<float>, Numbers<float>, std::string, float>;

std::vector<LayerParts> layers_of(const Network& network) {
  std::vector<LayerParts> layers;
  layers.reserve(network.layers.size());
  for (const Layer& layer : network.layers) {
    layers.emplace_back(copy_of(layer.weights, {layer.outputs, layer.inputs}),
                        copy_of(layer.biases, {layer.outputs}),
                        activation_names.at(static_cast<std::size_t>(layer.activation)),
                        layer.leak);
  }
  return layers;
}

Network network_of(const std::vector<LayerParts>& layers) {
  Network network;
  for (const auto& [weights, biases, activation, leak] : layers) {
    const auto known = std::ranges::find(activation_names, activation);
    if (known == activation_names.end())
      throw Error("there is no activation \"" + activation + '"');
    if (weights.ndim() != 2) throw Error("a layer's weights are a row of inputs for each output");
    network.layers.push_back({static_cast<std::uint32_t>(weights.shape(1)),
                              static_cast<std::uint32_t>(weights.shape(0)),
                              static_cast<Activation>(known - activation_names.begin()),
                              {weights.data(), weights.data() + weights.size()},
                              {biases.data(), biases.data() + biases.size()},
                              leak});
  }
  if (const std::string fault = fault_of(network); !fault.empty()) throw Error(fault);
  return network;
}

Numbers<float> outputs_for(const Network& network, const Numbers<float>& inputs) {
  if (inputs.ndim() == 0) throw Error("a network takes an array of inputs");
  Extents shape(inputs.shape(), inputs.shape() + inputs.ndim());
  const std::size_t width = std::exchange(shape.back(), network.outputs());
  if (width == 0) static_cast<void>(evaluate(network, {}));  // which refuses that
  std::vector<float> outputs;
  for (py::ssize_t at = 0; at < inputs.size(); at += static_cast<py::ssize_t>(width)) {
    const std::vector<float> row = evaluate(network, {inputs.data() + at, width});
    outputs.insert(outputs.end(), row.begin(), row.end());
  }
  return copy_of(outputs, shape);
}

}  // namespace

void add_scenes(py::module_& module) {
  py::class_<Network>(module, "Network")
      .def(py::init(&network_of), "layers"_a)
      .def_static(
          "load",
          [](const fs::path& file, const std::vector<std::string>& inputs,
             const std::vector<std::string>& outputs) {
            return load_network(file, {}, {inputs, outputs});
          },
          "file"_a, py::kw_only(), "inputs"_a = py::tuple(), "outputs"_a = py::tuple())
      .def("save", &save_network, "file"_a)
      .def_property_readonly("layers", &layers_of)
      .def("__call__", &outputs_for, "inputs"_a)
      .def(
          "__eq__", [](const Network& a, const Network& b) { return a == b; }, py::is_operator())
      .def("__repr__", [](const Network& network) { return "<Network " + shape_of(network) + ">"; })
      .def(py::pickle(&layers_of, &network_of));

  py::class_<Scene>(module, "Scene")
      .def("changed", &changed, py::kw_only(), "seed"_a = py::none(), "params"_a = py::dict(),
           "populations"_a = py::dict(), "networks"_a = py::dict())
      .def("to_xml", [](const Scene& scene) { return to_xml(scene); })
      .def("save", &save_scene, "file"_a)
      .def(py::pickle([](const Scene& scene) { return as_python(scene_to_bytes(scene)); },
                      [](const py::bytes& bytes) { return scene_from_bytes(bytes_in(bytes)); }));

  module.def(
      "load",
      [](const fs::path& file, bool untrained, const std::optional<fs::path>& folder) {
        const LoadOptions options{.untrained = untrained, .files = {folder.value_or("")}};
        return read_and_warn([&](auto* warnings) { return load_scene(file, options, warnings); });
      },
      "file"_a, py::kw_only(), "untrained"_a = false, "folder"_a = py::none());
  module.def(
      "parse",
      [](const std::string& text, const fs::path& name) {
        return read_and_warn([&](auto* warnings) { return parse_scene(text, name, warnings); });
      },
      "text"_a, "name"_a = "scene");
}

}  // namespace veld::python
