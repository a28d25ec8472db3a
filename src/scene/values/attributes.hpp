#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/vec.hpp"
#include "expr/program.hpp"
#include "scene/schema/schema.hpp"
#include "scene/values/scope.hpp"

namespace veld {

// Each reads a value as its attribute's kind, within its bounds, or takes the default. It gives
// nothing if there is neither, or if it has reported a mistake.
std::optional<float> read_number(Scope& scope, const Value& value, const Attribute& attribute);
std::optional<std::uint64_t> read_whole(Scope& scope, const Value& value,
                                        const Attribute& attribute);
std::optional<Point> read_point(Scope& scope, const Value& value, const Attribute& attribute,
                                int dimensions);
std::vector<Vec3> read_points(Scope& scope, const Value& value, const Attribute& attribute,
                              int dimensions);
Program read_formula(Scope& scope, const Value& value, const Attribute& attribute);
/// A point if its parts are constants, and else a program for each.
struct Goal {
  std::optional<Point> point{};
  std::vector<Program> parts{};
};
Goal read_goal(Scope& scope, const Value& value, const Attribute& attribute, int dimensions);
/// The index among the choices.
std::uint32_t read_choice(Scope& scope, const Value& value, const Attribute& attribute);

/// Reads one element's attributes as its schema has them. It starts by reporting those missing.
template <class Element>
class Attributes {
 public:
  using Member = Value Element::*;

  Attributes(const Element& element, Scope& scope) : element_(element), scope_(scope) {
    for (const auto& [member, attribute] : schema_of<Element>().fields) {
      if (attribute.required && (element.*member).empty()) {
        scope.error(element.place, "<" + std::string(schema_of<Element>().tag) + "> needs " +
                                       in_quotes(attribute.name) + ". " +
                                       std::string(attribute.help));
      }
    }
  }

  [[nodiscard]] std::optional<float> number(Member member) const {
    return read_number(scope_, element_.*member, attribute(member));
  }
  [[nodiscard]] std::optional<std::uint64_t> whole(Member member) const {
    return read_whole(scope_, element_.*member, attribute(member));
  }
  [[nodiscard]] std::optional<Point> point(Member member, int dimensions) const {
    return read_point(scope_, element_.*member, attribute(member), dimensions);
  }
  [[nodiscard]] std::vector<Vec3> points(Member member, int dimensions) const {
    return read_points(scope_, element_.*member, attribute(member), dimensions);
  }
  [[nodiscard]] Goal goal(Member member, int dimensions) const {
    return read_goal(scope_, element_.*member, attribute(member), dimensions);
  }
  [[nodiscard]] Program formula(Member member) const {
    return read_formula(scope_, element_.*member, attribute(member));
  }
  /// A formula with its words. Its program is empty if it is absent.
  [[nodiscard]] Formula worded(Member member) const {
    Program program = formula(member);
    if (program.empty()) return {};
    const Value& value = element_.*member;
    return {std::move(program),
            value.empty() ? std::string(attribute(member).fallback) : value.text, scope_.terms()};
  }
  /// The enum lists its values in the order of the schema's choices.
  template <class Enum>
  [[nodiscard]] Enum choice(Member member) const {
    return static_cast<Enum>(read_choice(scope_, element_.*member, attribute(member)));
  }

 private:
  static const Attribute& attribute(Member member) {
    const auto& fields = schema_of<Element>().fields;
    const auto matches = [&](const Field<Element>& field) { return field.member == member; };
    return std::find_if(fields.begin(), fields.end(), matches)->attribute;
  }

  const Element& element_;
  Scope& scope_;
};

}  // namespace veld
