// What a behaviour's `prepare` works with.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/values/scope.hpp"

namespace veld {

/// A setting that names something, as its place among those. Empty if it is absent or misspelt.
template <class What>
struct Named : std::optional<std::uint32_t> {};

using SenseName = Named<CompiledSense>;
using PathName = Named<Route>;
using RegionName = Named<Area>;
using GridName = Named<GridPlan>;

class BehaviourCompiler {
 public:
  const Behaviour& written;
  const BehaviourType& type;
  const std::string& key_name;
  const CompiledSettings& world;
  Scope& scope;
  CompiledBehaviour& compiled;
  bool understood = true;  // it has no unknown attribute, which might be one that it lacks

  // Each of these reads a setting, or takes its default.
  void read(const Attribute& attribute, float& number) const;
  void read(const Attribute& attribute, std::optional<float>& number) const;
  void read(const Attribute& attribute, int& whole) const;
  void read(const Attribute& attribute, Point& point) const;
  void read(const Attribute& attribute, std::vector<Vec3>& points) const;
  void read(const Attribute& attribute, Program& formula) const;
  void read(const Attribute& attribute, SenseName& sense) const;
  void read(const Attribute& attribute, PathName& path) const;
  void read(const Attribute& attribute, RegionName& region) const;
  void read(const Attribute& attribute, GridName& grid) const;
  /// The enum lists its values in the order of the choices.
  template <class Enum>
  requires std::is_enum_v<Enum>
  void read(const Attribute& attribute, Enum& choice) const {
    choice = static_cast<Enum>(choice_of(attribute));
  }
  [[nodiscard]] bool has(std::string_view setting) const;

  [[nodiscard]] CompiledSpecies& species() const { return scope.species(); }
  [[nodiscard]] const CompiledBody& body() const { return species().body; }
  /// The range of a sense; 0 if that is misspelt.
  [[nodiscard]] float range_of(std::optional<std::uint32_t> sense) const;

  /// Has a sense add something up over its neighbours.
  [[nodiscard]] SumId sum_over(std::optional<std::uint32_t> sense, const NeighbourSum& sum) const;
  /// Has a sense find its target, though that is not the behaviour's own.
  void need_target_of(std::optional<std::uint32_t> sense) const;
  /// Gives each agent so many more numbers on its blackboard, and returns the key of the first.
  [[nodiscard]] std::uint32_t add_keys(std::uint32_t count,
                                       std::optional<std::uint32_t> most = {}) const;
  [[nodiscard]] std::uint32_t add_random_stream() const { return species().random_streams++; }

  void error(std::string message) const { scope.error(written.place, std::move(message)); }
  void warn(std::string message) const { scope.warn(written.place, std::move(message)); }

 private:
  [[nodiscard]] Value value_of(const Attribute& attribute) const;
  [[nodiscard]] std::uint32_t choice_of(const Attribute& attribute) const;
};

/// Nothing if there is no such behaviour. `key_name` names what it keeps on the blackboard.
[[nodiscard]] std::optional<CompiledBehaviour> compile_behaviour(const Behaviour& behaviour,
                                                                 const std::string& key_name,
                                                                 const CompiledSettings& world,
                                                                 NamePool& pool, Scope& scope);

}  // namespace veld
