#pragma once

#include <memory>
#include <vector>

#include "nav/carving/outline.hpp"
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {

/// A navmesh whose polygons are being cut up, to make another. That has the same areas and links.
class Subdivision {
 public:
  explicit Subdivision(const Graph& source) : source_(source), parts_(source.polygons.size()) {}

  /// No part is thinner than this, so that rounding its corners leaves it whole.
  [[nodiscard]] double slack() const { return 8.0 * source_.tolerance; }
  [[nodiscard]] Outline outline_of(Index polygon) const;
  /// What is left of a polygon, to be changed.
  [[nodiscard]] std::vector<Outline>& parts_of(Index polygon);
  void subtract(Index polygon, const std::vector<const Cutter*>& cutters);

  [[nodiscard]] bool is_changed() const { return changed_; }
  /// Null if nothing is left. The ends of links move by at most `link_reach`, or else they lead
  /// nowhere.
  [[nodiscard]] std::shared_ptr<NavMesh> finish(float link_reach);

 private:
  const Graph& source_;
  std::vector<std::optional<std::vector<Outline>>> parts_;
  bool changed_ = false;
};

/// Gives a mesh that was made from `source` the costs, doors and revision that that has now.
void take_changes(const Graph& source, Graph& derived);

}  // namespace veld::navmesh
