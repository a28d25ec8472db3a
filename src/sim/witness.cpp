#include "sim/witness.hpp"

#include <algorithm>
#include <utility>

#include "sim/looking.hpp"
#include "sim/phases.hpp"
#include "sim/simulation.hpp"

namespace veld {

Witness::Witness(Simulation& simulation) : simulation_(simulation) {
  const Address address = simulation.locate(simulation.subject);
  herd_ = address.herd;
  row_ = address.row;
  const Herd& herd = simulation.herds[herd_];
  const CompiledSpecies& species = simulation.compiled.species[herd_];
  told_ = {.agent = simulation.subject,
           .step = simulation.step + 1,
           .species = species.name,
           .states_before = nest_of_states(),
           .position = to_vec3(herd.get(herd.position, row_)),
           .velocity = to_vec3(herd.get(herd.velocity, row_))};
  for (std::size_t i = 0; i < herd.vars.size(); ++i) {
    told_.vars.push_back({std::string(species.var_names[i]), herd.vars[i][row_]});
  }
}

std::vector<std::string_view> Witness::nest_of_states() const {
  const CompiledSpecies& species = simulation_.compiled.species[herd_];
  std::vector<std::string_view> names;
  for (std::uint32_t branch = species.states[simulation_.herds[herd_].state[row_]].branch;
       branch > 0; branch = species.branches[branch].parent) {
    names.insert(names.begin(), species.branches[branch].name);
  }
  return names;
}

void Witness::note_senses(const Block& block) {
  for (std::uint32_t i = 0; i < block.species.senses.size(); ++i) {
    const CompiledSense& sense = block.species.senses[i];
    const Reading& reading = block.scratch.readings[i];
    Explanation::Sensed& sensed = told_.senses.emplace_back();
    sensed.name = sense.name;
    sensed.hesitates = sense.alert_note && block.note(*sense.alert_note + watched_note)[at()] > 0;
    if (sense.needs.any()) sensed.count = sensed.hesitates ? 0 : true_count(block, i, at());
    if (!sense.needs.nearest || reading.distance[at()] == infinity) continue;
    sensed.target =
        to_vec3(block.position(at()) + get(reading.to_nearest, at(), block.herd.dimensions));
    sensed.distance = reading.distance[at()];
    sensed.remembered = !reading.finds(at());
    if (!sensed.remembered && sense.hears.empty()) {
      sensed.agent = simulation_.roster.id(to_word(reading.nearest_index[at()]));
    }
  }
  const std::span<const Letter> sent = letters_to(block);
  Array<Letter> letters(sent.begin(), sent.end());
  for (std::uint32_t signal = 0; signal < block.species.signals.size(); ++signal) {
    block.noises.deliver(block, signal, at(), at() + 1, letters);
  }
  for (const Letter& letter : letters) {
    if (letter.row != row_) continue;
    told_.signals.push_back({block.species.signals[letter.signal], letter.sender, letter.value});
  }
}

void Witness::note_thought(const CompiledNetwork& network, Due due, const Block& block) {
  const bool ran = due == Due::all || (due == Due::some && block.scratch.due[at()] > 0);
  Explanation::Thought thought{network.name};
  for (std::size_t i = 0; i < network.inputs.size() && ran; ++i) {
    thought.inputs.push_back(
        {std::string(network.input_names[i]), block.scratch.network_inputs[i][at()]});
  }
  for (std::uint32_t i = 0; i < network.outputs.size(); ++i) {
    thought.outputs.push_back(
        {std::string(network.outputs[i]), block.note(network.note + i)[at()]});
  }
  told_.thoughts.push_back(std::move(thought));
}

void Witness::note_check(std::uint32_t branch, std::string_view purpose, const Formula& formula,
                         const Block& block) {
  Explanation::Check check{.state = branch > 0 ? block.species.branches[branch].name : "",
                           .purpose = std::string(purpose),
                           .formula = formula.text,
                           .value = evaluate(formula.program, block)[at()]};
  for (const auto& [name, instruction] : formula.terms) {
    check.terms.push_back({name, evaluate({instruction}, block)[at()]});
  }
  told_.checks.push_back(std::move(check));
}

void Witness::note_action(const CompiledAction& action) {
  if (!action.label.empty()) told_.actions.push_back(action.label);
}

void Witness::catch_up(const Block& block) {
  pull_ = get(block.scratch.pull, at(), block.herd.dimensions);
  weight_ = block.scratch.total_weight[at()];
}

void Witness::note_pull(const CompiledBehaviour& behaviour, const VoiceChannel* voice,
                        const Block& block) {
  const bool custom = behaviour.row->kind == BehaviourKind::custom;
  Explanation::Pull& pull = told_.pulls.emplace_back();
  pull.behaviour = custom ? block.settings.customs[behaviour.number].name : behaviour.row->name;
  if (behaviour.sense) pull.target = block.species.senses[*behaviour.sense].name;
  const std::pair before(pull_, weight_);
  catch_up(block);
  pull.change = to_vec3(pull_ - before.first);
  if (behaviour.row->does != Does::amend) pull.weight = weight_ - before.second;
  if (voice == nullptr) return;
  pull.weight = voice->interest[at()] + voice->danger[at()];
  const Point asked = get(voice->way, at(), block.herd.dimensions) * voice->speed[at()];
  pull.change = to_vec3((asked - to_point(told_.velocity)) * pull.weight);
}

/// A group counts only as far as those of higher priority have left it any force.
void Witness::note_group(const Block& block) {
  Point higher{};
  for (std::size_t i = 0; i < grouped_; ++i) higher = higher + to_point(told_.pulls[i].change);
  const Point added = get(block.scratch.higher.sum, at(), block.herd.dimensions) - higher;
  const float share = length(pull_) > tiny ? length(added) / length(pull_) : 1;
  for (; grouped_ < told_.pulls.size(); ++grouped_) {
    told_.pulls[grouped_].change = told_.pulls[grouped_].change * share;
    told_.pulls[grouped_].weight *= share;
  }
  catch_up(block);
}

void Witness::note_band(const Block& block) {
  const Point before = pull_;
  catch_up(block);
  if (pull_.parts == before.parts) return;
  told_.pulls.push_back({.behaviour = "altitude band", .change = to_vec3(pull_ - before)});
}

void Witness::note_avoidance(const Block& block) {
  for (const CompiledBehaviour& behaviour :
       block.species.states[block.herd.state[row_]].amendments) {
    if (behaviour.row->kind == BehaviourKind::avoid_agents) note_pull(behaviour, nullptr, block);
  }
}

Explanation Witness::conclude() {
  const Herd& herd = simulation_.herds[herd_];
  told_.states_after = nest_of_states();
  told_.acceleration =
      (to_vec3(herd.get(herd.velocity, row_)) - told_.velocity) * simulation_.settings().rate;
  float total = 0;
  for (const Explanation::Pull& pull : told_.pulls) total += length(to_point(pull.change));
  for (Explanation::Pull& pull : told_.pulls)
    pull.share = length(to_point(pull.change)) / max(total, tiny);
  return std::move(told_);
}

}  // namespace veld
