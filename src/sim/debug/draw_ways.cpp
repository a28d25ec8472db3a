

#include "sim/debug/draw.hpp"

namespace veld::draw {

void ways(const Simulation& simulation, Pen pen) {
  pen.colour = Colour::green;
  const nav::WayTracer line = [&pen](Point from, Point to) { pen.line(from, to); };
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) {
    const Herd& herd = simulation.herds[number];
    for (std::size_t row = 0; row < herd.rows && simulation.navigator.of(number).navigates; ++row) {
      const bool in_view = pen.sees(herd.get(herd.position, row), herd.radius);
      if (in_view && herd.index[row] != Members::dead)
        simulation.navigator.trace(simulation.compiled, simulation.herds, {number, row}, line);
    }
  }
}

}  // namespace veld::draw
