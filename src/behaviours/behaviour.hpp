// A behaviour is a struct in a file of its own, and an entry in all.hpp. It has:
//
//   description  its name, its help, what it reads and what it gives
//   settings     if it has any: the attribute that each member is read from
//   prepare      if it needs one: checks the settings, and asks for sums and blackboard keys
//   begin_block  if it needs one: work for a whole block of agents
//   ask          the velocity that it asks for, or a `rule::Desired`, which also has an urgency
//   constrain    in place of `ask`, for a constraint
//
// The last three take a SIMD vector of agents. So they are `VELD_INLINE`, and have no lambdas.
#pragma once

#include <tuple>

#include "base/random.hpp"
#include "scene/compile/behaviour.hpp"
#include "steer/mover.hpp"
#include "veld/event.hpp"

namespace veld::behaviours {

/// All that a behaviour can know of its agents, and do to them. See sim/steering/agents-inl.hpp.
template <class Real, int N>
struct Agents;

template <class Kind, class Type>
struct Setting {
  Type Kind::*member;
  Attribute attribute;
};

/// `BehaviourCompiler::read` lists the types that a setting can have.
template <class Kind, class Type>
constexpr Setting<Kind, Type> setting(Type Kind::*member, Attribute attribute) {
  return {member, attribute};
}

using schema::choice, schema::formula, schema::name, schema::number, schema::optional_name,
    schema::point, schema::points, schema::whole;

/// The blackboard keys of a behaviour that has a leader. Each is 0 for no value, and else 1 more.
enum LeaderKey : std::uint32_t { leader_key, slot_key, members_key };

}  // namespace veld::behaviours
