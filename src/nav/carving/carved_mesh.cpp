#include "nav/carving/carved_mesh.hpp"

#include <tuple>

#include "base/digest.hpp"

namespace veld::navmesh {
namespace {

auto geometry_of(const Piece& piece) {
  return std::tie(piece.centre.parts, piece.axes[0].parts, piece.axes[1].parts, piece.axes[2].parts,
                  piece.half.parts, piece.radius);
}

bool is_alike_piece(const Piece& a, const Piece& b) { return geometry_of(a) == geometry_of(b); }

std::uint64_t digest_of_piece(const Piece& piece) {
  Digest digest(piece.radius + 0.0F);
  for (const Point point :
       {piece.centre, piece.axes[0], piece.axes[1], piece.axes[2], piece.half}) {
    for (const float part : point.parts) digest.add(part + 0.0F);  // -0 is 0
  }
  return digest.value();
}

/// Whether a body whose feet are on some of the outline would touch the piece.
template <class HeightAt>
bool stands_in_the_way(const Piece& piece, float radius, const Outline& covered, Up up,
                       const HeightAt& height_at) {
  float lowest = infinity;
  float highest = -infinity;
  for (const Corner corner : covered) {
    const float height =
        height_at(Point2{static_cast<float>(corner.x), static_cast<float>(corner.y)});
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  }
  const float middle = piece.centre[axis_of(up)];
  const float reach = piece.extent()[axis_of(up)] + radius;
  return middle - reach <= highest && lowest <= middle + reach;
}

}  // namespace

/// A part of a polygon of the ground. One that has many small cutters is halved, so that a change
/// is local however large the polygon is.
struct CarvedMesh::Cell {
  Index polygon = 0;
  Outline outline{};
  Box box{};
  std::uint64_t number = 1;  // as `MeshFace::cell`
  double slack = 0;

  /// All that the outline may reach to.
  [[nodiscard]] Box reach() const {
    const auto margin = static_cast<float>(2 * slack);
    return box.widened({margin, margin, margin});
  }

  [[nodiscard]] std::array<Cell, 2> halves(Up up) const {
    const Point2 size = plan_of(box.high - box.low, up);
    const bool is_wide = size.x >= size.y;
    float Vec3::*const axis = is_wide ? &Vec3::x : up == Up::y ? &Vec3::z : &Vec3::y;
    const float middle = (box.low.*axis + box.high.*axis) / 2;
    Halves cut = halves_of(outline, {is_wide ? Corner{1, 0} : Corner{0, 1}, middle}, slack);
    std::array<Cell, 2> both{Cell{polygon, std::move(cut.within), box, 2 * number, slack},
                             Cell{polygon, std::move(cut.beyond), box, 2 * number + 1, slack}};
    both[0].box.high.*axis = both[1].box.low.*axis = middle;
    return both;
  }
};

CarvedMesh::CarvedMesh(const SharedMesh& ground, float radius, Terrain terrain)
    : derived_(ground, radius + ground->graph().height / 10),
      radius_(radius),
      terrain_(std::move(terrain)),
      tree_(ground->graph().tree.unit()) {}

void CarvedMesh::add(const Piece& piece, std::uint64_t digest) {
  const Graph& graph = derived_.source();
  // One that touches the piece is still on the mesh.
  Cutter cutter = cutter_round(piece, piece.radius + radius_ * 0.99F, radius_, graph);
  const int up = axis_of(graph.up);
  const float rise = terrain_ ? endless : piece.extent()[up] + radius_;
  const auto corner = [&](Corner at, float height) {
    return raised({static_cast<float>(at.x), static_cast<float>(at.y)}, height, graph.up);
  };
  const Box box{corner(cutter.low, piece.centre[up] - rise),
                corner(cutter.high, piece.centre[up] + rise)};
  const Index row = pool_.take(1).first;
  grow_to(cuts_, std::size_t{row} + 1);
  cuts_[row] = std::make_unique<Cut>(Cut{piece, std::move(cutter), box, digest});
  tree_.add(row, box);
  rows_[digest] = row;
}

std::vector<Box> CarvedMesh::take_pieces(std::span<const Piece> pieces) {
  std::span<const Piece> gone = pieces_;
  std::span<const Piece> come = pieces;
  std::map<std::uint64_t, std::pair<int, const Piece*>> changes;
  // Both lists are in the order of the obstacles, and new ones come last.
  while (!gone.empty()) {
    if (!come.empty() && is_alike_piece(gone[0], come[0])) {
      come = come.subspan(1);
    } else {
      --changes[digest_of_piece(gone[0])].first;
    }
    gone = gone.subspan(1);
  }
  for (const Piece& piece : come) {
    auto& [more, one] = changes[digest_of_piece(piece)];
    ++more;
    one = &piece;
  }

  std::vector<Box> boxes;
  for (const auto& [digest, change] : changes) {
    if (change.first == 0) continue;
    if (!rows_.contains(digest)) add(*change.second, digest);
    const Index row = rows_[digest];
    add_box(boxes, cuts_[row]->box);
    cuts_[row]->copies += change.first;
    if (cuts_[row]->copies > 0) continue;
    cuts_[row].reset();
    tree_.remove(row);
    pool_.give_back({row, 1});
    rows_.erase(digest);
  }
  pieces_.assign(pieces.begin(), pieces.end());
  return boxes;
}

bool CarvedMesh::is_crowded(const Cell& cell) const {
  constexpr int few = 4;
  const Up up = derived_.source().up;
  const auto side_of = [&](const Box& box) {
    const Point2 size = plan_of(box.high - box.low, up);
    return std::max(size.x, size.y);
  };
  const Box reach = cell.reach();
  int small = 0;
  return cell.number >> 62U == 0 && any_leaf(
                                        tree_, [&](const Box& box) { return reach.meets(box); },
                                        [&](const BvhNode& leaf) {
                                          return 2 * side_of(leaf.box) < side_of(cell.box) &&
                                                 ++small > few;
                                        });
}

void CarvedMesh::add_parts_of(const Cell& cell, std::vector<MeshFace>& parts) const {
  const Graph& graph = derived_.source();
  if (cell.outline.empty()) return;
  if (is_crowded(cell)) {
    for (const Cell& half : cell.halves(graph.up)) add_parts_of(half, parts);
    return;
  }
  const auto height_at = [&](Point2 point) {
    return terrain_ ? terrain_(to_point(raised(point, 0, graph.up)))
                    : height_of(spot_at(graph, cell.polygon, point).position, graph.up);
  };
  std::vector<std::pair<std::uint64_t, const Cutter*>> found;
  for_each_leaf(tree_, cell.reach(), [&](const BvhNode& leaf) {
    const Cut& cut = *cuts_[leaf.item];
    const Outline covered = cut.cutter.overlap(cell.outline, cell.slack);
    if (!covered.empty() && stands_in_the_way(cut.piece, radius_, covered, graph.up, height_at))
      found.emplace_back(cut.digest, &cut.cutter);
  });
  std::ranges::sort(found);
  std::vector<const Cutter*> cutters;
  cutters.reserve(found.size());
  for (const auto& each : found) cutters.push_back(each.second);
  std::vector<Outline> left;
  subtract(cell.outline, std::move(cutters), cell.slack, left);
  add_parts(graph.books.faces[cell.polygon], left, cell.number, graph, parts);
}

void CarvedMesh::renew(const Cell& cell, std::span<const Box> changed) {
  const Box reach = cell.reach();
  if (cell.outline.empty() ||
      std::ranges::none_of(changed, [&](const Box& box) { return box.meets(reach); }))
    return;
  if (is_crowded(cell) && derived_.is_halved(cell.polygon, cell.number, reach)) {
    for (const Cell& half : cell.halves(derived_.source().up)) renew(half, changed);
    return;
  }
  std::vector<MeshFace> parts;
  add_parts_of(cell, parts);
  derived_.set_parts(cell.polygon, cell.number, reach, std::move(parts));
}

void CarvedMesh::renew(std::vector<Box> changed) {
  const Graph& graph = derived_.source();
  const EditReport& report = derived_.begin();
  if (!report.is_valid) changed.assign(1, graph.tree.bounds());
  const auto renew_polygon = [&](Index polygon, std::span<const Box> within) {
    const MeshFace& face = graph.books.faces[polygon];
    renew({polygon, outline_of(face), face.box, 1, slack_in(face, graph)}, within);
  };
  std::vector<Index> polygons;
  const float margin = 17 * graph.tolerance;
  for (const Box& box : changed) {
    for_each_leaf(graph.tree, box.widened({margin, margin, margin}),
                  [&](const BvhNode& leaf) { polygons.push_back(leaf.item); });
  }
  for (const Index polygon : report.added) {
    polygons.push_back(polygon);
    add_box(changed, graph.books.faces[polygon].box);
  }
  std::ranges::sort(polygons);
  polygons.erase(std::unique(polygons.begin(), polygons.end()), polygons.end());
  for (const Index polygon : polygons) renew_polygon(polygon, changed);
  derived_.finish();
}

void CarvedMesh::carve(std::span<const Piece> pieces) { renew(take_pieces(pieces)); }

void CarvedMesh::update(const SharedMesh& ground) {
  derived_.set_source(ground);
  renew({});
  derived_.take_doors();
}

SharedMesh plain_mesh(Point low, Point high, Up up) {
  const Point2 least = plan_of(to_vec3(low), up);
  const Point2 most = plan_of(to_vec3(high), up);
  MeshData data{.up = up};
  data.polygons.push_back({.corners = {raised(least, 0, up), raised({most.x, least.y}, 0, up),
                                       raised(most, 0, up), raised({least.x, most.y}, 0, up)}});
  return std::make_shared<NavMesh>(data);
}

}  // namespace veld::navmesh
