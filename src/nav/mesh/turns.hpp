// A route's turns: for each polygon the number of the portal to leave by, in as few bits as it
// needs.
#pragma once

#include <bit>
#include <cstdint>

#include "nav/mesh/graph.hpp"
#include "veld/navmesh_way.hpp"

namespace veld::navmesh {

inline constexpr int turn_bits = 128;

inline int turn_width(const Graph& graph, Index polygon) {
  return static_cast<int>(std::bit_width((graph.polygons[polygon].portals.count - 1) | 1U));
}

/// A route's turns, unpacked to be taken from the front or put there.
class Turns {
 public:
  Turns(const Graph& graph, const MeshRoute& route)
      : graph_(&graph),
        low_(route.turns[0] | std::uint64_t{route.turns[1]} << 32U),
        high_(route.turns[2] | std::uint64_t{route.turns[3]} << 32U),
        polygon_(route.polygon),
        hops_(route.hops),
        bits_(route.bits),
        revision_(route.revision) {}

  [[nodiscard]] Index polygon() const { return polygon_; }

  /// Goes through the next portal. There is none at the end, if the route is of another mesh,
  /// or if the polygon beyond has changed.
  const Portal* take() {
    if (hops_ == 0) return nullptr;
    const Run portals = graph_->polygons[polygon_].portals;
    const int width = turn_width(*graph_, polygon_);
    const std::uint64_t turn = low_ & ((std::uint64_t{1} << width) - 1);
    if (turn >= portals.count) return nullptr;
    const Portal& portal = graph_->portals[portals.first + static_cast<std::size_t>(turn)];
    if (graph_->polygons[portal.to].laid > revision_) return nullptr;
    low_ = low_ >> width | high_ << (64 - width);
    high_ >>= width;
    bits_ -= width;
    --hops_;
    polygon_ = portal.to;
    return &portal;
  }

  /// Starts one portal earlier, if there is room.
  bool put(Index portal) {
    const Index from = graph_->portals[portal].from;
    const int width = turn_width(*graph_, from);
    if (bits_ + width > turn_bits || graph_->polygons[from].laid > revision_) return false;
    high_ = high_ << width | low_ >> (64 - width);
    low_ = low_ << width | (portal - graph_->polygons[from].portals.first);
    bits_ += width;
    ++hops_;
    polygon_ = from;
    return true;
  }

  [[nodiscard]] bool empty() const { return hops_ == 0; }

  void store(MeshRoute& route) const {
    route.polygon = polygon_;
    route.hops = static_cast<std::uint16_t>(hops_);
    route.bits = static_cast<std::uint8_t>(bits_);
    route.turns = {static_cast<std::uint32_t>(low_), static_cast<std::uint32_t>(low_ >> 32U),
                   static_cast<std::uint32_t>(high_), static_cast<std::uint32_t>(high_ >> 32U)};
  }

 private:
  const Graph* graph_;
  std::uint64_t low_;
  std::uint64_t high_;
  Index polygon_;
  int hops_;
  int bits_;
  std::uint32_t revision_;
};

}  // namespace veld::navmesh
