#include "world/death_watch.hpp"

#include <algorithm>

#include "brain/explanation_json.hpp"
#include "replay/scene_coordinates.hpp"

namespace veld::studio {

void DeathWatch::look(const World& world, AgentId agent) {
  if (!agent || world.alive(agent)) return;
  const std::optional<Explanation>& told = world.explanation();
  if (!told || told->agent != agent || told->step > world.steps() ||
      std::ranges::find(told->actions, "die") == told->actions.end()) {
    return;
  }
  if (dead_ != agent || step_ != told->step) {
    dead_ = agent;
    step_ = told->step;
    cause_ = {{"step", step_}, {"signal", ""}, {"sender", nullptr}};
    last_step_ = as_json(in_scene(world, *told));
  }
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::died && event.agent == agent)
      cause_.update({{"signal", event.name}, {"sender", as_json(event.other)}});
  }
}

void DeathWatch::forget_after(std::uint64_t step) {
  if (step_ > step) dead_ = {};
}

void DeathWatch::add_to(Json& status, const World& world, AgentId agent) const {
  if (!agent || agent != dead_ || step_ > world.steps() || world.alive(agent)) return;
  status["death"] = cause_;
  status["explanation"] = last_step_;
}

}  // namespace veld::studio
