#pragma once

#include <functional>

#include "space/ground.hpp"
#include "space/obstacles/piece_tree.hpp"

namespace veld::nav {

/// The ground, as a search for a way over it needs it.
class Relief {
 public:
  /// Of the ground under a box.
  struct Survey {
    float low = 0;
    float high = 0;
    float roughness = 0;  // how far it is from an even slope
    int samples = 0;      // that it took to tell
  };

  /// The game's own terrain takes the place of the `heights` whenever `query` is not empty.
  Relief(const Space& space, HeightField heights, const std::function<float(Vec3)>* query);

  [[nodiscard]] bool exists() const { return is_the_games() || heights_.columns > 0; }
  [[nodiscard]] bool is_flat() const { return !is_the_games() && lowest_ == highest_; }
  /// No ground is higher.
  [[nodiscard]] float highest() const { return is_the_games() ? infinity : highest_; }
  [[nodiscard]] float height(Point point) const;
  [[nodiscard]] Survey survey(const Bounds& box) const;
  /// Whether all of a line is between two altitudes. It may refuse one that comes within `margin`
  /// of either.
  [[nodiscard]] bool is_between(Point from, Point to, float low, float high, float margin) const;

 private:
  [[nodiscard]] bool is_the_games() const { return query_ != nullptr && *query_; }
  [[nodiscard]] float steepest() const;

  Space space_;
  HeightField heights_;
  const std::function<float(Vec3)>* query_;  // may be null
  float lowest_ = 0;
  float highest_ = 0;
  float steepest_ = 0;
  float spacing_ = infinity;  // of the field's points
};

}  // namespace veld::nav
