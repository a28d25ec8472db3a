// Takes agents from one set of rules to another, by the names of what they have.

#include "sim/debug/explanation.hpp"
#include "sim/lifecycle/population.hpp"
#include "sim/reload/reload.hpp"

namespace veld {
namespace {

class HerdCarrier {
 public:
  HerdCarrier(const CompiledSpecies& was, const Herd& from, Simulation& fresh, std::size_t to)
      : was_(was),
        now_(fresh.compiled.species[to]),
        from_(from),
        to_(fresh.herds[to]),
        fresh_(fresh),
        number_(to) {}

  void carry() {
    to_.reserve(from_.rows);
    to_.rows = from_.rows;
    to_.alive = from_.alive;
    to_.ids_are_stale = true;
    copy(from_.index, to_.index);
    for (std::size_t row = 0; row < to_.rows; ++row) {
      if (to_.index[row] != Members::dead) fresh_.ids.move(to_.index[row], number_);
    }
    carry_bodies();
    carry_roles();
    carry_vars();
    carry_named_columns(was_.keys, from_.blackboard, now_.keys, to_.blackboard);
    carry_named_columns(was_.timestamps, from_.timestamps, now_.timestamps, to_.timestamps);
    carry_states();
    carry_tracks();
    carry_caches();
  }

 private:
  template <class Item>
  void copy(const Column<Item>& from, Column<Item>& to) const {
    std::copy_n(from.begin(), to_.rows, to.begin());
  }

  void carry_bodies() {
    if (was_.body.kind != now_.body.kind) {
      for (int axis = 0; axis < to_.dimensions; ++axis) {
        copy(from_.position[axis], to_.position[axis]);
        copy(from_.velocity[axis], to_.velocity[axis]);
        copy(from_.heading[axis], to_.heading[axis]);
      }
      return;
    }
    std::vector<const Column<float>*> columns;
    for_each_body_column(from_, [&](const Column<float>& column) { columns.push_back(&column); });
    auto next = columns.begin();
    for_each_body_column(to_, [&](Column<float>& column) { copy(**next++, column); });
    if (from_.has_remainders && !now_.body.physics) to_.keep_remainders();
    for (int axis = 0; axis < to_.dimensions && to_.has_remainders; ++axis) {
      copy(from_.remainder[axis], to_.remainder[axis]);
    }
    for (std::size_t i = 0; i < to_.lines.size() && from_.lines.size() == to_.lines.size(); ++i) {
      copy(from_.lines[i], to_.lines[i]);
    }
  }

  /// What the game gave to single agents, or took from them, stays so.
  void carry_roles() {
    for (const std::string_view role : std::span(from_.role_names).subspan(was_.roles.size())) {
      if (!index_of(to_.role_names, role)) to_.role_names.push_back(role);
    }
    if (to_.role_names.size() > max_roles) {
      throw Error("the agents of " + in_quotes(now_.name) + " would play over " +
                  std::to_string(max_roles) + " roles between them; give the species fewer");
    }
    to_.fit_roles(to_.role_names.size());
    for (std::size_t number = 0; number < to_.role_names.size(); ++number) {
      const std::string_view role = to_.role_names[number];
      const bool gained = number < now_.roles.size() && !index_of(was_.roles, role);
      const RoleBit before = from_.role_bit(role);
      const auto [word, bit] = RoleBit::of_number(number);
      for (std::size_t row = 0; row < to_.rows; ++row) {
        if (gained || from_.plays(row, before)) to_.roles[word][row] |= bit;
      }
    }
  }

  void carry_vars() {
    const auto is_old = [&](std::string_view var) {
      return index_of(was_.var_names, var).has_value();
    };
    const bool any_new = !std::ranges::all_of(now_.var_names, is_old);
    for (std::size_t row = 0; row < to_.rows && any_new; ++row) {
      Rng rng(random_key(fresh_.settings().seed, Stream::birth,
                         static_cast<std::uint32_t>(fresh_.step + 1), to_.index[row]));
      start_vars(fresh_, {.species = number_}, row, nullptr, rng);
    }
    for (std::size_t var = 0; var < to_.vars.size(); ++var) {
      if (const auto before = index_of(was_.var_names, now_.var_names[var])) {
        copy(from_.vars[*before], to_.vars[var]);
      }
    }
  }

  template <class Item>
  void carry_named_columns(const std::vector<NamedColumn>& old_names,
                           const std::vector<Column<Item>>& from,
                           const std::vector<NamedColumn>& names,
                           std::vector<Column<Item>>& to) const {
    for (std::size_t i = 0; i < names.size(); ++i) {
      const NamedColumn* const before = find_named(old_names, names[i].name);
      if (before == nullptr) continue;
      const Column<Item>& column = from[before - old_names.data()];
      if (!names[i].name.starts_with(std::string(previous_state_name) + "#")) {
        if (before->most == names[i].most) copy(column, to[i]);
        continue;
      }
      for (std::size_t row = 0; row < to_.rows; ++row) {
        const auto kept = static_cast<std::uint32_t>(column[row]);
        const std::optional<std::uint32_t> state =
            kept > 0 ? successor(kept - 1, std::nullopt) : std::nullopt;
        to[i][row] = static_cast<Item>(state ? *state + 1 : 0);
      }
    }
  }

  /// The state of the same name, or the first inside it; or else that of the state round it.
  [[nodiscard]] std::optional<std::uint32_t> successor(std::uint32_t state,
                                                       std::optional<std::uint32_t> track) const {
    const auto branches = std::span(now_.branches).subspan(1);
    for (std::uint32_t at = was_.states[state].branch; at > 0; at = was_.branches[at].parent) {
      const Branch* const same = find_named(branches, was_.branches[at].name);
      if (same != nullptr && track.value_or(same->track) == same->track) return same->first_state;
    }
    return std::nullopt;
  }

  /// One whose state is gone starts as a newborn does.
  void carry_states() {
    std::vector<std::optional<std::uint32_t>> successors;
    successors.reserve(was_.states.size());
    for (std::uint32_t state = 0; state < was_.states.size(); ++state) {
      successors.push_back(successor(state, 0));
    }
    for (std::size_t row = 0; row < to_.rows; ++row) {
      const bool unborn = was_.started_key && from_.blackboard[*was_.started_key][row] == 0;
      const std::optional<std::uint32_t> state =
          unborn ? std::nullopt : successors[from_.state[row]];
      to_.state[row] = state.value_or(0);
      if (now_.started_key) to_.blackboard[*now_.started_key][row] = state ? 1 : 0;
      const std::string_view name = now_.states[to_.state[row]].name;
      const bool stays = name == was_.states[from_.state[row]].name;
      to_.entered[row] = stays ? from_.entered[row] : static_cast<std::uint32_t>(fresh_.step);
      if (stays || to_.index[row] == Members::dead) continue;
      fresh_.pending_events.add(fresh_.event(EventKind::entered, {number_, row}, name));
    }
  }

  /// A track that has no state of that name any more, or whose holder is left, stops.
  void carry_tracks() {
    for (const CompiledTrack& track : std::span(now_.tracks).subspan(1)) {
      const Branch& root = now_.branches[track.root];
      std::uint32_t* const states = track_states(root, to_);
      for (std::size_t row = 0; row < to_.rows; ++row) {
        const bool runs = states[row] != 0 && states[row] < was_.states.size() &&
                          is_in(now_.branches[root.parent], to_, row);
        states[row] = runs ? successor(states[row], root.track).value_or(0) : 0;
      }
    }
  }

  void carry_caches() {
    if (was_.senses != now_.senses) return;
    to_.redefined_at = from_.redefined_at;
    for (std::size_t sense = 0; sense < to_.cached_readings.size(); ++sense) {
      for (std::size_t i = 0; i < to_.cached_readings[sense].size(); ++i) {
        copy(from_.cached_readings[sense][i], to_.cached_readings[sense][i]);
      }
    }
  }

  const CompiledSpecies& was_;
  const CompiledSpecies& now_;
  const Herd& from_;
  Herd& to_;
  Simulation& fresh_;
  std::size_t number_;
};

/// Calls `visit` with the row and the rank among the living of each agent in a branch.
template <class Visit>
void for_each_in(const Branch& branch, const Herd& herd, const Visit& visit) {
  std::size_t rank = 0;
  for (std::size_t row = 0; row < herd.rows; ++row) {
    if (herd.index[row] == Members::dead) continue;
    if (is_in(branch, herd, row)) visit(row, rank);
    ++rank;
  }
}

}  // namespace

void start_new_clocks(const CompiledSpecies& was, Simulation& fresh, std::size_t number,
                      std::size_t first_row) {
  const CompiledSpecies& now = fresh.compiled.species[number];
  Herd& herd = fresh.herds[number];
  for (const Branch& branch : now.branches) {
    for (const CompiledAction& action : branch.on_enter) {
      if (action.kind == ActionKind::timestamp) {
        Column<std::uint32_t>& timestamps = herd.timestamps[action.index];
        for_each_in(branch, herd, [&](std::size_t row, std::size_t /*rank*/) {
          if (row >= first_row && timestamps[row] == 0) timestamps[row] = herd.entered[row] + 1;
        });
      } else if (action.kind == ActionKind::store) {
        const bool is_new = find_named(was.keys, now.keys[action.index].name) == nullptr;
        if (!is_new) continue;
        const std::vector<float> values = watch(fresh, number, action.value);
        for_each_in(branch, herd, [&](std::size_t row, std::size_t rank) {
          if (row >= first_row) herd.blackboard[action.index][row] = values[rank];
        });
      }
    }
  }
}

void carry_herd(const CompiledSpecies& was, const Herd& from, Simulation& fresh, std::size_t to) {
  HerdCarrier(was, from, fresh, to).carry();
}

}  // namespace veld
