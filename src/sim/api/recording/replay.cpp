#include "veld/replay.hpp"

#include "sim/api/recording/recorder.hpp"
#include "sim/persistence/migration.hpp"
#include "sim/persistence/saved_world.hpp"

namespace veld {
namespace {

/// What an argument is read into.
template <class Argument>
struct ReadInto : std::decay<Argument> {};
template <class Item>
struct ReadInto<std::span<const Item>> : std::type_identity<std::vector<Item>> {};
template <class Argument>
// NOLINTNEXTLINE(readability-redundant-typename): Clang 14 needs it
using Stored = typename ReadInto<Argument>::type;

/// Reads one call from a recording, and makes it.
class Player {
 public:
  Player(const RecordingData& data, std::size_t& next, World& world)
      : data_(data),
        next_(next),
        world_(world),
        archive_(std::span(data.calls).subspan(next), Archive::Origin::foreign) {}

  /// Returns whether the call let time pass.
  bool play() {
    std::uint8_t number = 0;
    archive_(number);
    const bool passes_time =
        number == call_number<&World::step> || number == call_number<&World::advance>;
    const std::uint64_t before = world_.steps();
    try {
      play(number, RecordedCalls{});
    } catch (const Error& error) {
      // A species hit its limit, as it did for the game.
      const bool stepped = passes_time && world_.steps() != before;
      // Under later rules an agent may die before the call that names it.
      const bool died_early = !passes_time && error.kind() == ErrorKind::stale_id &&
                              is_of_earlier_rules(data_.calls, call_number<Marker::check>);
      if (!stepped && !died_early) throw;
    }
    return passes_time;
  }

 private:
  template <class... Arguments>
  std::tuple<Arguments...> read() {
    std::tuple<Arguments...> arguments;
    std::apply([this](auto&... each) { archive_(each...); }, arguments);
    next_ = data_.calls.size() - archive_.unread().size();
    return arguments;
  }

  template <auto what>
  static void play_one(Player& player) {
    player.call(what);
  }

  template <auto... calls, bool... revising>
  void play(std::uint8_t number, TypeList<Recorded<calls, revising>...> /*list*/) {
    static constexpr std::array<void (*)(Player&), sizeof...(calls)> table{play_one<calls>...};
    archive_.require(number < table.size(), "a choice");
    table.at(number)(*this);
  }

  void call(Marker marker) {
    if (marker == Marker::jump) return jump();
    marker == Marker::check ? check() : skip_earlier_check();
  }

  template <class Result, class... Arguments>
  void call(Result (World::*method)(Arguments...)) {
    std::apply([&](const auto&... each) { static_cast<void>((world_.*method)(each...)); },
               read<Stored<Arguments>...>());
  }

  void jump() {
    const auto [frame] = read<std::uint32_t>();
    archive_.require(frame < data_.frames.size(), "a key frame");
    world_.restore(data_.frames[frame].snapshot);
  }

  void check() {
    if (std::get<0>(read<std::uint64_t>()) == world_.hash()) return;
    throw Error("by step " + std::to_string(world_.steps()) +
                " the replay differs from what was recorded; give it the same release of Veld, "
                "and the same ground, ray cast and custom behaviours");
  }

  /// Its hash cannot tell whether the replay has strayed, so the key frame after it sets that
  /// right.
  void skip_earlier_check() {
    read<std::uint64_t>();
    const auto frame = std::ranges::find(data_.frames, next_, &RecordingData::KeyFrame::offset);
    if (frame != data_.frames.end()) world_.restore(frame->snapshot);
  }

  const RecordingData& data_;
  std::size_t& next_;
  World& world_;
  Archive archive_;
};

const Snapshot& first_frame(const Recording& recording, const RecordingData& data) {
  static_cast<void>(recording.first_step());  // which refuses an empty one
  return data.frames[0].snapshot;
}

}  // namespace

Replay::Replay(Recording recording, const WorldOptions& options,
               std::span<const CustomBehaviour> customs)
    : recording_(std::move(recording)),
      world_(World::from_snapshot(first_frame(recording_, *recording_.data_), options, customs)) {}

bool Replay::next() {
  const RecordingData& data = *recording_.data_;
  return about_file(data.name, [&] {
    while (next_call_ < data.calls.size()) {
      if (Player(data, next_call_, world_).play()) return true;
    }
    return false;
  });
}

void Replay::seek(std::uint64_t step) {
  const RecordingData& data = *recording_.data_;
  const auto reaches_it_from = [&](std::size_t frame) {
    world_.restore(data.frames[frame].snapshot);
    next_call_ = data.frames[frame].offset;
    if (world_.steps() == step) return true;
    const std::size_t end =
        frame + 1 < data.frames.size() ? data.frames[frame + 1].offset : data.calls.size();
    while (next_call_ < end) {
      if (Player(data, next_call_, world_).play() && world_.steps() >= step) return true;
    }
    return false;
  };
  const std::string none = "it has no step " + std::to_string(step);
  const auto is_before = [step](const RecordingData::KeyFrame& one) {
    return one.snapshot.steps() <= step;
  };
  if (step > data.last_step || std::ranges::none_of(data.frames, is_before)) {
    throw Error(data.name + " runs from step " + std::to_string(recording_.first_step()) + " to " +
                std::to_string(data.last_step) + ", so " + none);
  }

  const Snapshot here = world_.save();
  const std::size_t call_here = next_call_;
  // From the last, since what a roll-back undid comes earlier.
  for (std::size_t frame = data.frames.size(); frame-- > 0;) {
    if (!is_before(data.frames[frame])) continue;
    if (about_file(data.name, [&] { return reaches_it_from(frame); })) return;
  }
  world_.restore(here);
  next_call_ = call_here;
  throw Error("a restore in " + data.name + " jumps forward, so " + none);
}

}  // namespace veld
