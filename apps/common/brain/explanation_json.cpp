#include "brain/explanation_json.hpp"

namespace veld {
namespace {

Json json_of(const std::vector<Explanation::Number>& numbers) {
  Json all = Json::object();
  for (const auto& [name, value] : numbers) all[name] = as_printed(value);
  return all;
}

Json json_of(const Explanation::Sensed& sensed) {
  return {{"name", sensed.name},
          {"count", sensed.count ? Json(as_printed(*sensed.count)) : Json()},
          {"target", sensed.target ? as_json(*sensed.target) : Json()},
          {"distance", sensed.target ? Json(as_printed(sensed.distance)) : Json()},
          {"agent", as_json(sensed.agent)},
          {"remembered", sensed.remembered},
          {"hesitates", sensed.hesitates}};
}

Json json_of(const Explanation::Spot& spot) {
  constexpr std::array verdicts{"scored", "ruled-out", "taken", "no-way"};
  Json candidates = Json::array();
  for (const auto& [position, verdict, score, walk] : spot.candidates) {
    const bool is_scored = verdict == Explanation::Spot::Verdict::scored;
    candidates.push_back({{"position", as_json(position)},
                          {"verdict", verdicts[static_cast<std::size_t>(verdict)]},
                          {"score", is_scored ? Json(as_printed(score)) : Json()},
                          {"walk", is_scored ? Json(as_printed(walk)) : Json()}});
  }
  return {{"name", spot.name},
          {"chosen", spot.chosen ? as_json(*spot.chosen) : Json()},
          {"candidates", candidates}};
}

Json json_of(const Explanation::Received& received) {
  return {{"signal", received.signal},
          {"sender", as_json(received.sender)},
          {"value", as_printed(received.value)}};
}

Json json_of(const Explanation::Thought& thought) {
  return {{"network", thought.network},
          {"inputs", json_of(thought.inputs)},
          {"outputs", json_of(thought.outputs)}};
}

Json json_of(const Explanation::Check& check) {
  return {{"state", check.state},
          {"purpose", check.purpose},
          {"formula", check.formula},
          {"terms", json_of(check.terms)},
          {"value", as_printed(check.value)}};
}

Json json_of(const Explanation::Pull& pull) {
  return {{"behaviour", pull.behaviour},
          {"target", pull.target},
          {"weight", as_printed(pull.weight)},
          {"change", as_json(pull.change)},
          {"share", as_printed(pull.share)}};
}

Json json_of(const Explanation::Claim& claim) {
  Json holders = Json::array();
  for (const AgentId holder : claim.holders) holders.push_back(as_json(holder));
  return {{"pool", claim.pool},
          {"target", as_json(claim.target)},
          {"places", claim.places},
          {"holders", holders},
          {"holds", claim.holds}};
}

Json json_of(const Explanation::Plan& plan) {
  return {{"state", plan.state},           {"goal", plan.goal},
          {"steps", plan.steps},           {"begun", plan.begun},
          {"cost", as_printed(plan.cost)}, {"obstacles", plan.obstacles}};
}

Json json_of(const Explanation::Use& use) {
  return {{"state", use.state}, {"routine", use.routine}};
}

template <class Item>
Json json_list(const std::vector<Item>& items) {
  Json all = Json::array();
  for (const Item& item : items) all.push_back(json_of(item));
  return all;
}

}  // namespace

Json as_json(const Explanation& told) {
  return {{"agent", told.agent.number()},
          {"step", told.step},
          {"species", told.species},
          {"states_before", told.states_before},
          {"states_after", told.states_after},
          {"position", as_json(told.position)},
          {"velocity", as_json(told.velocity)},
          {"vars", json_of(told.vars)},
          {"senses", json_list(told.senses)},
          {"spots", json_list(told.spots)},
          {"signals", json_list(told.signals)},
          {"thoughts", json_list(told.thoughts)},
          {"checks", json_list(told.checks)},
          {"claims", json_list(told.claims)},
          {"plans", json_list(told.plans)},
          {"parallel_states", told.parallel_states},
          {"routines", json_list(told.routines)},
          {"actions", told.actions},
          {"pulls", json_list(told.pulls)},
          {"acceleration", as_json(told.acceleration)}};
}

}  // namespace veld
