// The flow field of a world. On a large map it covers only the routes from its followers.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "nav/flow/field_builder.hpp"
#include "nav/tiles/tile_ground.hpp"

namespace veld {
class Archive;
}

namespace veld::nav {

/// The last one that was finished is shown while the next is built. Each is marched over the costs
/// as they were when that began, so it can be made again from its inputs.
class CorridorField {
 public:
  /// `away` is the walk at which those who flee are safe.
  CorridorField(std::shared_ptr<TileGround> ground, std::optional<float> away);
  CorridorField(const CorridorField&) = delete;
  CorridorField& operator=(const CorridorField&) = delete;
  ~CorridorField();

  /// Whether it has to be told of its followers.
  [[nodiscard]] bool needs_followers() const { return !builder_.flee && ground_->has_hierarchy(); }

  /// Unless it needs followers, it will cover the whole map.
  void start(std::span<const Vec3> goals);
  // These two are for right after `start`.
  void add_follower(Vec3 point);
  /// It will also cover all that the last one does.
  void keep_ground();
  /// Returns the nodes that it spent.
  std::int64_t run(std::int64_t budget);
  [[nodiscard]] bool done() const { return stage_ == Stage::done; }

  [[nodiscard]] PagedFlows view() const { return shown_.view(ground_->cells()); }
  [[nodiscard]] bool is_whole() const { return shown_.inputs.corridor.is_whole(); }
  /// Whether it shows no way from there, though there is one.
  [[nodiscard]] bool leaves_out(Vec3 point) const;

  /// As `GoalField::transfer`. Only the inputs are stored, and the rest goes to the archive's
  /// cache.
  void transfer(Archive& archive, bool shown, bool under_way);

 private:
  enum class Stage { placing, routing, marching, done };

  /// The cells by which a body at a point gets onto the field.
  [[nodiscard]] TileRange entries_at(Vec3 point) const;
  void begin_routing();
  void begin_march();
  void transfer_shown(Archive& archive);
  void transfer_march(Archive& archive);

  std::shared_ptr<TileGround> ground_;
  FlowData shown_;
  FieldBuilder builder_;
  Stage stage_ = Stage::done;
  CorridorSearch routing_;
  AStar search_;
  std::int64_t marched_ = 0;  // the nodes that the builder has spent
};

}  // namespace veld::nav
