// A push is a velocity on top of the agent's own.

#include "sim/motion/motion.hpp"

namespace veld {
namespace {

/// Null unless the agent is pushed, and takes part in the pass.
Control* pushed(const Block& block, Controls& controls, std::size_t at) {
  Control* const control = controls.find(block.herd.index[block.first + at]);
  return control != nullptr && control->is_pushed() && block.states[at] != no_state ? control
                                                                                    : nullptr;
}

}  // namespace

void phase::set_pushes_aside(const Block& block, Controls& controls, MoveStart& start) {
  start.has_pushes = false;
  Herd& herd = block.herd;
  for (std::size_t at = 0; at < block.count && !controls.empty(); ++at) {
    Control* const control = pushed(block, controls, at);
    if (control == nullptr) continue;
    if (!std::exchange(start.has_pushes, true)) start.push = {};
    const Point velocity = herd.get(herd.velocity, block.first + at);
    // What a wall took from the velocity, it took from the push first.
    const auto [into, lost] = split(level(control->unhindered, block.level_axis()) - velocity);
    const Point left = level(control->push, block.level_axis()) -
                       into * clamp(dot(control->push, into), 0.0F, lost);
    herd.set(herd.velocity, block.first + at, velocity - left);
    const auto [way, size] = split(left);
    const Point faded = way * max(size - block.body.force * block.dt(), 0);
    control->push = limit(faded + level(std::exchange(control->new_push, {}), block.level_axis()),
                          largest_number);
    set(start.push, at, control->push);
  }
}

void phase::note_pushes(const Block& block, const MoveStart& start, Controls& controls) {
  for (std::size_t at = 0; at < block.count && start.has_pushes; ++at) {
    if (Control* const control = pushed(block, controls, at))
      control->unhindered = get(start.push, at, block.herd.dimensions);
  }
}

}  // namespace veld
