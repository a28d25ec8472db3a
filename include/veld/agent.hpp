#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "veld/agent_id.hpp"
#include "veld/commands.hpp"
#include "veld/handles.hpp"
#include "veld/queries.hpp"
#include "veld/vec3.hpp"

namespace veld {

struct Address;
struct Simulation;

/// Where to draw an agent.
struct Pose {
  Vec3 position{};
  Vec3 heading{};  ///< A unit vector. An agent at rest keeps the one it came with.
  /// Turns a model that faces along x, with the world's up axis up, to its heading and its bank.
  /// In 2D, up is z.
  Quaternion rotation{};
};

/// A view of one agent, valid while its world lives. Once the agent is dead, every call but `id`
/// throws `Error`. The names it returns last as long as the world.
class Agent {
 public:
  [[nodiscard]] AgentId id() const { return id_; }
  [[nodiscard]] std::string_view species() const;
  /// The innermost, if states nest.
  [[nodiscard]] std::string_view state() const;
  /// Whether it is in that state, or in one inside it.
  [[nodiscard]] bool is_in(StateHandle state) const;
  /// The state's `animation`, or else its name.
  [[nodiscard]] std::string_view animation() const;
  /// An entry of the species' `look`; empty if it has none of that name.
  [[nodiscard]] std::string_view look(std::string_view name) const;

  /// As of the last step.
  [[nodiscard]] Vec3 position() const;
  [[nodiscard]] Vec3 velocity() const;
  /// After `World::advance`, between the last two steps, so that it is smooth at any frame rate.
  [[nodiscard]] Pose pose() const;

  /// What the last step asked of a body with `physics`: the velocity to have, or the change of it
  /// in a second, which times the mass is the force to apply. Both throw `Error` for another body.
  /// The force is the mean of the steps since it was last placed.
  [[nodiscard]] Vec3 wanted_velocity() const;
  [[nodiscard]] Vec3 wanted_force() const;

  /// The one that it is carrying out is first.
  [[nodiscard]] std::vector<GivenOrder> orders() const;
  /// Of a memory, of a sense as it would look now, or of "order". Nothing if it has none.
  [[nodiscard]] std::optional<Target> target(std::string_view name) const;
  /// As `World::find_way`, from where it stands to where an order or a `navigate` takes it. Nothing
  /// if it has no such goal.
  [[nodiscard]] std::optional<WayInfo> way(std::span<Vec3> corners = {}) const;
  /// The length of that way. Nothing if it has no goal, or nothing leads there.
  [[nodiscard]] std::optional<float> remaining_distance() const;
  /// Whether it stands still, and has arrived or has nowhere to go.
  [[nodiscard]] bool settled() const;
  /// Whether the game has taken control of it.
  [[nodiscard]] bool controlled() const;

  [[nodiscard]] std::uint64_t user_data() const;
  [[nodiscard]] float var(VarHandle name) const;
  [[nodiscard]] bool plays(std::string_view role) const;

 private:
  friend class World;
  friend class AgentRange;
  Agent(Simulation& simulation, AgentId id, std::size_t herd, std::size_t row);
  [[nodiscard]] Address address() const;

  Simulation* simulation_;
  AgentId id_;
  std::uint32_t likely_herd_;
  std::uint32_t likely_row_;
};

/// The living agents of a species, in an order that changes from step to step. Spawning and
/// despawning during a loop are safe; a step, a restore or a reload ends the range.
class AgentRange {
 public:
  class Iterator {
   public:
    using value_type = Agent;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Agent operator*() const;
    Iterator& operator++();
    Iterator operator++(int);
    friend bool operator==(const Iterator&, const Iterator&) = default;

   private:
    friend class AgentRange;
    Iterator(const AgentRange& range, std::size_t row);
    void skip_the_dead();

    Simulation* simulation_ = nullptr;
    std::size_t herd_ = 0;
    std::size_t row_ = 0;
    std::size_t end_ = 0;
  };

  [[nodiscard]] Iterator begin() const { return {*this, 0}; }
  [[nodiscard]] Iterator end() const { return {*this, rows_}; }
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  friend class World;
  AgentRange(Simulation& simulation, std::size_t herd);

  Simulation* simulation_;
  std::size_t herd_;
  std::size_t rows_;
};

}  // namespace veld
