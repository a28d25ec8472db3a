#include "sim/state/herd.hpp"

namespace veld {

Herd::Herd(const CompiledSpecies& species, int world_dimensions)
    : dimensions(world_dimensions),
      body(species.body),
      solid(species.body.solid),
      radius(species.body.radius),
      avoidance_key(species.avoidance_key),
      orientation_key(species.orientation_key),
      detail_key(species.detail ? std::optional(species.detail->key) : std::nullopt),
      vars(species.var_names.size()),
      blackboard(species.keys.size()),
      timestamps(species.timestamps.size()),
      body_vectors(body.vectors),
      body_numbers(body.numbers),
      lines(species.lines * line_words),
      role_names(species.roles) {
  fit_roles(role_names.size());
}

void Herd::fit_roles(std::size_t names) {
  const std::size_t words = names > 0 ? RoleBit::of_number(names - 1).word + 1 : 1;
  if (words != roles.size()) roles.resize(words, Column<std::uint32_t>(index.size()));
}

void Herd::reserve(std::size_t more) {
  if (index.size() >= padded(rows + more)) return;
  const std::size_t size = padded(std::max(rows + more, rows + rows / 2));
  const auto grow = [size](auto& column) {
    column.reserve(size);  // exactly, where resize alone would double
    column.resize(size);
  };
  // `index` tells how much room there is, so it grows once all the others have.
  grow(spare);
  for_each_column(*this, [&](auto& column) {
    if (static_cast<const void*>(&column) != &index) grow(column);
  });
  grow(index);
}

void Herd::keep_remainders() {
  if (has_remainders) return;
  for (int axis = 0; axis < dimensions; ++axis) remainder[axis].assign(index.size(), 0);
  has_remainders = true;
}

void Herd::teleport(std::size_t row, Point to) {
  for (int axis = 0; axis < dimensions; ++axis) {
    if (to[axis] == position[axis][row]) continue;
    if (has_remainders) remainder[axis][row] = 0;
    if (detail_key) blackboard[*detail_key + long_move_key + axis][row] = 0;
  }
  set(position, row, to);
}

Compensated read_var(const CompiledSpecies& species, const Herd& herd, std::uint32_t var,
                     std::size_t row) {
  const std::optional<std::uint32_t> key = species.remainder_keys[var];
  return {herd.vars[var][row], key ? herd.blackboard[*key][row] : 0};
}

void write_var(const CompiledSpecies& species, Herd& herd, std::uint32_t var, std::size_t row,
               Compensated sum) {
  herd.vars[var][row] = sum.value;
  if (const auto key = species.remainder_keys[var]) herd.blackboard[*key][row] = sum.remainder;
}

Members Herd::members(RoleBit role) const {
  Members members{&position, &velocity, index.data(), roles[role.word].data(),
                  role.bit,  rows,      radius};
  if (avoidance_key) {
    members.give = blackboard[*avoidance_key + give_key].data();
    members.rest = blackboard[*avoidance_key + rest_key].data();
  }
  return members;
}

Point Herd::facing(std::size_t row) const {
  Point smoothed{};
  for (int axis = 0; axis < dimensions && orientation_key; ++axis) {
    smoothed[axis] = blackboard[*orientation_key + axis][row];
  }
  return dot(smoothed, smoothed) > 0 ? smoothed : get(heading, row);
}

RoleBit Herd::role_bit(std::string_view role) const {
  const auto number = index_of(role_names, role);
  return number ? RoleBit::of_number(*number) : RoleBit{};
}

}  // namespace veld
