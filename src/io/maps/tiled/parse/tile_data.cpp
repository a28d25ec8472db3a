#include "io/maps/tiled/parse/tile_data.hpp"

#include <fmt/format.h>

#include "io/maps/request.hpp"
#include "io/maps/tiled/parse/elements.hpp"
#include "io/maps/tiled/parse/unpack.hpp"
#include "io/xml/escapes.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

/// Flags with no number are no tile.
Gid or_no_tile(Gid gid) { return (gid & all_but_flags) != 0 ? gid : 0; }

/// The text of a `data` or `chunk` element, which is in parts if comments divide it.
std::vector<Value> texts_of(const XmlElement& holder) {
  if (const XmlAttribute* data = holder.attribute("data")) return {data->value};
  std::vector<Value> texts;
  for (const Place& place : holder.texts) {
    const std::string text = place.source->text.substr(place.offset, place.length);
    texts.emplace_back(text.find('&') == std::string::npos ? text : unescaped(text), place);
  }
  return texts;
}

/// Each stops soon after it has more than `most`.
std::vector<Gid> from_csv(const XmlElement& holder, std::size_t most) {
  constexpr std::string_view separators = ", \t\r\n";
  std::vector<Gid> gids;
  for (const Value& value : texts_of(holder)) {
    const std::string_view text = value.text;
    std::size_t start = text.find_first_not_of(separators);
    while (start != std::string_view::npos && gids.size() <= most) {
      const std::string_view word =
          text.substr(start, text.find_first_of(separators, start) - start);
      const std::optional<Gid> gid = to_number<Gid>(word);
      gids.push_back(gid ? or_no_tile(*gid)
                         : to_gid({std::string(word),
                                   {value.place.source, value.place.offset + start, word.size()}}));
      start = text.find_first_not_of(separators, start + word.size());
    }
  }
  return gids;
}

std::vector<Gid> from_packed(const XmlElement& holder, const Value& compression, std::size_t most,
                             Report& report) {
  Value joined("", holder.tag.place);
  for (const Value& part : texts_of(holder)) {
    if (joined.empty()) joined.place = part.place;
    joined.text += part.text;
  }
  const std::string bytes = decompress(from_base64(joined), compression, (most + 1) * sizeof(Gid),
                                       holder.tag.place, report);
  if (bytes.size() / sizeof(Gid) == most && bytes.size() % sizeof(Gid) != 0) {
    report.warn(holder.tag.place, "this data ends in a part of a tile; save it again in Tiled");
  }
  std::vector<Gid> gids(bytes.size() / sizeof(Gid));
  for (std::size_t i = 0; i < gids.size(); ++i) {
    const auto byte = [&](std::size_t n) {
      return Gid{static_cast<unsigned char>(bytes[i * sizeof(Gid) + n])} << (8 * n);
    };
    gids[i] = or_no_tile(byte(0) | byte(1) | byte(2) | byte(3));
  }
  return gids;
}

std::vector<Gid> from_elements(const XmlElement& holder) {
  std::vector<Gid> gids;
  for (const XmlElement& tile : holder.children) {
    if (tile.key == "tile") gids.push_back(to_gid(tile.value("gid")));
  }
  return gids;
}

std::vector<Gid> decode(const XmlElement& holder, const XmlElement& data, std::size_t most,
                        Report& report) {
  const Value encoding = data.value("encoding");
  if (encoding.empty()) return from_elements(holder);
  if (encoding.text == "csv") return from_csv(holder, most);
  if (encoding.text == "base64")
    return from_packed(holder, data.value("compression"), most, report);
  throw_at(encoding.place, fmt::format("cannot read the encoding {}, only csv and base64",
                                       in_quotes(encoding.text)));
}

int side_of(const XmlElement& element, std::string_view name) {
  return whole_number(element, name, 1, max_map_side);
}

void check_side(const XmlElement& layer, const XmlElement& map, std::string_view name) {
  if (layer.value(name).empty() || side_of(layer, name) == side_of(map, name)) return;
  throw_at(layer.value(name).place,
           fmt::format("the layer's {} is {}, but the map's is {}; resize the map in Tiled", name,
                       side_of(layer, name), side_of(map, name)));
}

}  // namespace

Gid to_gid(const Value& written) {
  if (written.empty()) return 0;
  // Programs that hold every number as a real write 7 as 7.0.
  std::string_view text = written.text;
  if (text.ends_with(".0")) text.remove_suffix(2);
  if (const std::optional<Gid> gid = to_number<Gid>(text)) return or_no_tile(*gid);
  throw_at(written.place, fmt::format("{} is not a tile, which is a whole number from 0 to {}",
                                      in_quotes(written.text), ~Gid{0}));
}

TileData::TileData(const XmlElement& map, Report& report)
    : map_(map),
      report_(report),
      infinite_(map.value("infinite").text == "1" || map.value("infinite").text == "true") {}

std::vector<Patch> TileData::read(const XmlElement& layer) {
  const XmlElement* data = child_of(layer, "data");
  if (data == nullptr) throw_at(layer.tag.place, "this layer has no data; save it again in Tiled");
  std::vector<Patch> patches;
  if (!infinite_) {
    check_side(layer, map_, "width");
    check_side(layer, map_, "height");
    patches.push_back(read_patch(map_, *data, *data));
    return patches;
  }
  for (const XmlElement& chunk : data->children) {
    if (chunk.key != "chunk") continue;
    patches.push_back(read_patch(chunk, chunk, *data));
    patches.back().corner = {whole_number(chunk, "x", -farthest_tile, farthest_tile),
                             whole_number(chunk, "y", -farthest_tile, farthest_tile)};
  }
  if (patches.empty() && (!texts_of(*data).empty() || !data->children.empty())) {
    throw_at(data->tag.place, "the map says that it is infinite, but this layer is not in chunks");
  }
  return patches;
}

Patch TileData::read_patch(const XmlElement& sized, const XmlElement& holder,
                           const XmlElement& data) {
  const int width = side_of(sized, "width");
  const int height = side_of(sized, "height");
  const std::size_t count = static_cast<std::size_t>(width) * height;
  if (count > room_) {
    throw_at(holder.tag.place,
             fmt::format("the layers hold more than {} tiles in all, the limit", max_map_tiles));
  }
  room_ -= count;
  Patch patch{.width = width, .gids = decode(holder, data, count, report_)};
  if (patch.gids.size() != count) {
    const std::string found =
        patch.gids.size() > count ? "more" : fmt::format("only {}", patch.gids.size());
    throw_at(holder.tag.place,
             fmt::format("a {} of {} by {} has {} tiles, but here are {}; save it again in Tiled",
                         sized.key, width, height, count, found));
  }
  return patch;
}

}  // namespace veld::maps::tiled
