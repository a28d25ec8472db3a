#pragma once

#include "behaviours/navigate.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/planning/navigator.hpp"

namespace veld {

/// Follows a way as it is traced, until it is `reach` from its start.
struct WayAhead {
  Point start{};
  float reach = 0;
  Point end = start;
  std::optional<Point> first_leg{};
  bool is_cut_short = false;

  void add(Point from, Point to) {
    if (is_cut_short) return;
    if (!first_leg && length(to - start) > 0) first_leg = to - start;
    is_cut_short = length(to - start) > reach;
    end = is_cut_short ? from + limit(to - from, max(reach - length(from - start), 0)) : to;
  }
};

/// One agent that finds its way, as it is seen from outside its block.
struct Walker {
  const CompiledScene& scene;
  std::span<Herd> herds;
  Navigator& navigator;
  const Occlusion& occlusion;
  Address address;

  [[nodiscard]] const CompiledSpecies& species() const { return scene.species[address.herd]; }
  [[nodiscard]] Herd& herd() const { return herds[address.herd]; }
  [[nodiscard]] std::uint32_t index() const { return herd().index[address.row]; }
  [[nodiscard]] float speed() const { return species().body.speed; }
  [[nodiscard]] float& kept(std::optional<std::uint32_t> first, std::uint32_t key) const {
    return herd().blackboard[first.value_or(0) + key][address.row];
  }
  [[nodiscard]] bool has(behaviours::WayFlag flag) const {
    return (to_word(kept(species().way_key, behaviours::flags_key)) & flag) != 0;
  }
  void set(std::uint32_t flag, bool value) const {
    float& flags = kept(species().way_key, behaviours::flags_key);
    flags = to_real(value ? to_word(flags) | flag : to_word(flags) & ~flag);
  }
  [[nodiscard]] const CompiledState& steering() const {
    return species().steering(steering_state_of(species(), herd(), address.row));
  }

  [[nodiscard]] nav::Sightlines lines() const {
    return occlusion.on(*navigator.of(scene, herds, address).level);
  }
  [[nodiscard]] Point position() const { return herd().get(herd().position, address.row); }
  [[nodiscard]] MeshSpot spot() const {
    return spot_of(lines().level, species(), herd(), address.row, position());
  }
  void trace(const nav::WayTracer& line) const { navigator.trace(scene, herds, address, line); }
};

}  // namespace veld
