// From the types of C to those of C++, and back.
#pragma once

#include <bit>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "arguments.hpp"
#include "veld/veld.h"
#include "veld/veld.hpp"

namespace veld::c {

// The structs that are laid out alike, so that arrays of them need no copying.
Vec3 cpp_type_of(veld_vec3);
Quaternion cpp_type_of(veld_quat);
Motion cpp_type_of(veld_motion);
AgentId cpp_type_of(veld_agent_id);
ObstacleId cpp_type_of(veld_obstacle_id);
Target cpp_type_of(veld_target);
Tile cpp_type_of(veld_tile);
Space cpp_type_of(veld_space);
Pose cpp_type_of(veld_pose);
DebugLine cpp_type_of(veld_debug_line);
DebugView cpp_type_of(veld_debug_view);
Frame cpp_type_of(veld_frame);
steer::Wandering cpp_type_of(veld_wandering);
steer::Mover cpp_type_of(veld_mover);
steer::Bearing cpp_type_of(veld_bearing);
steer::Member cpp_type_of(veld_member);
steer::Temper cpp_type_of(veld_temper);
steer::Nearby cpp_type_of(veld_nearby);
steer::Wish cpp_type_of(veld_wish);
chase::Interception cpp_type_of(veld_interception);
chase::Potential cpp_type_of(veld_potential);
chase::Pen cpp_type_of(veld_pen);
chase::Line cpp_type_of(veld_tile_line);
chase::ShipDesign cpp_type_of(veld_ship_design);
chase::Ship cpp_type_of(veld_ship);
chase::Burn cpp_type_of(veld_burn);

template <class C>
using CppType = decltype(cpp_type_of(std::declval<C>()));

template <class C>
C to_c(const CppType<C>& value) {
  return std::bit_cast<C>(value);
}

inline veld_vec3 to_c(Vec3 value) { return to_c<veld_vec3>(value); }
inline veld_agent_id to_c(AgentId value) { return to_c<veld_agent_id>(value); }

template <class C>
const C* array_to_c(const CppType<C>* first) {
  static_assert(sizeof(C) == sizeof(CppType<C>));
  return reinterpret_cast<const C*>(first);
}

template <class Range>
int count_of(const Range& range) {
  return static_cast<int>(range.size());
}

template <class Number>
requires std::is_arithmetic_v<Number> Number from_c(Number number) { return number; }

inline int from_c(Dimensions dimensions) { return dimensions.value; }

template <class C>
CppType<C> from_c(const C& value) {
  return std::bit_cast<CppType<C>>(value);
}

template <class C>
CppType<C> from_c(const C* value) {
  return from_c(*value);
}

template <class C>
std::optional<CppType<C>> from_c(Maybe<C> given) {
  if (given.item == nullptr) return std::nullopt;
  return from_c(*given.item);
}

template <class C>
std::span<const CppType<C>> from_c(Items<C> given) {
  static_assert(sizeof(C) == sizeof(CppType<C>));
  return {reinterpret_cast<const CppType<C>*>(given.first), static_cast<std::size_t>(given.count)};
}

template <class C>
std::span<CppType<C>> from_c(Room<C> given) {
  static_assert(sizeof(C) == sizeof(CppType<C>));
  return {reinterpret_cast<CppType<C>*>(given.first), static_cast<std::size_t>(given.count)};
}

inline Birth from_c(const veld_birth* birth) {
  return {from_c(birth->position),
          birth->has_velocity ? std::optional(from_c(birth->velocity)) : std::nullopt,
          birth->user_data};
}

inline std::span<const std::byte> from_c(Bytes bytes) {
  return {static_cast<const std::byte*>(bytes.first), bytes.size};
}

inline Shape from_c(const veld_shape* shape) {
  const std::span<const Vec3> points = from_c(items(shape->points, shape->point_count));
  return {{points.begin(), points.end()},
          shape->radius,
          from_c(shape->size),
          shape->height,
          shape->angle};
}

inline std::vector<Shape> from_c(Items<veld_shape> given) {
  std::vector<Shape> shapes;
  shapes.reserve(given.count);
  for (int i = 0; i < given.count; ++i) shapes.push_back(from_c(&given.first[i]));
  return shapes;
}

inline steer::Formation from_c(const veld_formation* formation) {
  return {static_cast<steer::FormationShape>(formation->shape), formation->spacing,
          from_c(items(formation->slots, formation->slot_count))};
}

inline const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

/// Windows would take plain `char`s to be of its code page.
inline std::filesystem::path path_from_c(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

}  // namespace veld::c
