#include "veld/replay.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "sim/saved/saved_world.hpp"
#include "sim/saved/tape.hpp"

namespace veld {
namespace {

/// Reads one call from a tape, and makes it.
class Player {
 public:
  Player(const Tape& tape, std::size_t& next, World& world)
      : tape_(tape),
        next_(next),
        world_(world),
        archive_(std::span(tape.calls).subspan(next), Archive::Origin::foreign) {}

  /// Returns whether the call let time pass.
  bool play() {
    Verb verb{};
    archive_.choice(verb, last_verb);
    if (verb != Verb::step && verb != Verb::advance) return change_if_alive(verb), false;
    const std::uint64_t before = world_.steps();
    try {
      verb == Verb::step ? call(&World::step) : call(&World::advance);
    } catch (const Error&) {
      if (world_.steps() == before) throw;  // else a species hit its limit, as it did for the game
    }
    return true;
  }

 private:
  template <class... Arguments>
  std::tuple<Arguments...> read() {
    std::tuple<Arguments...> arguments;
    std::apply([this](auto&... each) { archive_(each...); }, arguments);
    next_ = tape_.calls.size() - archive_.unread().size();
    return arguments;
  }

  template <class Result, class... Arguments>
  void call(Result (World::*method)(Arguments...)) {
    std::apply([&](const auto&... each) { static_cast<void>((world_.*method)(each...)); },
               read<std::decay_t<Arguments>...>());
  }

  void jump() {
    const auto [frame] = read<std::uint32_t>();
    archive_.require(frame < tape_.frames.size(), "a key frame");
    world_.restore(tape_.frames[frame].snapshot);
  }

  void check() {
    if (std::get<0>(read<std::uint64_t>()) == world_.hash()) return;
    throw Error("by step " + std::to_string(world_.steps()) +
                " the replay differs from what was recorded; give it the same release of Veld, "
                "and the same ground, ray cast and custom behaviours");
  }

  /// Its hash cannot tell whether the replay has strayed, so the key frame after it sets that
  /// right.
  void pass_first_check() {
    read<std::uint64_t>();
    const auto frame = std::ranges::find(tape_.frames, next_, &Tape::KeyFrame::offset);
    if (frame != tape_.frames.end()) world_.restore(frame->snapshot);
  }

  /// Under later rules an agent may die before the call that names it.
  void change_if_alive(Verb verb) {
    try {
      change(verb);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::stale_id || !tape_.has_first_checks()) throw;
    }
  }

  void change(Verb verb) {
    // clang-format off
    switch (verb) {
      case Verb::jump: return jump();
      case Verb::check: return check();
      case Verb::first_check: return pass_first_check();
      case Verb::spawn: return call<AgentId, std::string_view, const Birth&>(&World::spawn);
      case Verb::spawn_group: return call<std::vector<AgentId>, const Spawn&>(&World::spawn);
      case Verb::despawn: return call(&World::despawn);
      case Verb::place: return call<void, AgentId, Vec3>(&World::place);
      case Verb::place_with_velocity: return call<void, AgentId, Vec3, Vec3>(&World::place);
      case Verb::set_var: return call(&World::set_var);
      case Verb::set_user_data: return call(&World::set_user_data);
      case Verb::set_cameras: return world_.set_cameras(std::get<0>(read<std::vector<Vec3>>()));
      case Verb::signal: return call(&World::signal);
      case Verb::make_noise: return call(&World::make_noise);
      case Verb::deposit: return call(&World::deposit);
      case Verb::add_role: return call(&World::add_role);
      case Verb::remove_role: return call(&World::remove_role);
      case Verb::set_param: return call(&World::set_param);
      case Verb::set_weight: return call(&World::set_weight);
      case Verb::add_obstacle: return call(&World::add_obstacle);
      case Verb::remove_obstacle: return call(&World::remove_obstacle);
      case Verb::move_obstacle: return call(&World::move_obstacle);
      case Verb::turn_obstacle: return call(&World::turn_obstacle);
      case Verb::set_tile: return call(&World::set_tile);
      case Verb::set_link: return call(&World::set_link);
      case Verb::set_open: return call(&World::set_open);
      case Verb::set_cost: return call(&World::set_cost);
      case Verb::step: case Verb::advance: return;
    }
    // clang-format on
  }

  const Tape& tape_;
  std::size_t& next_;
  World& world_;
  Archive archive_;
};

const Snapshot& first_frame(const Recording& recording, const Tape& tape) {
  static_cast<void>(recording.first_step());  // which refuses an empty one
  return tape.frames[0].snapshot;
}

}  // namespace

Replay::Replay(Recording recording, const WorldOptions& options,
               std::span<const CustomBehaviour> customs)
    : recording_(std::move(recording)),
      world_(World::from_snapshot(first_frame(recording_, *recording_.tape_), options, customs)) {}

bool Replay::next() {
  const Tape& tape = *recording_.tape_;
  return about_file(tape.name, [&] {
    while (next_call_ < tape.calls.size()) {
      if (Player(tape, next_call_, world_).play()) return true;
    }
    return false;
  });
}

void Replay::seek(std::uint64_t step) {
  const Tape& tape = *recording_.tape_;
  const auto reaches_it_from = [&](std::size_t frame) {
    world_.restore(tape.frames[frame].snapshot);
    next_call_ = tape.frames[frame].offset;
    if (world_.steps() == step) return true;
    const std::size_t end =
        frame + 1 < tape.frames.size() ? tape.frames[frame + 1].offset : tape.calls.size();
    while (next_call_ < end) {
      if (Player(tape, next_call_, world_).play() && world_.steps() >= step) return true;
    }
    return false;
  };
  const std::string none = "it has no step " + std::to_string(step);
  const auto is_before = [step](const Tape::KeyFrame& one) { return one.snapshot.steps() <= step; };
  if (step > tape.last_step || std::ranges::none_of(tape.frames, is_before)) {
    throw Error(tape.name + " runs from step " + std::to_string(recording_.first_step()) + " to " +
                std::to_string(tape.last_step) + ", so " + none);
  }

  const Snapshot here = world_.save();
  const std::size_t call_here = next_call_;
  // From the last, since what a roll-back undid comes earlier.
  for (std::size_t frame = tape.frames.size(); frame-- > 0;) {
    if (!is_before(tape.frames[frame])) continue;
    if (about_file(tape.name, [&] { return reaches_it_from(frame); })) return;
  }
  world_.restore(here);
  next_call_ = call_here;
  throw Error("a restore in " + tape.name + " jumps forward, so " + none);
}

}  // namespace veld
