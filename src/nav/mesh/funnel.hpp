// What to make for through a row of portals: the funnel algorithm, with a circle round each corner.
#pragma once

#include <optional>

#include "nav/mesh/graph.hpp"
#include "nav/mesh/steer_target.hpp"

namespace veld::navmesh {

/// The most portals that an agent looks through.
inline constexpr int portals_ahead = 16;

class Funnel {
 public:
  // From just inside the polygon, no portal of it is seen edge on.
  Funnel(const Sight& sight, Index polygon)
      : sight_(sight),
        inset_(unit(sight.graph.polygons[polygon].centre - sight.position) *
               (4 * sight.graph.tolerance)) {}

  /// Looks through the next portal, and returns a mark once there is no need to look farther.
  std::optional<SteerTarget> pass(const Portal& portal) {
    if (portal.link != no_index)
      return to_end(portal.left.at, {SteerTarget::link, index_of(portal)});
    const Portal* const before = last_;
    last_ = &portal;
    if (before == nullptr) {
      left_ = side(portal, SteerTarget::left_end);
      right_ = side(portal, SteerTarget::right_end);
      if (cross(right_.ray, left_.ray) >= 0) return std::nullopt;
      return nearer(left_, right_);
    }
    if (portal.left.at != before->left.at) {
      if (const auto mark = narrow(left_, right_, side(portal, SteerTarget::left_end))) return mark;
    }
    if (portal.right.at == before->right.at) return std::nullopt;
    return narrow(right_, left_, side(portal, SteerTarget::right_end));
  }

  /// The way ends at a point beyond the last portal. That is the mark, unless a corner hides it.
  [[nodiscard]] SteerTarget to_end(Point2 end, SteerTarget mark) const {
    if (last_ == nullptr) return mark;
    const bool by_left = hides(left_, offset_of(end));
    const bool by_right = hides(right_, offset_of(end));
    if (by_left && by_right) return nearer(left_, right_);
    if (by_left) return left_.mark;
    return by_right ? right_.mark : mark;
  }

  /// Nothing is known beyond the last portal.
  [[nodiscard]] SteerTarget cut_short() const {
    if (last_ == nullptr) return {};
    return to_end((last_->left.at + last_->right.at) * 0.5F,
                  {SteerTarget::middle, index_of(*last_)});
  }

 private:
  /// The corner that bounds the view on one side.
  struct Side {
    SteerTarget mark{};
    Point2 offset{};
    Point2 ray{};
    float radius = 0;
    float turn = 0;  // the way in which the side closes in: 1 is leftward, -1 rightward
  };

  [[nodiscard]] Index index_of(const Portal& portal) const {
    return static_cast<Index>(&portal - sight_.graph.portals.data());
  }
  [[nodiscard]] Point2 offset_of(Point2 point) const { return point - sight_.position - inset_; }

  [[nodiscard]] Side side(const Portal& portal, SteerTarget::Kind kind) const {
    const PortalEnd& corner = kind == SteerTarget::left_end ? portal.left : portal.right;
    const float turn = kind == SteerTarget::left_end ? -1 : 1;
    const Point2 offset = offset_of(corner.at);
    const float radius = sight_.radius(portal, corner);
    return {{kind, index_of(portal)}, offset, Sight::tangent(offset, radius * turn), radius, turn};
  }

  static SteerTarget nearer(const Side& a, const Side& b) {
    return square(a.offset) < square(b.offset) ? a.mark : b.mark;
  }

  static std::optional<SteerTarget> narrow(Side& ours, const Side& theirs, const Side& next) {
    if (cross(ours.ray, next.ray) * next.turn < 0) return std::nullopt;
    if (cross(next.ray, theirs.ray) * next.turn >= 0) {
      ours = next;
      return std::nullopt;
    }
    // If only the circles overlap, the nearer is the one to go round.
    const bool in_sight = cross(next.offset, theirs.offset) * next.turn > 0;
    return in_sight ? nearer(next, theirs) : theirs.mark;
  }

  /// An end in plain sight is not hidden by a circle that it is in, or in front of.
  static bool hides(const Side& side, Point2 end) {
    if (cross(side.ray, end) * side.turn >= 0) return false;
    if (cross(side.offset, end) * side.turn < 0) return true;
    return square(end) > square(side.offset) &&
           square(end - side.offset) > side.radius * side.radius;
  }

  const Sight& sight_;
  Point2 inset_;
  const Portal* last_ = nullptr;
  Side left_;
  Side right_;
};

}  // namespace veld::navmesh
