// The part of `TransitionResolver` that is for claims and plans. Neither can be had within a block,
// so the agent asks, and its `go` waits for the answer.

#include "sim/brain/transitions.hpp"
#include "sim/goap/agent_plan.hpp"

namespace veld {

/// Whether it leaves all the states that it holds the place for.
bool TransitionResolver::gives_back(const CompiledClaim& claim, const Branch& entered) const {
  for (const std::uint32_t number : claim.branches) {
    const Branch& branch = branches_[number];
    if (!is_in(branch, job_.herd, job_.first + at_)) continue;
    if (branch.track != entered.track ||
        (branch.depth < entered.depth && branch.holds(entered.first_state)))
      return false;
  }
  return true;
}

TransitionResolver::Access TransitionResolver::access_to(std::uint32_t branch) const {
  const CompiledClaim& claim = job_.species.claims[branches_[branch].claim.value_or(0)];
  const AgentClaim own(claim, job_.herd, job_.first + at_);
  const ClaimTable::Places places = job_.commanded.claims.places(claim, job_.commanded.ids);
  if (own.has_place() && knows_target_of(claim, at_, job_)) {
    // If nobody waits, it might as well keep the place as ask for it again.
    const bool yields = own.status() == ClaimStatus::held && places.has_queue(own.target().index) &&
                        gives_back(claim, branches_[branch]);
    return yields ? Access::yielded : Access::has_place;
  }
  const AgentId target = sensed_agent(claim.sense, at_, job_);
  if (!target || places.at(target.index) == 0) return Access::closed;
  return places.has_vacancy(target.index) ? Access::vacant : Access::full;
}

bool TransitionResolver::claim_lets_in(std::uint32_t branch) {
  const Access access = access_to(branch);
  met_a_full_target_ = met_a_full_target_ || access == Access::full;
  if (access == Access::yielded && !is_trial_) yielded_ = branches_[branch].claim;
  if (job_.observer != nullptr && !is_trial_)
    job_.observer->on_claim(at_, branches_[branch].claim.value_or(0));
  return access == Access::has_place || (access == Access::vacant && patience_ != Patience::none) ||
         (access == Access::full && patience_ == Patience::for_a_full_target);
}

bool TransitionResolver::ask_for(Access kind, Transition transition) const {
  std::optional<std::uint32_t> wanted;
  for (std::uint32_t number = transition.inner; number >= transition.outer && number > 0;
       number = branches_[number].parent) {
    if (branches_[number].claim && access_to(number) == kind) wanted = branches_[number].claim;
  }
  if (!wanted) return false;
  const CompiledClaim& claim = job_.species.claims[*wanted];
  AgentClaim(claim, job_.herd, job_.first + at_)
      .ask(sensed_agent(claim.sense, at_, job_), job_.step);
  return true;
}

/// With no destination, it starts the track.
std::optional<Transition> TransitionResolver::follow_and_ask(
    std::optional<Destination> destination) {
  const auto find = [&] { return destination ? follow(*destination) : restart(); };
  met_a_full_target_ = false;
  yielded_.reset();
  std::optional<Transition> transition = find();
  // Its turn is over though it has nowhere to go, so its state fails in the next step.
  if (!transition && yielded_ && destination && destination->way != Destination::better_choice)
    AgentClaim(job_.species.claims[*yielded_], job_.herd, job_.first + at_).set(ClaimStatus::none);
  if (met_a_full_target_) {  // it joins the queue, if that is where it would rather go
    patience_ = Patience::for_a_full_target;
    is_trial_ = true;
    const std::optional<Transition> wish = find();
    patience_ = Patience::for_an_answer;
    is_trial_ = false;
    if (wish && wish->kind <= Transition::waits) ask_for(Access::full, *wish);
  }
  if (!transition || transition->kind > Transition::waits) return transition;
  if (transition->kind == Transition::waits)
    job_.buffers.plans[branches_[transition->inner].plan].wanted.has[at_] = 1;
  if (ask_for(Access::vacant, *transition)) transition->kind = Transition::waits;
  if (transition->kind == Transition::waits) job_.buffers.waiting.has[at_] = 1;
  return transition;
}

bool TransitionResolver::goal_holds(std::uint32_t branch) {
  if (branches_[branch].choice != Choice::plan || branches_[branch].children.empty()) return false;
  const Formula& goal = job_.species.plans[branches_[branch].plan].live_goal;
  PlanBuffers& buffers = job_.buffers.plans[branches_[branch].plan];
  if (!std::exchange(buffers.has_goal, true)) buffers.goal = job_.evaluate(goal.program);
  report(branch, "goal", goal);
  return buffers.goal[at_] != 0;
}

/// A plan whose goal holds already has succeeded, so its `next` stands in for it.
std::uint32_t TransitionResolver::past_met_goals(std::uint32_t branch) {
  for (std::size_t left = job_.species.plans.size(); left > 0; --left) {
    const std::optional<Destination>& next = branches_[branch].next;
    if (!next || next->way != Destination::branch_itself || !goal_holds(branch)) break;
    branch = next->branch;
  }
  return branch;
}

std::optional<Transition> TransitionResolver::pick_by_plan(std::uint32_t parent) {
  const Branch& planning = branches_[parent];
  const AgentPlan own(job_.species.plans[planning.plan], job_.herd, job_.first + at_);
  if (!is_asked_aside_) job_.buffers.plans[planning.plan].consulted.has[at_] = 1;
  if (const std::optional<std::uint32_t> next = own.step(own.begun())) {
    if (const std::optional<Transition> transition = enter(planning.children[*next]))
      return transition;
  }
  if (patience_ == Patience::none || own.answer() == PlanAnswer::just_refused) return std::nullopt;
  if (own.answer() == PlanAnswer::refused &&
      (own.has_to_pause(job_.step) || own.was_refused_in(situation_in(planning))))
    return std::nullopt;
  return Transition{parent, parent, Transition::waits};
}

PlanSituation TransitionResolver::situation_in(const Branch& planning) {
  const CompiledPlan& plan = job_.species.plans[planning.plan];
  const std::size_t row = job_.first + at_;
  const StepSet failed = AgentPlan(plan, job_.herd, row).failed();
  PlanSituation situation;
  const auto before = std::tuple(patience_, is_trial_, met_a_full_target_);
  patience_ = Patience::for_an_answer;
  is_trial_ = true;
  for (std::size_t step = 0; step < planning.children.size(); ++step) {
    if (!conditions_hold(planning.children[step])) continue;
    situation.failed |= failed & only(step);
    if (!enter(planning.children[step])) situation.blocked |= only(step);
  }
  std::tie(patience_, is_trial_, met_a_full_target_) = before;

  PlanBuffers& buffers = job_.buffers.plans[planning.plan];
  for (std::size_t i = 0; i < plan.givens.size() && !buffers.has_givens; ++i)
    buffers.givens[i] = job_.evaluate(plan.givens[i]);
  buffers.has_givens = true;
  float* value = buffers.situation.data();
  for (const std::uint32_t var : plan.vars) *value++ = job_.herd.vars[var][row] + 0.0F;
  for (std::size_t i = 0; i < plan.givens.size(); ++i) *value++ = buffers.givens[i][at_] + 0.0F;
  situation.values = {buffers.situation.data(), plan.vars.size() + plan.givens.size()};
  return situation;
}

PlanSituation TransitionResolver::situation(std::uint32_t plan, std::size_t at) {
  turn_to(at, job_.step);
  is_asked_aside_ = true;
  const PlanSituation found = situation_in(branches_[job_.species.plans[plan].branch]);
  is_asked_aside_ = false;
  return found;
}

}  // namespace veld
