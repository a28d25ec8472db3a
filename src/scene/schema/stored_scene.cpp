#include "scene/schema/stored_scene.hpp"

#include <algorithm>

#include "base/binary_file.hpp"
#include "scene/schema/schema.hpp"
#include "veld/network.hpp"
#include "veld/snapshot.hpp"

namespace veld {

// These are found through their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)

static void transfer(Archive& archive, Entry& entry) { archive(entry.name, entry.value); }

static void transfer(Archive& archive, Layer& layer) {
  archive(layer.inputs, layer.outputs, layer.weights, layer.biases, layer.leak);
  archive.choice(layer.activation, Activation::precise_sigmoid);
}

static void transfer(Archive& archive, Network& network) { archive(network.layers); }

// NOLINTEND(misc-use-anonymous-namespace)

namespace {

constexpr FileFormat scene_kind{"VELDSCEN", "scene", saved_format_version};

class SceneStore {
 public:
  explicit SceneStore(Archive& archive, std::vector<Routine>* routines = nullptr)
      : archive_(archive), routines_(routines) {}

  template <class... Parts>
  void operator()(Parts&... parts) {
    (one(parts), ...);
  }

 private:
  /// Deeper than a scene file can nest its states, and shallow enough for any stack.
  static constexpr int most_depth = 200;

  /// These lists are stored by name, as an attribute is, since earlier versions have no place for
  /// them.
  template <class Element, class Visit>
  void for_each_named_list(Element& element, const Visit& visit) {
    if constexpr (std::is_same_v<Element, Species>) {
      visit("memories", element.memories);
      visit("spots", element.spots);
      visit("access", element.access);
      visit("offers", element.offers);
    } else if constexpr (std::is_same_v<Element, State>) {
      visit("results", element.results);
      visit("params", element.params);
    } else if constexpr (std::is_same_v<Element, Settings>) {
      if (routines_ != nullptr) visit("routines", *routines_);
    }
  }

  template <class Element>
  void one(Element& element) {
    archive_.require(++depth_ <= most_depth, "the nesting");
    archive_.reads() ? read_attributes(element) : write_attributes(element);
    inside(element);
    --depth_;
  }

  template <class Item>
  void one(std::vector<Item>& items) {
    const std::size_t count = archive_.count(items.size());
    for (std::size_t i = 0; i < count; ++i) one(archive_.reads() ? items.emplace_back() : items[i]);
  }

  template <class... Kinds>
  void one(std::variant<Kinds...>& action) {
    const auto tag_of = []<class Kind>(const Kind& /*kind*/) { return schema_of<Kind>().tag; };
    const std::string_view tag = archive_.text(std::visit(tag_of, action));
    if (archive_.reads()) {
      archive_.require(((tag == schema_of<Kinds>().tag && (action = Kinds{}, true)) || ...),
                       "a tag");
    }
    std::visit([this](auto& kind) { this->one(kind); }, action);
  }

  template <class Data>
  void one(std::shared_ptr<const Data>& data) {
    std::optional<Data> copy;
    if (data) copy = *data;
    archive_(copy);
    if (archive_.reads() && copy) data = std::make_shared<const Data>(std::move(*copy));
  }

  void one(std::shared_ptr<const TileMap>& map) {
    Tile size = map ? Tile{map->width(), map->height()} : Tile{};
    // A map with kinds of tile is marked by a width below 0.
    if (map && map->kinds().size() > 1) size.x = -size.x;
    archive_(size);
    if (size == Tile{}) return;
    const bool has_kinds = size.x < 0 && size.x >= -max_map_side;
    if (has_kinds) size.x = -size.x;
    if (!archive_.reads()) {
      write_tiles(*map);
      if (has_kinds) write_kinds(*map);
      return;
    }
    archive_.require(size.x > 0 && size.y > 0, "the size of the map");
    TileMap read(size.x, size.y);
    read_tiles(read);
    if (has_kinds) read_kinds(read);
    map = std::make_shared<const TileMap>(std::move(read));
  }

  void one(Value& value) { archive_(value); }
  void one(Entry& entry) { archive_(entry); }

  // A map is runs of one cost, row by row.
  void write_tiles(const TileMap& map) {
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width();) {
        float cost = map.cost({x, y});
        while (x < map.width() && map.cost({x, y}) == cost) ++x;
        archive_(x, cost);
      }
    }
  }

  void read_tiles(TileMap& map) {
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width();) {
        int end = 0;
        float cost = 0;
        archive_(end, cost);
        archive_.require(end > x && end <= map.width() && cost > 0, "a row of the map");
        for (; x < end; ++x) map.set_cost({x, y}, cost);
      }
    }
  }

  // So are its kinds. Each is first given to a tile, so that one that no tile has is kept too.
  void write_kinds(const TileMap& map) {
    std::vector<std::string> names(map.kinds().begin(), map.kinds().end());
    archive_(names);
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width();) {
        auto kind = static_cast<std::uint32_t>(map.kind_number({x, y}));
        while (x < map.width() && map.kind_number({x, y}) == kind) ++x;
        archive_(x, kind);
      }
    }
  }

  void read_kinds(TileMap& map) {
    std::vector<std::string> names;
    archive_(names);
    archive_.require(
        names.size() <= max_tile_kinds && std::count(names.begin(), names.end(), "") == 0,
        "a kind of tile");
    for (const std::string& name : names) map.set_kind({}, name);
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width();) {
        int end = 0;
        std::uint32_t kind = 0;
        archive_(end, kind);
        archive_.require(end > x && end <= map.width() && kind < names.size(), "a kind of tile");
        for (; x < end; ++x) map.set_kind({x, y}, names[kind]);
      }
    }
  }

  // An empty name ends the attributes.
  template <class Element>
  void write_attributes(Element& element) {
    for (const Field<Element>& field : schema_of<Element>().fields) {
      if ((element.*field.member).empty()) continue;
      static_cast<void>(archive_.text(field.attribute.name));
      archive_(element.*field.member);
    }
    for_each_named_list(element, [this](std::string_view name, auto& list) {
      if (list.empty()) return;
      static_cast<void>(archive_.text(name));
      this->one(list);
    });
    static_cast<void>(archive_.text(""));
  }

  template <class Element>
  void read_attributes(Element& element) {
    for (std::string_view name; !(name = archive_.text("")).empty();) {
      bool is_a_list = false;
      for_each_named_list(element, [&](std::string_view its_name, auto& list) {
        if (its_name != name) return;
        is_a_list = true;
        this->one(list);
      });
      if (is_a_list) continue;
      const auto& fields = schema_of<Element>().fields;
      const auto field = std::find_if(fields.begin(), fields.end(), [&](const auto& known) {
        return known.attribute.name == name;
      });
      archive_.require(field != fields.end(), "an attribute");
      archive_(element.*field->member);
    }
  }

  template <class Element>
  void inside(Element& /*element*/) {}
  void inside(Settings& world) { (*this)(world.tiles, world.navmesh, world.waypoints); }
  void inside(SceneMesh& mesh) { (*this)(mesh.areas, mesh.links, mesh.data); }
  void inside(Species& species) {
    (*this)(species.roles, species.body, species.params, species.vars, species.look, species.senses,
            species.brain, species.traits, species.publics, species.networks, species.detail);
  }
  void inside(SceneNetwork& network) { (*this)(network.inputs, network.outputs, network.data); }
  void inside(Spawn& spawn) { (*this)(spawn.vars); }
  void inside(Brain& brain) { (*this)(brain.actions, brain.handlers, brain.states); }
  void inside(State& state) {
    (*this)(state.behaviours, state.actions, state.handlers, state.on_enter, state.on_leave,
            state.states);
  }
  void inside(Behaviour& behaviour) { (*this)(behaviour.kind, behaviour.settings); }
  void inside(On& handler) { (*this)(handler.actions); }
  void inside(Do& group) { (*this)(group.effects); }
  void inside(Breed& breed) { (*this)(breed.vars); }
  void inside(Go& go) {
    (*this)(go.effects);
    archive_.size(go.states_above);
  }

  Archive& archive_;
  std::vector<Routine>* routines_;  // of the scene, which go with its world
  int depth_ = 0;
};

}  // namespace

void transfer(Archive& archive, Value& value) { archive(value.text); }

void transfer(Archive& archive, Scene& scene) {
  SceneStore{archive, &scene.routines}(scene.world, scene.species, scene.spawns, scene.paths,
                                       scene.obstacles, scene.regions, scene.grids);
}

void transfer(Archive& archive, Spawn& spawn) { SceneStore{archive}(spawn); }

std::size_t text_size(Species species) {
  for (SceneNetwork& network : species.networks) network.data.reset();
  Bytes bytes;
  Archive archive(bytes);
  SceneStore{archive}(species);
  return bytes.size();
}

Bytes scene_to_bytes(Scene scene) {
  Bytes content;
  Archive archive(content);
  archive(scene);
  return wrap_file(scene_kind, content);
}

Scene scene_from_bytes(std::span<const std::byte> bytes) {
  Archive archive(unwrap_file(scene_kind, bytes).content, Archive::Origin::foreign);
  Scene scene;
  archive(scene);
  archive.require(archive.unread().empty(), "a length");
  return scene;
}

}  // namespace veld
