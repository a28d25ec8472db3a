#pragma once

#include "sim/jams/door.hpp"
#include "sim/planning/navigator.hpp"

namespace veld {

/// Counts those who are held up before each door, and sends some from the back of a queue round by
/// another way if that is sooner. Each agent is looked at once a second. One that is sent keeps to
/// its new way until it is past the other door, so it does not dither.
class Jams {
 public:
  struct Job {
    const CompiledScene& scene;
    std::span<Herd> herds;
    Navigator& navigator;
    Occlusion occlusion;
    std::uint64_t step;
  };

  void relieve(const Job& job);
  void transfer(Archive& archive);

 private:
  /// Those who were found to be held up, in one round of a second.
  struct Queue {
    float count = 0;
    float distances = 0;  // from the door, in all
    float nearest = infinity;
  };

  struct Jam {
    std::uint32_t level = 0;
    Door door{};
    float flow = 1;  // agents a second
    Queue queue{};   // of the last round, less those who have been sent round
    Queue counted{};
    float sent = 0;  // round, and likely to be still waiting there

    // The way round.
    float cost = infinity;
    std::uint32_t rounds_to_search = 0;
    std::array<Point, 2> via{};  // before and after its middle
    std::array<Point, 16> outline{};
  };

  void end_round();
  /// The agent stands for `weight` of those who are held up.
  void look_at(const Job& job, Address agent, float weight);
  [[nodiscard]] Jam* jam_on_way(const Job& job, std::uint32_t level, float speed);
  void find_way_round(const Job& job, Jam& jam, float dearest);
  /// The seconds that one who is sent round would wait at the other door.
  [[nodiscard]] float wait_on_way_round(const Jam& jam) const;

  Array<Jam> jams_;
  std::uint64_t next_door_search_ = 0;  // the step

  // Memory to work in.
  Array<std::uint32_t> held_up_;
  Array<Point> way_;
  WayRoundSearch search_;
};

}  // namespace veld
