#include "path/way_text.hpp"

#include <fmt/format.h>

#include <utility>

#include "json.hpp"
#include "veld/tools/math.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

std::string points_as_text(const std::vector<Vec3>& points) {
  constexpr std::size_t widest = 100;
  std::string lines;
  std::string line;
  for (const Vec3 point : points) {
    const std::string word = fmt::format("  {:.7g},{:.7g}", point.x, point.y);
    if (line.size() + word.size() > widest) lines += std::exchange(line, {}) + "\n";
    line += word;
  }
  return lines + line + "\n";
}

Json points_as_json(const std::vector<Vec3>& points) {
  Json list = Json::array();
  for (const Vec3 point : points) list.push_back({as_printed(point.x), as_printed(point.y)});
  return list;
}

}  // namespace

std::string way_heading(const nav::Way& way, Tile from, Tile to) {
  const std::string ends = fmt::format("from {} to {}", tile_text(from), tile_text(to));
  if (way.status == nav::Status::no_way) return "No way leads " + ends;
  const std::string figures =
      fmt::format("length {:.5f}", way.length) +
      (way.cost == way.length ? "" : fmt::format(", cost {:.5f}", way.cost));
  return way.status == nav::Status::found
             ? fmt::format("The way {}: {}", ends, figures)
             : fmt::format("No way leads {}. As near as can be: {}", ends, figures);
}

std::string way_as_text(const nav::Way& way, Tile from, Tile to) {
  std::string text = way_heading(way, from, to) + "\n";
  if (!way.points.empty()) text += points_as_text(way.points);
  if (way.smoothed.empty()) return text;
  return text + fmt::format("Smoothed: length {:.5f}\n", math::polyline_length(way.smoothed)) +
         points_as_text(way.smoothed);
}

std::string way_as_json(const nav::Way& way, nav::SearchRules rules) {
  const auto if_any = [&](double number) {
    return way.status == nav::Status::no_way ? Json() : Json(number);
  };
  Json json = {{"length", if_any(way.length)},
               {"cost", if_any(way.cost)},
               {"reached", way.status == nav::Status::found},
               {"points", points_as_json(way.points)}};
  if (rules.smooth) {
    json["smoothed"] = {{"length", if_any(math::polyline_length(way.smoothed))},
                        {"points", points_as_json(way.smoothed)}};
  }
  return json_line(json);
}

}  // namespace veld::cli
