#include "scene/compile/action.hpp"

#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

/// Turns a rate into what it comes to since the agent's last step.
void make_amount(Program& rate, const CompiledSettings& settings, const CompiledSpecies& species) {
  append(rate, constant_program(settings.rate), Op::divide);
  if (!species.detail) return;
  Program steps{{Op::blackboard, species.detail->key + skipped_key}};
  append(steps, constant_program(1), Op::add);
  append(rate, steps, Op::multiply);
}

/// Where the var is in a formula that adds to it or takes from it, as `food - 0.01` does.
const Instruction* var_in_sum(Term sum, std::uint32_t var) {
  while (sum.back().op == Op::add || sum.back().op == Op::subtract) {
    const auto [first, second] = operands_of(sum);
    const Instruction* const found = sum.back().op == Op::add ? var_in_sum(second, var) : nullptr;
    if (found != nullptr) return found;
    sum = first;
  }
  return sum.size() == 1 && sum[0] == Instruction{Op::var, var} ? sum.data() : nullptr;
}

/// Makes a `to` that adds to its var a `by`, so that small steps add up. With `takes_bounds`, a
/// `min`, `max` or `clamp` round the sum becomes the action's. False if it is no such formula.
bool make_addition(Term to, bool takes_bounds, CompiledAction& action) {
  const Op op = to.back().op;
  if (const Instruction* const var = to.size() > 1 ? var_in_sum(to, action.index) : nullptr) {
    action.value.assign(to.begin(), to.end());
    action.value[var - to.data()] = {};
    return true;
  }
  if (!takes_bounds || (op != Op::min && op != Op::max)) return false;
  auto [inner, bound] = operands_of(to);
  for (int order = 0; order < 2; ++order, std::swap(inner, bound)) {
    // The lower bound is applied first.
    if (!make_addition(inner, op == Op::min && inner.back().op == Op::max, action)) continue;
    (op == Op::min ? action.most : action.least).assign(bound.begin(), bound.end());
    return true;
  }
  return false;
}

void give_remainder(std::optional<std::uint32_t> var, CompiledSpecies& species) {
  if (!var || species.remainder_keys[*var]) return;
  species.remainder_keys[*var] =
      species.add_keys("remainder of " + std::string(species.var_names[*var]), 1);
}

}  // namespace

Instruction stored_by(const std::string& name, std::vector<CompiledAction>& actions,
                      Program formula, CompiledSpecies& species) {
  if (is_constant(formula)) return formula[0];
  const std::uint32_t key = species.add_keys(name, 1);
  actions.push_back({.kind = ActionKind::store, .index = key, .value = std::move(formula)});
  return {Op::blackboard, key};
}

void add_cooldown(const std::string& name, Program seconds, CompiledSpecies& species,
                  std::vector<CompiledAction>& start, std::vector<Formula>& conditions,
                  Instruction meanwhile) {
  const Instruction since{Op::since, add_named_columns(species.timestamps, name, 1)};
  start.push_back({.kind = ActionKind::timestamp, .index = since.index});
  const Instruction length = stored_by(name, start, std::move(seconds), species);
  const Instruction so_far{.value = length.op == Op::constant ? 0.0F : -1.0F};
  conditions.push_back({{meanwhile, so_far, since, {Op::pick}, length, {Op::greater_equal}},
                        "the cooldown is over",
                        {{"seconds since", since}, {"cooldown", length}}});
}

template <class Element>
CompiledAction ActionCompiler::begin(const Element& element, ActionKind kind,
                                     const Value& subject) {
  const Attributes attributes(element, scope_);
  CompiledAction action{.kind = kind, .label = std::string(schema_of<Element>().tag)};
  if (!subject.empty()) action.label += (kind == ActionKind::go ? " to " : " ") + subject.text;
  if constexpr (requires { element.cooldown; }) {
    if (!element.cooldown.empty()) {
      add_cooldown(column_name(species_.branches[branch_], action.label),
                   attributes.formula(&Element::cooldown), species_, action.effects,
                   action.conditions);
    }
  }
  if (!element.when.empty()) action.conditions.push_back(attributes.worded(&Element::when));
  return action;
}

std::optional<Destination> ActionCompiler::destination(const Value& name) {
  Words known = names_of(species_.branches);
  known.erase(known.begin());
  if (!index_of(known, name.text) && name.text == "previous") {
    std::uint32_t deepest = 0;
    for (const Branch& branch : species_.branches) deepest = std::max(deepest, branch.depth);
    if (!species_.previous_key) {
      species_.previous_key =
          add_named_columns(species_.keys, std::string(previous_state_name),
                            deepest * static_cast<std::uint32_t>(species_.tracks.size()),
                            species_.branches[0].states);
    }
    return Destination{Destination::previous, branch_};
  }
  if (!index_of(known, name.text) && (name.text == "success" || name.text == "failure")) {
    if (branch_ == 0)
      scope_.error(name.place, "only a state can end in " + name.text + "; move this into one");
    return Destination{name.text == "success" ? Destination::success : Destination::failure,
                       branch_};
  }
  const std::optional<std::uint32_t> state = scope_.find(name, known, "state");
  if (state && species_.branches[*state + 1].track != species_.branches[branch_].track) {
    scope_.error(
        name.place,
        in_quotes(name.text) +
            " is not inside the same parallel state as this, so this cannot lead to it; put a <go> "
            "beside that state, and let it ask for this one with \"state.NAME\"");
  }
  return state ? std::optional(Destination{.branch = *state + 1}) : std::nullopt;
}

CompiledAction ActionCompiler::compile_one(const Go& go) {
  CompiledAction action = begin(go, ActionKind::go, go.to);
  action.destination = destination(go.to);
  if (action.destination && action.destination->way == Destination::branch_itself) {
    // A `go` to a state further in would otherwise enter it anew in every step that it holds.
    const Branch& own = species_.branches[branch_];
    const Branch& there = species_.branches[action.destination->branch];
    action.spares_those_there =
        !scope_.context.in_handler && there.depth > own.depth && own.holds(there.first_state);
  }
  for (const Effect& effect : go.effects) action.effects.push_back(compile(effect));
  return action;
}

CompiledAction ActionCompiler::compile_one(const Do& group) {
  CompiledAction action = begin(group, ActionKind::group);
  for (const Effect& effect : group.effects) action.effects.push_back(compile(effect));
  return action;
}

CompiledAction ActionCompiler::compile_one(const Die& die) { return begin(die, ActionKind::die); }

std::optional<std::uint32_t> ActionCompiler::partner(const Value& sense) {
  const auto number = scope_.find_target(sense);
  if (!number) return std::nullopt;
  species_.senses[*number].needs.nearest = true;
  if (!species_.senses[*number].hears.empty()) {
    scope_.error(sense.place,
                 in_quotes(sense.text) + R"( finds noises, not agents; use a sense with a "role")");
  }
  return number;
}

bool ActionCompiler::is_sender(const Value& target) {
  if (target.text != "sender" || find_named(species_.senses, "sender") != nullptr) return false;
  if (!scope_.context.in_handler) scope_.error(target.place, "only an <on> has a sender to answer");
  return true;
}

std::uint32_t ActionCompiler::memory_named(const Value& name) {
  Words known;
  for (const CompiledSense& sense : species_.senses) {
    if (sense.source == CompiledSense::memories) known.push_back(sense.name);
  }
  if (!scope_.find(name, known, "memory")) return 0;
  return index_of(names_of(species_.senses), name.text).value_or(0);
}

CompiledAction ActionCompiler::compile_one(const Remember& remember) {
  CompiledAction action = begin(remember, ActionKind::remember, remember.memory);
  action.index = memory_named(remember.memory);
  if (!remember.target.empty() && !remember.at.empty())
    scope_.error(remember.at.place, R"(<remember> takes "target" or "at"; remove one of them)");
  if (is_sender(remember.target)) {
    action.audience = Audience::sender;
  } else {
    action.sense = scope_.find_target(remember.target);
    if (action.sense) species_.senses[*action.sense].needs.nearest = true;
  }
  const int dimensions = settings_.space.dimensions;
  auto [point, parts] = Attributes(remember, scope_).goal(&Remember::at, dimensions);
  action.place = std::move(parts);
  for (int axis = 0; axis < dimensions && point; ++axis)
    action.place.push_back(constant_program((*point)[axis]));
  return action;
}

CompiledAction ActionCompiler::compile_one(const Forget& forget) {
  CompiledAction action = begin(forget, ActionKind::forget, forget.memory);
  action.index = memory_named(forget.memory);
  return action;
}

CompiledAction ActionCompiler::compile_one(const FinishOrder& finish) {
  CompiledAction action = begin(finish, ActionKind::finish_order);
  action.succeeds = Attributes(finish, scope_).choice<int>(&FinishOrder::success) == 0;
  species_.senses.back().needs.nearest = true;  // so the brain reads its orders
  return action;
}

void ActionCompiler::address(const Signal& signal, CompiledAction& action) {
  if (!signal.range.empty()) {
    action.audience = Audience::all_in_range;
    action.role = pool_.keep(signal.role.text);
    action.role_place = signal.role.place;
    check_has_team(action.teams, signal.team, scope_);
    if (!signal.target.empty()) {
      scope_.error(signal.range.place, R"(<signal> takes "target" or "range"; remove one of them)");
    }
  } else if (!signal.role.empty() || !signal.team.empty()) {
    scope_.error(signal.place,
                 R"("role" and "team" need "range", within which all get the signal)");
  } else if (is_sender(signal.target)) {
    action.audience = Audience::sender;
  } else if (!signal.target.empty()) {
    action.audience = Audience::target;
    action.sense = partner(signal.target);
  }
}

CompiledAction ActionCompiler::compile_one(const Signal& signal) {
  CompiledAction action = begin(signal, ActionKind::signal, signal.name);
  const Attributes attributes(signal, scope_);
  action.signal = pool_.keep(signal.name.text);
  action.value = attributes.formula(&Signal::value);
  action.range = attributes.formula(&Signal::range);
  action.teams = attributes.choice<Teams>(&Signal::team);
  address(signal, action);
  return action;
}

CompiledAction ActionCompiler::compile_one(const Change& change) {
  CompiledAction action = begin(change, ActionKind::change, change.var);
  const Attributes attributes(change, scope_);
  const std::optional<std::uint32_t> var = scope_.find(change.var, species_.var_names, "var");
  action.index = var.value_or(0);
  const Program rate = attributes.formula(&Change::rate);
  const Program by = attributes.formula(&Change::by);
  Program value = attributes.formula(&Change::to);
  const std::array given = {!rate.empty(), !by.empty(), !value.empty()};
  if (std::count(given.begin(), given.end(), true) != 1) {
    scope_.error(change.place, R"(<change> needs exactly one of "rate", "by" and "to")");
  }
  action.least = attributes.formula(&Change::min);
  action.most = attributes.formula(&Change::max);
  if (is_constant(action.least) && is_constant(action.most) &&
      action.least[0].value > action.most[0].value) {
    scope_.error(change.min.place, R"("min" is above "max"; swap them)");
  }

  action.adds =
      value.empty() || make_addition(value, action.least.empty() && action.most.empty(), action);
  if (value.empty()) {
    action.value = rate.empty() ? by : rate;
    if (!rate.empty()) make_amount(action.value, settings_, species_);
  } else if (!action.adds) {
    action.value = std::move(value);
  }
  if (action.adds) give_remainder(var, species_);
  return action;
}

CompiledAction ActionCompiler::compile_one(const Breed& breed) {
  CompiledAction action = begin(breed, ActionKind::breed, breed.species);
  const Attributes attributes(breed, scope_);
  action.value = attributes.formula(&Breed::count);
  action.radius = attributes.number(&Breed::radius).value_or(species_.body.radius);
  action.sense = partner(breed.mate);
  if (action.sense) {
    const Instruction count{Op::sense_count, *action.sense};
    const std::string name = breed.mate.text + ".count";
    action.conditions.push_back({{count}, name, {{name, count}}});
  }

  const Words known = names_of(settings_.species_names);
  const std::string_view name = breed.species.empty() ? species_.name : breed.species.text;
  const std::optional<std::uint32_t> young = index_of(known, name);
  if (!young) {
    scope_.error(breed.species.place,
                 "no species " + in_quotes(name) + " to breed" + did_you_mean(name, known));
    return action;
  }
  action.index = *young;
  const Words& vars = settings_.species_names[*young].vars;
  for (const auto& [var, value] : breed.vars) {
    const std::optional<std::uint32_t> index = index_of(vars, var.text);
    if (!index) {
      scope_.error(var.place, "no var " + in_quotes(var.text) + " in species " + in_quotes(name) +
                                  did_you_mean(var.text, vars));
    }
    action.effects.push_back({.kind = ActionKind::set_young_var,
                              .index = index.value_or(0),
                              .value = scope_.formula(value).value_or(Program{})});
  }
  return action;
}

/// The action only adds to its blackboard, as a grid is shared by all threads.
template <class Element>
CompiledAction ActionCompiler::add_grid_transfer(const Element& element, GridTransfer exchange) {
  CompiledAction action = begin(element, ActionKind::store, element.grid);
  const Attributes attributes(element, scope_);
  exchange.grid = scope_.find(element.grid, names_of(settings_.grids), "grid").value_or(0);
  exchange.key = action.index =
      species_.add_keys(column_name(species_.branches[branch_], action.label), 1);
  species_.grid_transfers.push_back(exchange);
  if (element.rate.empty() == element.by.empty()) {
    scope_.error(element.place,
                 "<" + std::string(schema_of<Element>().tag) + R"(> needs either "rate" or "by")");
  }
  action.value = attributes.formula(element.rate.empty() ? &Element::by : &Element::rate);
  if (!element.rate.empty()) make_amount(action.value, settings_, species_);
  append(action.value, {{Op::blackboard, exchange.key}}, Op::add);
  return action;
}

CompiledAction ActionCompiler::compile_one(const Deposit& deposit) {
  return add_grid_transfer(deposit, {});
}

CompiledAction ActionCompiler::compile_one(const Harvest& harvest) {
  const std::optional<std::uint32_t> var = scope_.find(harvest.var, species_.var_names, "var");
  give_remainder(var, species_);
  return add_grid_transfer(harvest, {.takes = true, .var = var});
}

}  // namespace veld
