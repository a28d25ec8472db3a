#include "io/maps/tiled/parse/elements.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/maps/request.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps::tiled {

XmlElement parse_file(const Place& file, std::string_view kind) {
  const std::string_view text = trimmed(file.source->text);
  if (!text.starts_with('<') && !text.starts_with('{')) {
    throw_at({file.source}, fmt::format("this is not a Tiled {}, which is XML or JSON", kind));
  }
  XmlElement root = text.starts_with('<') ? parse_xml(file.source) : parse_json(file.source);
  if (root.key != kind) {
    throw_at(root.tag.place,
             fmt::format("this is not a Tiled {}{}", kind,
                         root.key.empty() ? "" : ": it says that it is a " + in_quotes(root.key)));
  }
  return root;
}

double number_or_zero(const Value& value) {
  if (!value.place.source) return 0;
  if (const std::optional<double> number = to_number<double>(value.text)) return *number;
  throw_at(value.place,
           fmt::format("{} is not a number, such as 12 or 0.5", in_quotes(value.text)));
}

int whole_number(const XmlElement& element, std::string_view name, int least, int most) {
  const Value value = element.value(name);
  if (value.empty()) {
    throw_at(element.tag.place, fmt::format("this {} needs {}", element.key, in_quotes(name)));
  }
  const std::optional<double> number = to_number<double>(value.text);
  if (!number || *number < least || *number > most || *number != std::floor(*number)) {
    throw_at(value.place, fmt::format("{} is a whole number from {} to {}, not {}", in_quotes(name),
                                      least, most, in_quotes(value.text)));
  }
  return static_cast<int>(*number);
}

void check_reach(Pair position, const Place& place) {
  if (std::abs(position.x) <= farthest_tile && std::abs(position.y) <= farthest_tile) return;
  throw_at(place, fmt::format("this is more than {} tiles from the map's corner, the limit",
                              farthest_tile));
}

}  // namespace veld::maps::tiled
