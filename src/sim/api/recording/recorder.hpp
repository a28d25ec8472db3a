// What a recording is made of, and what makes one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/archive.hpp"
#include "nav/mesh/tiling/stored_mesh.hpp"
#include "scene/schema/stored_scene.hpp"
#include "sim/api/recording/recorded_calls.hpp"
#include "sim/commands/orders.hpp"
#include "space/obstacles/obstacles.hpp"

namespace veld {

/// Text that is read is a part of the archive's bytes.
void transfer(Archive& archive, std::string_view& text);
/// This only writes. It is read as a vector.
template <class Item>
void transfer(Archive& archive, std::span<const Item>& items) {
  static_cast<void>(archive.count(items.size()));
  for (Item item : items) archive(item);
}
template <class Of>
void transfer(Archive& archive, Handle<Of>& handle) {
  archive(handle.name);
}
void transfer(Archive& archive, Order& order);
void transfer(Archive& archive, Target& target);
/// Its heading is recorded as a call of its own.
void transfer(Archive& archive, Birth& birth);
void transfer(Archive& archive, Noise& noise);

struct RecordingData {
  struct KeyFrame {
    std::size_t offset = 0;  // of the calls after it
    Snapshot snapshot{};
  };

  Bytes calls;
  std::vector<KeyFrame> frames;
  std::uint64_t last_step = 0;
  std::string name = "recording";

  void add_frame(Simulation& simulation);
  void transfer(Archive& archive);
};

class Recorder {
 public:
  Recorder(Simulation& simulation, std::uint64_t key_frame_steps);

  template <class... Arguments>
  void add(Simulation& simulation, std::uint8_t call, const Arguments&... arguments) noexcept {
    if (behind_) return add_jump(simulation);
    const std::size_t whole = data_.calls.size();
    try {
      write(call, arguments...);
      add_frame_if_due(simulation);
    } catch (const std::bad_alloc&) {
      data_.calls.resize(whole);
      fall_behind();
    }
  }
  void add_jump(Simulation& simulation) noexcept;
  /// Says that the world has changed in a way that no call repeats. The next is kept as a jump.
  void fall_behind() { behind_ = true; }
  [[nodiscard]] RecordingData finish(Simulation& simulation);

 private:
  template <class... Arguments>
  void write(std::uint8_t call, Arguments... arguments) {
    Archive archive(data_.calls);
    archive(call, arguments...);
  }
  void add_frame(Simulation& simulation);
  void add_frame_if_due(Simulation& simulation);

  RecordingData data_;
  std::uint64_t key_frame_steps_;
  std::uint64_t last_frame_step_ = 0;
  bool behind_ = false;
};

}  // namespace veld
