// An attribute of a scene file: its kind, its default, its bounds and its help.
#pragma once

#include <limits>
#include <string_view>

#include "veld/scene.hpp"

namespace veld {

enum class ValueKind {
  name,     // of a species, role, state, sense, var or signal
  text,     // anything
  choice,   // one of `choices`
  whole,    // a whole number
  number,   // an expression over params
  point,    // two or three of those
  points,   // some of those, between semicolons
  goal,     // a point whose parts are formulas
  formula,  // an expression that may also read vars, senses and the clock
};

inline constexpr float max_rate = 100'000;

struct Attribute {
  std::string_view name{};
  ValueKind kind = ValueKind::number;
  bool required = false;
  std::string_view fallback{};  // the default as it would be written; if empty, `help` tells
  std::string_view choices{};   // separated by spaces
  float least = 0;              // the bounds of a `whole`, a `number` or a point's parts
  float most = largest_number;
  std::string_view help{};
};

namespace schema {

inline constexpr float unbounded = std::numeric_limits<float>::infinity();

constexpr Attribute name(std::string_view name, std::string_view help) {
  return {.name = name, .kind = ValueKind::name, .required = true, .help = help};
}
constexpr Attribute optional_name(std::string_view name, std::string_view help) {
  return {.name = name, .kind = ValueKind::name, .help = help};
}
constexpr Attribute plain_text(std::string_view name, std::string_view help) {
  return {.name = name, .kind = ValueKind::text, .help = help};
}
constexpr Attribute number(std::string_view name, std::string_view fallback, std::string_view help,
                           float least = 0, float most = largest_number) {
  return {.name = name, .fallback = fallback, .least = least, .most = most, .help = help};
}
constexpr Attribute whole(std::string_view name, std::string_view fallback, std::string_view help,
                          float most = unbounded) {
  return {.name = name, .kind = ValueKind::whole, .fallback = fallback, .most = most, .help = help};
}
constexpr Attribute point(std::string_view name, std::string_view help,
                          float least = -largest_number) {
  return {.name = name, .kind = ValueKind::point, .least = least, .help = help};
}
constexpr Attribute points(std::string_view help, bool required, std::string_view name = "points") {
  return {.name = name,
          .kind = ValueKind::points,
          .required = required,
          .least = -largest_number,
          .help = help};
}
constexpr Attribute formula(std::string_view name, std::string_view fallback, std::string_view help,
                            float least = -unbounded) {
  return {.name = name,
          .kind = ValueKind::formula,
          .fallback = fallback,
          .least = least,
          .most = unbounded,
          .help = help};
}
constexpr Attribute needed(Attribute attribute) {
  attribute.required = true;
  return attribute;
}
/// The first choice is the default.
constexpr Attribute choice(std::string_view name, std::string_view choices, std::string_view help) {
  return {.name = name,
          .kind = ValueKind::choice,
          .fallback = choices.substr(0, choices.find(' ')),
          .choices = choices,
          .help = help};
}

}  // namespace schema
}  // namespace veld
