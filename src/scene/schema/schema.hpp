// What each element of a scene takes. The reader, the writer, the validator, the XSD and the
// reference page all work from this. The tables are in the sources beside it.
#pragma once

#include <initializer_list>
#include <vector>

#include "scene/schema/attribute.hpp"

namespace veld {

template <class Element>
struct Field {
  Value Element::*member;
  Attribute attribute;
};

template <class Element>
struct Schema {
  std::string_view tag{};
  std::string_view help{};
  std::vector<Field<Element>> fields{};
};

template <class... Elements>
struct SchemasOf : Schema<Elements>... {
  template <class Element>
  void add(std::string_view tag, std::string_view help,
           std::initializer_list<Field<Element>> fields) {
    static_cast<Schema<Element>&>(*this) = {tag, help, fields};
  }
};

using Schemas = SchemasOf<Settings, Species, Body, Sense, Detail, Trait, SceneNetwork, NetworkInput,
                          NetworkOutput, SceneGrid, Behaviour, Path, Obstacle, Region, Spawn, Brain,
                          State, Go, Do, On, Change, Signal, Die, Breed, Deposit, Harvest,
                          SceneMesh, SceneArea, SceneLink, SceneWaypoint, Access, Offer, PlanResult,
                          Memory, SceneSpot, Remember, Forget, FinishOrder>;

[[nodiscard]] const Schemas& all_schemas();

template <class Element>
const Schema<Element>& schema_of() {
  return all_schemas();
}

namespace schema {

inline constexpr Attribute teams =
    choice("team", "any own other", "Whose var `team` is the same as this agent's, or is not.");

void describe_elements(Schemas& all);
void describe_brain(Schemas& all);
void describe_level(Schemas& all);

}  // namespace schema

}  // namespace veld
