#include "sim/api/call.hpp"
#include "sim/debug/draw.hpp"

namespace veld {

void World::draw(std::vector<DebugLine>& lines, const DebugView& view) const {
  const Call call(*simulation_);
  const Simulation& simulation = *simulation_;
  const Point centre = simulation.place_of(view.centre, "centre of the view");
  if (!(view.range >= 0)) throw Error("the range of a view must be a number, and not negative");

  lines.clear();
  const auto add = [&](Layers layer, const auto& draw_layer) {
    if ((view.layers | layer) != view.layers) return;
    draw_layer(simulation, draw::Pen(lines, layer, centre, view.range));
  };
  // What is behind comes first.
  add(Layers::level, draw::whole_level);
  add(Layers::scenery, [&](const Simulation& world, draw::Pen pen) {
    draw::scenery(world, simulation_->near_obstacles.figure, pen);
  });
  add(Layers::senses, draw::senses);
  add(Layers::ways, draw::ways);
  add(Layers::velocities, draw::velocities);
  add(Layers::bodies, draw::bodies);
  add(Layers::reasons, draw::reasons);
  if (!simulation.origin.is_shifted()) return;
  for (DebugLine& line : lines) {
    line.from = simulation.origin.to_game(line.from);
    line.to = simulation.origin.to_game(line.to);
  }
}

}  // namespace veld
