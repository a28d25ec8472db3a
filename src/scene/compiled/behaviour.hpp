// What all behaviours have in common. Each one is a struct in src/behaviours.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "expr/program.hpp"
#include "scene/schema/attribute.hpp"
#include "space/obstacles/convex_shape.hpp"

namespace veld {

class BehaviourCompiler;

/// What a behaviour acts on, which decides if it takes `target` and `at`.
enum class Reads : std::uint8_t {
  nothing,
  nearest,     // a sense's target, or the point `at`
  means,       // the centre and the mean velocity of all that a sense finds
  neighbours,  // sums of its own over all those
  few,         // a sense's nearest few, one by one
  bodies,      // the same, by the gap between bodies
  leader,      // a sense's target, who is then kept while in range
};

/// What a body has to allow for when it follows a behaviour. For the last two, one that cannot stop
/// also turns rather than brakes.
enum class Aim : std::uint8_t {
  other,
  reach,  // its turning circle
  leave,  // walls
};

enum class Gives : std::uint8_t {
  interest,    // it asks for a velocity
  danger,      // the same, but context steering takes that for the way from a danger
  constraint,  // it changes what those have asked for together
  avoidance,   // the same, last of all. Its `priority` is a right of way
};

struct BehaviourDescription {
  std::string_view name{};
  std::string_view help{};
  Reads reads = Reads::nothing;
  Aim aim = Aim::other;
  Gives gives = Gives::interest;
  bool needs_target = true;        // or else it takes no `at`, and `prepare` says what it lacks
  bool needs_agents = false;       // its target cannot be a noise
  bool has_destination = false;    // `at` is a place to get to, though its aim is not `reach`
  bool roams = false;              // it has no reason to go on along a navmesh's edge
  std::string_view if_repeated{};  // the advice, if a state can have only one

  [[nodiscard]] constexpr bool constrains() const { return gives >= Gives::constraint; }
  [[nodiscard]] bool goes_somewhere() const { return aim == Aim::reach || has_destination; }
  [[nodiscard]] bool takes_target() const { return reads != Reads::nothing; }
  [[nodiscard]] bool takes_at() const { return reads == Reads::nearest && needs_target; }
  [[nodiscard]] bool takes_priority() const { return gives != Gives::constraint; }
};

struct BehaviourType : BehaviourDescription {
  std::vector<Attribute> settings{};
  std::uint32_t number = 0;  // its place in the list of all, in which order constraints act
  const BehaviourDescription* identity = nullptr;
  /// Gives the behaviour's struct, with its settings read.
  std::shared_ptr<const void> (*compile)(const BehaviourCompiler&) = nullptr;
};

// These three are made from the list in behaviours/all.hpp.
[[nodiscard]] std::span<const BehaviourType> behaviour_types();
/// Null if there is no behaviour of that name.
[[nodiscard]] const BehaviourType* find_behaviour(std::string_view name);
/// What the game's own behaviours have in common.
[[nodiscard]] const BehaviourType& custom_behaviour_type();

struct CompiledBehaviour : BehaviourDescription {
  const BehaviourType* type = nullptr;
  std::shared_ptr<const void> settings{};
  std::optional<std::uint32_t> sense{};
  Point at{};                      // if it has no sense,
  std::vector<Program> live_at{};  // unless it has one of these for each axis
  Program weight{};
  float priority = 0;
  std::shared_ptr<const Fence> fence{};  // that no move may take its agents out of

  template <class Kind>
  [[nodiscard]] bool is() const {
    return type->identity == &Kind::description;
  }
  template <class Kind>
  [[nodiscard]] const Kind& as() const {
    return *static_cast<const Kind*>(settings.get());
  }
};

/// Where a behaviour finds one of its sums over neighbours.
struct SumId {
  std::uint32_t sense = 0;
  std::uint32_t number = 0;
};

/// The blackboard keys that hold a `rule::AvoidanceState`. Others sense the first two.
enum AvoidanceKey : std::uint32_t {
  give_key,
  rest_key,
  held_key,
  waited_key,
  stalled_key,
  blocked_key
};

}  // namespace veld
