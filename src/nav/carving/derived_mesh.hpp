// Navmeshes that are made from others by cutting up their polygons, with the same bits everywhere.
#pragma once

#include <memory>
#include <vector>

#include "base/archive.hpp"
#include "nav/mesh/editing/edit.hpp"

namespace veld::navmesh {

using SharedMesh = std::shared_ptr<NavMesh>;

/// Follows its source, edit by edit. It is the source itself until it first differs from that, and
/// then a copy whose polygons start with the same indices.
class DerivedMesh {
 public:
  /// The ends of links move by at most `link_reach`, or else they lead nowhere.
  DerivedMesh(SharedMesh source, float link_reach)
      : source_(std::move(source)), link_reach_(link_reach) {}

  [[nodiscard]] const SharedMesh& mesh() const { return own_ ? own_ : source_; }
  [[nodiscard]] const Graph& source() const { return source_->graph(); }
  void set_source(const SharedMesh& source);

  /// Begins an edit. Returns what has become of the source since the last, which is not valid if
  /// any of it may have changed.
  [[nodiscard]] const EditReport& begin();
  /// Whether a `MeshFace::cell` of a polygon of the source, which is in the box, has been halved.
  [[nodiscard]] bool is_halved(Index parent, std::uint64_t cell, const Box& box) const;
  /// Says what is left of that cell. It may be told of once in an edit.
  void set_parts(Index parent, std::uint64_t cell, const Box& box, std::vector<MeshFace> parts);
  void finish();

  /// Gives it the costs and doors that the source has now.
  void take_doors();
  /// What is read has been brought up to date with the same source, and the same cuts.
  void transfer(Archive& archive);

 private:
  void remove_orphans(const EditReport& report);
  void take_link(Index link);
  void take_areas();
  void copy_source();

  SharedMesh source_;
  SharedMesh own_;
  float link_reach_;
  std::optional<std::uint64_t> seen_;  // the source's edits
  bool is_cut_short_ = false;
  Edit edit_;
  std::vector<Index> old_;
};

}  // namespace veld::navmesh
