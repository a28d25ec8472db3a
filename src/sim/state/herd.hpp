#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/compensated.hpp"
#include "base/vec.hpp"
#include "scene/compiled/scene.hpp"
#include "space/neighbours/cell_sort.hpp"
#include "space/neighbours/column.hpp"
#include "veld/tile_chase.hpp"

namespace veld {

/// Where a herd keeps a role. `bit` is 0 if nobody there has played it.
struct RoleBit {
  static constexpr std::size_t per_word = 32;

  std::size_t word = 0;
  std::uint32_t bit = 0;

  [[nodiscard]] static RoleBit of_number(std::size_t number) {
    return {number / per_word, 1U << number % per_word};
  }
  explicit operator bool() const { return bit != 0; }
};

/// Where an agent's row is, until the next step.
struct Address {
  std::size_t herd = 0;
  std::size_t row = 0;
};

/// Some rows that follow each other, and take a step of one length.
struct RowRun {
  std::size_t first = 0;
  std::size_t count = 0;
  std::uint32_t steps = 1;  // that their move stands for; with 0 they only sense and decide
};

/// The agents of one species: a row each, in columns. Rows are sorted at the start of a step, and
/// the rows of the dead stay until then.
struct Herd {
  static constexpr std::size_t line_words = sizeof(chase::Line) / sizeof(std::uint32_t);

  int dimensions = 2;
  BodyTraits body;
  bool solid = false;
  float radius = 0;
  std::optional<std::uint32_t> avoidance_key;  // this and the next two are the species'
  std::optional<std::uint32_t> orientation_key;
  std::optional<std::uint32_t> detail_key;
  std::size_t rows = 0;
  std::size_t alive = 0;

  Column<std::uint32_t> index;               // of the agent's id, or `Members::dead`
  std::vector<Column<std::uint32_t>> roles;  // a bit for each of `role_names`
  Column<std::uint32_t> state;
  Column<std::uint32_t> entered;  // the step in which it entered its state
  VecColumn position;
  VecColumn velocity;
  VecColumn heading;
  std::vector<Column<float>> vars;
  std::vector<Column<float>> blackboard;  // a column for each of the species' keys
  std::vector<Column<std::uint32_t>> timestamps;
  std::vector<std::vector<Column<float>>>
      cached_readings;  // of each sense that does not look every step

  // What its kind of body keeps.
  std::vector<VecColumn> body_vectors;
  std::vector<Column<float>> body_numbers;

  // What rounding has left out of each position, once some move has been too short for its place.
  VecColumn remainder;
  bool has_remainders = false;

  std::vector<Column<std::uint32_t>> lines;  // the words of each `chase::Line` of a tile body

  Words role_names;                // its species' roles, then those that single agents took up
  std::uint64_t redefined_at = 0;  // its senses changed before this step, so all look in it
  bool ids_are_stale = false;      // rows have moved since the ids was told

  // How its rows stood when the step began, if they were sorted and all played the same roles.
  CellOrder order;
  bool all_in_order = false;

  // Who takes the step that is under way, by the level of detail.
  bool takes_turns = false;  // only the `runs` do; or else all rows take an ordinary step
  Array<RowRun> runs;
  bool some_catch_up = false;  // they have sat out steps

  // What sorting moves a column of floats into. The two then swap.
  Column<float> spare;

  Herd(const CompiledSpecies& species, int world_dimensions);

  /// Makes room for `more` rows, so that adding them cannot fail.
  void reserve(std::size_t more);
  /// The players of a role, or with no bit everyone.
  [[nodiscard]] Members members(RoleBit role = {}) const;
  [[nodiscard]] RoleBit role_bit(std::string_view role) const;
  /// False only if nobody there plays it. `members` takes its bit, which for `everyone` is none.
  [[nodiscard]] bool may_play(std::string_view role) const {
    return role_bit(role) || role == everyone;
  }
  [[nodiscard]] bool plays(std::size_t row, RoleBit role) const {
    return (roles[role.word][row] & role.bit) != 0;
  }
  /// Makes the columns of roles suit so many names. Nobody plays the new ones.
  void fit_roles(std::size_t names);
  void keep_remainders();
  /// Puts an agent somewhere, other than by a move. It is drawn there at once.
  void teleport(std::size_t row, Point to);

  /// The heading that an agent is drawn with.
  [[nodiscard]] Point facing(std::size_t row) const;

  [[nodiscard]] Point get(const VecColumn& column, std::size_t row) const {
    return {{column[0][row], column[1][row], dimensions == 3 ? column[2][row] : 0}};
  }
  void set(VecColumn& column, std::size_t row, Point value) const {
    for (int axis = 0; axis < dimensions; ++axis) column[axis][row] = value[axis];
  }
};

/// Whether it takes part in the step that is under way.
inline bool takes_step(const Herd& herd, std::size_t row) {
  return !herd.takes_turns || std::ranges::any_of(herd.runs, [row](const RowRun& run) {
    return row - run.first < run.count;
  });
}

/// An agent whose species has no var for it is of team 0.
inline float team_of(const CompiledSpecies& species, const Herd& herd, std::size_t row) {
  return species.team_var ? herd.vars[*species.team_var][row] : 0;
}

/// The innermost state of each agent, in the track that a branch is of.
template <class AnyHerd>
auto* track_states(const Branch& branch, AnyHerd& herd) {
  return (branch.track_timestamp ? herd.timestamps[*branch.track_timestamp] : herd.state).data();
}

inline bool is_in(const Branch& branch, const Herd& herd, std::size_t row) {
  return branch.holds(track_states(branch, herd)[row]);
}

/// Among the species' `steering_states`.
inline std::uint32_t steering_state_of(const CompiledSpecies& species, const Herd& herd,
                                       std::size_t row) {
  const std::uint32_t obedience =
      species.obedience_key ? to_word(herd.blackboard[*species.obedience_key][row]) : 0;
  return obedience > 0 ? static_cast<std::uint32_t>(species.states.size()) + obedience - 1
                       : herd.state[row];
}

/// The level that an agent meets, among the navigator's.
inline std::uint32_t level_number_of(const CompiledSpecies& species, const Herd& herd,
                                     Address address) {
  const float own = species.access_key ? herd.blackboard[*species.access_key][address.row] : 0;
  return own > 0 ? to_word(own) : static_cast<std::uint32_t>(address.herd);
}

/// The body that it is put somewhere with. One that both walks and flies comes down by itself.
inline const CompiledBody& body_to_place(const CompiledSpecies& species) {
  return species.landed_key ? species.bodies[species.landing_body].body : species.body;
}

/// One agent's var, with its remainder if it has one.
[[nodiscard]] Compensated read_var(const CompiledSpecies& species, const Herd& herd,
                                   std::uint32_t var, std::size_t row);
void write_var(const CompiledSpecies& species, Herd& herd, std::uint32_t var, std::size_t row,
               Compensated sum);

/// Calls `visit` with each column that the herd's kind of body has.
template <class AnyHerd, class Visit>
void for_each_body_column(AnyHerd& herd, const Visit& visit) {
  for (int axis = 0; axis < herd.dimensions; ++axis) {
    visit(herd.position[axis]);
    visit(herd.velocity[axis]);
    visit(herd.heading[axis]);
    for (auto& vector : herd.body_vectors) visit(vector[axis]);
  }
  for (auto& numbers : herd.body_numbers) visit(numbers);
}

/// Calls `visit` with every column that is a part of its agents' state.
template <class AnyHerd, class Visit>
void for_each_column(AnyHerd& herd, const Visit& visit) {
  for_each_body_column(herd, visit);
  for (int axis = 0; axis < herd.dimensions && herd.has_remainders; ++axis) {
    visit(herd.remainder[axis]);
  }
  for (auto& word : herd.lines) visit(word);
  for (auto& var : herd.vars) visit(var);
  for (auto& column : herd.blackboard) visit(column);
  for (auto& column : herd.timestamps) visit(column);
  for (auto& memory : herd.cached_readings) {
    for (auto& column : memory) visit(column);
  }
  for (auto& word : herd.roles) visit(word);
  visit(herd.state);
  visit(herd.entered);
  visit(herd.index);
}

}  // namespace veld
