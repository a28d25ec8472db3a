// Flattens a brain into its species' states, branches and lists of rules.

#include "scene/compile/action.hpp"
#include "scene/compile/behaviour.hpp"
#include "scene/compile/brain/parts.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

/// A brain is a state that is never left.
State as_state(const Brain& brain) {
  const std::vector<State> idle{{.name = "idle"}};
  return {.name = "brain",
          .choose = brain.choose,
          .inertia = brain.inertia,
          .actions = brain.actions,
          .handlers = brain.handlers,
          .states = brain.states.empty() ? idle : brain.states,
          .place = brain.place};
}

void add_branches(const State& state, Branch branch, NamePool& pool, CompiledSpecies& species) {
  std::vector<Branch>& all = species.branches;
  const auto number = static_cast<std::uint32_t>(all.size());
  branch.name = pool.keep(state.name.text);
  branch.routine = pool.keep(state.used.text);
  branch.states = state.states.empty() ? 1 : 0;
  all.push_back(branch);
  for (const State& inner : state.states) {
    all[number].children.push_back(static_cast<std::uint32_t>(all.size()));
    Branch child{.parent = number,
                 .depth = branch.depth + 1,
                 .first_state = branch.first_state + all[number].states,
                 .track = branch.track,
                 .track_timestamp = branch.track_timestamp};
    if (lower_case(state.choose.text) == "parallel" && &inner != state.states.data())
      begin_track(inner, child, species);
    add_branches(inner, child, pool, species);
    all[number].states += all[all[number].children.back()].states;
  }
}

class BranchCompiler {
 public:
  BranchCompiler(const State& state, std::uint32_t number, const CompiledSettings& settings,
                 NamePool& pool, Scope& scope)
      : state_(state),
        number_(number),
        settings_(settings),
        pool_(pool),
        scope_(scope),
        species_(scope.species()),
        branch_(species_.branches[number]),
        attributes_(state, scope),
        actions_(settings, pool, scope, number) {}

  /// `inherited` is what it has from the states round it.
  void compile(CompiledState inherited) {
    const std::string outer_note = scope_.use_note;
    if (!state_.used.empty()) scope_.use_note = note_on_use(state_);
    add_choice();
    add_entry_conditions();
    if (!state_.claim.empty()) add_claim(state_, number_, settings_, pool_, scope_);
    if (branch_.choice == Choice::parallel) add_track_ends(number_, species_);
    if (branch_.track > 0) refuse_steering(state_, scope_);
    if (number_ > 0 && (!state_.states.empty() || branch_.track > 0)) {
      timer_ = {Op::since, add_named_columns(species_.timestamps, own_name("timer"), 1)};
      branch_.on_enter.push_back({.kind = ActionKind::timestamp, .index = timer_.index});
    }
    scope_.context = {.timer = timer_};
    if (branch_.track > 0) inherited = {.speed = constant_program(0)};
    add_steering(inherited);
    add_handlers();
    if (!state_.cooldown.empty()) {
      add_cooldown(own_name("cooldown"), attributes_.formula(&State::cooldown), species_,
                   branch_.on_leave, branch_.entry_conditions, branch_.is_in());
    }
    for (const Effect& effect : state_.on_enter) branch_.on_enter.push_back(compile_once(effect));
    for (const Effect& effect : state_.on_leave) branch_.on_leave.push_back(compile_once(effect));
    if (!state_.task.empty()) add_task();
    for (const Action& action : state_.actions) {
      if (!std::holds_alternative<Go>(action)) {
        species_.step_rules.push_back({.branch = number_, .actions = {actions_.compile(action)}});
      }
    }
    add_transitions(inherited);
    scope_.use_note = outer_note;
  }

 private:
  [[nodiscard]] std::string own_name(std::string_view what) const {
    return column_name(branch_, what);
  }

  /// What `timer` is to a formula that is read from outside the state.
  [[nodiscard]] Instruction innermost_timer() const {
    return branch_.track_timestamp ? Instruction{Op::since, *branch_.track_timestamp + 1}
                                   : Instruction{Op::timer};
  }

  void warn_if_idle(const Value& value, bool works, std::string_view why) {
    if (!value.empty() && !works) scope_.warn(value.place, "this does nothing" + std::string(why));
  }

  CompiledAction compile_once(const Effect& effect) {
    if (const Change* change = std::get_if<Change>(&effect);
        change != nullptr && !change->rate.empty()) {
      scope_.warn(change->rate.place, R"(this runs once, so it adds one step's worth; use "by")");
    }
    return actions_.compile(effect);
  }

  void add_choice() {
    branch_.choice = attributes_.choice<Choice>(&State::choose);
    branch_.inertia = attributes_.number(&State::inertia).value_or(0);
    branch_.repeats = attributes_.choice<bool>(&State::repeat);
    branch_.next = state_.next.empty() ? std::nullopt : actions_.destination(state_.next);
    branch_.otherwise =
        state_.otherwise.empty() ? std::nullopt : actions_.destination(state_.otherwise);
    scope_.context = {.timer = innermost_timer(), .fuzzy = true};
    branch_.score = attributes_.worded(&State::score);

    const Choice among = species_.branches[branch_.parent].choice;
    warn_if_idle(state_.score, among == Choice::best || among == Choice::random,
                 R"( unless what holds the state has choose="best" or choose="random")");
    warn_if_idle(state_.inertia, branch_.choice == Choice::best, R"( without choose="best")");
    warn_if_idle(state_.cost, among == Choice::plan,
                 R"( unless what holds the state has choose="plan")");
    warn_if_idle(state_.goal, branch_.choice == Choice::plan, R"( without choose="plan")");
    warn_if_idle(state_.repeat, branch_.choice != Choice::plan, R"( with choose="plan")");
    warn_if_idle(state_.places, !state_.claim.empty(), R"( without "claim")");
    if (!state_.results.empty() && among != Choice::plan) {
      scope_.error(
          state_.results[0].place,
          R"(only a state directly inside one with choose="plan" has a <result>; move it, or use <change>)");
    }
    warn_if_idle(state_.choose, !state_.states.empty(), " without states inside");
    warn_if_idle(state_.repeat, !state_.states.empty(), R"( without states inside; try "next")");
  }

  void add_entry_conditions() {
    scope_.context = {.timer = innermost_timer()};
    if (!state_.only_if.empty())
      branch_.entry_conditions.push_back(attributes_.worded(&State::only_if));
    scope_.context = {.timer = {}};  // as it will be on entering
    if (!state_.as_long_as.empty())
      branch_.entry_conditions.push_back(attributes_.worded(&State::as_long_as));
  }

  void add_steering(CompiledState& compiled) {
    if (!state_.animation.empty()) compiled.animation = pool_.keep(state_.animation.text);
    if (!state_.combine.empty()) compiled.by_context = attributes_.choice<bool>(&State::combine);
    if (!state_.obeys.empty()) compiled.obeys = attributes_.choice<int>(&State::obeys) == 0;
    if (!state_.holds.empty()) compiled.holds_ground = attributes_.choice<bool>(&State::holds);
    if (!state_.speed.empty()) compiled.speed = attributes_.formula(&State::speed);
    if (is_constant(compiled.speed) && compiled.speed[0].value > species_.body.speed &&
        !state_.speed.empty() && !scope_.has_errors()) {
      scope_.warn(state_.speed.place, "this is above the body's top speed of " +
                                          number_text(species_.body.speed) +
                                          ", which holds; raise that");
    }
    for (const Behaviour& behaviour : state_.behaviours) add_behaviour(behaviour, compiled);
    if (!state_.states.empty()) return;

    compiled.name = branch_.name;
    compiled.branch = number_;
    if (compiled.animation.empty())
      compiled.animation = pool_.keep(name_as_written(number_, species_));
    std::ranges::stable_sort(compiled.behaviours,
                             [](const auto& a, const auto& b) { return a.priority > b.priority; });
    std::ranges::stable_sort(compiled.constraints, [](const auto& a, const auto& b) {
      return a.type->number < b.type->number;
    });
    species_.states.push_back(std::move(compiled));
  }

  void add_behaviour(const Behaviour& behaviour, CompiledState& state) {
    std::optional<CompiledBehaviour> compiled =
        compile_behaviour(behaviour, own_name(behaviour.kind.text), settings_, pool_, scope_);
    if (!compiled) return;
    const bool constrains = compiled->constrains();
    std::vector<CompiledBehaviour>& list = constrains ? state.constraints : state.behaviours;
    if (!compiled->if_repeated.empty() && find_named(list, compiled->name) != nullptr) {
      scope_.error(behaviour.place, "a state has one <" + behaviour.kind.text + ">; " +
                                        std::string(compiled->if_repeated));
    } else if (state.by_context && !constrains && !behaviour.priority.empty()) {
      scope_.warn(behaviour.priority.place, R"("priority" does nothing with combine="context")");
    }
    species_.has_constraints = species_.has_constraints || constrains;
    list.push_back(std::move(*compiled));
  }

  void add_handlers() {
    scope_.context.in_handler = true;
    for (const On& on : state_.handlers) {
      const Attributes required(on, scope_);
      species_.handlers.push_back({.branch = number_,
                                   .signal = species_.listen_for(pool_.keep(on.signal.text)),
                                   .actions = actions_.compile_all(on.actions)});
    }
    scope_.context.in_handler = false;
  }

  void add_task() {
    const std::string name = own_name("task " + state_.task.text);
    branch_.task = {pool_.keep(state_.task.text),
                    add_named_columns(species_.keys, name, 1, task_failed),
                    add_named_columns(species_.timestamps, name, 1)};
    branch_.on_enter.push_back(
        {.kind = ActionKind::begin_task, .label = "task " + state_.task.text, .index = number_});
    branch_.on_leave.push_back({.kind = ActionKind::end_task, .index = number_});
  }

  void end_with_task(TaskStatus status, Destination::Way way) {
    if (!branch_.task) return;
    end_when(
        {{{Op::blackboard, branch_.task->key}, {.value = to_real(status)}, {Op::equal}},
         status == task_succeeded ? "the game has done the task" : "the game has failed the task"},
        way);
  }

  void add_transition(CompiledAction action) {
    species_.transitions.push_back({.branch = number_, .actions = {std::move(action)}});
  }

  void end_when(Formula condition, Destination::Way way) {
    if (condition.program.empty()) return;
    add_transition({.kind = ActionKind::go,
                    .label = way == Destination::success ? "succeed" : "fail",
                    .conditions = {std::move(condition)},
                    .destination = Destination{way, number_}});
  }

  void end_after(Value State::*member, const std::string& name, Destination::Way way) {
    Program seconds = attributes_.formula(member);
    if (seconds.empty()) return;
    const Instruction limit =
        stored_by(own_name(name), branch_.on_enter, std::move(seconds), species_);
    end_when({{timer_, limit, {Op::greater_equal}},
              "timer >= " + name,
              {{"timer", timer_}, {name, limit}}},
             way);
  }

  /// What fails a state comes before all that it holds, and what lets it succeed after.
  void add_transitions(const CompiledState& inherited) {
    if (Formula holds = attributes_.worded(&State::as_long_as); !holds.program.empty()) {
      holds.program.push_back({Op::logical_not});
      holds.text = "not (" + holds.text + ")";
      end_when(std::move(holds), Destination::failure);
    }
    if (branch_.claim) end_when(lacks_place(species_.claims[*branch_.claim]), Destination::failure);
    end_with_task(task_failed, Destination::failure);
    end_after(&State::timeout, "timeout", Destination::failure);
    if (!state_.states.empty() &&
        (branch_.choice == Choice::first || branch_.choice == Choice::best)) {
      add_transition({.kind = ActionKind::go,
                      .label = "choose",
                      .destination = Destination{Destination::better_choice, number_}});
    }
    const std::size_t states = state_.states.size();
    for (std::size_t i = 0; i <= states; ++i) {
      for (const Action& action : state_.actions) {
        const Go* go = std::get_if<Go>(&action);
        if (go != nullptr && std::min(go->states_above, states) == i)
          add_transition(actions_.compile(action));
      }
      if (i == states) break;
      BranchCompiler(state_.states[i], branch_.children[i], settings_, pool_, scope_)
          .compile(inherited);
      scope_.context = {.timer = timer_};
    }
    if (branch_.choice == Choice::plan && states > 0) {
      scope_.context = {.timer = innermost_timer()};
      add_transition(add_plan(state_, number_, actions_, scope_));
      scope_.context = {.timer = timer_};
    }
    end_with_task(task_succeeded, Destination::success);
    end_when(attributes_.worded(&State::until), Destination::success);
    end_after(&State::duration, "duration", Destination::success);
  }

  const State& state_;
  std::uint32_t number_;
  const CompiledSettings& settings_;
  NamePool& pool_;
  Scope& scope_;
  CompiledSpecies& species_;
  Branch& branch_;
  Attributes<State> attributes_;
  ActionCompiler actions_;
  Instruction timer_{Op::timer};
};

/// A `go` that holds keeps an agent in its state, or a choice round that state would undo it.
void hold_against_choices(const CompiledAction& go, std::uint32_t owner, CompiledSpecies& species) {
  const bool cools = !go.effects.empty() && go.effects[0].kind == ActionKind::timestamp;
  if (!go.spares_those_there || cools) return;
  const Branch& there = species.branches[go.destination.value_or(Destination{}).branch];
  Formula free = go.conditions.empty() ? Formula{constant_program(1), "true"} : go.conditions[0];
  append(free.program, {there.is_in()}, Op::logical_and);
  free.program.push_back({Op::logical_not});
  free.text = "not (state." + std::string(there.name) + " and (" + free.text + "))";
  for (Rule& rule : species.transitions) {
    const Branch& chooser = species.branches[rule.branch];
    CompiledAction& choice = rule.actions[0];
    if (choice.destination && choice.destination->way == Destination::better_choice &&
        chooser.holds(there.first_state) && chooser.depth >= species.branches[owner].depth &&
        chooser.depth < there.depth) {
      choice.conditions.push_back(free);
    }
  }
}

/// Whether a newborn has more to do than to be in the first state.
bool has_a_start(const std::vector<Branch>& branches) {
  for (const Branch* branch = branches.data();; branch = &branches[branch->children[0]]) {
    if (!branch->on_enter.empty() || !branch->entry_conditions.empty() || branch->claim)
      return true;
    if (branch->children.empty()) return false;
    if (branch->choice > Choice::sequence) return true;
  }
}

}  // namespace

std::vector<Entry> all_states(const Brain& brain) {
  std::vector<Entry> names;
  for_each_state(brain.states, [&](const State& state) { names.push_back({state.name}); });
  return names;
}

void name_states(const Brain& brain, NamePool& pool, CompiledSpecies& species) {
  add_branches(as_state(brain), {}, pool, species);
}

void compile_brain(const Brain& brain, const CompiledSettings& settings, NamePool& pool,
                   Scope& scope) {
  CompiledSpecies& species = scope.species();
  report_repeats(all_states(brain), "state", scope);
  const State whole = as_state(brain);

  BranchCompiler(whole, 0, settings, pool, scope)
      .compile({.speed = constant_program(species.body.speed)});
  scope.context = {};
  for (const Rule& rule : species.transitions)
    hold_against_choices(rule.actions[0], rule.branch, species);
  order_handlers(species);
  if (species.may_wait()) prepare_waiting(species);
  const auto claims = [](const State& state) { return !state.claim.empty(); };
  if (!brain.states.empty() && std::ranges::all_of(brain.states, claims)) {
    scope.warn(
        brain.states.back().claim.place,
        "one that gets no place has no other state to be in; end the brain with a state that "
        "has no claim");
  }
  if (has_a_start(species.branches)) species.started_key = species.add_keys("started", 1);
}

}  // namespace veld
