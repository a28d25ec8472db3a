#pragma once

#include "nav/passage.hpp"
#include "sim/planning/pacing.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

struct TrafficJob;
struct Walker;

/// The traffic in one passage that has jammed. All who want to go through it form one file, which
/// moves one way at a time. Those who are going the other way back out, and wait for their turn.
class PassageTraffic {
 public:
  void reserve() { members_.reserve(64); }
  void begin(const nav::Passage& passage, const TrafficJob& job);

  /// Whether a point is in it, or among those who wait at a mouth.
  [[nodiscard]] bool covers(Point point, const Space& space) const;
  /// Gives each of the file its pacing. Returns whether that is still of use.
  bool direct(const TrafficJob& job);

  void transfer(Archive& archive);

 private:
  using Place = nav::Passage::Place;

  struct Member {
    AgentId id{};
    float direction = 0;  // that it wants: 1 is from the first mouth to the second, -1 back
    // These are of this step.
    Address address{};
    Point position{};
    float along = 0;
  };

  [[nodiscard]] Point image_of(Point point, const Space& space) const;
  /// How far it has come from the mouth at which the file goes in. Below 0 it is yet to go in.
  [[nodiscard]] float progress_of(const Member& member) const {
    return direction_ > 0 ? member.along : passage_.length() - member.along;
  }
  [[nodiscard]] float reach() const;
  /// Whether it is in the passage, or near a mouth.
  [[nodiscard]] bool is_at_it(const Walker& walker, Point position, Place own) const;
  /// 0 if its way does not lead through.
  [[nodiscard]] float direction_of(const Walker& walker, Point position, Place own) const;
  /// Makes it a member if it is one. Returns its progress if it wants to go through, or else
  /// infinity.
  float enlist(const Walker& walker, Point position, AgentId id);
  void survey(const TrafficJob& job);
  void locate_members(const TrafficJob& job);
  void choose_first_direction();
  void sort_members(float slack);
  void swap_the_wedged(const TrafficJob& job);
  /// Returns whether those who go the file's way may still go in.
  bool take_turns(const TrafficJob& job);
  /// The share of its speed at which one goes the file's way. Below 0 it drops back.
  [[nodiscard]] float pace_of(std::size_t place, float pace_ahead, bool admits,
                              const TrafficJob& job) const;
  [[nodiscard]] Pacing pacing_of(const Member& member, const Walker& walker, float pace) const;

  nav::Passage passage_;
  Array<Member> members_;  // from the head of the file to its tail
  float direction_ = 1;
  std::uint64_t found_at_ = 0;  // these are steps
  std::uint64_t turned_at_ = 0;
  std::uint64_t passed_at_ = 0;  // when one last came through
};

}  // namespace veld
