#include "sim/steering/per_agent.hpp"

namespace veld {
namespace {

using Sighted = std::array<Motion, max_nearest>;

/// Returns how many there are.
std::size_t list_targets(const CompiledBehaviour& behaviour, const SteerJob& job, std::size_t at,
                         Sighted& targets) {
  const Space& space = job.settings.space;
  const Point own = job.position(at);
  const auto beside = [&](Point other) { return to_vec3(own + offset_between(own, other, space)); };
  if (behaviour.reads == Reads::nothing) return 0;
  if (!behaviour.sense) {
    targets[0] = {beside(point_of(behaviour, job.buffers.live_at, at, space))};
    return 1;
  }
  const Reading& reading = job.percepts.readings[*behaviour.sense];
  if (behaviour.reads == Reads::nearest) {
    targets[0] = {to_vec3(own + get(reading.to_nearest, at, space.dimensions)),
                  to_vec3(get(reading.nearest_velocity, at, space.dimensions))};
    return 1;
  }
  const std::size_t count = to_word(reading.few.count[at]);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Neighbour& other = reading.few.grid->at(reading.few.places[slot][at]);
    targets[slot] = {beside(other.position), to_vec3(other.velocity)};
  }
  return count;
}

}  // namespace

void ask_custom(const SteerJob& job, const CompiledBehaviour& behaviour,
                const CustomBehaviour& custom, std::span<const float> settings, std::size_t at,
                std::size_t lane, Answers& answers) {
  at += lane;
  const Herd& herd = job.herd;
  const std::size_t row = job.first + at;
  Sighted targets;
  const std::optional<Vec3> asked = custom.rule({
      .index = herd.index[row],
      .self = {to_vec3(herd.get(herd.position, row)), to_vec3(herd.get(herd.velocity, row))},
      .heading = to_vec3(herd.get(herd.heading, row)),
      .speed = job.steering.speed[at],
      .time = static_cast<double>(job.step) / job.settings.rate,
      .dt = job.dt(),
      .targets = std::span(targets).first(list_targets(behaviour, job, at, targets)),
      .settings = settings,
  });
  if (!asked || !(length(to_point(*asked)) <= 2 * largest_number)) return;
  for (int axis = 0; axis < 3; ++axis) answers.velocity[axis][lane] = to_point(*asked)[axis];
  answers.given[lane] = 1;
}

}  // namespace veld
