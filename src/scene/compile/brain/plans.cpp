// Turns a state with choose="plan" into what the planner searches.

#include "expr/interval.hpp"
#include "scene/compile/brain/parts.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

bool reads_var(Term term, std::uint32_t var) {
  return std::find(term.begin(), term.end(), Instruction{Op::var, var}) != term.end();
}

/// Its steps' formulas first read the agent, and in the end a situation.
class PlanCompiler {
 public:
  PlanCompiler(const State& state, std::uint32_t branch, ActionCompiler& actions, Scope& scope)
      : state_(state),
        actions_(actions),
        scope_(scope),
        species_(scope.species()),
        plan_{.branch = branch} {}

  CompiledPlan compile() {
    if (plan_.branch == 0) {
      scope_.error(state_.choose.place,
                   R"(a whole brain cannot be a plan; put its states in a <state choose="plan">)");
    } else if (state_.goal.empty()) {
      scope_.error(state_.choose.place, R"(a plan needs a "goal", such as goal="wood above 2")");
    }
    if (state_.states.size() > max_plan_steps) {
      scope_.error(state_.states[max_plan_steps].name.place,
                   "a plan chooses among at most " + std::to_string(max_plan_steps) +
                       " states; make some of them a plan of their own");
      return plan_;
    }
    plan_.live_goal = Attributes(state_, scope_).worded(&State::goal);
    for (std::size_t i = 0; i < state_.states.size(); ++i)
      add_step(state_.states[i], species_.branches[plan_.branch].children[i]);
    if (scope_.has_errors()) return plan_;

    for_each_term(plan_.live_goal.program, [&](Term term) { check_reachable(term); });
    find_needed_vars();
    for_each_term(plan_.live_goal.program, [&](Term term) { plan_.goal.push_back(lowered(term)); });
    for (std::size_t i = 0; i < plan_.steps.size(); ++i) lower(plan_.steps[i], state_.states[i]);
    return plan_;
  }

 private:
  void add_step(const State& state, std::uint32_t number) {
    const std::string outer_note = scope_.use_note;
    if (!state.used.empty()) scope_.use_note = note_on_use(state);
    Branch& branch = species_.branches[number];
    if (branch.next && branch.next->way < Destination::success)
      scope_.error(state.next.place, R"(the plan decides what follows this state; remove "next")");
    branch.on_enter.insert(branch.on_enter.begin(),
                           {.kind = ActionKind::begin_plan_step, .index = number});

    PlanStep& step = plan_.steps.emplace_back();
    step.cost = Attributes(state, scope_).formula(&State::cost);
    for (const Formula& condition : branch.entry_conditions) {
      if (step.precondition.empty()) {
        step.precondition = condition.program;
      } else {
        append(step.precondition, condition.program, Op::logical_and);
      }
    }
    if (step.precondition.empty()) step.precondition = constant_program(1);
    for (const PlanResult& result : state.results) add_result(result, branch, step);
    scope_.use_note = outer_note;
  }

  void add_result(const PlanResult& result, Branch& branch, PlanStep& step) {
    const Attributes required(result, scope_);
    if (result.to.empty() == result.by.empty())
      return scope_.error(result.place, R"(<result> takes one of "to" and "by")");
    if (result.var.empty()) return;
    CompiledAction change = actions_.compile(
        Effect{Change{.var = result.var, .by = result.by, .to = result.to, .place = result.place}});
    change.label = "result " + result.var.text;
    if (change.least.empty() && change.most.empty()) {
      step.results.push_back({change.index, change.adds, change.value});
    } else {  // the action has taken the bounds out of the formula
      step.results.push_back({change.index, false, required.formula(&PlanResult::to)});
    }
    branch.results.push_back(std::move(change));
  }

  /// Whether a result could make a false term of the goal true, whatever all else is.
  static bool may_meet(Term term, const PlanStep::Result& result) {
    if (!reads_var(term, result.var)) return false;
    const Interval value =
        run_on_intervals(result.value, [](Instruction /*any*/) { return Interval::any(); });
    const Instruction var{Op::var, result.var};
    if (!result.adds)
      return run_on_intervals(
                 Program(term.begin(), term.end()),
                 [&](Instruction read) { return read == var ? value : Interval::any(); })
          .may_be_true();
    const Op op = term.back().op;
    if (term.size() != 3 || op < Op::less || op > Op::greater_equal) return true;
    const bool has_to_rise = (op >= Op::greater) == (term[0] == var);
    return has_to_rise ? value.high > 0 : value.low < 0;
  }

  void check_reachable(Term term) {
    bool is_changed = false;
    bool is_met = false;
    for (const PlanStep& step : plan_.steps) {
      for (const PlanStep::Result& result : step.results) {
        is_changed = is_changed || reads_var(term, result.var);
        is_met = is_met || may_meet(term, result);
      }
    }
    if (is_met) return;
    std::string names;
    std::string_view first;
    for (const auto& [name, read] : plan_.live_goal.terms) {
      if (read.op == Op::constant || std::find(term.begin(), term.end(), read) == term.end())
        continue;
      names += (names.empty() ? "" : " or ") + in_quotes(name);
      if (first.empty()) first = name;
    }
    const std::string_view text = state_.goal.text;
    const std::size_t at = text.find(first);
    const std::string why =
        names.empty() ? "it reads no var; name what the states change"
        : is_changed
            ? "none gives " + names + " a value that it asks for; mend the goal or the result"
            : "none changes " + names +
                  R"(; add a <result> that does, or move this to the state's "if")";
    scope_.error(place_of(state_.goal, text.substr(std::min(at, text.size()), first.size())),
                 "no <result> can reach the goal of " + in_quotes(state_.name.text) + ": " + why);
  }

  [[nodiscard]] std::optional<std::uint32_t> slot_of(std::uint32_t var) const {
    const auto found = std::find(plan_.vars.begin(), plan_.vars.end(), var);
    if (found == plan_.vars.end()) return std::nullopt;
    return static_cast<std::uint32_t>(found - plan_.vars.begin());
  }

  /// The vars that results change, and that the goal reads, or a step that changes one of them.
  void find_needed_vars() {
    std::vector<bool> is_changed(species_.var_names.size());
    for (const PlanStep& step : plan_.steps) {
      for (const PlanStep::Result& result : step.results) is_changed[result.var] = true;
    }
    const auto need = [&](const Program& program) {
      for (const Instruction read : program) {
        if (read.op == Op::var && is_changed[read.index] && !slot_of(read.index))
          plan_.vars.push_back(read.index);
      }
    };
    need(plan_.live_goal.program);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t next = 0; next < plan_.vars.size(); ++next) {
      for (const PlanStep& step : plan_.steps) {
        for (const PlanStep::Result& result : step.results) {
          if (result.var != plan_.vars[next]) continue;
          need(step.precondition);
          need(step.cost);
          need(result.value);
        }
      }
    }
  }

  Program as_given(const Program& program) {
    if (is_constant(program)) return program;
    const auto number =
        std::find(plan_.givens.begin(), plan_.givens.end(), program) - plan_.givens.begin();
    if (static_cast<std::size_t>(number) == plan_.givens.size()) plan_.givens.push_back(program);
    return {{Op::var, static_cast<std::uint32_t>(plan_.vars.size() + number)}};
  }

  /// The same formula over a situation. Agents who differ only within a given, such as in the
  /// distance of `tree.distance below 20`, are in the same one.
  Program lowered(Term formula) {
    struct Part {
      Program program;
      bool changes;
    };
    std::vector<Part> stack;
    for (const Instruction instruction : formula) {
      const int operands = operand_count(instruction.op);
      if (operands == 0) {
        const auto slot = instruction.op == Op::var ? slot_of(instruction.index) : std::nullopt;
        stack.push_back({{slot ? Instruction{Op::var, *slot} : instruction}, slot.has_value()});
        continue;
      }
      const auto first = stack.end() - operands;
      const bool changes =
          std::any_of(first, stack.end(), [](const Part& part) { return part.changes; });
      for (auto part = first; part != stack.end(); ++part) {
        if (changes && !part->changes) part->program = as_given(part->program);
        if (part != first)
          first->program.insert(first->program.end(), part->program.begin(), part->program.end());
      }
      first->program.push_back(instruction);
      first->changes = changes;
      stack.erase(first + 1, stack.end());
    }
    return stack[0].changes ? stack[0].program : as_given(stack[0].program);
  }

  void lower(PlanStep& step, const State& state) {
    std::erase_if(step.results,
                  [&](const PlanStep::Result& result) { return !slot_of(result.var); });
    if (step.results.empty()) {
      step = {constant_program(0), constant_program(0)};
      if (scope_.has_errors()) return;
      return scope_.warn(state.name.place,
                         "no plan would take the state " + in_quotes(state.name.text) +
                             "; give it a <result> that the goal or another state needs");
    }
    step.precondition = lowered(step.precondition);
    step.cost = lowered(step.cost);
    for (PlanStep::Result& result : step.results)
      result = {slot_of(result.var).value_or(0), result.adds, lowered(result.value)};
  }

  const State& state_;
  ActionCompiler& actions_;
  Scope& scope_;
  CompiledSpecies& species_;
  CompiledPlan plan_;
};

}  // namespace

CompiledAction add_plan(const State& state, std::uint32_t branch, ActionCompiler& actions,
                        Scope& scope) {
  CompiledSpecies& species = scope.species();
  CompiledPlan plan = PlanCompiler(state, branch, actions, scope).compile();
  // Steps are kept by their numbers, so a reload that changes the list has agents plan again.
  std::string name = column_name(species.branches[branch], "plan");
  for (const State& step : state.states) name += " " + step.name.text;
  plan.key = add_named_columns(species.keys, name, 1, 1);
  add_named_columns(species.keys, name, 1, static_cast<std::uint32_t>(PlanAnswer::refused));
  species.add_keys(name, 1);
  plan.timestamp = add_named_columns(species.timestamps, name, plan_words);

  species.branches[branch].plan = static_cast<std::uint32_t>(species.plans.size());
  const Instruction in_step{Op::blackboard, plan.key + in_step_key};
  species.plans.push_back(std::move(plan));
  return {.kind = ActionKind::go,
          .label = "follow the plan",
          .conditions = {{{in_step, {Op::logical_not}}, "its step has ended"}},
          .destination = Destination{Destination::next_step, branch}};
}

}  // namespace veld
