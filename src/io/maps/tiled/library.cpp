#include "io/maps/tiled/library.hpp"

#include <iterator>

#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

constexpr int largest_id = std::numeric_limits<int>::max();

WrittenPair written_size(const XmlElement& element) {
  return {element.value("width"), element.value("height")};
}

void read_tile(const XmlElement& element, Project& project, TileDetails& tile) {
  tile.traits.read(element);
  project.add_defaults(tile.traits, "tile");
  // It may show only a part of its image.
  const XmlElement* sized = element.value("width").empty() ? child_of(element, "image") : &element;
  if (sized != nullptr && !sized->value("width").empty()) tile.size = written_size(*sized);
  if (const XmlElement* shapes = child_of(element, "objectgroup")) tile.shapes = *shapes;
}

Tileset read_tileset(const XmlElement& element, Project& project) {
  Tileset tileset{.tile_size = {element.value("tilewidth"), element.value("tileheight")},
                  .alignment = element.value("objectalignment").text,
                  .fits_grid = element.value("tilerendersize").text == "grid",
                  .keeps_aspect = element.value("fillmode").text == "preserve-aspect-fit"};
  tileset.traits.read(element);
  project.add_defaults(tileset.traits, "tileset");
  for (const XmlElement& child : element.children) {
    if (child.key == "tile") {
      read_tile(child, project, tileset.tiles[whole_number(child, "id", 0, largest_id)]);
    } else if (child.key == "tileoffset") {
      tileset.offset = {child.value("x"), child.value("y")};
    } else if (child.key == "grid" && child.value("orientation").text == "isometric") {
      tileset.isometric_grid = written_size(child);
    }
  }
  return tileset;
}

}  // namespace

TileKind find_tile(const Tilesets& tilesets, Gid gid) {
  const Gid number = gid & all_but_flags;
  const auto next = tilesets.upper_bound(number);
  if (next == tilesets.begin()) return {gid};
  const auto& [first, tileset] = *std::prev(next);
  const Lineage of_set = with_defaults(tileset->traits);
  const auto tile = tileset->tiles.find(number - first);
  if (tile == tileset->tiles.end()) return {gid, tileset, nullptr, of_set};
  return {gid, tileset, &tile->second, with_defaults(tile->second.traits) + of_set};
}

Tilesets Library::tilesets_of(const XmlElement& root) {
  Tilesets tilesets;
  for (const XmlElement& child : root.children) {
    if (child.key != "tileset") continue;
    const int first = whole_number(child, "firstgid", 1, largest_id);
    tilesets[first] = &tileset_for(child);
  }
  return tilesets;
}

const Tileset& Library::tileset_for(const XmlElement& element) {
  const Value name = element.value("source");
  if (name.empty()) return tilesets_.emplace_back(read_tileset(element, project_));
  const Tileset*& known = tileset_files_[file_named(name).lexically_normal()];
  if (known != nullptr) return *known;
  Tileset& tileset = tilesets_.emplace_back();
  known = &tileset;
  try {
    tileset = read_tileset(parse_file(files_.open_named(name), "tileset"), project_);
  } catch (const Error& error) {
    tileset.failure = error.diagnostics().front();
    if (!tileset.failure->place.source) tileset.failure->place = name.place;
  }
  return tileset;
}

const Template& Library::template_named(const Value& name) {
  const auto [entry, added] = templates_.try_emplace(file_named(name).lexically_normal());
  Template& model = entry->second;
  if (!added) return model;
  try {
    const XmlElement root = parse_file(files_.open_named(name), "template");
    const XmlElement* object = child_of(root, "object");
    if (object == nullptr) throw_at(root.tag.place, "this template holds no object");
    model.tilesets = tilesets_of(root);
    model.object = *object;
    model.traits.read(*object);
    project_.add_defaults(model.traits, "object");
  } catch (const Error& error) {
    model.failure = error.diagnostics().front();
    if (!model.failure->place.source) model.failure->place = name.place;
  }
  return model;
}

std::vector<const Traits*> Library::all_traits() const {
  std::vector<const Traits*> all;
  for (const Tileset& tileset : tilesets_) {
    all.push_back(&tileset.traits);
    for (const auto& [id, tile] : tileset.tiles) all.push_back(&tile.traits);
  }
  for (const auto& [file, model] : templates_) all.push_back(&model.traits);
  return all;
}

std::vector<Diagnostic> Library::failures() const {
  std::vector<Diagnostic> failures;
  for (const Tileset& tileset : tilesets_) {
    if (tileset.failure) failures.push_back(*tileset.failure);
  }
  return failures;
}

}  // namespace veld::maps::tiled
