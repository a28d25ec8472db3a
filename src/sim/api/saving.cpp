// The part of `World` that makes snapshots and recordings.

#include "sim/api/call.hpp"
#include "sim/persistence/saved_world.hpp"

namespace veld {

Snapshot World::save() const {
  Snapshot snapshot;
  save(snapshot);
  return snapshot;
}

void World::save(Snapshot& snapshot) const {
  const Call call(*simulation_);
  save_world(*simulation_, *snapshot.saved_);
}

void World::restore(const Snapshot& snapshot) {
  const Call call(*simulation_);
  restore_world(*simulation_, filled(*snapshot.saved_));
  call.record_outcome();
}

World World::from_snapshot(const Snapshot& snapshot, const WorldOptions& options,
                           std::span<const CustomBehaviour> customs) {
  World world(Scene{.custom_behaviours = {customs.begin(), customs.end()}},
              {options.threads, options.simd, options.jobs, options.allocator});
  world.restore(snapshot);
  Game& game = *world.simulation_->game;
  game.log = game.shielded(options.log);
  return world;
}

void World::start_recording(std::uint64_t key_frame_steps) {
  const Call call(*simulation_);
  if (key_frame_steps == 0) throw Error("key frames must be at least 1 step apart");
  if (simulation_->recorder) throw Error("the world is being recorded already; stop that first");
  simulation_->recorder = std::make_shared<Recorder>(*simulation_, key_frame_steps);
}

Recording World::stop_recording() {
  const Call call(*simulation_);
  if (!simulation_->recorder) throw Error("the world is not being recorded; start that first");
  Recording recording;
  *recording.data_ = simulation_->recorder->finish(*simulation_);
  simulation_->recorder.reset();
  return recording;
}

}  // namespace veld
