
#include "sim/api/call.hpp"
#include "sim/world/poses.hpp"

namespace veld {
namespace {

const CompiledState& state_at(const Simulation& simulation, Address address) {
  const std::uint32_t state = simulation.herds[address.herd].state[address.row];
  return simulation.compiled.species[address.herd].states[state];
}

/// The id's index in a row, which a range that has outlived its herd may not have.
std::uint32_t index_at(Simulation& simulation, std::size_t herd, std::size_t row) {
  const std::vector<Herd>& herds = idle(simulation).herds;
  return herd < herds.size() && row < herds[herd].rows ? herds[herd].index[row] : Members::dead;
}

}  // namespace

Agent::Agent(Simulation& simulation, AgentId id, std::size_t herd, std::size_t row)
    : simulation_(&simulation),
      id_(id),
      likely_herd_(static_cast<std::uint32_t>(herd)),
      likely_row_(static_cast<std::uint32_t>(row)) {}

Address Agent::address() const {
  const std::vector<Herd>& herds = idle(*simulation_).herds;
  const bool unmoved = simulation_->ids.alive(id_) && likely_herd_ < herds.size() &&
                       likely_row_ < herds[likely_herd_].rows &&
                       herds[likely_herd_].index[likely_row_] == id_.index;
  return unmoved ? Address{likely_herd_, likely_row_} : simulation_->locate(id_);
}

std::string_view Agent::species() const {
  return simulation_->compiled.species[address().herd].name;
}

std::string_view Agent::state() const { return state_at(*simulation_, address()).name; }

bool Agent::is_in(StateHandle state) const {
  const auto [herd, row] = address();
  return veld::is_in(
      simulation_->compiled.species[herd].branches[simulation_->branch_of(herd, state)],
      simulation_->herds[herd], row);
}

std::string_view Agent::animation() const { return state_at(*simulation_, address()).animation; }

std::string_view Agent::look(std::string_view name) const {
  const CompiledSpecies& species = simulation_->compiled.species[address().herd];
  const auto index = index_of(species.look_names, name);
  return index ? species.look[*index] : std::string_view{};
}

Vec3 Agent::position() const {
  const auto [number, row] = address();
  if (simulation_->compiled.species[number].body.physics) {
    return simulation_->origin.to_game(physics_of(*simulation_, number).position(row));
  }
  const Herd& herd = simulation_->herds[number];
  return simulation_->origin.to_game(herd.get(herd.position, row));
}

Vec3 Agent::velocity() const {
  const auto [number, row] = address();
  const Herd& herd = simulation_->herds[number];
  return to_vec3(herd.get(herd.velocity, row));
}

Pose Agent::pose() const {
  const auto [herd, row] = address();
  const Poses poses(*simulation_, herd);
  return {poses.position(row), to_vec3(poses.heading(row)), poses.rotation(row)};
}

Vec3 Agent::wanted_velocity() const {
  const auto [herd, row] = address();
  return to_vec3(physics_of(*simulation_, herd).wanted_velocity(row));
}

Vec3 Agent::wanted_force() const {
  const auto [herd, row] = address();
  return to_vec3(physics_of(*simulation_, herd).wanted_force(row));
}

std::uint64_t Agent::user_data() const {
  static_cast<void>(address());
  return simulation_->ids.user_data(id_.index);
}

float Agent::var(VarHandle name) const {
  const auto [herd, row] = address();
  return simulation_->herds[herd].vars[simulation_->var_of(herd, name)][row];
}

bool Agent::plays(std::string_view role) const {
  const auto [number, row] = address();
  const Herd& herd = simulation_->herds[number];
  return herd.plays(row, herd.role_bit(role));
}

AgentRange::AgentRange(Simulation& simulation, std::size_t herd)
    : simulation_(&simulation), herd_(herd), rows_(simulation.herds[herd].rows) {}

std::size_t AgentRange::size() const {
  const std::vector<Herd>& herds = idle(*simulation_).herds;
  if (herd_ < herds.size() && rows_ == herds[herd_].rows) return herds[herd_].alive;
  std::size_t count = 0;
  for (Iterator agent = begin(); agent != end(); ++agent) ++count;
  return count;
}

AgentRange::Iterator::Iterator(const AgentRange& range, std::size_t row)
    : simulation_(range.simulation_), herd_(range.herd_), row_(row), end_(range.rows_) {
  skip_the_dead();
}

void AgentRange::Iterator::skip_the_dead() {
  while (row_ < end_ && index_at(*simulation_, herd_, row_) == Members::dead) ++row_;
}

Agent AgentRange::Iterator::operator*() const {
  const std::uint32_t index = index_at(*simulation_, herd_, row_);
  return {*simulation_, index == Members::dead ? AgentId{} : simulation_->ids.id(index), herd_,
          row_};
}

AgentRange::Iterator& AgentRange::Iterator::operator++() {
  ++row_;
  skip_the_dead();
  return *this;
}

AgentRange::Iterator AgentRange::Iterator::operator++(int) {
  const Iterator before = *this;
  ++*this;
  return before;
}

}  // namespace veld
