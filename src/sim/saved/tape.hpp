// What a recording is made of, and what makes one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/stored_scene.hpp"
#include "space/obstacles.hpp"
#include "store/archive.hpp"
#include "veld/world.hpp"

namespace veld {

/// The calls of a `World` that are recorded. Files hold these numbers, so a new one goes last.
enum class Verb : std::uint8_t {
  jump,         // to a key frame
  first_check,  // the hash as the first release took it, which nothing is compared with
  step,
  advance,
  spawn,
  spawn_group,
  despawn,
  place,
  place_with_velocity,
  set_var,
  set_user_data,
  set_cameras,
  signal,
  make_noise,
  deposit,
  add_role,
  remove_role,
  set_param,
  set_weight,
  add_obstacle,
  remove_obstacle,
  move_obstacle,
  turn_obstacle,
  set_tile,
  set_link,
  set_open,
  set_cost,
  check,  // the hash
};
inline constexpr Verb last_verb = Verb::check;

/// Whether it changes the rules, the level or which obstacles there are.
constexpr bool revises(Verb verb) {
  return (verb >= Verb::set_param && verb <= Verb::remove_obstacle) ||
         (verb >= Verb::set_tile && verb <= Verb::set_cost);
}

/// Text that is read is a part of the archive's bytes.
void transfer(Archive& archive, std::string_view& text);
/// This only writes. It is read as a vector.
void transfer(Archive& archive, std::span<const Vec3>& points);
void transfer(Archive& archive, Birth& birth);
void transfer(Archive& archive, Noise& noise);

struct Tape {
  struct KeyFrame {
    std::size_t offset = 0;  // of the calls after it
    Snapshot snapshot{};
  };

  Bytes calls;
  std::vector<KeyFrame> frames;
  std::uint64_t last_step = 0;
  std::string name = "recording";

  /// Whether its hashes are the first release's, whose rules of motion may be others.
  [[nodiscard]] bool has_first_checks() const;
  void add_frame(Simulation& simulation);
  void transfer(Archive& archive);
};

class Recorder {
 public:
  Recorder(Simulation& simulation, std::uint64_t key_frame_steps);

  template <class... Arguments>
  void add(Simulation& simulation, Verb verb, const Arguments&... arguments) noexcept {
    if (behind_) return add_jump(simulation);
    const std::size_t whole = tape_.calls.size();
    try {
      write(verb, arguments...);
      add_frame_if_due(simulation);
    } catch (const std::bad_alloc&) {
      tape_.calls.resize(whole);
      fall_behind();
    }
  }
  void add_jump(Simulation& simulation) noexcept;
  /// Says that the world has changed in a way that no call repeats. The next is kept as a jump.
  void fall_behind() { behind_ = true; }
  [[nodiscard]] Tape finish(Simulation& simulation);

 private:
  template <class... Arguments>
  void write(Verb verb, Arguments... arguments) {
    Archive archive(tape_.calls);
    archive.choice(verb, last_verb);
    archive(arguments...);
  }
  void add_frame(Simulation& simulation);
  void add_frame_if_due(Simulation& simulation);

  Tape tape_;
  std::uint64_t key_frame_steps_;
  std::uint64_t last_frame_step_ = 0;
  bool behind_ = false;
};

}  // namespace veld
