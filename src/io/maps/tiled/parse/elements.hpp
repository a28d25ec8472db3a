// Tiled's files as trees of elements, and the numbers in them.
#pragma once

#include <string_view>

#include "io/xml/tree.hpp"
#include "veld/error.hpp"
#include "veld/tile_map.hpp"

namespace veld::maps::tiled {

/// The root of a file in XML or JSON. Throws `Error` if it is malformed, or not of that `kind`:
/// "map", "tileset" or "template".
[[nodiscard]] XmlElement parse_file(const Place& file, std::string_view kind);

/// The root of a map, a tileset or a template. Data in base64 is its element's attribute "data".
/// Throws `Error` for malformed JSON, and past a limit.
[[nodiscard]] XmlElement parse_json(const std::shared_ptr<const Source>& source);

/// 0 if it is absent. Throws `Error` for what is not a number.
[[nodiscard]] double number_or_zero(const Value& value);

/// Throws `Error` unless the element has this attribute, as a whole number within the bounds.
[[nodiscard]] int whole_number(const XmlElement& element, std::string_view name, int least,
                               int most);

/// A position or a size, in pixels or in tiles.
struct Pair {
  double x = 0;
  double y = 0;

  friend bool operator==(Pair, Pair) = default;
  friend Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
  friend Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
  friend Pair operator*(Pair a, Pair b) { return {a.x * b.x, a.y * b.y}; }
  friend Pair operator*(Pair a, double b) { return {a.x * b, a.y * b}; }
  friend Pair operator/(Pair a, Pair b) { return {a.x / b.x, a.y / b.y}; }
};

[[nodiscard]] inline Pair to_pair(Tile tile) {
  return {static_cast<double>(tile.x), static_cast<double>(tile.y)};
}

/// Two attributes, which are checked only if they are needed.
struct WrittenPair {
  Value x{};
  Value y{};

  /// 0 for one that is absent or empty. Throws `Error` for what is not a number.
  [[nodiscard]] Pair read() const {
    return {x.empty() ? 0 : number_or_zero(x), y.empty() ? 0 : number_or_zero(y)};
  }
};

/// Throws `Error`, at `place`, for a position in tiles that is past `farthest_tile`.
void check_reach(Pair position, const Place& place);

}  // namespace veld::maps::tiled
