#pragma once

#include "sim/brain/brain.hpp"
#include "sim/motion/motion.hpp"
#include "sim/motion/passes.hpp"
#include "sim/perception/sense.hpp"
#include "sim/spots/spot_requests.hpp"
#include "sim/steering/steering.hpp"

namespace veld {

/// The memory of one thread. No phase sees it whole: the step hands each its own parts.
struct Workspace {
  // What the phases give, in order.
  Array<PendingSignal> delivered;
  Percepts percepts;
  SpotRequests spot_requests;
  Steering steering;
  MoveStart start;
  Outbox outbox;

  // What they work in.
  ExpressionStack stack;
  Obstacles::Found found;
  Array<NoiseSource> noise_sources;
  SenseBuffers sense;
  BrainBuffers brain;
  SteerBuffers steer;
  Passes passes;
  Array<std::byte> rows_after;

  void fit(const CompiledSpecies& species) {
    percepts.fit(species);
    brain.fit(species);
    steer.fit(species);
  }
};

}  // namespace veld
