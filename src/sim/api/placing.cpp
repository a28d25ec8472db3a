// The part of `World` that puts agents somewhere.

#include "sim/api/call.hpp"
#include "sim/api/strided.hpp"
#include "sim/lifecycle/population.hpp"

namespace veld {
namespace {

void check_arrays(const Placements& placements) {
  if (placements.count > 0 &&
      (placements.id.first == nullptr || placements.position.first == nullptr)) {
    throw Error(R"(place_all needs the arrays "id" and "position"; only "velocity" may be null)");
  }
  check_stride(placements.id, "id");
  check_stride(placements.position, "position");
  check_stride(placements.velocity, "velocity");
}

}  // namespace

void World::place(AgentId id, Vec3 position) {
  const Call call(*simulation_);
  apply_placement(*simulation_,
                  prepare_placement(*simulation_, simulation_->locate(id), position, {}));
  call.record<place_call>(id, position);
}

void World::place(AgentId id, Vec3 position, Vec3 velocity) {
  const Call call(*simulation_);
  apply_placement(*simulation_,
                  prepare_placement(*simulation_, simulation_->locate(id), position, velocity));
  call.record<place_moving_call>(id, position, velocity);
}

void World::place_all(const Placements& placements) {
  const Call call(*simulation_);
  check_arrays(placements);
  const auto velocity_of = [&](std::size_t i) -> std::optional<Vec3> {
    if (placements.velocity.first == nullptr) return std::nullopt;
    return item_of(placements.velocity, i);
  };
  Array<Placement>& prepared = simulation_->placements;
  prepared.clear();
  // These are scattered reads, which overlap only in a loop of their own.
  for (std::size_t i = 0; i < placements.count; ++i) {
    prepared.push_back({.address = simulation_->locate(item_of(placements.id, i))});
  }
  for (std::size_t i = 0; i < placements.count; ++i) {
    prepared[i] = prepare_placement(*simulation_, prepared[i].address,
                                    item_of(placements.position, i), velocity_of(i));
  }
  check_turns_for_tiles(*simulation_, prepared);

  for (std::size_t i = 0; i < placements.count; ++i) {
    apply_placement(*simulation_, prepared[i]);
    const AgentId id = item_of(placements.id, i);
    const Vec3 position = item_of(placements.position, i);
    if (const std::optional<Vec3> velocity = velocity_of(i)) {
      call.record<place_moving_call>(id, position, *velocity);
    } else {
      call.record<place_call>(id, position);
    }
  }
}

}  // namespace veld
