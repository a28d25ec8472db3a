
#include "scene/compile/compile.hpp"

namespace veld {
namespace {

template <class Visit>
void for_each_action(const std::vector<CompiledAction>& actions, std::uint32_t branch,
                     const Visit& visit) {
  for (const CompiledAction& action : actions) {
    visit(branch, action);
    for_each_action(action.effects, branch, visit);
  }
}

/// Calls `visit(branch, action)` for every action of a brain.
template <class Visit>
void for_each_action(const CompiledSpecies& species, const Visit& visit) {
  for (const auto* rules : {&species.handlers, &species.step_rules, &species.transitions}) {
    for (const Rule& rule : *rules) for_each_action(rule.actions, rule.branch, visit);
  }
  for (std::uint32_t i = 0; i < species.branches.size(); ++i) {
    for_each_action(species.branches[i].on_enter, i, visit);
    for_each_action(species.branches[i].on_leave, i, visit);
  }
}

/// For each branch, those that it can lead to. Empty if a `go` is misspelt, as that is the cause.
std::vector<std::vector<std::uint32_t>> ways_on(const CompiledSpecies& species) {
  std::vector<std::vector<std::uint32_t>> ways;
  const auto add = [&](std::uint32_t from, const std::optional<Destination>& to) {
    if (to) ways[from].push_back(to->branch);
  };
  for (const Branch& branch : species.branches) {
    const auto number = static_cast<std::uint32_t>(ways.size());
    ways.push_back(branch.children);
    if (branch.choice == Choice::start && !branch.children.empty()) ways.back().resize(1);
    ways.back().push_back(branch.parent);
    add(number, branch.next);
    add(number, branch.otherwise);
  }
  bool misspelt = false;
  for_each_action(species, [&](std::uint32_t branch, const CompiledAction& action) {
    misspelt = misspelt || (action.kind == ActionKind::go && !action.destination);
    add(branch, action.destination);
  });
  if (misspelt) ways.clear();
  return ways;
}

/// Only `World::set_state` can enter it.
bool is_for_the_game(const Branch& branch) {
  return std::ranges::any_of(branch.entry_conditions, [](const Formula& condition) {
    return condition.program == constant_program(0);
  });
}

void report_unreached_states(const Species& species, const CompiledSpecies& compiled,
                             Report& report) {
  const std::vector<std::vector<std::uint32_t>> ways = ways_on(compiled);
  if (ways.empty()) return;
  std::vector<bool> reached(ways.size());
  std::vector<std::uint32_t> open = {0};
  for (std::uint32_t i = 0; i < ways.size(); ++i) {
    if (is_for_the_game(compiled.branches[i])) open.push_back(i);
  }
  while (!open.empty()) {
    const std::uint32_t branch = open.back();
    open.pop_back();
    if (!reached[branch]) open.insert(open.end(), ways[branch].begin(), ways[branch].end());
    reached[branch] = true;
  }
  std::size_t branch = 0;
  for_each_state(species.brain.states, [&](const State& state) {
    const Value& name = state.name;
    ++branch;
    if (reached[branch] || name.empty() || !reached[compiled.branches[branch].parent]) return;
    report.warn(name.place, "nothing reaches the state " + in_quotes(name.text) + " of species " +
                                in_quotes(compiled.name) +
                                "; add a <go to=" + in_quotes(name.text) +
                                R"(/>, or if="false" if only the game sets it)");
  });
}

/// For each branch, whether it can succeed and whether it can fail, generously.
std::vector<std::array<bool, 2>> outcomes_of(const CompiledSpecies& species) {
  std::vector<std::array<bool, 2>> can(species.branches.size());
  for_each_action(species, [&](std::uint32_t branch, const CompiledAction& action) {
    const Destination::Way way = action.destination.value_or(Destination{}).way;
    if (way == Destination::success || way == Destination::failure)
      can[branch][way == Destination::failure ? 1 : 0] = true;
  });
  for (std::size_t i = can.size(); i-- > 1;) {
    const Branch& branch = species.branches[i];
    can[i][1] = can[i][1] || !branch.entry_conditions.empty();
    if (can[i][0] || can[i][1]) can[branch.parent] = {true, true};
  }
  return can;
}

void report_endless_states(const Species& species, const CompiledSpecies& compiled,
                           Report& report) {
  const std::vector<std::array<bool, 2>> can = outcomes_of(compiled);
  std::uint32_t number = 0;
  for_each_state(species.brain.states, [&](const State& state) {
    const Branch& parent = compiled.branches[compiled.branches[++number].parent];
    const auto [succeeds, fails] = can[number];
    const bool is_awaited = parent.choice == Choice::plan ||
                            (parent.choice == Choice::sequence && number != parent.children.back());
    const auto leaves = [](const Action& action) { return std::holds_alternative<Go>(action); };
    const bool stays =
        state.handlers.empty() && std::none_of(state.actions.begin(), state.actions.end(), leaves);
    if (!succeeds && (!state.next.empty() || (is_awaited && stays && !fails))) {
      report.warn(state.name.place,
                  "the state " + in_quotes(state.name.text) +
                      R"( never succeeds, so nothing follows it; give it "until" or "duration")");
    } else if (!fails && !state.otherwise.empty()) {
      report.warn(state.otherwise.place,
                  "the state " + in_quotes(state.name.text) +
                      R"( never fails; give it "while" or "timeout", or use "next")");
    }
  });
}

/// Stricter than a suggestion: "cat" and "bat", or "team1" and "team2", are different words.
bool is_typo_for(std::string_view typed, std::string_view word) {
  const std::size_t distance = typing_distance(typed, word);
  if (distance != 1) return distance == 0;
  if (typed.size() == word.size()) {
    return std::is_permutation(typed.begin(), typed.end(), word.begin()) &&
           typed.find_first_of("0123456789") == std::string_view::npos;
  }
  const std::string_view longer = typed.size() > word.size() ? typed : word;
  return longer.size() > 3 && longer.find_first_of("0123456789") == std::string_view::npos;
}

/// Names that some species offers to the others.
class Offered {
 public:
  void add(std::string_view name) {
    if (known_.insert(name).second) words_.push_back(name);
  }
  [[nodiscard]] bool has(std::string_view name) const { return known_.contains(name); }

  /// Many species may inherit one mistake, so each answer is kept.
  std::string_view closest(std::string_view name) {
    auto answer = answers_.find(name);
    if (answer != answers_.end()) return answer->second;
    if (answers_.size() == Report::most) return {};
    return answers_.emplace(name, closest_word(name, words_)).first->second;
  }

 private:
  Words words_;
  std::set<std::string_view> known_;
  std::map<std::string, std::string_view, std::less<>> answers_;
};

/// A role may get its players later, from the game, so only a plain misspelling is an error.
void report_unplayed_role(const Value& role, Offered& played, Report& report) {
  if (split_words(role.text).size() != 1 || played.has(role.text)) return;
  const std::string_view closest = played.closest(role.text);
  if (role.place.source && !closest.empty() && is_typo_for(role.text, closest)) {
    report.error(role.place, "no role " + in_quotes(role.text) +
                                 did_you_mean(role.text, {closest}) +
                                 " If not, list it in the \"roles\" of some species");
  } else {
    report.warn(role.place, "nobody plays the role " + in_quotes(role.text) +
                                (closest.empty() ? "; list it in the \"roles\" of some species"
                                                 : did_you_mean(role.text, {closest})));
  }
}

/// The game may send any signal, so only one that is close to a sent one is suspect.
void report_misspelt_signals(const Species& species, Offered& sent, Report& report) {
  const auto check = [&](std::string_view name, const Place& place) {
    if (sent.has(name) || sent.closest(name).empty()) return;
    report.warn(place, "no species sends the signal " + in_quotes(name) +
                           did_you_mean(name, {sent.closest(name)}));
  };
  for_each_heard(species, check);
}

}  // namespace

void lint_scene(const std::vector<Species>& species, const CompiledScene& compiled,
                Report& report) {
  Offered played;
  Offered sent;
  if (!compiled.settings.paths.empty()) sent.add(arrived_signal);
  for (const CompiledSpecies& one : compiled.species) {
    for (const std::string_view role : one.roles) played.add(role);
    if (one.way_key) {
      for (const std::string_view signal :
           {arrived_signal, stuck_signal, no_way_signal, crossing_signal, crossed_signal})
        sent.add(signal);
    }
    for_each_action(one, [&](std::uint32_t /*branch*/, const CompiledAction& action) {
      if (action.kind == ActionKind::signal) sent.add(action.signal);
    });
  }
  for (std::size_t i = 0; i < species.size(); ++i) {
    if (!species[i].extends.empty()) continue;  // its parent is missing, which is reported
    report_unreached_states(species[i], compiled.species[i], report);
    report_endless_states(species[i], compiled.species[i], report);
    for (const Sense& sense : species[i].senses) report_unplayed_role(sense.role, played, report);
    report_unplayed_role(species[i].detail.role, played, report);
    for_each_action(
        compiled.species[i], [&](std::uint32_t /*branch*/, const CompiledAction& action) {
          report_unplayed_role({std::string(action.role), action.role_place}, played, report);
        });
    report_misspelt_signals(species[i], sent, report);
  }
}

}  // namespace veld
