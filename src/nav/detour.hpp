#pragma once

#include <cstdint>
#include <span>

#include "nav/level.hpp"

namespace veld::nav {

/// Ground that a body's centre has to keep off.
struct Disc {
  Point centre{};
  float radius = 0;
};

/// Whether two such bodies would have no room to pass each other there.
[[nodiscard]] bool is_narrow(const Sightlines& lines, const MeshSpot& spot);

/// Finds a way round those who stand, and round obstacles that a level's own ways do not heed. It
/// searches a lattice round the agent, by straight walks, and so serves every kind of level.
class DetourSearch {
 public:
  struct Result {
    Detour detour{};  // to the target, or else as near as it can get. It may have no corners
    bool reaches = false;
    bool target_is_taken = false;  // it is in one of the discs
    std::int64_t spent = 0;
  };

  /// Takes the memory for its first search.
  void reserve();

  /// How far from the agent a target may be, along each axis.
  [[nodiscard]] static float reach_for(float radius);

  /// It spends little more than `budget` nodes, and does not go on in a later step.
  [[nodiscard]] Result find(const Sightlines& lines, const MeshSpot& from, Point target,
                            std::span<const Disc> discs, std::int64_t budget);

  /// The way to the nearest place that has room for others to pass, or else as far as it gets.
  [[nodiscard]] Result find_room(const Sightlines& lines, const MeshSpot& from,
                                 std::span<const Disc> discs, std::int64_t budget);

 private:
  /// Returns the node that it starts from.
  Node begin(const Sightlines& lines, const MeshSpot& from, std::span<const Disc> discs);
  template <class Estimate>
  void expand(const Sightlines& lines, Node node, const Estimate& left_from);
  [[nodiscard]] Point place_of(Node node) const;
  [[nodiscard]] Node node_at(Point point) const;
  void mark(const Disc& disc);
  [[nodiscard]] bool is_clear(const Sightlines& lines, Node from, Node to) const;
  [[nodiscard]] Detour corners_to(const Sightlines& lines, Node start, Node end);

  AStar search_;
  Array<std::uint8_t> taken_;
  Array<MeshSpot> spots_;  // of the nodes that the search has reached
  Array<Node> way_;
  Point origin_{};
  float spacing_ = 0;
  int across_ = 1;  // the level axis that is not x
};

}  // namespace veld::nav
