#include "sim/lifecycle/commit.hpp"

namespace veld {

void phase::answer_plan_requests(Simulation& simulation) {
  ActionPlanner& planner = simulation.action_planner;
  planner.requests.clear();
  for (Workspace& work : simulation.workspaces) planner.requests.take(work.brain.plan_requests);
  if (planner.requests.list.empty()) return;
  for (const Address address : planner.answer(simulation.compiled, simulation.rules_hash.whole,
                                              simulation.herds, simulation.step))
    simulation.pending_events.add(simulation.event(EventKind::signal, address, plan_limit_signal));
}

}  // namespace veld
