#include "sim/api/recording/recorder.hpp"

#include "sim/persistence/saved_world.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

void transfer(Archive& archive, std::string_view& text) { text = archive.text(text); }

void transfer(Archive& archive, Order& order) {
  archive(order.name, order.to, order.target, order.queue, order.within, order.or_nearest,
          order.keep_shape, order.keep_pace, order.value);
}

void transfer(Archive& archive, Target& target) { archive(target.agent, target.position); }

void transfer(Archive& archive, Birth& birth) {
  archive(birth.position, birth.velocity, birth.user_data);
}

void transfer(Archive& archive, Noise& noise) {
  archive(noise.name, noise.position, noise.range, noise.value, noise.role, noise.sender);
}

void RecordingData::add_frame(Simulation& simulation) {
  KeyFrame frame{.offset = calls.size()};
  save_world(simulation, *frame.snapshot.saved_, false);
  frames.push_back(std::move(frame));
}

void RecordingData::transfer(Archive& archive) {
  archive(last_step, calls);
  const std::size_t count = archive.count(frames.size());
  archive.require(count > 0, "a key frame");
  for (std::size_t i = 0; i < count; ++i) {
    KeyFrame& frame = archive.reads() ? frames.emplace_back() : frames[i];
    archive.size(frame.offset);
    archive.require(frame.offset <= calls.size(), "a key frame");
    SavedWorld& saved = *frame.snapshot.saved_;
    const SavedWorld none;
    const SavedWorld& before = i > 0 ? *frames[i - 1].snapshot.saved_ : none;
    saved.transfer(archive, before.scene, before.tiles);
    if (archive.reads()) saved.name = name;
  }
}

Recorder::Recorder(Simulation& simulation, std::uint64_t key_frame_steps)
    : key_frame_steps_(key_frame_steps) {
  add_frame(simulation);
}

void Recorder::add_frame(Simulation& simulation) {
  data_.add_frame(simulation);
  last_frame_step_ = simulation.step;
}

void Recorder::add_frame_if_due(Simulation& simulation) {
  if (simulation.step - last_frame_step_ < key_frame_steps_) return;
  write(call_number<Marker::check>, hash_state(simulation));
  add_frame(simulation);
}

void Recorder::add_jump(Simulation& simulation) noexcept {
  const std::size_t whole = data_.calls.size();
  try {
    write(call_number<Marker::jump>, static_cast<std::uint32_t>(data_.frames.size()));
    add_frame(simulation);
    behind_ = false;
  } catch (const std::bad_alloc&) {
    data_.calls.resize(whole);
    fall_behind();
  }
}

RecordingData Recorder::finish(Simulation& simulation) {
  if (behind_) add_jump(simulation);
  if (behind_) throw std::bad_alloc();
  reserve_more(data_.calls, 1 + sizeof(std::uint64_t));
  write(call_number<Marker::check>, hash_state(simulation));
  data_.last_step = simulation.step;
  return std::move(data_);
}

}  // namespace veld
