#include "io/maps/tiled/level.hpp"

#include <cmath>

namespace veld::maps::tiled {

Level::Level(const XmlElement& map, MapFiles& files, Report& report)
    : report_(report),
      projection_(map),
      data_(map, report),
      project_(map, files),
      library_(files, project_),
      tilesets_(library_.tilesets_of(map)) {
  read_layers(map, {}, {});
  read_shapes();
}

const std::vector<Object>& Level::shapes_of(const TileKind& tile) const {
  static const std::vector<Object> none;
  const auto found = shapes_.find(tile.own);
  return found != shapes_.end() ? found->second : none;
}

const Outline& Level::outline_in_image(const Object& shape, const TileKind& tile) {
  const auto [known, added] = outlines_.try_emplace(&shape);
  if (added) known->second = outline_of(shape, space_of_shapes(tile, projection_));
  return known->second;
}

std::vector<const Traits*> Level::all_traits() const {
  std::vector<const Traits*> all = library_.all_traits() + project_.all_traits();
  for (const Traits& traits : traits_) all.push_back(&traits);
  return all;
}

const Traits& Level::read_traits(const XmlElement& element) {
  Traits& traits = traits_.emplace_back();
  traits.read(element);
  project_.add_defaults(traits, element.key == "object" ? "object" : "layer");
  return traits;
}

void Level::read_layers(const XmlElement& parent, const Lineage& groups, Pair offset) {
  for (const XmlElement& element : parent.children) {
    if (element.key != "layer" && element.key != "objectgroup" && element.key != "group") continue;
    Layer layer{.lineage = with_defaults(read_traits(element)) + groups,
                .place = element.tag.place,
                .offset = offset + Pair{number_or_zero(element.value("offsetx")),
                                        number_or_zero(element.value("offsety"))}};
    if (element.key == "group") {
      read_layers(element, layer.lineage, layer.offset);
      continue;
    }
    if (element.key == "layer") read_tiles(element, layer);
    read_objects(element, layer);
    layers_.push_back(std::move(layer));
  }
}

void Level::read_tiles(const XmlElement& element, Layer& layer) {
  const Pair tiles = projection_.step_in_tiles(layer.offset);
  check_reach(tiles, layer.place);
  layer.shift = {static_cast<int>(std::lround(tiles.x)), static_cast<int>(std::lround(tiles.y))};
  layer.patches = data_.read(element);
}

void Level::read_objects(const XmlElement& element, Layer& layer) {
  for (const XmlElement& child : element.children) {
    if (child.key == "object") read_object(child, layer);
  }
}

void Level::read_object(const XmlElement& element, Layer& layer) {
  Lineage own{&read_traits(element)};
  Object object{.element = &element,
                .own = std::move(own),
                .layer = layer.lineage.front(),
                .offset = layer.offset};
  const Tilesets* tilesets = &tilesets_;
  if (const Value name = element.value("template"); !name.empty()) {
    const Template& model = library_.template_named(name);
    if (model.failure) {
      report_.warn(model.failure->place,
                   "this template's objects are left out: " + model.failure->message);
      return;
    }
    object.model = &model.object;
    object.own.push_back(&model.traits);
    if (element.attribute("gid") == nullptr) tilesets = &model.tilesets;
  }
  object.tile = find_tile(*tilesets, to_gid(object.value("gid")));
  if (const Tileset* tileset = object.tile.tileset; tileset != nullptr && tileset->failure) {
    report_.warn(tileset->failure->place, "objects get no class or property from this tileset: " +
                                              tileset->failure->message);
  }
  object.inherited = object.tile.lineage + layer.lineage;
  // As in Tiled, the properties of its tile come before the defaults of its class.
  const Traits* classed = object.own.front()->kind.empty() ? object.own.back() : object.own.front();
  if (classed->defaults != nullptr) {
    object.inherited.insert(object.inherited.begin() + (object.tile.own != nullptr ? 1 : 0),
                            classed->defaults);
  }
  layer.objects.push_back(std::move(object));
}

void Level::read_shapes() {
  // NOLINTNEXTLINE(modernize-loop-convert): a shape's template may bring another tileset
  for (std::size_t i = 0; i < library_.tilesets().size(); ++i) {
    for (const auto& [id, tile] : library_.tilesets()[i].tiles) {
      if (child_of(tile.shapes, "object") == nullptr) continue;
      Layer group{.lineage = with_defaults(read_traits(tile.shapes))};
      read_objects(tile.shapes, group);
      shapes_[&tile] = std::move(group.objects);
    }
  }
}

}  // namespace veld::maps::tiled
