#include "sim/brain/transitions.hpp"

#include "base/random.hpp"

namespace veld {

TransitionResolver::TransitionResolver(const DecideJob& job)
    : job_(job), branches_(job.species.branches) {
  std::fill_n(job.buffers.has_verdict.begin(), 2 * branches_.size(), 0);
}

bool TransitionResolver::is_open(std::uint32_t branch) {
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
  return inside ? std::optional(Transition{branch, inside->inner}) : std::nullopt;
}

/// From wherever the agent is, so it also enters those round the branch that it is not in.
std::optional<Transition> TransitionResolver::reach(std::uint32_t branch) {
  std::uint32_t outer = branch;
  while (!branches_[branches_[outer].parent].holds(state_)) {
    outer = branches_[outer].parent;
    if (!is_open(outer)) return std::nullopt;
  }
  const std::optional<Transition> transition = enter(branch);
  return transition ? std::optional(Transition{outer, transition->inner}) : std::nullopt;
}

std::optional<Transition> TransitionResolver::go_back(std::uint32_t branch) {
  const CompiledSpecies& species = job_.species;
  const std::uint32_t depth = branches_[branch > 0 ? branch : species.states[state_].branch].depth;
  const std::uint32_t kept =
      to_word(job_.blackboard(species.previous_key.value_or(0) + depth - 1)[at_]);
  // If that has closed meanwhile, the nearest thing to it will do.
  for (branch = kept > 0 ? species.states[kept - 1].branch : 0; branch > 0;
       branch = branches_[branch].parent) {
    std::optional<Transition> transition = reach(branch);
    const std::optional<Destination>& otherwise = branches_[branch].otherwise;
    if (!transition && otherwise && otherwise->way == Destination::branch_itself)
      transition = reach(otherwise->branch);
    if (transition) return transition;
  }
  return pick(0);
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
  const std::uint32_t key = random_key(job_.settings.seed, Stream::choice, parent, job_.step);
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
  for (const std::uint32_t child : branch.children) {
    if (child == failed || (branch.choice == Choice::fallback && child < failed)) continue;
    if (const std::optional<Transition> transition = enter(child)) return transition;
    const std::optional<Destination>& otherwise = branches_[child].otherwise;
    const bool optional = otherwise && otherwise->way == Destination::success;
    if (branch.choice == Choice::start || (branch.choice == Choice::sequence && !optional)) break;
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
  if (const std::optional<Destination>& to = success ? ended.next : ended.otherwise) {
    if (to->way == Destination::success || to->way == Destination::failure) {
      success = to->way == Destination::success;
    } else if (const std::optional<Transition> transition = resolve(*to, at_);
               transition || success) {
      return transition;  // one that has succeeded can wait for the next to open
    }
  }
  const Branch& parent = branches_[ended.parent];
  if (success && parent.choice == Choice::sequence && branch != parent.children.back()) {
    const std::uint32_t next =
        *std::upper_bound(parent.children.begin(), parent.children.end(), branch);
    const std::optional<Transition> transition = enter(next);
    return transition ? transition : finish(next, false);
  }
  if (!success && parent.choice >= Choice::fallback) {
    if (const std::optional<Transition> other = pick(ended.parent, branch)) return other;
  }
  if (ended.parent == 0) return pick(0);
  if (!success || !parent.repeats) return finish(ended.parent, success);
  const std::optional<Transition> again = pick(ended.parent);
  return again ? again : finish(ended.parent, false);
}

std::optional<Transition> TransitionResolver::resolve(Destination destination, std::size_t at) {
  at_ = at;
  state_ = job_.herd.state[job_.first + at];
  switch (destination.way) {
    case Destination::branch_itself:
      return reach(destination.branch);
    case Destination::previous:
      return go_back(destination.branch);
    case Destination::better_choice:
      return reconsider(branches_[destination.branch]);
    default:
      return finish(destination.branch, destination.way == Destination::success);
  }
}

Transition TransitionResolver::force(std::uint32_t branch, std::size_t at) {
  at_ = at;
  state_ = job_.herd.state[job_.first + at];
  std::uint32_t outer = branch;
  while (branches_[outer].parent != 0 && !branches_[branches_[outer].parent].holds(state_))
    outer = branches_[outer].parent;
  const std::optional<Transition> inside = pick(branch);
  return {outer,
          inside ? inside->inner : job_.species.states[branches_[branch].first_state].branch};
}

std::optional<Transition> TransitionResolver::start(std::size_t at) {
  at_ = at;
  return pick(0);
}

}  // namespace veld
