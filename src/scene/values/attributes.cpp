#include "scene/values/attributes.hpp"

#include <charconv>

namespace veld {
namespace {

Value or_default(const Value& value, const Attribute& attribute) {
  return value.empty() ? Value(std::string(attribute.fallback)) : value;
}

bool check_bounds(Scope& scope, const Value& value, std::string_view part,
                  const Attribute& attribute, float number) {
  const bool low = number < attribute.least;
  if (!low && number <= attribute.most) return true;
  std::string rule = low ? "be at least " + number_text(attribute.least)
                         : "be at most " + number_text(attribute.most);
  if (low && attribute.least == 0) rule = "not be negative";
  // An expression is named, as the fault may lie in a param that was set somewhere else.
  const bool literal = part.find_first_not_of("+-.0123456789eEfF") == std::string_view::npos;
  scope.error(place_of(value, part), in_quotes(attribute.name) + " is " +
                                         (literal ? "" : in_quotes(part) + ", which is ") +
                                         number_text(number) + ", and must " + rule);
  return false;
}

std::optional<float> read_part(Scope& scope, const Value& value, std::string_view part,
                               const Attribute& attribute) {
  const std::optional<float> number = scope.constant(value, part);
  if (number && check_bounds(scope, value, part, attribute, *number)) return number;
  return std::nullopt;
}

/// Cuts at the separators that no bracket holds.
Words cut_at(std::string_view text, std::string_view separators) {
  Words parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (depth == 0 && separators.find(text[i]) != std::string_view::npos) {
      parts.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  parts.push_back(trimmed(text.substr(start)));
  return parts;
}

/// "1 2" and "a + 1, b" both have two parts.
Words parts_of_point(std::string_view text) {
  Words parts = cut_at(text, ",");
  if (parts.size() > 1) return parts;
  parts = cut_at(text, " \t\r\n");
  std::erase(parts, "");
  return parts;
}

/// As in "1,5 2,5", which has a space between two digits.
bool has_decimal_commas(const Words& parts) {
  return std::any_of(parts.begin(), parts.end(), [](std::string_view part) {
    return split_words(part).size() > 1 &&
           part.find_first_not_of("0123456789 ") == std::string_view::npos;
  });
}

/// As in "1,000" and "1,05". Nobody starts a vector's part so.
bool has_comma_in_number(const Words& parts) {
  return std::any_of(parts.begin() + (parts.empty() ? 0 : 1), parts.end(),
                     [](std::string_view part) {
                       return part.size() > 1 && part[0] == '0' && part[1] >= '0' &&
                              part[1] <= '9' && *(part.data() - 1) == ',';
                     });
}

/// One for each axis; none if the value is absent, or a mistake has been reported.
Words checked_parts(Scope& scope, const Value& value, const Attribute& attribute, int dimensions) {
  if (value.empty()) return {};
  Words parts = parts_of_point(value.text);
  const std::string subject = in_quotes(attribute.name);
  if (has_decimal_commas(parts)) {
    scope.error(value.place, subject + " mixes commas and spaces; a decimal takes a point, as in " +
                                 in_quotes("1.5 2"));
    return {};
  }
  if (has_comma_in_number(parts)) {
    scope.error(value.place, subject +
                                 " has a comma inside a number; write thousands without one, " +
                                 "and a decimal with a point, as in " + in_quotes("1000 1.05"));
    return {};
  }
  if (dimensions == 2 && parts.size() == 3 &&
      parts[2].find_first_not_of("-0.") == std::string::npos) {
    parts.pop_back();  // a z of 0 is what a 2D world has anyway
  }
  if (parts.size() != static_cast<std::size_t>(dimensions)) {
    std::string advice = dimensions == 2 ? "; write \"x y\"" : "; write \"x y z\"";
    if (dimensions == 2 && parts.size() == 3) advice += ", or give the world space=\"3d\"";
    if (parts.size() > 3) advice += ", with commas between expressions and a point in a decimal";
    scope.error(value.place, subject + " needs " + std::to_string(dimensions) + " numbers, not " +
                                 std::to_string(parts.size()) + advice);
    return {};
  }
  return parts;
}

}  // namespace

std::optional<float> read_number(Scope& scope, const Value& value, const Attribute& attribute) {
  const Value given = or_default(value, attribute);
  if (given.empty()) return std::nullopt;
  return read_part(scope, given, given.text, attribute);
}

std::optional<std::uint64_t> read_whole(Scope& scope, const Value& value,
                                        const Attribute& attribute) {
  // Plain digits are read apart, as a float could not hold a large seed.
  const Value given = or_default(value, attribute);
  const char* const last = given.text.data() + given.text.size();
  std::uint64_t whole = 0;
  const auto [end, error] = std::from_chars(given.text.data(), last, whole);
  if (error == std::errc{} && end == last && static_cast<float>(whole) <= attribute.most)
    return whole;

  const std::optional<float> number = read_number(scope, given, attribute);
  if (!number) return std::nullopt;
  if (*number == std::floor(*number) && *number < 0x1p64F) {
    return static_cast<std::uint64_t>(*number);
  }
  scope.error(value.place, in_quotes(attribute.name) + " is " + number_text(*number) +
                               ", and must be a whole number" +
                               (*number < 0x1p64F ? "" : " below 2^64"));
  return std::nullopt;
}

std::optional<Point> read_point(Scope& scope, const Value& value, const Attribute& attribute,
                                int dimensions) {
  const Words parts = checked_parts(scope, value, attribute, dimensions);
  if (parts.empty()) return std::nullopt;
  Point point{};
  bool sound = true;
  for (int axis = 0; axis < dimensions; ++axis) {
    const std::optional<float> part = read_part(scope, value, parts[axis], attribute);
    point[axis] = part.value_or(0);
    sound = sound && part.has_value();
  }
  return sound ? std::optional(point) : std::nullopt;
}

Goal read_goal(Scope& scope, const Value& value, const Attribute& attribute, int dimensions) {
  Goal goal;
  bool sound = true;
  for (const std::string_view part : checked_parts(scope, value, attribute, dimensions)) {
    const std::optional<Program> program =
        scope.formula({std::string(part), place_of(value, part)});
    goal.parts.push_back(program.value_or(Program{}));
    sound = sound && program;
  }
  if (!sound || goal.parts.empty()) return {};
  if (!std::all_of(goal.parts.begin(), goal.parts.end(), is_constant)) return goal;
  return {read_point(scope, value, attribute, dimensions)};
}

std::vector<Vec3> read_points(Scope& scope, const Value& value, const Attribute& attribute,
                              int dimensions) {
  Words parts = cut_at(value.text, ";");
  std::erase(parts, "");
  if (!value.empty() && parts.size() < 2) {
    scope.error(value.place, in_quotes(attribute.name) +
                                 " needs two points or more, with semicolons between them");
    return {};
  }
  std::vector<Vec3> points;
  for (const std::string_view part : parts) {
    const Value one(std::string(part), place_of(value, part));
    points.push_back(to_vec3(read_point(scope, one, attribute, dimensions).value_or(Point{})));
  }
  return points;
}

Program read_formula(Scope& scope, const Value& value, const Attribute& attribute) {
  const Value given = or_default(value, attribute);
  if (given.empty()) return {};
  Program program = scope.formula(given).value_or(constant_program(0));
  if (is_constant(program)) check_bounds(scope, given, given.text, attribute, program[0].value);
  return program;
}

std::uint32_t read_choice(Scope& scope, const Value& value, const Attribute& attribute) {
  if (value.empty()) return 0;
  const Words choices = split_words(attribute.choices);
  for (std::uint32_t i = 0; i < choices.size(); ++i) {
    if (typing_distance(value.text, choices[i]) == 0) return i;
  }
  scope.error(value.place, in_quotes(attribute.name) + " cannot be " + in_quotes(value.text) +
                               did_you_mean(value.text, choices));
  return 0;
}

}  // namespace veld
