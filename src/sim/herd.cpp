#include "sim/herd.hpp"

#include <algorithm>

#include "math/dispatch.hpp"

namespace veld {

Herd::Herd(const CompiledSpecies& species, int world_dimensions)
    : dimensions(world_dimensions),
      kind(species.body.kind),
      solid(species.body.solid),
      radius(species.body.radius),
      temper_note(species.temper_note),
      bearing_note(species.bearing_note),
      vars(species.var_names.size()),
      notes(species.notes.size()),
      stamps(species.stamps.size()),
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
  for (int axis = 0; axis < dimensions && has_remainders; ++axis) {
    if (to[axis] != position[axis][row]) remainder[axis][row] = 0;
  }
  set(position, row, to);
}

Compensated read_var(const CompiledSpecies& species, const Herd& herd, std::uint32_t var,
                     std::size_t row) {
  const std::optional<std::uint32_t> note = species.remainder_notes[var];
  return {herd.vars[var][row], note ? herd.notes[*note][row] : 0};
}

void write_var(const CompiledSpecies& species, Herd& herd, std::uint32_t var, std::size_t row,
               Compensated sum) {
  herd.vars[var][row] = sum.value;
  if (const auto note = species.remainder_notes[var]) herd.notes[*note][row] = sum.remainder;
}

Members Herd::members(RoleBit role) const {
  Members members{&position, &velocity, index.data(), roles[role.word].data(),
                  role.bit,  rows,      radius};
  if (temper_note) {
    members.give = notes[*temper_note + give_note].data();
    members.rest = notes[*temper_note + rest_note].data();
  }
  return members;
}

Point Herd::facing(std::size_t row) const {
  Point smoothed{};
  for (int axis = 0; axis < dimensions && bearing_note; ++axis) {
    smoothed[axis] = notes[*bearing_note + axis][row];
  }
  return dot(smoothed, smoothed) > 0 ? smoothed : get(heading, row);
}

RoleBit Herd::role_bit(std::string_view role) const {
  const auto number = index_of(role_names, role);
  return number ? RoleBit::of_number(*number) : RoleBit{};
}

}  // namespace veld
