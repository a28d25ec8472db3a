#include "nav/carving/derived_mesh.hpp"

#include <bit>

#include "nav/mesh/editing/layout.hpp"

namespace veld::navmesh {
namespace {

bool is_within(std::uint64_t cell, std::uint64_t outer) {
  const int deeper = std::countl_zero(outer) - std::countl_zero(cell);
  return deeper >= 0 && cell >> deeper == outer;
}

}  // namespace

void DerivedMesh::set_source(const SharedMesh& source) {
  if (std::exchange(source_, source) != source) seen_.reset();
}

const EditReport& DerivedMesh::begin() {
  static const EditReport nothing{.is_valid = true};
  static const EditReport anything;
  // One whose edit was cut short, for want of memory, is made anew.
  if (std::exchange(is_cut_short_, false)) own_.reset();
  const Bookkeeping& books = source().books;
  const std::optional<std::uint64_t> seen = std::exchange(seen_, std::nullopt);
  const EditReport& report = seen == books.edits       ? nothing
                             : seen == books.edits - 1 ? books.last_edit
                                                       : anything;
  edit_ = {};
  if (!own_) return report;
  remove_orphans(report);
  for (const Index link : report.links) take_link(link);
  const std::size_t links = std::max(source().links.size(), own_->graph().links.size());
  for (Index link = 0; link < links && !report.is_valid; ++link) take_link(link);
  return report;
}

void DerivedMesh::remove_orphans(const EditReport& report) {
  const Graph& graph = own_->graph();
  for (const EditReport::Gone& gone : report.gone) {
    find_parts(graph, gone.key, gone.box, old_);
    edit_.removed.insert(edit_.removed.end(), old_.begin(), old_.end());
  }
  if (report.is_valid) return;
  std::vector<FaceKey> parents;
  parents.reserve(source().books.slots.size());
  for (const Slot& slot : source().books.slots) parents.push_back(slot.key);
  std::ranges::sort(parents);
  for (Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    if (!graph.is_vacant(polygon) &&
        !std::ranges::binary_search(parents, graph.books.faces[polygon].parent))
      edit_.removed.push_back(polygon);
  }
}

void DerivedMesh::take_link(Index link) {
  const bool is_placed =
      link < source().links.size() && source().books.links[link].polygons[0] != no_index;
  edit_.links.push_back({link, is_placed ? std::optional(source().links[link]) : std::nullopt});
}

bool DerivedMesh::is_halved(Index parent, std::uint64_t cell, const Box& box) const {
  if (!own_) return false;
  const Graph& graph = own_->graph();
  const FaceKey key = source().books.faces[parent].key;
  return any_leaf(
      graph.tree, [&](const Box& other) { return box.meets(other); },
      [&](const BvhNode& leaf) {
        const MeshFace& part = graph.books.faces[leaf.item];
        return part.parent == key && part.cell != cell && is_within(part.cell, cell);
      });
}

void DerivedMesh::set_parts(Index parent, std::uint64_t cell, const Box& box,
                            std::vector<MeshFace> parts) {
  const Graph& graph = mesh()->graph();
  old_.assign(1, parent);
  if (own_) {
    find_parts(graph, source().books.faces[parent].key, box, old_);
    std::erase_if(old_, [&](Index part) { return !is_within(graph.books.faces[part].cell, cell); });
  }
  std::vector<FaceKey> beside;
  for (const Portal& portal : source().portals_of(parent)) {
    if (portal.link == no_index) beside.push_back(source().books.faces[portal.to].key);
  }
  edit_.replace(graph, old_, std::move(parts), beside);
}

void DerivedMesh::copy_source() {
  Graph graph = source();
  graph.link_reach = link_reach_;
  for (MeshFace& face : graph.books.faces) {
    face.parent = face.key;
    face.cell = 1;
  }
  own_ = std::make_shared<NavMesh>(std::move(graph));
  for (Index link = 0; link < source().links.size(); ++link) take_link(link);
}

/// A restore may have put others in the place of some.
void DerivedMesh::take_areas() {
  Graph& graph = own_->graph();
  const Graph& from = source();
  std::size_t same = 0;
  while (same < std::min(graph.areas.size(), from.areas.size()) &&
         graph.areas[same].name == from.areas[same].name &&
         graph.books.areas[same].first_cost == from.books.areas[same].first_cost)
    ++same;
  graph.areas.resize(same);
  for (std::size_t i = same; i < from.areas.size(); ++i) {
    append_area(graph, from.areas[i]);
    graph.books.areas[i].first_cost = from.books.areas[i].first_cost;
  }
}

void DerivedMesh::finish() {
  if (!own_ && !edit_.empty()) copy_source();
  if (own_) {
    take_areas();
    is_cut_short_ = true;
    apply(own_->graph(), std::exchange(edit_, {}));
    is_cut_short_ = false;
  }
  seen_ = source().books.edits;
}

void DerivedMesh::take_doors() {
  if (!own_) return;
  Graph& graph = own_->graph();
  for (std::size_t i = 0; i < graph.areas.size(); ++i) {
    graph.areas[i].cost = source().areas[i].cost;
    graph.areas[i].open = source().areas[i].open;
  }
  for (std::size_t i = 0; i < graph.links.size(); ++i) {
    if (!graph.books.links[i].used) continue;
    graph.links[i].cost = source().links[i].cost;
    graph.links[i].open = source().links[i].open;
  }
  refresh(graph);
}

void DerivedMesh::transfer(Archive& archive) {
  bool is_own = own_ != nullptr;
  archive(is_own);
  if (archive.reads() && is_own != (own_ != nullptr)) {
    own_.reset();
    edit_ = {};
    if (is_own) copy_source();
    finish();
  }
  if (own_) transfer_layout(archive, own_->graph());
}

}  // namespace veld::navmesh
