#include "io/scenes/scene_reader.hpp"

#include <algorithm>

#include "expr/spelling.hpp"

namespace veld {
namespace {

template <class Element>
bool is(const XmlElement& xml) {
  return xml.key == schema_of<Element>().tag;
}

template <class Element>
Element read(const XmlElement& xml);

void read_entries(const XmlElement& xml, std::vector<Entry>& entries) {
  for (const XmlAttribute& attribute : xml.attributes) {
    entries.push_back({attribute.name, attribute.value});
  }
}

/// Appends the element if it is one of the variant's kinds.
template <class... Kinds>
void read_action(const XmlElement& xml, std::vector<std::variant<Kinds...>>& actions) {
  ((is<Kinds>(xml) ? static_cast<void>(actions.emplace_back(read<Kinds>(xml))) : void()), ...);
}

Behaviour read_behaviour(const XmlElement& xml) {
  auto behaviour = read_fields<Behaviour>(xml);
  behaviour.kind = {xml.key, xml.tag.place};
  const auto& fields = schema_of<Behaviour>().fields;
  for (const XmlAttribute& attribute : xml.attributes) {
    const auto holds_it = [&](const auto& field) { return field.attribute.name == attribute.key; };
    if (std::none_of(fields.begin(), fields.end(), holds_it)) {
      behaviour.settings.push_back({{attribute.key, attribute.name.place}, attribute.value});
    }
  }
  return behaviour;
}

/// Takes what both a brain and a state can hold. False for any other element.
template <class Holder>
bool read_part(const XmlElement& xml, Holder& holder) {
  const std::size_t actions = holder.actions.size();
  read_action(xml, holder.actions);
  if (is<Go>(xml)) std::get<Go>(holder.actions.back()).states_above = holder.states.size();
  if (is<State>(xml)) holder.states.push_back(read<State>(xml));
  if (is<On>(xml)) holder.handlers.push_back(read<On>(xml));
  return is<State>(xml) || is<On>(xml) || holder.actions.size() > actions;
}

// What each kind of element does with a child. Most kinds have none.
template <class Element>
void read_child(const XmlElement& /*xml*/, Element& /*parent*/) {}
void read_child(const XmlElement& xml, Breed& breed) { read_entries(xml, breed.vars); }
void read_child(const XmlElement& xml, Spawn& spawn) { read_entries(xml, spawn.vars); }
void read_child(const XmlElement& xml, Do& group) { read_action(xml, group.effects); }
void read_child(const XmlElement& xml, Go& go) { read_action(xml, go.effects); }
void read_child(const XmlElement& xml, On& on) { read_action(xml, on.actions); }
void read_child(const XmlElement& xml, Brain& brain) { read_part(xml, brain); }

void read_child(const XmlElement& xml, State& state) {
  if (xml.key == "enter" || xml.key == "leave") {
    for (const XmlElement& effect : xml.children) {
      read_action(effect, xml.key == "enter" ? state.on_enter : state.on_leave);
    }
  } else if (xml.key == "params") {
    read_entries(xml, state.params);
  } else if (is<PlanResult>(xml)) {
    state.results.push_back(read<PlanResult>(xml));
  } else if (!read_part(xml, state)) {
    state.behaviours.push_back(read_behaviour(xml));
  }
}

void read_child(const XmlElement& xml, SceneNetwork& network) {
  if (is<NetworkInput>(xml)) network.inputs.push_back(read<NetworkInput>(xml));
  if (is<NetworkOutput>(xml)) network.outputs.push_back(read<NetworkOutput>(xml));
}

void read_child(const XmlElement& xml, Species& species) {
  if (is<Body>(xml)) species.body = read<Body>(xml);
  if (is<Sense>(xml)) species.senses.push_back(read<Sense>(xml));
  if (is<Access>(xml)) species.access.push_back(read<Access>(xml));
  if (is<Memory>(xml)) species.memories.push_back(read<Memory>(xml));
  if (is<SceneSpot>(xml)) species.spots.push_back(read<SceneSpot>(xml));
  if (is<Offer>(xml)) species.offers.push_back(read<Offer>(xml));
  if (xml.key == "params") read_entries(xml, species.params);
  if (xml.key == "vars") read_entries(xml, species.vars);
  if (xml.key == "look") read_entries(xml, species.look);
  if (is<Trait>(xml)) species.traits.push_back(read<Trait>(xml));
  if (is<SceneNetwork>(xml)) species.networks.push_back(read<SceneNetwork>(xml));
  if (is<Detail>(xml)) species.detail = read<Detail>(xml);
  if (is<Brain>(xml)) species.brain = read<Brain>(xml);
}

void read_child(const XmlElement& xml, SceneMesh& mesh) {
  if (xml.key == "area") mesh.areas.push_back(read<SceneArea>(xml));
  if (xml.key == "link") mesh.links.push_back(read<SceneLink>(xml));
}

void read_child(const XmlElement& xml, Settings& world) {
  if (xml.key == "navmesh") world.navmesh = read<SceneMesh>(xml);
  if (xml.key == "waypoint") world.waypoints.push_back(read<SceneWaypoint>(xml));
}

template <class Element>
Element read(const XmlElement& xml) {
  auto element = read_fields<Element>(xml);
  for (const XmlElement& child : xml.children) read_child(child, element);
  return element;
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
  auto species = read<Species>(xml);
  species.roles = read_list(xml.value("roles"));
  species.publics = read_list(xml.value("public"));
  return species;
}

Routine read_routine(const XmlElement& xml) { return read<Routine>(xml); }

Spawn read_spawn(const XmlElement& xml) { return read<Spawn>(xml); }

Settings read_settings(const XmlElement& xml) { return read<Settings>(xml); }

}  // namespace veld
