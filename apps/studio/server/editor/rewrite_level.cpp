// What the tools for a level do to a scene's text, and to its map's.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "editor/rewrite.hpp"
#include "editor/xml_edits.hpp"
#include "veld/tools/map_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

void gather_level(const XmlElement& parent, std::vector<const XmlElement*>& found) {
  constexpr std::array<std::string_view, 6> kinds{"obstacle", "region", "link",
                                                  "spawn",    "path",   "waypoint"};
  for (const XmlElement& child : parent.children) {
    if (std::ranges::find(kinds, child.key) != kinds.end()) found.push_back(&child);
    if (child.key == "world" || child.key == "navmesh") gather_level(child, found);
  }
}

const XmlElement& level_element_at(const XmlElement& root, std::size_t start) {
  std::vector<const XmlElement*> all;
  gather_level(root, all);
  return **std::ranges::find(all, start, &XmlElement::start);
}

/// Empty for a file that the studio cannot use, as the scene's errors tell.
std::string name_in(const Folder& folder, const Value& file) try {
  return folder.name_of(file_named(file));
} catch (const Error&) {
  return "";
}

}  // namespace

std::optional<Rewriter::DrawnMap> Rewriter::drawn_map() const {
  // Of several files with a world, it is the one that the scene took its own from.
  const Place& taken = scene_.world.place;
  for (const File& file : files_) {
    const XmlElement* world = find_element(file.root, "world");
    if (world == nullptr || !taken.source || !taken.source->name.ends_with(file.name)) continue;
    if (const XmlElement* map = find_element(*world, "map"))
      return DrawnMap{world, file.name, map->texts};
    if (world->value("map").empty()) continue;
    const std::string name = name_in(drafts_->folder(), world->value("map"));
    if (const auto open = drafts_->names(); std::ranges::find(open, name) == open.end()) continue;
    const auto source = std::make_shared<const Source>(Source{name, drafts_->text(name)});
    if (map_format(source->text) != MapFormat::ascii) continue;
    return DrawnMap{world, name, {Place{source, 0, source->text.size()}}};
  }
  return std::nullopt;
}

std::vector<std::pair<std::string, std::string>> Rewriter::terrain() const {
  const std::optional<DrawnMap> map = drawn_map();
  if (!map) return {};
  std::map<std::string, std::string> meanings{{".", "ground"}};
  for (int cost = 2; cost <= 9; ++cost)
    meanings[std::to_string(cost)] = fmt::format("cost {}", cost);
  for (const std::string_view legend : {"costs", "kinds"}) {
    const std::string text = map->world->value(legend).text;
    for (const std::string_view entry : split_words(text)) {
      const std::size_t sign = entry.find('=', 1);
      if (sign == std::string_view::npos) continue;
      meanings[std::string(entry.substr(0, sign))] =
          fmt::format("{}{}", legend == "costs" ? "cost " : "", entry.substr(sign + 1));
    }
  }
  return {meanings.begin(), meanings.end()};
}

Texts Rewriter::paint(std::span<const Tile> tiles, std::string_view mark,
                      CoveredTiles& covered) const {
  const std::optional<DrawnMap> map = drawn_map();
  if (!map) return {};
  std::vector<TextRow> rows;
  for (const Place& stretch : map->texts) {
    for (const TextRow& row : rows_of(stretch)) rows.push_back(row);
  }
  std::map<std::size_t, Tile, std::greater<>> by_offset;  // the last first
  for (const Tile tile : tiles) by_offset[place_in(rows.at(tile.y), tile.x).offset] = tile;
  std::string text = drafts_->text(map->file);
  for (const auto& [offset, tile] : by_offset) {
    const std::size_t length = place_in(rows.at(tile.y), tile.x).length;
    std::string& ground = covered.try_emplace({tile.x, tile.y}, ".").first->second;
    if (mark == wall_mark) ground = text.substr(offset, length);
    text.replace(offset, length, mark.empty() ? ground : mark);
  }
  return {{map->file, std::move(text)}};
}

std::vector<Rewriter::LevelElement> Rewriter::level_elements() const {
  std::vector<LevelElement> all;
  for (const File& file : files_) {
    std::vector<const XmlElement*> found;
    if (file.root.key == "scene") gather_level(file.root, found);
    const std::string_view text = file.root.tag.place.source->text;
    for (const XmlElement* element : found) {
      const std::size_t start = element->start();
      all.push_back({fmt::format("{}:{}:{:x}", file.name, start,
                                 text_digest(text.substr(start, element->end - start))),
                     &file, element});
    }
  }
  return all;
}

Rewriter::LevelElement Rewriter::level_element(const std::string& id) const {
  for (const LevelElement& one : level_elements()) {
    if (one.id == id) return one;
  }
  throw Error("that part of the level has changed meanwhile");
}

Json Rewriter::level() const {
  constexpr std::size_t most = 2000;
  Json all = Json::array();
  for (const auto& [id, file, element] : level_elements()) {
    if (all.size() == most) break;
    Json attributes = Json::object();
    for (const XmlAttribute& one : element->attributes) attributes[one.key] = one.value.text;
    all.push_back({{"id", id}, {"kind", element->key}, {"attributes", std::move(attributes)}});
  }
  return all;
}

Texts Rewriter::reshape(const std::string& id, const Attributes& attributes) const {
  const LevelElement found = level_element(id);
  const std::string& file = found.file->name;
  std::string text = drafts_->text(file);
  for (const auto& [name, value] : attributes) {
    const XmlElement root = parse_text(file, std::move(text));
    text = with_setting(level_element_at(root, found.element->start()), name, value);
  }
  return {{file, std::move(text)}};
}

Texts Rewriter::remove(const std::string& id) const {
  const LevelElement found = level_element(id);
  return {{found.file->name, without_element(*found.element)}};
}

}  // namespace veld::studio
