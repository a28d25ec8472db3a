// The calls of a `World` that a recording holds.
#pragma once

#include <cstdint>

#include "base/type_list.hpp"
#include "veld/world.hpp"

namespace veld {

/// What a recording holds between the calls.
enum class Marker {
  jump,             // to a key frame
  version_1_check,  // these are hashes that nothing is compared with
  version_2_check,
  version_3_check,
  check,  // the hash
};

/// A call that `revises` changes the rules, the level or which obstacles there are.
template <auto call, bool revises = false>
struct Recorded {};

// Those that are overloaded.
inline constexpr AgentId (World::*spawn_call)(SpeciesHandle, const Birth&) = &World::spawn;
inline constexpr std::vector<AgentId> (World::*spawn_group_call)(const Spawn&) = &World::spawn;
inline constexpr void (World::*place_call)(AgentId, Vec3) = &World::place;
inline constexpr void (World::*place_moving_call)(AgentId, Vec3, Vec3) = &World::place;

inline constexpr Ticket (World::*order_call)(std::span<const AgentId>,
                                             const Order&) = &World::order;

template <auto call>
using Revising = Recorded<call, true>;

/// Files hold a call's place in this list, so a new one goes last.
using RecordedCalls = TypeList<
    Recorded<Marker::jump>, Recorded<Marker::version_1_check>, Recorded<&World::step>,
    Recorded<&World::advance>, Recorded<spawn_call>, Recorded<spawn_group_call>,
    Recorded<&World::despawn>, Recorded<place_call>, Recorded<place_moving_call>,
    Recorded<&World::set_var>, Recorded<&World::set_user_data>, Recorded<&World::set_cameras>,
    Recorded<&World::signal>, Recorded<&World::make_noise>, Recorded<&World::deposit>,
    Recorded<&World::add_role>, Recorded<&World::remove_role>, Revising<&World::set_param>,
    Revising<&World::set_weight>, Revising<&World::add_obstacle>, Revising<&World::remove_obstacle>,
    Recorded<&World::move_obstacle>, Recorded<&World::turn_obstacle>, Revising<&World::set_tile>,
    Revising<&World::set_link>, Revising<&World::set_open>, Revising<&World::set_cost>,
    Recorded<Marker::version_2_check>, Recorded<Marker::version_3_check>,
    Recorded<&World::set_vars>, Recorded<order_call>, Recorded<&World::cancel_orders>,
    Recorded<&World::cancel_order>, Recorded<&World::finish_task>, Recorded<&World::push>,
    Recorded<&World::set_heading>, Recorded<&World::take_control>,
    Recorded<&World::release_control>, Recorded<&World::set_state>, Recorded<&World::set_target>,
    Recorded<Marker::check>, Revising<&World::set_tiles>, Recorded<&World::shift_origin>,
    Recorded<&World::unload_agents>, Recorded<&World::load_agents>,
    Revising<&World::add_mesh_tiles>, Revising<&World::remove_mesh_tile>,
    Revising<&World::add_area>, Revising<&World::add_link>, Revising<&World::remove_link>,
    Recorded<&World::finish_crossing>>;

// NOLINTBEGIN(modernize-avoid-c-style-cast): it takes a marker for one
template <auto call>
inline constexpr bool revises = RecordedCalls::has<Revising<call>>;
/// Whether no sense could find anything else after it, unless a formula of the sense reads `order`.
template <auto call>
inline constexpr bool is_unseen =
    TypeList<Recorded<order_call>, Recorded<&World::cancel_orders>, Recorded<&World::cancel_order>,
             Recorded<&World::finish_task>, Recorded<&World::push>>::has<Recorded<call>>;
/// It does not compile for a call that is not in the list.
template <auto call>
inline constexpr auto call_number =
    static_cast<std::uint8_t>(RecordedCalls::place_of<Recorded<call, revises<call>>>());
// NOLINTEND(modernize-avoid-c-style-cast)

}  // namespace veld
