// The layers that are drawn round each agent, at its pose.

#include "sim/debug/draw.hpp"
#include "sim/world/poses.hpp"

namespace veld::draw {
namespace {

struct Drawn {
  const CompiledSpecies& species;
  Address address;
  Point position;
  Point heading;
  int up;
  bool flies;

  [[nodiscard]] Plane wings() const { return {heading, left_of(heading, up)}; }
  [[nodiscard]] Plane fin() const { return {heading, cross(heading, left_of(heading, up))}; }
};

template <class Visit>
void for_each_drawn(const Simulation& simulation, const Visit& visit) {
  const int up = up_axis(simulation.settings().space);
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) {
    const CompiledSpecies& species = simulation.compiled.species[number];
    const Herd& herd = simulation.herds[number];
    const Poses poses(simulation, number);
    const bool flies = herd.dimensions == 3 && !species.body.walks;
    for (std::size_t row = 0; row < herd.rows; ++row) {
      if (herd.index[row] == Members::dead) continue;
      visit(Drawn{
          species, {number, row}, poses.position_in_scene(row), poses.heading(row), up, flies});
    }
  }
}

void draw_view(const CompiledSense& sense, Point eye, Plane plane, Pen& pen) {
  constexpr int sides = 32;
  if (!sense.half_fov) return pen.circle(eye, plane, sense.range, sides);
  const auto [cos, sin] = *sense.half_fov;
  const float half = std::atan2(abs(sin), cos) / radians_per_degree;
  pen.arc(eye, plane, sense.range, -half, half, sides);
  pen.line(eye, eye + (plane.first * cos + plane.second * sin) * sense.range);
  pen.line(eye, eye + (plane.first * cos - plane.second * sin) * sense.range);
}

/// A place that has a score is a green ring, the wider the higher that is. The others are crosses.
void draw_spot(const Explanation::Spot& spot, float size, Plane plane, Pen& pen) {
  using Verdict = Explanation::Spot::Verdict;
  constexpr std::array colours = {Colour::green, Colour::grey, Colour::orange, Colour::red};
  float least = infinity;
  float most = -infinity;
  for (const Explanation::Spot::Candidate& candidate : spot.candidates) {
    if (candidate.verdict != Verdict::scored || abs(candidate.score) == infinity) continue;
    least = min(least, candidate.score);
    most = max(most, candidate.score);
  }
  for (const Explanation::Spot::Candidate& candidate : spot.candidates) {
    const Point place = to_point(candidate.position);
    pen.colour = colours[static_cast<std::size_t>(candidate.verdict)];
    if (candidate.verdict == Verdict::scored) {
      const float share =
          least < most ? clamp((candidate.score - least) / (most - least), 0.0F, 1.0F) : 1;
      pen.circle(place, plane, size * (0.25F + 0.75F * share), 8);
      continue;
    }
    for (const Point arm : {plane.first + plane.second, plane.first - plane.second})
      pen.line(place - arm * (size / 4), place + arm * (size / 4));
  }
  pen.colour = Colour::white;
  if (spot.chosen) pen.circle(to_point(*spot.chosen), plane, 1.25F * size, 16);
}

}  // namespace

void bodies(const Simulation& simulation, Pen pen) {
  constexpr std::array colours = {Colour::orange, Colour::blue,   Colour::green, Colour::pink,
                                  Colour::yellow, Colour::violet, Colour::cyan,  Colour::red};
  constexpr int sides = 12;
  for_each_drawn(simulation, [&](const Drawn& agent) {
    const float radius = agent.species.body.radius;
    if (!pen.sees(agent.position, 2 * radius)) return;
    pen.colour = colours[agent.address.herd % colours.size()];
    pen.circle(agent.position, agent.wings(), radius, sides);
    if (agent.flies) pen.circle(agent.position, agent.fin(), radius, sides);
    pen.line(agent.position, agent.position + agent.heading * (2 * radius));
  });
}

void velocities(const Simulation& simulation, Pen pen) {
  pen.colour = Colour::white;
  for_each_drawn(simulation, [&](const Drawn& agent) {
    const Herd& herd = simulation.herds[agent.address.herd];
    pen.line(agent.position, agent.position + herd.get(herd.velocity, agent.address.row));
  });
}

void senses(const Simulation& simulation, Pen pen) {
  for_each_drawn(simulation, [&](Drawn agent) {
    const Herd& herd = simulation.herds[agent.address.herd];
    agent.heading = herd.get(herd.heading, agent.address.row);  // it sees by the unsmoothed one
    for (const CompiledSense& sense : agent.species.senses) {
      if (sense.is_stored() || !pen.sees(agent.position, sense.range)) continue;
      pen.colour = sense.hears.empty() ? Colour::grey : Colour::violet;
      draw_view(sense, agent.position, agent.wings(), pen);
      if (agent.flies) draw_view(sense, agent.position, agent.fin(), pen);
    }
  });
}

void reasons(const Simulation& simulation, Pen pen) {
  const std::optional<Explanation>& told = simulation.explanation;
  if (!told || told->agent != simulation.subject || !simulation.ids.alive(told->agent)) return;
  const Point position = to_point(told->position);
  const int up = up_axis(simulation.settings().space);
  if (const CompiledSpecies* const species =
          find_named(simulation.compiled.species, told->species)) {
    for (const Explanation::Spot& spot : told->spots)
      draw_spot(spot, species->body.radius, level_plane(up), pen);
  }
  for (const Explanation::Sensed& sensed : told->senses) {
    pen.colour = sensed.remembered ? Colour::violet : Colour::red;
    if (sensed.target) pen.line(position, to_point(*sensed.target));
  }
  pen.colour = Colour::yellow;
  for (const Explanation::Pull& pull : told->pulls) pen.arrow(position, to_point(pull.change), up);
}

}  // namespace veld::draw
