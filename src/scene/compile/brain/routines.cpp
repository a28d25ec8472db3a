#include "scene/compile/brain/routines.hpp"

#include "expr/lexer.hpp"
#include "scene/compile/brain/parts.hpp"
#include "scene/compile/brain/routine_copy.hpp"
#include "scene/compile/compile.hpp"
#include "scene/compile/inherit.hpp"

namespace veld {
namespace {

template <class Item>
void add_after(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

/// The user's own attributes win, and its handlers and actions are tried first.
void merge(State& copy, State user) {
  override_with(copy, user);
  copy.name = user.name;
  copy.used = std::exchange(copy.use, {});
  for (Action& action : user.actions) {
    Go* const go = std::get_if<Go>(&action);
    if (go != nullptr && go->states_above > 0) go->states_above += copy.states.size();
  }
  copy.actions.insert(copy.actions.begin(), user.actions.begin(), user.actions.end());
  copy.handlers.insert(copy.handlers.begin(), user.handlers.begin(), user.handlers.end());
  add_after(copy.behaviours, user.behaviours);
  add_after(copy.on_enter, user.on_enter);
  add_after(copy.on_leave, user.on_leave);
  add_after(copy.results, user.results);
  add_after(copy.states, user.states);
}

class RoutineExpander {
 public:
  RoutineExpander(std::span<const Routine> routines, Report& report)
      : routines_(routines), report_(report), progress_(routines.size()) {}

  /// Those that nothing uses are checked too.
  bool check_routines() {
    if (routines_.size() > max_names) {
      return refuse(routines_[max_names].name.place, "there are over " + std::to_string(max_names) +
                                                         " routines, which is the limit");
    }
    CompiledSpecies none;
    Scope scope(none, report_);
    report_repeats(routines_, "routine", scope);
    for (const Routine& routine : routines_) {
      report_repeats(routine.params, "param", scope);
      check(routine);
    }
    return is_sound_;
  }

  bool expand(Species& species) {
    states_ = 0;
    for_each_state(species.brain.states, [&](const State& state) { check_use(state); });
    for (State& state : species.brain.states) expand(state, nullptr);
    return is_sound_;
  }

 private:
  enum class Progress { unchecked, under_way, checked };

  bool refuse(const Place& place, std::string message) {
    is_sound_ = false;
    report_.error(place, std::move(message));
    return false;
  }

  void check(const Routine& routine) {
    Progress& progress = progress_[&routine - routines_.data()];
    if (progress != Progress::unchecked) return;
    if (routine.name.empty())
      refuse(routine.place, R"(<routine> needs "name". What `use` calls it.)");
    if (!routine.use.empty())
      refuse(routine.use.place, R"(a routine takes no "use"; give that to a state inside it)");
    if (routine.params.size() > max_names) {
      refuse(routine.params[max_names].name.place,
             "there are over " + std::to_string(max_names) + " params, which is the limit");
    }
    for (const Entry& param : routine.params) {
      if (is_identifier(param.name.text) && !is_reserved(param.name.text)) continue;
      refuse(param.name.place, "expressions could not tell the param " +
                                   in_quotes(param.name.text) + " from other words; rename it");
    }
    progress = Progress::under_way;
    chain_.push_back(&routine);
    for_each_state(routine.states, [&](const State& state) { check_use(state); });
    chain_.pop_back();
    progress = Progress::checked;
  }

  void refuse_cycle(const State& user, const Routine* routine) {
    std::string cycle;
    for (auto link = std::ranges::find(chain_, routine); link != chain_.end(); ++link)
      cycle += in_quotes((*link)->name.text) + " uses ";
    refuse(user.use.place, "the routine " + in_quotes(user.use.text) + " uses itself: " + cycle +
                               in_quotes(user.use.text) + " in the state " +
                               in_quotes(user.name.text) +
                               R"(; to run it again, use <go> or repeat="true")");
  }

  void check_use(const State& user) {
    const Routine* const routine =
        user.use.empty() ? nullptr : find_named(routines_, user.use.text);
    if (user.use.empty() && !user.params.empty()) {
      refuse(user.params[0].name.place,
             R"(a state gives <params> only to a routine; add "use", or move them to the species)");
    } else if (!user.use.empty() && routine == nullptr) {
      refuse(user.use.place,
             "no routine " + in_quotes(user.use.text) +
                 (routines_.empty() ? "; add a <routine>, or <include> its file"
                                    : did_you_mean(user.use.text, names_of(routines_))));
    }
    if (routine == nullptr) return;
    for (const Entry& param : user.params) {
      if (find_named(routine->params, param.name.text) != nullptr) continue;
      refuse(param.name.place, "no param " + in_quotes(param.name.text) + " in the routine " +
                                   in_quotes(user.use.text) + ", which " +
                                   in_quotes(user.name.text) + " uses" +
                                   did_you_mean(param.name.text, names_of(routine->params)));
    }
    if (progress_[routine - routines_.data()] == Progress::under_way) refuse_cycle(user, routine);
    if (chain_.size() < max_ancestors) return check(*routine);
    refuse(user.use.place,
           "routines nest over " + std::to_string(max_ancestors) + " deep, which is the limit");
  }

  void expand(State& state, const RoutineCopy* outer) {
    if (is_sound_ && ++states_ > max_names) {
      refuse(state.name.place, "with its routines a species has over " + std::to_string(max_names) +
                                   " states, which is the limit");
    }
    for (State& inner : state.states) expand(inner, outer);
    if (!is_sound_ || state.use.empty()) return;
    RoutineCopy copier(*find_named(routines_, state.use.text), state, outer, bytes_);
    State copy = copier.make();
    if (bytes_ > max_inherited_bytes) {
      refuse(state.use.place,
             "the states take over " + std::to_string(max_inherited_bytes >> 20U) +
                 " MiB from routines in all, which is the limit; use smaller ones");
    }
    for (State& inner : copy.states) expand(inner, &copier);
    merge(copy, std::move(state));
    state = std::move(copy);
  }

  std::span<const Routine> routines_;
  Report& report_;
  std::vector<Progress> progress_;
  std::vector<const Routine*> chain_;
  std::size_t states_ = 0;
  std::size_t bytes_ = 0;
  bool is_sound_ = true;
};

}  // namespace

bool expand_routines(std::span<const Routine> routines, std::vector<Species>& species,
                     Report& report) {
  RoutineExpander expander(routines, report);
  if (!expander.check_routines()) return false;
  for (Species& one : species) {
    if (!expander.expand(one)) return false;
  }
  return true;
}

std::string_view name_as_written(std::uint32_t branch, const CompiledSpecies& species) {
  const std::string_view name = species.branches[branch].name;
  while (branch > 0) {
    branch = species.branches[branch].parent;
    const Branch& user = species.branches[branch];
    if (!user.routine.empty() && name.starts_with(std::string(user.name) + "."))
      return name.substr(user.name.size() + 1);
  }
  return name;
}

std::string note_on_use(const State& state) {
  const Place& place = state.used.place;
  const std::string where =
      place.source ? " at " + place.source->name + ":" + std::to_string(place.line()) : "";
  return " (in the routine " + in_quotes(state.used.text) + ", as the state " +
         in_quotes(state.name.text) + " uses it" + where + ")";
}

}  // namespace veld
