#include "editor/rewrite.hpp"

#include <fmt/format.h>

#include <map>
#include <memory>

#include "veld/tools/map_text.hpp"
#include "veld/tools/xml.hpp"

namespace veld::studio {
namespace {

XmlElement parse_text(const std::string& name, std::string text) {
  return parse_xml(std::make_shared<const Source>(Source{name, std::move(text)}));
}

/// At any depth. An empty name stands for any.
const XmlElement* find_element(const XmlElement& parent, std::string_view key,
                               std::string_view name = {}) {
  for (const XmlElement& child : parent.children) {
    if (child.key == key && (name.empty() || child.value("name").text == name)) return &child;
    if (const XmlElement* found = find_element(child, key, name)) return found;
  }
  return nullptr;
}

std::string with_setting(const XmlElement& element, std::string_view name, std::string_view value) {
  if (const XmlAttribute* old = element.attribute(name)) return with_value(*old, value);
  return with_attribute(element, element.attributes.empty()
                                     ? fmt::format("{}=\"{}\"", name, escaped(value))
                                     : attribute_like(element.attributes.front(), name, value));
}

std::string with_tiles(const XmlElement& map, std::span<const Tile> tiles, bool wall) {
  std::vector<TextRow> rows;
  for (const Place& stretch : map.texts) {
    for (const TextRow& row : rows_of(stretch)) rows.push_back(row);
  }
  std::map<std::size_t, std::size_t, std::greater<>> lengths;  // by offset, the last first
  for (const Tile tile : tiles) {
    const Place place = place_in(rows.at(tile.y), tile.x);
    lengths[place.offset] = place.length;
  }
  std::string text = map.tag.place.source->text;
  for (const auto& [offset, length] : lengths) text.replace(offset, length, wall ? "#" : ".");
  return text;
}

}  // namespace

Rewriter::Rewriter(const Drafts* drafts, const Scene& scene) : scene_(scene) {
  if (drafts == nullptr) return;
  for (const std::string& name : drafts->names()) {
    try {
      files_.push_back({name, parse_text(name, drafts->text(name))});
    } catch (const Error&) {
      continue;  // the editor shows why
    }
  }
}

const Rewriter::File* Rewriter::file_of(const std::string& species) const {
  for (const File& file : files_) {
    if (species_element(file.root, species) != nullptr) return &file;
  }
  return nullptr;
}

const XmlElement* Rewriter::behaviour_of(const Slider& slider) const {
  const File* file = file_of(slider.species);
  if (file == nullptr) return nullptr;
  const XmlElement* state =
      find_element(*species_element(file->root, slider.species), "state", *slider.state);
  if (state == nullptr) return nullptr;
  std::size_t seen = 0;
  for (const XmlElement& child : state->children) {
    if (child.key == slider.kind && seen++ == slider.among_kind) return &child;
  }
  return nullptr;
}

bool Rewriter::holds(const Slider& slider) const {
  return slider.state ? behaviour_of(slider) != nullptr : file_of(slider.species) != nullptr;
}

bool Rewriter::derives_from_params(const std::string& species) const {
  const File* file = file_of(species);
  return file != nullptr && file->root.key != "scene";
}

Texts Rewriter::slide(const Slider& slider, float value) const {
  if (!holds(slider)) return {};
  const File& file = *file_of(slider.species);
  const std::string text = number_text(value);
  return {{file.name, slider.state
                          ? with_setting(*behaviour_of(slider), "weight", text)
                          : with_param(file.root, scene_, slider.species, slider.name, text)}};
}

Texts Rewriter::paint(std::span<const Tile> tiles, bool wall) const {
  // Of several files with a world, it is the one that the scene took its own from.
  const Place& taken = scene_.world.place;
  for (const File& file : files_) {
    const XmlElement* map = find_element(file.root, "map");
    if (map == nullptr || !taken.source || !taken.source->name.ends_with(file.name)) continue;
    return {{file.name, with_tiles(*map, tiles, wall)}};
  }
  return {};
}

Texts Rewriter::append(std::string_view markup) const {
  if (files_.empty()) throw Error("this needs the scene's file, and the game has not named it");
  return {{files_.front().name, with_child(files_.front().root, markup)}};
}

Texts Rewriter::add(const Obstacle& obstacle) const { return append(element_xml(obstacle)); }

Texts Rewriter::add(const Path& path) const {
  for (const File& file : files_) {
    const XmlElement* old = find_element(file.root, "path", path.name.text);
    if (old == nullptr) continue;
    std::string text = with_setting(*old, "points", path.points.text);
    if (path.loop.empty()) return {{file.name, std::move(text)}};
    const XmlElement root = parse_text(file.name, std::move(text));
    return {{file.name,
             with_setting(*find_element(root, "path", path.name.text), "loop", path.loop.text)}};
  }
  return append(element_xml(path));
}

}  // namespace veld::studio
