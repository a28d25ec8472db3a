// What the behaviours that find their way keep for an agent, whichever state it is in.
#pragma once

#include <cstdint>

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

enum WayKey : std::uint32_t {
  trip_key,                      // tells one stay in a state from the next
  flags_key,                     // the bits of `WayFlag`
  idle_key,                      // steps since it last made progress
  anchor_key,                    // where it then was, with a key for each axis
  cursor_key = anchor_key + 3,   // for ways on a mesh, the four words of a `MeshCursor`,
  polygon_key = cursor_key + 4,  // and the polygon that it was last in
};

/// The `trip_key` of one that obeys an order. No stay in a state has it.
inline constexpr float trip_of_an_order = 0x1p24F;

/// Each of the first three is told once, until it has ceased to hold.
enum WayFlag : std::uint32_t {
  has_arrived = 1,
  is_stuck = 2,
  has_no_way = 4,
  has_plan = 8,
  wants_plan = 16,
  wants_detour = 32,
  is_on_detour = 64,
  is_hemmed_in = 128,  // those who stand round its goal let it no nearer
  is_diverted = 256,   // round a jammed door
  all_way_flags = 511,
};

/// Of the goal that it `navigate`s to.
enum ErrandKey : std::uint32_t {
  goal_key,                     // with a key for each of three axes
  goal_age_key = goal_key + 3,  // steps since that last moved
  target_key,                   // 1 more than the index of the agent that it is, or else 0
  chosen_from_key,              // how far off that one was when it was chosen
  arrived_from_key,             // how far off the goal was when it arrived
  detour_wait_key,              // steps until it may ask for another detour
  errand_keys,
};

/// Of the navmesh's link that it is crossing, or waits for.
enum LinkKey : std::uint32_t {
  crossing_key,                 // 1 more than the link, or else 0
  time_left_key,                // in seconds
  landing_key,                  // with a key for each of three axes
  queue_key = landing_key + 3,  // 1 more than the link with a capacity that it has come near
  queued_key,                   // steps since then
  link_keys,
};

/// Gives the species the keys of a way, and of links.
void add_way_keys(const BehaviourCompiler& compiler);
/// The same for a behaviour that goes by a way only when it cannot go straight. It adds none where
/// there are no ways, or for a flyer with no walls to go round.
void add_way_keys_if_any(const BehaviourCompiler& compiler);

}  // namespace veld::behaviours
