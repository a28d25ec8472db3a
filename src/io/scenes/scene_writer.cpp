// From plain data to Veld's own dialect.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "expr/spelling.hpp"
#include "io/files/reading.hpp"
#include "io/maps/formats.hpp"
#include "io/xml/escapes.hpp"
#include "scene/schema/schema.hpp"

namespace veld {
namespace {

/// An element to be written.
struct Node {
  std::string tag{};
  std::vector<Entry> attributes{};
  std::vector<Node> children{};
  std::vector<std::string> lines{};  // of text that needs no escaping

  [[nodiscard]] bool empty() const { return attributes.empty() && children.empty(); }
};

template <class Element>
Node node_of(const Element& element);

template <class... Kinds>
Node node_of(const std::variant<Kinds...>& action) {
  return std::visit([](const auto& kind) { return node_of(kind); }, action);
}

template <class Element>
void add_all(Node& parent, const std::vector<Element>& elements) {
  for (const Element& element : elements) parent.children.push_back(node_of(element));
}

void add_unless_empty(Node& parent, Node child) {
  if (!child.empty()) parent.children.push_back(std::move(child));
}

// What each kind of element has beyond the fields of its schema. Most kinds have nothing.
template <class Element>
void add_content(Node& /*node*/, const Element& /*element*/) {}

void add_content(Node& node, const Behaviour& behaviour) {
  node.tag = behaviour.kind.text;
  for (const Entry& setting : behaviour.settings) {
    if (!setting.value.empty()) node.attributes.push_back(setting);
  }
}

void add_content(Node& node, const Breed& breed) { add_unless_empty(node, {"vars", breed.vars}); }
void add_content(Node& node, const Spawn& spawn) { add_unless_empty(node, {"vars", spawn.vars}); }
void add_content(Node& node, const Do& group) { add_all(node, group.effects); }
void add_content(Node& node, const Go& go) { add_all(node, go.effects); }
void add_content(Node& node, const On& on) { add_all(node, on.actions); }

/// A `go` is written below as many states as it says, and other actions keep their order.
template <class Holder>
void add_parts(Node& node, const Holder& holder) {
  const std::size_t states = holder.states.size();
  std::vector<std::vector<Action>> below(states + 1);
  std::size_t lowest = 0;
  for (const Action& action : holder.actions) {
    const Go* go = std::get_if<Go>(&action);
    const std::size_t position = go == nullptr ? lowest : std::min(go->states_above, states);
    below[position].push_back(action);
    lowest = std::max(lowest, position);
  }
  add_all(node, holder.handlers);
  add_all(node, below[0]);
  for (std::size_t i = 0; i < states; ++i) {
    node.children.push_back(node_of(holder.states[i]));
    add_all(node, below[i + 1]);
  }
}

void add_effects(Node& parent, const char* tag, const std::vector<Effect>& effects) {
  Node node{.tag = tag};
  add_all(node, effects);
  add_unless_empty(parent, std::move(node));
}

void add_content(Node& node, const State& state) {
  add_unless_empty(node, {"params", state.params});
  add_all(node, state.results);
  add_effects(node, "enter", state.on_enter);
  add_effects(node, "leave", state.on_leave);
  add_all(node, state.behaviours);
  add_parts(node, state);
}

void add_content(Node& node, const Brain& brain) { add_parts(node, brain); }

void add_content(Node& node, const SceneNetwork& network) {
  if (network.data && network.file.empty()) {
    throw_at(network.place,
             fmt::format(R"(cannot write the weights of {}; call save_network and name its "file")",
                         in_quotes(network.name.text)));
  }
  add_all(node, network.inputs);
  add_all(node, network.outputs);
}

void add_list(Node& node, const char* attribute, const char* what,
              const std::vector<Value>& names) {
  std::string list;
  for (const Value& name : names) {
    if (name.text.find(',') != std::string::npos) {
      throw_at(name.place, fmt::format("cannot write the {} {}: a comma would split it", what,
                                       in_quotes(name.text)));
    }
    list += (list.empty() ? "" : " ") + name.text;
  }
  if (!list.empty()) node.attributes.push_back({attribute, list});
}

void add_content(Node& node, const Species& species) {
  add_list(node, "roles", "role", species.roles);
  add_list(node, "public", "var", species.publics);
  add_unless_empty(node, node_of(species.body));
  add_unless_empty(node, {"params", species.params});
  add_all(node, species.traits);
  add_unless_empty(node, {"vars", species.vars});
  add_unless_empty(node, {"look", species.look});
  add_all(node, species.access);
  add_all(node, species.senses);
  add_all(node, species.memories);
  add_all(node, species.spots);
  add_all(node, species.offers);
  add_all(node, species.networks);
  add_unless_empty(node, node_of(species.detail));
  add_unless_empty(node, node_of(species.brain));
}

void add_content(Node& node, const SceneMesh& mesh) {
  if (mesh.data && mesh.file.empty()) {
    throw Error(R"(cannot write a navmesh that has no file; name its level in "file")");
  }
  add_all(node, mesh.areas);
  add_all(node, mesh.links);
}

template <class Element>
Node node_of(const Element& element) {
  Node node{.tag = std::string(schema_of<Element>().tag)};
  for (const auto& [member, attribute] : schema_of<Element>().fields) {
    const Value& value = element.*member;
    if (!value.empty()) node.attributes.push_back({std::string(attribute.name), value});
  }
  add_content(node, element);
  return node;
}

/// The tiles are drawn in it, so that the scene needs no other file.
Node world_node(Settings world) {
  if (!world.tiles) return node_of(world);
  maps::Drawing drawing = maps::draw_ascii(*world.tiles);
  world.map = {};
  world.blocks = drawing.blocks;
  world.costs = drawing.costs;
  world.kinds = drawing.kinds;
  Node node = node_of(world);
  node.children.push_back({.tag = "map", .lines = std::move(drawing.rows)});
  return node;
}

/// Names each file as seen from the one that is written.
void rebase_files(Node& node, const std::filesystem::path& written) {
  const bool names_file =
      node.tag == schema_of<SceneMesh>().tag || node.tag == schema_of<SceneNetwork>().tag;
  for (auto& [name, value] : node.attributes) {
    if (names_file && name.text == "file") {
      value = portable_text(path_from_file(written, file_named(value)));
    }
  }
  for (Node& child : node.children) rebase_files(child, written);
}

const std::string& checked_name(const Value& name) {
  if (!is_xml_name(name.text) || name.text == "xmlns") {
    throw_at(name.place,
             fmt::format("cannot write {} as a name in XML; use letters, digits and \"_\"",
                         in_quotes(name.text)));
  }
  return name.text;
}

/// All but its closing `>`. Attributes that pass the margin go on under the first.
void print_start_tag(const Node& node, std::size_t indent, std::string& text) {
  constexpr std::size_t margin = 98;
  std::string line = std::string(indent, ' ') + "<" + checked_name(node.tag);
  const std::size_t hanging = line.size();
  std::set<std::string_view> names;
  for (const auto& [name, value] : node.attributes) {
    if (!names.insert(name.text).second) {
      throw_at(name.place,
               fmt::format("cannot write {} twice in <{}>", in_quotes(name.text), node.tag));
    }
    const std::string attribute =
        fmt::format(" {}=\"{}\"", checked_name(name), escaped(value.text));
    if (line.size() > hanging && line.size() + attribute.size() > margin) {
      text += line + "\n";
      line.assign(hanging, ' ');
    }
    line += attribute;
  }
  text += line;
}

void print(const Node& node, std::size_t indent, std::string& text) {
  print_start_tag(node, indent, text);
  if (node.children.empty() && node.lines.empty()) {
    text += "/>\n";
    return;
  }
  text += ">\n";
  for (const std::string& line : node.lines) text += std::string(indent + 2, ' ') + line + "\n";
  const Node* previous = nullptr;
  for (const Node& child : node.children) {
    const bool new_paragraph = indent == 0 && previous != nullptr &&
                               (previous->tag != child.tag || !previous->children.empty());
    if (new_paragraph) text += "\n";
    print(child, indent + 2, text);
    previous = &child;
  }
  text += std::string(indent, ' ') + "</" + node.tag + ">\n";
}

std::string on_one_line(const Node& node) {
  std::string text = "<" + node.tag;
  for (const auto& [name, value] : node.attributes)
    text += fmt::format(" {}=\"{}\"", name.text, escaped(value.text));
  return text + "/>";
}

}  // namespace

std::string element_xml(const Obstacle& obstacle) { return on_one_line(node_of(obstacle)); }
std::string element_xml(const Path& path) { return on_one_line(node_of(path)); }

std::string to_xml(const Scene& scene) { return to_xml(scene, "scene"); }

std::string to_xml(const Scene& scene, const std::filesystem::path& name) {
  Node root{.tag = "scene", .attributes = {{"version", "1"}}};
  Node world = world_node(scene.world);
  add_unless_empty(world, node_of(scene.world.navmesh));
  add_all(world, scene.world.waypoints);
  add_unless_empty(root, std::move(world));
  add_all(root, scene.grids);
  for (const Routine& routine : scene.routines)
    root.children.emplace_back(node_of(routine)).tag = "routine";
  add_all(root, scene.species);
  add_all(root, scene.spawns);
  add_all(root, scene.paths);
  add_all(root, scene.obstacles);
  add_all(root, scene.regions);
  rebase_files(root, name);
  std::string text;
  print(root, 0, text);
  if (text.size() > max_scene_bytes) {
    throw Error(
        fmt::format("cannot write the scene: as one file it is larger than {} MiB, the "
                    "limit for reading it",
                    max_scene_bytes >> 20));
  }
  return text;
}

void save_scene(const Scene& scene, const std::filesystem::path& file) {
  write_file(file, to_xml(scene, file));
}

}  // namespace veld
