#include "sim/motion/passes.hpp"

#include "behaviours/ways.hpp"

namespace veld {
namespace {

/// Calls `visit` with each column that a pass may change for all.
template <class Visit>
void for_each_moved_column(Herd& herd, const Visit& visit) {
  for_each_body_column(herd, visit);
  for (int axis = 0; axis < herd.dimensions && herd.has_remainders; ++axis)
    visit(herd.remainder[axis]);
  for (Column<float>& column : herd.blackboard) visit(column);
}

bool is_near_ground(const Block& block, Point position, const Surroundings& on_ground) {
  const int up = block.up();
  Point below = position;
  below[up] = on_ground.ground.height(position);
  if (on_ground.level.mesh() != nullptr) {
    below = to_point(on_ground.level.nearest(position).position);
    if (on_ground.ground.exists()) below[up] = max(below[up], on_ground.ground.height(position));
  }
  const float near = max(block.body.radius / 2, 0.01F);
  const bool is_under_a_roof = below[up] - position[up] > near &&
                               !on_ground.level.sees(position, below + unit_along(up) * near);
  return !is_under_a_roof && position[up] - below[up] <= near &&
         length(level(position - below, up)) <= near;
}

/// Its state's, unless it has yet to land.
std::uint32_t body_of(const Block& block, std::size_t at, const Surroundings& on_ground) {
  const CompiledSpecies& species = block.species;
  const std::uint32_t body =
      species.branches[species.states[block.herd.state[block.first + at]].branch].body;
  if (!species.landed_key) return body;
  float& landed = block.blackboard(*species.landed_key)[at];
  const bool walks = species.bodies[body].body.walks;
  if (walks == (landed > 0)) return body;
  if (walks && !is_near_ground(block, block.position(at), on_ground)) return species.landing_body;
  landed = walks ? 1 : 0;
  if (species.spot_key) block.blackboard(*species.spot_key)[at] = 0;
  if (species.way_key) block.blackboard(*species.way_key + behaviours::trip_key)[at] = 0;
  return body;
}

}  // namespace

void Passes::begin(const Block& block, const Controls& controls, const Surroundings& on_ground) {
  some_sit_out_ = false;
  for (std::size_t at = 0; at < block.count; ++at)
    bodies_[at] = controls.is_taken(block.herd.index[block.first + at])
                      ? no_state
                      : body_of(block, at, on_ground);
}

void Passes::put_back(const Block& block, Outbox& outbox) {
  auto kept = kept_.begin();
  for_each_moved_column(block.herd, [&](Column<float>& column) {
    const Channel& before = *kept++;
    float* const values = &column[block.first];
    for (std::size_t at = 0, count = block.count; at < count; ++at)
      values[at] = select(states_[at] == no_state, before[at], values[at]);
  });
  const auto sat_out = [&](const TileClaim& claim) {
    return states_[claim.row - block.first] == no_state;
  };
  Array<TileClaim>& claims = outbox.claims;
  claims.erase(std::remove_if(claims.begin() + static_cast<std::ptrdiff_t>(claims_before_),
                              claims.end(), sat_out),
               claims.end());
}

std::optional<Block> Passes::next(const Block& block, Outbox& outbox) {
  if (std::exchange(some_sit_out_, false)) put_back(block, outbox);
  const auto first = static_cast<std::size_t>(
      std::min_element(bodies_.data(), bodies_.data() + block.count) - bodies_.data());
  const std::uint32_t body = bodies_[first];
  if (body == no_state) return std::nullopt;
  const auto level_of = [&](std::size_t at) {
    return level_number_of(block.species, block.herd, {block.herd_number, block.first + at});
  };
  const std::uint32_t level_number = level_of(first);

  states_.fill(no_state);
  for (std::size_t at = 0; at < block.count; ++at) {
    const bool sits_out = bodies_[at] != body || level_of(at) != level_number;
    some_sit_out_ = some_sit_out_ || sits_out;
    if (sits_out) continue;
    states_[at] = steering_state_of(block.species, block.herd, block.first + at);
    bodies_[at] = no_state;
  }
  if (some_sit_out_) {
    std::size_t columns = 0;
    for_each_moved_column(block.herd, [&](const Column<float>& column) {
      grow_to(kept_, ++columns);
      std::copy_n(&column[block.first], block.count, kept_[columns - 1].begin());
    });
    claims_before_ = outbox.claims.size();
  }
  const BodyVariant& variant = block.species.bodies[body];
  return Block{
      block.settings, block.species,  block.herd,  block.herd_number, block.first,
      block.count,    block.step,     block.simd,  variant.body,      variant.settings.get(),
      states_.data(), block.observer, block.steps, level_number};
}

}  // namespace veld
