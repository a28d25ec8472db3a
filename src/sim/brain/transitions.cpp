#include "sim/brain/transitions.hpp"

#include "base/random.hpp"
#include "sim/goap/agent_plan.hpp"

namespace veld {

TransitionResolver::TransitionResolver(const DecideJob& job, std::uint32_t track)
    : job_(job),
      branches_(job.species.branches),
      root_(job.species.tracks[track].root),
      states_(track_states(branches_[root_], job.herd) + job.first) {
  std::fill_n(job.buffers.has_verdict.begin(), 2 * branches_.size(), 0);
  for (std::size_t plan = 0; plan < job.species.plans.size(); ++plan)
    job.buffers.plans[plan].has_goal = job.buffers.plans[plan].has_givens = false;
}

bool TransitionResolver::is_open(std::uint32_t branch) {
  return conditions_hold(branch) && (!branches_[branch].claim || claim_lets_in(branch));
}

bool TransitionResolver::conditions_hold(std::uint32_t branch) {
  const std::vector<Formula>& entry_conditions = branches_[branch].entry_conditions;
  if (entry_conditions.empty()) return true;
  Channel& open = job_.buffers.verdicts[2 * branch];
  if (std::exchange(job_.buffers.has_verdict[2 * branch], 1) == 0) {
    open.fill(1);
    for (const Formula& condition : entry_conditions) {
      const Channel& truth = job_.evaluate(condition.program);
      for (std::size_t at = 0; at < job_.count; ++at) open[at] = truth[at] != 0 ? open[at] : 0;
    }
  }
  for (const Formula& condition : entry_conditions) report(branch, "enter", condition);
  return open[at_] != 0;
}

float TransitionResolver::score(std::uint32_t branch) {
  Channel& scores = job_.buffers.verdicts[2 * branch + 1];
  if (std::exchange(job_.buffers.has_verdict[2 * branch + 1], 1) == 0) {
    scores = job_.evaluate(branches_[branch].score.program);
  }
  report(branch, "score", branches_[branch].score);
  return scores[at_];
}

std::optional<Transition> TransitionResolver::enter(std::uint32_t branch) {
  if (!is_open(branch)) return std::nullopt;
  if (branches_[branch].children.empty()) return Transition{branch, branch};
  const std::optional<Transition> inside = pick(branch);
  return inside ? std::optional(Transition{branch, inside->inner, inside->kind}) : std::nullopt;
}

/// From wherever the agent is, so it also enters those round the branch that it is not in.
std::optional<Transition> TransitionResolver::reach(std::uint32_t branch) {
  std::uint32_t outer = branch;
  while (!branches_[branches_[outer].parent].holds(state_)) {
    outer = branches_[outer].parent;
    if (!is_open(outer)) return std::nullopt;
  }
  const std::optional<Transition> transition = enter(branch);
  return transition ? std::optional(Transition{outer, transition->inner, transition->kind})
                    : std::nullopt;
}

std::optional<Transition> TransitionResolver::go_back(std::uint32_t branch) {
  const CompiledSpecies& species = job_.species;
  if (state_ == species.states.size()) return restart();
  const Branch& asker = branches_[branch > 0 ? branch : species.states[state_].branch];
  const std::uint32_t kept = to_word(job_.blackboard(species.previous_key_of(asker))[at_]);
  // If that has closed meanwhile, the nearest thing to it will do.
  for (branch = kept > 0 ? species.states[kept - 1].branch : 0;
       branch > 0 && branches_[branch].track == asker.track; branch = branches_[branch].parent) {
    std::optional<Transition> transition = reach(branch);
    const std::optional<Destination>& otherwise = branches_[branch].otherwise;
    if (!transition && otherwise && otherwise->way == Destination::branch_itself)
      transition = reach(otherwise->branch);
    if (transition) return transition;
  }
  return restart();
}

std::optional<Transition> TransitionResolver::pick_best(const Branch& parent, std::uint32_t failed,
                                                        std::optional<float> bar) {
  std::optional<Transition> best;
  for (const std::uint32_t child : parent.children) {
    if (child == failed) continue;
    const float worth = score(child);
    if (bar && worth <= *bar) continue;
    if (const std::optional<Transition> transition = enter(child)) {
      best = transition;
      bar = worth;
    }
  }
  return best;
}

/// Each in turn takes the place of the one chosen so far, with its share of the odds so far.
std::optional<Transition> TransitionResolver::pick_at_random(std::uint32_t parent,
                                                             std::uint32_t failed) {
  const std::uint32_t key = random_key(job_.settings.seed, Stream::choice, parent, drawn_in_);
  Rng rng(random_word(key, job_.herd.index[job_.first + at_]));
  std::optional<Transition> chosen;
  float total = 0;
  for (const std::uint32_t child : branches_[parent].children) {
    const float odds = child == failed ? 0 : min(score(child), largest_number);
    const std::optional<Transition> transition = odds > 0 ? enter(child) : std::nullopt;
    if (!transition) continue;
    total += odds;
    if (rng.share() * total < odds) chosen = transition;
  }
  return chosen;
}

std::optional<Transition> TransitionResolver::pick(std::uint32_t parent, std::uint32_t failed) {
  const Branch& branch = branches_[parent];
  if (branch.choice == Choice::best) return pick_best(branch, failed, std::nullopt);
  if (branch.choice == Choice::random) return pick_at_random(parent, failed);
  if (branch.choice == Choice::plan)
    return goal_holds(parent) ? std::nullopt : pick_by_plan(parent);
  if (branch.choice == Choice::parallel)
    return failed == 0 ? enter(branch.children[0]) : std::nullopt;
  return pick_in_order(parent, failed);
}

std::optional<Transition> TransitionResolver::pick_in_order(std::uint32_t parent,
                                                            std::uint32_t failed) {
  const Branch& branch = branches_[parent];
  for (const std::uint32_t child : branch.children) {
    if (child == failed || (branch.choice == Choice::fallback && child < failed)) continue;
    const std::uint32_t instead = branch.choice <= Choice::sequence ? past_met_goals(child) : child;
    if (const std::optional<Transition> transition =
            enter(branches_[instead].parent == parent ? instead : child))
      return transition;
    const std::optional<Destination>& otherwise = branches_[child].otherwise;
    const bool optional = otherwise && otherwise->way == Destination::success;
    if (branch.choice == Choice::start ||
        (branch.choice == Choice::sequence && !optional && !goal_holds(child)))
      break;
  }
  return std::nullopt;
}

std::optional<Transition> TransitionResolver::reconsider(const Branch& parent) {
  for (const std::uint32_t child : parent.children) {
    const bool present = branches_[child].holds(state_);
    if (parent.choice == Choice::best) {
      if (present) return pick_best(parent, child, score(child) + parent.inertia);
    } else if (present) {
      break;
    } else if (const std::optional<Transition> transition = enter(child)) {
      return transition;
    }
  }
  return std::nullopt;
}

/// The outcome passes outward until some branch has somewhere to go.
std::optional<Transition> TransitionResolver::finish(std::uint32_t branch, bool success) {
  const Branch& ended = branches_[branch];
  const Branch& parent = branches_[ended.parent];
  if (parent.choice == Choice::plan &&
      !AgentPlan(job_.species.plans[parent.plan], job_.herd, job_.first + at_).is_in_step())
    return std::nullopt;  // it has ended before
  if (const std::optional<Destination>& to = success ? ended.next : ended.otherwise) {
    if (to->way == Destination::success || to->way == Destination::failure) {
      success = to->way == Destination::success;
    } else if (const std::optional<Transition> transition = follow(*to); transition || success) {
      return transition;  // one that has succeeded can wait for the next to open
    }
  }
  if (branch == root_) return restart().value_or(Transition{root_, 0});
  if (parent.choice == Choice::plan)
    return Transition{branch, branch, success ? Transition::step_succeeds : Transition::step_fails};
  return pass_on(branch, success);
}

/// What the choice round a branch makes of its outcome.
std::optional<Transition> TransitionResolver::pass_on(std::uint32_t branch, bool success) {
  const std::uint32_t number = branches_[branch].parent;
  const Branch& parent = branches_[number];
  if (success && parent.choice == Choice::sequence && branch != parent.children.back()) {
    const std::uint32_t next = parent.children[parent.place_of(branch) + 1];
    const std::optional<Transition> transition = enter(next);
    return transition ? transition : finish(next, goal_holds(next));
  }
  if (!success && parent.choice >= Choice::fallback) {
    if (const std::optional<Transition> other = pick(number, branch)) return other;
  }
  if (number == 0) return pick(0);
  if (!success || !parent.repeats) return finish(number, success);
  const std::optional<Transition> again = pick(number);
  return again ? again : finish(number, false);
}

std::optional<Transition> TransitionResolver::follow(Destination destination) {
  const std::uint32_t branch = destination.branch;
  switch (destination.way) {
    case Destination::branch_itself:
      return reach(past_met_goals(branch));
    case Destination::previous:
      return go_back(branch);
    case Destination::better_choice:
      return reconsider(branches_[branch]);
    case Destination::next_step: {
      if (goal_holds(branch)) return finish(branch, true);
      const std::optional<Transition> step = pick_by_plan(branch);
      if (!step) return finish(branch, false);
      // It stays in the plan's own state, whatever it waits for.
      return step->outer == branch ? Transition{branch + 1, branch, step->kind} : step;
    }
    default:
      return finish(branch, destination.way == Destination::success);
  }
}

std::optional<Transition> TransitionResolver::restart() {
  return root_ == 0 ? pick(0) : enter(root_);
}

void TransitionResolver::turn_to(std::size_t at, std::uint64_t drawn_in) {
  at_ = at;
  state_ = states_[at];
  drawn_in_ = drawn_in;
}

std::optional<Transition> TransitionResolver::resolve(Destination destination, std::size_t at,
                                                      std::uint64_t drawn_in) {
  turn_to(at, drawn_in);
  return job_.species.may_wait() ? follow_and_ask(destination) : follow(destination);
}

std::optional<Transition> TransitionResolver::start(std::size_t at, std::uint64_t drawn_in) {
  turn_to(at, drawn_in);
  return job_.species.may_wait() ? follow_and_ask(std::nullopt) : restart();
}

std::optional<Transition> TransitionResolver::start_at_once(std::size_t at) {
  turn_to(at, job_.step);
  patience_ = Patience::none;
  is_trial_ = true;
  const std::optional<Transition> transition = restart();
  patience_ = Patience::for_an_answer;
  is_trial_ = false;
  return transition;
}

Transition TransitionResolver::force(std::uint32_t branch, std::size_t at) {
  turn_to(at, job_.step);
  std::uint32_t outer = branch;
  while (!branches_[branches_[outer].parent].holds(state_)) outer = branches_[outer].parent;
  patience_ = Patience::none;
  const std::optional<Transition> inside =
      branches_[branch].children.empty() ? std::nullopt : pick(branch);
  patience_ = Patience::for_an_answer;
  const Transition forced{
      outer, inside ? inside->inner : job_.species.states[branches_[branch].first_state].branch};
  ask_for(Access::vacant, forced);
  return forced;
}

}  // namespace veld
