#include "brain/graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <variant>

#include "veld/tools/scene_query.hpp"
#include "veld/tools/text.hpp"

namespace veld {
namespace {

/// On one line, however it was written.
std::string phrase(std::string_view before, const Value& value, std::string_view after = "") {
  return value.empty()
             ? ""
             : fmt::format("{}{}{}", before, fmt::join(split_words(value.text), " "), after);
}

std::string joined(std::vector<std::string> parts, std::string_view between) {
  std::erase(parts, "");
  return fmt::to_string(fmt::join(parts, between));
}

void add_exits(const std::vector<Action>& actions, const std::string& occasion,
               StateMachine& machine) {
  for (const Action& action : actions) {
    const Go* go = std::get_if<Go>(&action);
    if (go == nullptr) continue;
    const std::string condition = joined(
        {occasion, phrase("when ", go->when), phrase("at most every ", go->cooldown, " s")}, ", ");
    machine.exits.push_back({go->to.text, condition.empty() ? "at once" : condition});
  }
}

StateMachine machine_of(const State& state);

template <class Holder>
void add_parts(const Holder& holder, StateMachine& machine) {
  for (const On& on : holder.handlers) add_exits(on.actions, phrase("on ", on.signal), machine);
  add_exits(holder.actions, "", machine);
  const std::vector<State>& states = holder.states;
  for (std::size_t i = 0; i < states.size(); ++i) {
    State inner = states[i];
    const Value next = i + 1 < states.size() ? states[i + 1].name : Value{};
    if (lower_case(holder.choose.text) == "sequence" && inner.next.empty()) inner.next = next;
    if (lower_case(holder.choose.text) == "fallback" && inner.otherwise.empty())
      inner.otherwise = next;
    machine.inside.push_back(machine_of(inner));
  }
}

StateMachine machine_of(const State& state) {
  std::vector<std::string> behaviours;
  behaviours.reserve(state.behaviours.size());
  for (const Behaviour& behaviour : state.behaviours)
    behaviours.push_back(behaviour.kind.text + phrase(" ", behaviour.target));
  StateMachine machine{state.name.text,
                       joined({phrase("uses ", state.used), phrase("chooses by ", state.choose),
                               phrase("goal ", state.goal), phrase("cost ", state.cost),
                               phrase("claims ", state.claim),
                               lower_case(state.repeat.text) == "true" ? "repeats" : "",
                               phrase("if ", state.only_if), phrase("score ", state.score),
                               phrase("cooldown ", state.cooldown, " s"), joined(behaviours, ", ")},
                              "; ")};
  add_parts(state, machine);
  const auto end = [&](const Value& to, const char* outcome, const std::string& why) {
    if (to.empty() && why.empty()) return;
    machine.exits.push_back(
        {to.empty() ? outcome : to.text, why.empty() ? fmt::format("on {}", outcome) : why});
  };
  end(state.next, "success",
      joined({phrase("when ", state.until), phrase("after ", state.duration, " s")}, ", or "));
  end(state.otherwise, "failure",
      joined({phrase("unless ", state.as_long_as), phrase("after ", state.timeout, " s")},
             ", or "));
  return machine;
}

void write(const StateMachine& machine, const std::string& margin, std::string& text) {
  text += machine.name + (machine.remarks.empty() ? "" : "  (" + machine.remarks + ")") + "\n";
  for (const auto& [to, condition] : machine.exits) {
    text += fmt::format("{}{}  --> {}  {}\n", margin, machine.inside.empty() ? " " : "|", to,
                        condition);
  }
  for (const StateMachine& inner : machine.inside) {
    const bool last = &inner == &machine.inside.back();
    text += margin + (last ? "`- " : "+- ");
    write(inner, margin + (last ? "   " : "|  "), text);
  }
}

}  // namespace

std::vector<StateMachine> machines_of(const Scene& scene) {
  std::vector<StateMachine> machines;
  for (const Species& species : resolved_species(scene)) {
    StateMachine machine{species.name.text, phrase("chooses by ", species.brain.choose)};
    add_parts(species.brain, machine);
    if (machine.inside.empty()) machine.inside.push_back({"idle"});
    machines.push_back(std::move(machine));
  }
  return machines;
}

std::string machines_as_text(const std::vector<StateMachine>& machines) {
  std::string text;
  for (const StateMachine& machine : machines) write(machine, "", text += "\n");
  return text;
}

}  // namespace veld
