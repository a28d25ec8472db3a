#include "sim/debug/explanation.hpp"

#include "sim/debug/request_explanations.hpp"

namespace veld {

ExplanationRecorder::ExplanationRecorder(Simulation& simulation)
    : simulation_(simulation),
      address_(simulation.locate(simulation.subject)),
      species_(simulation.compiled.species[address_.herd]),
      herd_(simulation.herds[address_.herd]) {
  told_ = {.agent = simulation.subject,
           .step = simulation.step + 1,
           .species = species_.name,
           .states_before = nest_of_states(0),
           .position = to_vec3(herd_.get(herd_.position, address_.row)),
           .velocity = to_vec3(herd_.get(herd_.velocity, address_.row))};
  for (std::size_t i = 0; i < herd_.vars.size(); ++i) {
    told_.vars.push_back({std::string(species_.var_names[i]), herd_.vars[i][address_.row]});
  }
}

std::vector<std::string_view> ExplanationRecorder::nest_of_states(std::uint32_t track) const {
  std::vector<std::string_view> names;
  for (const Branch& branch : std::span(species_.branches).subspan(1)) {
    if (branch.track == track && veld::is_in(branch, herd_, address_.row))
      names.push_back(branch.name);
  }
  return names;
}

void ExplanationRecorder::on_sensed(const SenseJob& job) {
  for (std::uint32_t i = 0; i < species_.senses.size(); ++i) {
    const CompiledSense& sense = species_.senses[i];
    const Reading& reading = job.percepts.readings[i];
    Explanation::Sensed& sensed = told_.senses.emplace_back();
    sensed.name = sense.name;
    sensed.hesitates =
        sense.reaction_key && job.blackboard(*sense.reaction_key + watched_key)[at_] > 0;
    if (sense.needs.any()) sensed.count = sensed.hesitates ? 0 : true_count(job, i, at_);
    if (!sense.needs.nearest || reading.distance[at_] == infinity) continue;
    sensed.target = to_vec3(job.position(at_) + get(reading.to_nearest, at_, herd_.dimensions));
    sensed.distance = reading.distance[at_];
    sensed.remembered = !reading.finds(at_);
    if (!sensed.remembered && sense.hears.empty()) {
      sensed.agent = simulation_.ids.id(to_word(reading.nearest_index[at_]));
    }
  }
  const Incoming& incoming = job.incoming;
  Array<PendingSignal> heard(incoming.signals.begin(), incoming.signals.end());
  for (std::uint32_t signal = 0; signal < species_.signals.size(); ++signal) {
    incoming.noises.deliver(job, signal, at_, at_ + 1, incoming.sources, heard);
  }
  for (const PendingSignal& one : heard) {
    if (one.row != address_.row) continue;
    told_.signals.push_back({species_.signals[one.signal], one.sender, one.value});
  }
}

void ExplanationRecorder::on_network(const CompiledNetwork& network,
                                     std::span<const Channel> inputs, const Channel* due) {
  const bool ran = due == nullptr || (*due)[at_] > 0;
  Explanation::Thought thought{network.name};
  for (std::size_t i = 0; i < inputs.size() && ran; ++i) {
    thought.inputs.push_back({std::string(network.input_names[i]), inputs[i][at_]});
  }
  for (std::uint32_t i = 0; i < network.outputs.size(); ++i) {
    thought.outputs.push_back(
        {std::string(network.outputs[i]), herd_.blackboard[network.key + i][address_.row]});
  }
  told_.thoughts.push_back(std::move(thought));
}

void ExplanationRecorder::on_condition(const Evaluator& evaluate, const Selection& who,
                                       std::uint32_t branch, std::string_view purpose,
                                       const Formula& formula) {
  if (who.has[at_] == 0) return;
  Explanation::Check check{.state = branch > 0 ? species_.branches[branch].name : "",
                           .purpose = std::string(purpose),
                           .formula = formula.text,
                           .value = evaluate(formula.program)[at_]};
  for (const auto& [name, instruction] : formula.terms) {
    check.terms.push_back({name, evaluate(Program{instruction})[at_]});
  }
  told_.checks.push_back(std::move(check));
}

void ExplanationRecorder::on_action(const Selection& who, const CompiledAction& action) {
  if (who.has[at_] != 0 && !action.label.empty()) told_.actions.push_back(action.label);
}

void ExplanationRecorder::on_decided(const DecideJob& job) {
  told_.claims = explain_claims(job, at_, tried_claims_);
  told_.plans = explain_plans(job, at_);
}

void ExplanationRecorder::catch_up(const SteerJob& job) {
  pull_ = get(job.steering.demand.pull, at_, herd_.dimensions);
  weight_ = job.steering.demand.weight[at_];
}

void ExplanationRecorder::on_behaviour(const SteerJob& job, std::uint32_t state,
                                       const CompiledBehaviour& behaviour) {
  if (job.states[at_] != state) return;
  Explanation::Pull& pull = told_.pulls.emplace_back();
  pull.behaviour = behaviour.name;
  if (behaviour.sense) pull.target = species_.senses[*behaviour.sense].name;
  const std::pair before(pull_, weight_);
  catch_up(job);
  pull.change = to_vec3(pull_ - before.first);
  if (behaviour.constrains()) return;
  pull.weight = weight_ - before.second;
  const CompiledState& own = species_.steering(state);
  if (!own.by_context) return;
  const ContextChannels& input = job.buffers.context[&behaviour - own.behaviours.data()];
  pull.weight = input.interest[at_] + input.danger[at_];
  const Point asked = get(input.way, at_, herd_.dimensions) * input.speed[at_];
  pull.change = to_vec3((asked - to_point(told_.velocity)) * pull.weight);
}

/// A group counts only as far as those of higher priority have left it any force.
void ExplanationRecorder::on_priority_group(const SteerJob& job, std::uint32_t state) {
  if (job.states[at_] != state) return;
  Point higher{};
  for (std::size_t i = 0; i < grouped_; ++i) higher = higher + to_point(told_.pulls[i].change);
  const Point added = get(job.buffers.higher.pull, at_, herd_.dimensions) - higher;
  const float share = length(pull_) > tiny ? length(added) / length(pull_) : 1;
  for (; grouped_ < told_.pulls.size(); ++grouped_) {
    told_.pulls[grouped_].change = told_.pulls[grouped_].change * share;
    told_.pulls[grouped_].weight *= share;
  }
  catch_up(job);
}

void ExplanationRecorder::on_altitude_band(const SteerJob& job) {
  if (job.states[at_] == no_state) return;
  const Point before = pull_;
  catch_up(job);
  if (pull_.parts == before.parts) return;
  told_.pulls.push_back({.behaviour = "altitude band", .change = to_vec3(pull_ - before)});
}

/// As they were worked out when the step began.
void ExplanationRecorder::tell_access() {
  const SpeciesLevel& own =
      simulation_.navigator.of(simulation_.compiled, simulation_.herds, address_);
  std::vector<Explanation::Check> checks;
  for (std::size_t i = 0; i < own.access.size(); ++i) {
    const CompiledAccess& rule = species_.access[i];
    const std::string name(rule.grid ? simulation_.settings().grids[*rule.grid].name : rule.area);
    const bool is_open = own.access[i].cost < infinity;
    if (!rule.open_text.empty())
      checks.push_back(
          {{}, "access to " + name, std::string(rule.open_text), {}, is_open ? 1.0F : 0.0F});
    if (!rule.cost_text.empty() && is_open)
      checks.push_back(
          {{}, "cost of " + name, std::string(rule.cost_text), {}, own.access[i].cost});
  }
  told_.checks.insert(told_.checks.begin(), checks.begin(), checks.end());
}

Explanation ExplanationRecorder::finish() {
  tell_access();
  told_.states_after = nest_of_states(0);
  for (std::uint32_t track = 1; track < species_.tracks.size(); ++track) {
    if (auto nest = nest_of_states(track); !nest.empty())
      told_.parallel_states.push_back(std::move(nest));
  }
  for (const Branch& branch : species_.branches) {
    if (!branch.routine.empty() && veld::is_in(branch, herd_, address_.row))
      told_.routines.push_back({branch.name, branch.routine});
  }
  told_.acceleration = (to_vec3(herd_.get(herd_.velocity, address_.row)) - told_.velocity) *
                       (simulation_.settings().rate / to_real(steps_));
  float total = 0;
  for (const Explanation::Pull& pull : told_.pulls) total += length(to_point(pull.change));
  for (Explanation::Pull& pull : told_.pulls)
    pull.share = length(to_point(pull.change)) / max(total, tiny);
  return std::move(told_);
}

}  // namespace veld
