#include "io/scenes/scene_reader.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "expr/spelling.hpp"
#include "scene/brain_schema.hpp"

namespace veld {
namespace {

template <class Element>
bool is(const XmlElement& xml) {
  return xml.key == Schema<Element>::tag;
}

template <class Element>
Element read(const XmlElement& xml) {
  return read_fields<Element>(xml);
}

void read_entries(const XmlElement& xml, std::vector<Entry>& entries) {
  for (const XmlAttribute& attribute : xml.attributes) {
    entries.push_back({attribute.name, attribute.value});
  }
}

template <class Element>
Element read_with_vars(const XmlElement& xml) {
  auto element = read_fields<Element>(xml);
  for (const XmlElement& child : xml.children) read_entries(child, element.vars);
  return element;
}

template <>
Breed read<Breed>(const XmlElement& xml) {
  return read_with_vars<Breed>(xml);
}

/// Appends the element if it is one of the variant's kinds.
template <class... Kinds>
void read_action(const XmlElement& xml, std::vector<std::variant<Kinds...>>& actions) {
  ((is<Kinds>(xml) ? static_cast<void>(actions.emplace_back(read<Kinds>(xml))) : void()), ...);
}

void read_effects(const XmlElement& xml, std::vector<Effect>& effects) {
  for (const XmlElement& child : xml.children) read_action(child, effects);
}

template <>
Do read<Do>(const XmlElement& xml) {
  auto group = read_fields<Do>(xml);
  read_effects(xml, group.effects);
  return group;
}

template <>
Go read<Go>(const XmlElement& xml) {
  auto go = read_fields<Go>(xml);
  read_effects(xml, go.effects);
  return go;
}

template <>
On read<On>(const XmlElement& xml) {
  auto on = read_fields<On>(xml);
  for (const XmlElement& child : xml.children) read_action(child, on.actions);
  return on;
}

template <>
Behaviour read<Behaviour>(const XmlElement& xml) {
  auto behaviour = read_fields<Behaviour>(xml);
  behaviour.kind = {xml.key, xml.tag.place};
  const auto& fields = Schema<Behaviour>::fields;
  for (const XmlAttribute& attribute : xml.attributes) {
    const auto holds_it = [&](const auto& field) { return field.attribute.name == attribute.key; };
    if (std::none_of(fields.begin(), fields.end(), holds_it)) {
      behaviour.settings.push_back({{attribute.key, attribute.name.place}, attribute.value});
    }
  }
  return behaviour;
}

State read_state(const XmlElement& xml);

/// Takes what both a brain and a state can hold. False for any other element.
template <class Holder>
bool read_part(const XmlElement& xml, Holder& holder) {
  const std::size_t actions = holder.actions.size();
  read_action(xml, holder.actions);
  if (is<Go>(xml)) std::get<Go>(holder.actions.back()).states_above = holder.states.size();
  if (is<State>(xml)) holder.states.push_back(read_state(xml));
  if (is<On>(xml)) holder.handlers.push_back(read<On>(xml));
  return is<State>(xml) || is<On>(xml) || holder.actions.size() > actions;
}

State read_state(const XmlElement& xml) {
  auto state = read_fields<State>(xml);
  for (const XmlElement& child : xml.children) {
    if (child.key == "enter" || child.key == "leave") {
      read_effects(child, child.key == "enter" ? state.on_enter : state.on_leave);
    } else if (!read_part(child, state)) {
      state.behaviours.push_back(read<Behaviour>(child));
    }
  }
  return state;
}

template <>
Brain read<Brain>(const XmlElement& xml) {
  auto brain = read_fields<Brain>(xml);
  for (const XmlElement& child : xml.children) read_part(child, brain);
  return brain;
}

template <>
SceneNetwork read<SceneNetwork>(const XmlElement& xml) {
  auto network = read_fields<SceneNetwork>(xml);
  for (const XmlElement& child : xml.children) {
    if (is<NetworkInput>(child)) network.inputs.push_back(read<NetworkInput>(child));
    if (is<NetworkOutput>(child)) network.outputs.push_back(read<NetworkOutput>(child));
  }
  return network;
}

std::vector<Value> read_list(const Value& list) {
  std::vector<Value> items;
  std::size_t searched = 0;
  for (const std::string_view word : split_list(list.text)) {
    Place place = list.place;
    const std::size_t found = std::string_view(place.source->text)
                                  .substr(place.offset, place.length)
                                  .find(word, searched);
    searched = found == std::string_view::npos ? found : found + word.size();
    if (found != std::string_view::npos) place = {place.source, place.offset + found, word.size()};
    items.emplace_back(std::string(word), std::move(place));
  }
  return items;
}

}  // namespace

Species read_species(const XmlElement& xml) {
  auto species = read_fields<Species>(xml);
  species.roles = read_list(xml.value("roles"));
  species.publics = read_list(xml.value("public"));
  for (const XmlElement& child : xml.children) {
    if (is<Body>(child)) species.body = read<Body>(child);
    if (is<Sense>(child)) species.senses.push_back(read<Sense>(child));
    if (child.key == "params") read_entries(child, species.params);
    if (child.key == "vars") read_entries(child, species.vars);
    if (child.key == "look") read_entries(child, species.look);
    if (is<Trait>(child)) species.traits.push_back(read<Trait>(child));
    if (is<SceneNetwork>(child)) species.networks.push_back(read<SceneNetwork>(child));
    if (is<Detail>(child)) species.detail = read<Detail>(child);
    if (is<Brain>(child)) species.brain = read<Brain>(child);
  }
  return species;
}

Spawn read_spawn(const XmlElement& xml) { return read_with_vars<Spawn>(xml); }

}  // namespace veld
