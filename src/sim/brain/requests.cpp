#include "sim/brain/requests.hpp"

#include "sim/brain/transitions.hpp"
#include "sim/goap/agent_plan.hpp"

namespace veld {
namespace {

/// Calls `visit(at, claim)` for each agent that has asked for a place, or has one.
template <class Visit>
void for_each_claimant(const CompiledClaim& claim, const DecideJob& job, const Visit& visit) {
  const float* const status = job.blackboard(claim.key);
  Selection who = Selection::of_first(job.count);
  who.narrow(job.count, [&](std::size_t at) { return status[at] != 0; });
  who.for_each([&](std::size_t at) { visit(at, AgentClaim(claim, job.herd, job.first + at)); });
}

/// Whether its state is tried only when another ends. The agent then stays in the queue between its
/// tries, and a place waits a little for the next.
bool is_tried_now_and_then(const CompiledClaim& claim, const CompiledSpecies& species) {
  return std::ranges::any_of(claim.branches, [&](std::uint32_t branch) {
    const Choice choice = species.branches[species.branches[branch].parent].choice;
    return choice == Choice::sequence || choice == Choice::fallback || choice == Choice::random;
  });
}

void release_unused(const CompiledClaim& claim, const DecideJob& job) {
  constexpr float seconds_kept = 1;
  const std::uint32_t steps_kept =
      is_tried_now_and_then(claim, job.species) ? to_word(seconds_kept * job.settings.rate) : 0;
  for_each_claimant(claim, job, [&](std::size_t at, const AgentClaim& own) {
    if (!own.has_place()) return;
    const bool is_kept =
        own.status() == ClaimStatus::granted &&
        static_cast<std::uint32_t>(job.step + 1) - own.word(asked_word) < steps_kept;
    const auto is_in_it = [&](std::uint32_t branch) {
      return is_in(job.species.branches[branch], job.herd, job.first + at);
    };
    if (std::ranges::any_of(claim.branches, is_in_it)) {
      own.set(ClaimStatus::held);
      own.word(asked_word) = 0;
    } else if (job.buffers.waiting.has[at] == 0 && !is_kept) {
      own.set(ClaimStatus::none);
      own.word(asked_word) = 0;
    }
  });
}

void request_plans(std::uint32_t number, const DecideJob& job) {
  const CompiledPlan& plan = job.species.plans[number];
  Selection who = job.buffers.plans[number].wanted;
  std::uint32_t* const requested = &job.herd.timestamps[plan.timestamp + requested_word][job.first];
  for (std::size_t at = 0, count = job.count; at < count; ++at)
    requested[at] = who.has[at] != 0 ? requested[at] : 0;
  who.narrow(job.count, [&](std::size_t at) { return job.buffers.living.has[at] != 0; });
  if (who.empty()) return;
  TransitionResolver resolver(job, job.species.branches[plan.branch].track);
  PlanRequests& requests = job.buffers.plan_requests;
  who.for_each([&](std::size_t at) {
    if (requested[at] == 0) requested[at] = static_cast<std::uint32_t>(job.step + 1);
    const PlanSituation situation = resolver.situation(number, at);
    requests.list.push_back({requested[at],
                             job.herd.index[job.first + at],
                             number,
                             {job.herd_number, job.first + at},
                             requests.values.size(),
                             situation.blocked,
                             situation.failed});
    requests.values.insert(requests.values.end(), situation.values.begin(), situation.values.end());
  });
}

void drop_unused(const CompiledPlan& plan, const Selection& consulted, const DecideJob& job) {
  const Branch& branch = job.species.branches[plan.branch];
  const std::uint32_t* const states = track_states(branch, job.herd) + job.first;
  const float* const answers = job.blackboard(plan.key + answer_key);
  const float* const in_step = job.blackboard(plan.key + in_step_key);
  const std::uint32_t* const steps = &job.herd.timestamps[plan.timestamp + steps_word][job.first];
  const std::uint32_t* const failed = &job.herd.timestamps[plan.timestamp + failed_word][job.first];
  const std::uint32_t* const more_failed =
      &job.herd.timestamps[plan.timestamp + failed_word + 1][job.first];
  for (std::size_t at = 0; at < job.count; ++at) {
    const bool keeps = branch.holds(states[at]) || consulted.has[at] != 0;
    if (keeps ? answers[at] == 0
              : answers[at] + in_step[at] == 0 && (steps[at] | failed[at] | more_failed[at]) == 0)
      continue;
    const AgentPlan own(plan, job.herd, job.first + at);
    if (!keeps || own.answer() == PlanAnswer::just_refused) own.note_refusal();
    if (!keeps) own.abandon();
  }
}

}  // namespace

void begin_requests(const DecideJob& job) {
  job.buffers.waiting = {};
  for (std::size_t number = 0; number < job.species.plans.size(); ++number)
    job.buffers.plans[number].consulted = job.buffers.plans[number].wanted = {};
  for (const CompiledClaim& claim : job.species.claims) {
    const bool stays_in_queue = is_tried_now_and_then(claim, job.species);
    for_each_claimant(claim, job, [&](std::size_t at, const AgentClaim& own) {
      if ((!own.has_place() && !stays_in_queue) || !knows_target_of(claim, at, job))
        own.set(ClaimStatus::none);
    });
  }
}

void end_requests(const DecideJob& job) {
  const CompiledSpecies& species = job.species;
  for (const CompiledClaim& claim : species.claims) release_unused(claim, job);
  for (std::uint32_t number = 0; number < species.plans.size(); ++number)
    request_plans(number, job);
  job.notify(&Observer::on_decided, job);
  for (std::size_t number = 0; number < species.plans.size(); ++number)
    drop_unused(species.plans[number], job.buffers.plans[number].consulted, job);
}

bool knows_target_of(const CompiledClaim& claim, std::size_t at, const DecideJob& job) {
  const Reading& reading = job.percepts.readings[claim.sense];
  if (reading.finds(at))
    return to_word(reading.nearest_index[at]) ==
           AgentClaim(claim, job.herd, job.first + at).target().index;
  return reading.distance[at] < infinity && !job.species.senses[claim.sense].is_stored();
}

}  // namespace veld
