#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "brain_transitions.hpp"
#include "replay/description.hpp"
#include "replay/frame.hpp"
#include "replay/series.hpp"
#include "world/breakpoints.hpp"
#include "world/death_watch.hpp"
#include "world/driver.hpp"
#include "world/timeline.hpp"

namespace veld::studio {

/// A timeline's branch, with its charts.
struct SessionBranch {
  std::uint64_t opened = 0;  // which start of a world it belongs to
  Timeline::Branch timeline{};
  Series series{};
  TransitionCounts transitions{};
};

/// A world, and all that the designer has set going in it. Only the world's thread uses it.
class Session {
 public:
  /// Makes this the studio's own world, with a timeline. Breakpoints outlive a restart.
  void start(std::unique_ptr<World> world, std::string title, bool restarting);
  /// Or a game's, which the game steps, and may have moved since the last call.
  void borrow(World& world, const std::string& title);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] bool attached() const { return !own_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] double speed() const { return speed_; }
  /// It changes with all that a frame shows.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

  void play(bool playing);
  void set_speed(double speed);
  /// Pauses, and owes these steps to whoever calls `take_owed_step`.
  void owe_steps(std::uint64_t count);
  [[nodiscard]] bool owes_steps() const { return owed_steps_ > 0; }
  bool take_owed_step();
  void seek(std::uint64_t step);
  void edit(const Edit& edit);
  [[nodiscard]] bool in_the_past() const {
    return timeline_ && world_->steps() < timeline_->last();
  }
  /// Null in a game's world.
  [[nodiscard]] std::shared_ptr<SessionBranch> branch() const;
  /// Exchanges that branch for the present one. False if the timeline no longer leads there.
  bool switch_to(SessionBranch& branch, Timeline::Arrival arrival);
  /// False, with nothing changed, for one that is not alive and did not take the last step.
  bool select(AgentId agent);
  void drive(AgentId agent, std::optional<Vec3> toward, Vec3 direction);
  [[nodiscard]] AgentId driven() const { return driver_ ? driver_->agent() : AgentId{}; }
  void stop_driving(AgentId agent);
  int add_breakpoint(Breakpoint breakpoint);
  void remove_breakpoint(int id);
  /// Lets a game run as if there were no studio.
  void let_go();

  /// Of the studio's own world. What it throws pauses the world.
  void step();
  /// These two go round a game's steps.
  void before_steps();
  void after_steps();

  [[nodiscard]] Json transitions(const std::string& species) const {
    return transitions_.json(*world_, species);
  }
  void read(Frame& frame);
  [[nodiscard]] Description describe();
  [[nodiscard]] Json series() const { return series_.json(*world_); }

 private:
  Timeline& timeline();
  void retake_step(std::uint64_t step);
  void halt(Stop stop);
  void take_sample();
  std::uint64_t scene_version();

  std::unique_ptr<World> own_;
  World* world_ = nullptr;
  std::optional<Timeline> timeline_;
  std::string title_;
  std::uint64_t opened_ = 0;
  std::uint64_t serial_ = 0;

  bool playing_ = true;
  double speed_ = 1;
  std::uint64_t owed_steps_ = 0;
  std::uint64_t steps_before_ = 0;
  AgentId selected_;
  std::optional<Driver> driver_;
  Breakpoints breakpoints_;
  std::optional<Stop> stop_;
  DeathWatch death_;
  std::uint64_t dropped_steps_ = 0;  // by an edit, since the designer last moved in time
  Series series_;
  TransitionCounts transitions_;

  std::uint64_t scene_version_ = 0;
  std::string scene_key_;  // what that version is of
  ObstacleWatch obstacles_;
};

}  // namespace veld::studio
