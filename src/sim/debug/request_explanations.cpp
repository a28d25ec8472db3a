#include "sim/debug/request_explanations.hpp"

#include "sim/brain/transitions.hpp"
#include "sim/goap/agent_plan.hpp"

namespace veld {
namespace {

std::string precondition_text(const Branch& step) {
  std::string text;
  for (const Formula& condition : step.entry_conditions)
    text += (text.empty() ? "" : " and ") + condition.text;
  return '"' + text + '"';
}

std::vector<std::string> obstacles_to(const CompiledPlan& plan, const PlanSituation& situation,
                                      const CompiledSpecies& species) {
  const StepSet excluded = situation.blocked | situation.failed;
  Reachability reach;
  reach.find(plan, situation.values, ~excluded);
  std::vector<std::string> obstacles;
  for (std::size_t number = 0; number < plan.steps.size(); ++number) {
    const Branch& step = species.branches[species.branches[plan.branch].children[number]];
    if (plan.steps[number].results.empty() || (reach.usable() & only(number)) != 0) continue;
    const std::string name = in_quotes(step.name);
    if ((situation.failed & only(number)) != 0) {
      obstacles.push_back(name + " has just failed");
    } else if ((situation.blocked & only(number)) != 0) {
      obstacles.push_back(name +
                          (step.claim ? " has no free place" : " has nothing open inside it"));
    } else {
      obstacles.push_back("nothing can meet " + precondition_text(step) + ", which " + name +
                          " needs");
    }
  }
  if (PlanSearch().run(plan, situation.values, {excluded}).outcome == FoundPlan::past_the_limit)
    obstacles.push_back("the search has tried " + std::to_string(max_plan_nodes) +
                        " situations, which is the limit");
  if (obstacles.empty()) obstacles.emplace_back("no sequence of its states makes the goal true");
  return obstacles;
}

}  // namespace

std::vector<Explanation::Claim> explain_claims(const DecideJob& job, std::size_t at,
                                               std::span<const std::uint32_t> tried) {
  std::vector<Explanation::Claim> told;
  for (std::uint32_t number = 0; number < job.species.claims.size(); ++number) {
    const CompiledClaim& claim = job.species.claims[number];
    const AgentClaim own(claim, job.herd, job.first + at);
    const bool has_asked = own.status() != ClaimStatus::none;
    const AgentId target = has_asked ? own.target() : sensed_agent(claim.sense, at, job);
    if (!target || (!has_asked && std::find(tried.begin(), tried.end(), number) == tried.end()))
      continue;
    const ClaimTable& table = job.commanded.claims;
    told.push_back({claim.pool, target, table.places(claim, job.commanded.ids).at(target.index),
                    table.holders(claim, target), own.has_place()});
  }
  return told;
}

std::vector<Explanation::Plan> explain_plans(const DecideJob& job, std::size_t at) {
  std::vector<Explanation::Plan> all;
  for (std::uint32_t number = 0; number < job.species.plans.size(); ++number) {
    const CompiledPlan& plan = job.species.plans[number];
    const Branch& branch = job.species.branches[plan.branch];
    const PlanBuffers& buffers = job.buffers.plans[number];
    if (!is_in(branch, job.herd, job.first + at) && buffers.consulted.has[at] == 0) continue;
    const AgentPlan own(plan, job.herd, job.first + at);
    Explanation::Plan& told = all.emplace_back();
    told = {.state = branch.name, .goal = plan.live_goal.text};
    if (own.answer() != PlanAnswer::none) {
      told.obstacles = obstacles_to(
          plan, TransitionResolver(job, branch.track).situation(number, at), job.species);
    } else if (buffers.wanted.has[at] != 0) {
      told.obstacles = {"it has asked for a plan, and waits for it"};
    } else {
      for (std::uint32_t place = 0; const std::optional<std::uint32_t> step = own.step(place);
           ++place)
        told.steps.push_back(job.species.branches[branch.children[*step]].name);
      told.begun = own.begun();
      told.cost = own.cost();
    }
  }
  return all;
}

}  // namespace veld
