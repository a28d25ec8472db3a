#include "editor/sliders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "veld/tools/scene_query.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

void add_weights(const std::string& species, const State& state, std::vector<Slider>& sliders) {
  std::map<std::string, std::size_t> seen;
  for (const Behaviour& behaviour : state.behaviours) {
    const std::string& kind = behaviour.kind.text;
    const std::size_t among_kind = seen[kind]++;
    const std::string text = behaviour.weight.empty() ? "1" : behaviour.weight.text;
    sliders.push_back({fmt::format("{}/{}/{}/{}", species, state.name.text, kind, among_kind),
                       species,
                       behaviour.target.empty() ? kind : kind + " " + behaviour.target.text, text,
                       to_number<float>(text), state.name.text, kind, among_kind});
  }
}

State* find_state(Scene& scene, const Slider& slider) {
  for (Species& species : scene.species) {
    if (species.name.text != slider.species) continue;
    for (State* state : flattened_states(species.brain)) {
      if (state->name.text == slider.state) return state;
    }
  }
  return nullptr;
}

Behaviour* find_behaviour(Scene& scene, const Slider& slider) {
  State* state = find_state(scene, slider);
  if (state == nullptr) return nullptr;
  std::size_t seen = 0;
  for (Behaviour& behaviour : state->behaviours) {
    if (behaviour.kind.text == slider.kind && seen++ == slider.among_kind) return &behaviour;
  }
  return nullptr;
}

}  // namespace

std::vector<Slider> sliders_of(const Scene& scene) {
  const std::vector<Species> whole = resolved_species(scene);
  std::vector<Slider> sliders;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const std::string& species = whole[i].name.text;
    for (const auto& [name, value] : whole[i].params) {
      sliders.push_back({species + "/" + name.text, species, name.text, value.text,
                         to_number<float>(value.text)});
    }
    for (const State* state : flattened_states(scene.species[i].brain))
      add_weights(species, *state, sliders);
  }
  return sliders;
}

void set_slider(Scene& scene, const Slider& slider, float value) {
  if (!slider.state) return set_param(scene, slider.species, slider.name, value);
  Behaviour* behaviour = find_behaviour(scene, slider);
  if (behaviour == nullptr) throw Error("the scene no longer has " + in_quotes(slider.id));
  behaviour->weight = value;
}

std::pair<float, float> range_round(const Slider& slider) {
  const float value = slider.value.value_or(0);
  const float least = slider.state ? 5 : value == 0 ? 1 : 0;
  const double reach = std::max(least, std::min(std::abs(value), largest_number) * 2.5F);
  const double power = std::pow(10, std::floor(std::log10(reach)));
  double end = 10 * power;
  for (const double factor : {5, 2, 1}) {
    if (factor * power >= reach) end = factor * power;
  }
  return {value < 0 ? static_cast<float>(-end) : 0, static_cast<float>(end)};
}

}  // namespace veld::studio
