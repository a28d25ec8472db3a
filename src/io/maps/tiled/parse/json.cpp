// Tiled's JSON format says what its XML format does, so it is turned into the same tree.
#include "io/maps/tiled/parse/elements.hpp"

#include <fmt/format.h>

namespace veld::maps::tiled {
namespace {

XmlElement as_tmx(XmlElement json, std::string_view tag);

void set(XmlElement& element, const char* key, Value value) {
  element.attributes.push_back({key, key, std::move(value)});
}

std::string_view layer_tag(const XmlElement& layer) {
  const std::string type = layer.value("type").text;
  if (type == "group") return "group";
  if (type == "objectgroup") return "objectgroup";
  return type == "imagelayer" ? "imagelayer" : "layer";
}

/// A list of properties, or before Tiled 1.2 one object with a member for each.
XmlElement properties_of(XmlElement json) {
  XmlElement list{.key = "properties", .tag = json.tag, .children = std::move(json.children)};
  for (const XmlAttribute& member : json.attributes) {
    XmlElement& property = list.children.emplace_back();
    set(property, "name", member.name);
    set(property, "value", member.value);
  }
  return list;
}

XmlElement outline_of(const XmlElement& json) {
  std::string points;
  for (const XmlElement& point : json.children) {
    points += fmt::format("{},{} ", point.value("x").text, point.value("y").text);
  }
  XmlElement outline{.key = json.key, .tag = json.tag};
  set(outline, "points", {points, json.tag.place});
  return outline;
}

/// Before Tiled 1.2, a tile's id is the name of the member that describes it.
void add_tiles(XmlElement& tileset, XmlElement list) {
  for (XmlElement& json : list.children) {
    const Value id = json.tag;
    XmlElement tile{.key = "tile", .tag = id};
    if (list.key == "tiles") {
      tile = as_tmx(std::move(json), "tile");
    } else {
      tile.children.push_back(properties_of(std::move(json)));
    }
    if (!id.empty()) set(tile, "id", id);
    tileset.children.push_back(std::move(tile));
  }
}

void add_member(XmlElement& element, XmlElement member) {
  const std::string key = member.key;
  if (key == "layers" || key == "objects" || key == "tilesets" || key == "chunks") {
    const std::string_view singular = std::string_view(key).substr(0, key.size() - 1);
    for (XmlElement& item : member.children) {
      const std::string_view tag = key == "layers" ? layer_tag(item) : singular;
      element.children.push_back(as_tmx(std::move(item), tag));
    }
  } else if (key == "tiles" || key == "tileproperties") {
    add_tiles(element, std::move(member));
  } else if (key == "properties") {
    element.children.push_back(properties_of(std::move(member)));
  } else if (key == "polygon" || key == "polyline") {
    element.children.push_back(outline_of(member));
  } else if (key == "data") {
    element.texts = std::move(member.texts);  // an array of numbers is CSV as it stands
  } else if (key == "object" || key == "tileset" || key == "text" || key == "tileoffset" ||
             key == "grid" || key == "objectgroup") {
    element.children.push_back(as_tmx(std::move(member), key));
  }
}

/// Moves what a layer says of its tiles into a `data` element.
void wrap_data(XmlElement& layer) {
  XmlElement data{.key = "data", .tag = layer.tag, .attributes = layer.attributes};
  data.texts = std::move(layer.texts);
  if (data.attribute("encoding") == nullptr) set(data, "encoding", "csv");
  for (XmlElement& child : std::exchange(layer.children, {})) {
    (child.key == "chunk" ? data : layer).children.push_back(std::move(child));
  }
  layer.children.push_back(std::move(data));
}

/// Puts the size of a tile's own image in an `image` element.
void add_image(XmlElement& tile) {
  XmlElement image{.key = "image", .tag = tile.tag};
  set(image, "width", tile.value("imagewidth"));
  set(image, "height", tile.value("imageheight"));
  tile.children.push_back(std::move(image));
}

XmlElement as_tmx(XmlElement json, std::string_view tag) {
  XmlElement element{
      .key = std::string(tag), .tag = json.tag, .attributes = std::move(json.attributes)};
  for (const char* shape : {"ellipse", "capsule", "point"}) {
    if (element.value(shape).text == "true") element.children.push_back({.key = shape});
  }
  for (XmlElement& member : json.children) add_member(element, std::move(member));
  if (tag == "tile") add_image(element);
  if (tag == "layer") wrap_data(element);
  return element;
}

/// Before Tiled 1.0, a file does not say what it is.
std::string root_tag(const XmlElement& json) {
  if (const Value type = json.value("type"); !type.empty()) return type.text;
  if (json.attribute("orientation") != nullptr) return "map";
  return json.attribute("tilewidth") != nullptr ? "tileset" : "";
}

}  // namespace

XmlElement parse_json(const std::shared_ptr<const Source>& source) {
  XmlElement json = parse_json_tree(source);
  const std::string tag = root_tag(json);
  return as_tmx(std::move(json), tag);
}

}  // namespace veld::maps::tiled
