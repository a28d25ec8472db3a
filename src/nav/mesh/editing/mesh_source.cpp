#include "nav/mesh/editing/mesh_source.hpp"

#include <tuple>

#include "base/digest.hpp"
#include "expr/spelling.hpp"
#include "nav/mesh/editing/faces.hpp"
#include "nav/mesh/tiling/tiles.hpp"

namespace veld::navmesh {
namespace {

bool is_amount(std::optional<float> number) {
  return !number || (*number >= 0 && *number <= farthest);
}

void check_settings(const MeshData& data) {
  if (data.polygons.empty() && !data.tiling) throw Error("the navmesh has no polygons");
  const auto is_authored = [](const MeshLink& link) { return !link.generated; };
  if (static_cast<std::size_t>(std::ranges::count_if(data.links, is_authored)) > max_mesh_links ||
      data.links.size() > max_link_rows) {
    throw Error("a navmesh has at most " + std::to_string(max_mesh_links) + " links");
  }
  if (!is_amount(data.climb) || !is_amount(data.height) || !is_amount(data.radius) ||
      data.height == 0) {
    throw Error("a navmesh needs a height above 0, and a climb and a radius of at least 0");
  }
  for (const MeshArea& area : data.areas) check_cost(area.name, area.cost);
  for (const MeshLink& link : data.links) check_link(link);
  for (const auto& [a, b, c] : data.shape) {
    if (in_range(a) && in_range(b) && in_range(c)) continue;
    throw Error("the navmesh's shape has a corner that is not a number, or is beyond 1e9");
  }
  for (std::size_t i = 0; i < data.polygons.size(); ++i) check_polygon(data, i);
}

void take_settings(const MeshData& data, Graph& graph) {
  graph.up = data.up;
  graph.climb = data.climb;
  graph.height = data.height;
  graph.radius = data.radius;
  graph.own_areas = static_cast<Index>(data.areas.size());
  graph.tile_side = data.tiling ? squares_of(data).side : 0;
  for (const MeshPolygon& polygon : data.polygons)
    graph.tolerance = std::max(graph.tolerance, rounding_among(polygon.corners, graph.up));
  const float unit = data.tiling ? graph.tile_side / 256 : std::max(2 * graph.tolerance, 1e-30F);
  graph.tree = graph.books.rooms = graph.books.link_ends = RadixTree(unit);
}

/// Says why, if one of the data's own has found no ground.
void check_ends_of_links(const Graph& graph) {
  for (Index i = 0; i < graph.links.size(); ++i) {
    const MeshLink& link = graph.links[i];
    if (link.generated || graph.books.links[i].polygons[0] != no_index) continue;
    const std::string name = link.name.empty() ? std::to_string(i) : in_quotes(link.name);
    static_cast<void>(locate_spot(graph, link.from, "the start of link " + name));
    static_cast<void>(locate_spot(graph, link.to, "the end of link " + name));
  }
}

FaceKey key_of(std::uint64_t ground, Index number) { return Digest(ground, number).value() | 1U; }

bool is_same(const AreaBox& a, const AreaBox& b) {
  return std::tie(a.area.name, a.area.cost, a.area.open, a.box.low, a.box.high) ==
         std::tie(b.area.name, b.area.cost, b.area.open, b.box.low, b.box.high);
}

const PlacedTile* tile_among(const std::map<Square, PlacedTile>& own, const MeshEdits& edits,
                             Square square) {
  for (const auto* tiles : {&edits.tiles, &own}) {
    const auto found = tiles->find(square);
    if (found != tiles->end()) return found->second.tile.content ? &found->second : nullptr;
  }
  return nullptr;
}

/// Gives out the rows of a graph's links that are free, or about to be, from the lowest on.
class FreeLinks {
 public:
  explicit FreeLinks(const Graph& graph, const std::map<Index, const MeshLink*>& changing)
      : links_(graph.books.links), changing_(changing) {}

  Index take() {
    while (next_ < links_.size() && links_[next_].used && !changing_.contains(next_)) ++next_;
    if (next_ >= max_link_rows) throw Error("the navmesh has too many links");
    return next_++;
  }

 private:
  const Array<LinkState>& links_;
  const std::map<Index, const MeshLink*>& changing_;
  Index next_ = 0;
};

Edit::Link edit_of(Index index, const MeshLink* link) {
  return {index, link != nullptr ? std::optional(*link) : std::nullopt};
}

}  // namespace

SharedTile::SharedTile(MeshTile tile) {
  Digest sum;
  sum.add_bytes(tile_to_bytes(tile));
  digest = sum.value() | 1U;
  content = std::make_shared<const MeshTile>(std::move(tile));
}

bool is_same(const MeshLink& a, const MeshLink& b) {
  const auto parts = [](const MeshLink& link) {
    return std::tie(link.name, link.from, link.to, link.both_ways, link.cost, link.open,
                    link.duration, link.capacity, link.driven, link.generated);
  };
  return parts(a) == parts(b);
}

bool is_same(const MeshEdits& a, const MeshEdits& b) {
  const auto same_tile = [](const auto& one, const auto& other) {
    return one.first == other.first && one.second.tile.digest == other.second.tile.digest &&
           one.second.links == other.second.links;
  };
  const auto same_link = [](const auto& one, const auto& other) {
    return one.first == other.first && one.second.has_value() == other.second.has_value() &&
           (!one.second || is_same(*one.second, *other.second));
  };
  const auto same_area = [](const AreaBox& one, const AreaBox& other) {
    return is_same(one, other);
  };
  return std::ranges::equal(a.tiles, b.tiles, same_tile) &&
         std::ranges::equal(a.areas, b.areas, same_area) &&
         std::ranges::equal(a.links, b.links, same_link);
}

void check_link(const MeshLink& link) {
  check_cost(link.name, link.cost);
  if (!is_amount(link.duration))
    throw Error("the duration of " + in_quotes(link.name) + " must be from 0 to 1e9");
  if (!in_range(link.from) || !in_range(link.to))
    throw Error("a point on a navmesh must be a number, and within 1e9");
}

MeshSource::MeshSource(const MeshData& data, Graph& graph) : data_(data), graph_(graph) {
  check_settings(data);
  take_settings(data, graph);
  take_areas();
  Edit edit;
  edit.added.reserve(data.polygons.size());
  data.tiling ? split_data() : renew_square({}, edit);
  for (const auto& [square, tile] : own_tiles_) renew_square(square, edit);
  for (Index i = 0; i < data.links.size(); ++i) edit.links.push_back({i, data.links[i]});
  apply(graph, std::move(edit));
  if (!data.partial && !data.polygons.empty()) check_ends_of_links(graph);
}

void MeshSource::split_data() {
  for (MeshTile& tile : split_into_tiles(data_)) {
    check_tile(data_, tile);
    SharedTile& shared = own_tiles_[{tile.column, tile.row}].tile;
    shared.content = std::make_shared<const MeshTile>(std::move(tile));
  }
  for (Index i = 0; i < data_.links.size(); ++i) {
    if (data_.links[i].generated) own_tiles_[squares().at(data_.links[i].from)].links.push_back(i);
  }
}

const PlacedTile* MeshSource::tile_at(Square square) const {
  return tile_among(own_tiles_, edits_, square);
}

Square MeshSource::square_of(const MeshFace& face) const {
  return data_.tiling ? squares().at(raised(face.centre, 0, graph_.up)) : Square{};
}

MeshSource::Ground MeshSource::ground_at(Square square) const {
  if (!data_.tiling) return {data_.polygons};
  const PlacedTile* const placed = tile_at(square);
  if (placed == nullptr) return {};
  return {placed->tile.content->polygons,
          Digest(placed->tile.digest, static_cast<std::uint32_t>(square.column),
                 static_cast<std::uint32_t>(square.row))
              .value()};
}

std::vector<MeshFace> MeshSource::faces_of(const Ground& ground, Index number) const {
  MeshFace whole = face_of(ground.polygons[number], key_of(ground.digest, number), graph_.up);
  whole.number = number;
  return cut_by_areas(std::move(whole), edits_.areas, graph_.own_areas, graph_);
}

std::vector<std::vector<FaceKey>> MeshSource::neighbours_at(Square square) const {
  const Ground ground = ground_at(square);
  std::vector<std::vector<FaceKey>> beside(ground.polygons.size());
  for (Index i = 0; i < beside.size(); ++i) {
    for (const Index other : ground.polygons[i].neighbours)
      beside[i].push_back(key_of(ground.digest, other));
  }
  const PlacedTile* const own = tile_at(square);
  for (const Square step : {Square{1, 0}, Square{0, 1}, Square{-1, 0}, Square{0, -1}}) {
    const Square next{square.column + step.column, square.row + step.row};
    const PlacedTile* const other = tile_at(next);
    if (own == nullptr || other == nullptr) continue;
    const std::uint64_t digest = ground_at(next).digest;
    const bool is_first = square < next;
    for (const auto& [first, second] :
         neighbours_across(squares(), graph_.climb, *(is_first ? own : other)->tile.content,
                           *(is_first ? other : own)->tile.content)) {
      beside[is_first ? first : second].push_back(key_of(digest, is_first ? second : first));
    }
  }
  return beside;
}

void MeshSource::renew_square(Square square, Edit& edit) const {
  const Box box{raised(squares().low(square), 0, graph_.up),
                raised(squares().high(square), 0, graph_.up)};
  for_each_leaf(graph_.tree, box.column(0, graph_.up), [&](const BvhNode& leaf) {
    if (square_of(graph_.books.faces[leaf.item]) == square) edit.removed.push_back(leaf.item);
  });
  const Ground ground = ground_at(square);
  const std::vector<std::vector<FaceKey>> beside = neighbours_at(square);
  for (Index i = 0; i < beside.size(); ++i)
    edit.replace(graph_, {}, faces_of(ground, i), beside[i]);
}

/// For the polygons that the boxes of some areas meet, `but` for those of some squares.
void MeshSource::cut_anew(std::span<const Box> boxes, std::span<const Square> but,
                          Edit& edit) const {
  std::vector<std::pair<Square, Index>> wholes;
  for (const Box& box : boxes) {
    for_each_leaf(graph_.tree, box.column(0, graph_.up), [&](const BvhNode& leaf) {
      const MeshFace& face = graph_.books.faces[leaf.item];
      if (!std::ranges::binary_search(but, square_of(face)))
        wholes.emplace_back(square_of(face), face.number);
    });
  }
  std::ranges::sort(wholes);
  wholes.erase(std::unique(wholes.begin(), wholes.end()), wholes.end());
  std::vector<Index> parts;
  for (const auto& [square, number] : wholes) {
    const Ground ground = ground_at(square);
    const MeshFace whole =
        face_of(ground.polygons[number], key_of(ground.digest, number), graph_.up);
    find_parts(graph_, whole.key, whole.box, parts);
    std::vector<FaceKey> beside;
    for (const Index part : parts) {
      for (const Portal& portal : graph_.portals_of(part)) {
        if (portal.link == no_index) beside.push_back(graph_.books.faces[portal.to].parent);
      }
    }
    edit.replace(graph_, parts, faces_of(ground, number), beside);
  }
}

/// Those that the graph has already keep the costs and doors that the game gave them.
void MeshSource::take_areas() {
  const std::size_t own = data_.areas.size();
  for (std::size_t i = graph_.areas.size(); i < own + edits_.areas.size(); ++i)
    append_area(graph_, i < own ? data_.areas[i] : edits_.areas[i - own].area);
}

void MeshSource::set_tiles(const std::map<Square, SharedTile>& tiles) {
  std::map<Square, PlacedTile> others;
  std::map<Index, const MeshLink*> links;
  for (const auto& [square, tile] : tiles) {
    const PlacedTile* const old = tile_at(square);
    if (old == nullptr ? !tile.content : tile.content && old->tile.digest == tile.digest) continue;
    others[square].tile = tile;
    if (old == nullptr) continue;
    for (const Index link : old->links) links[link] = nullptr;
  }
  FreeLinks free(graph_, links);
  for (auto& [square, placed] : others) {
    if (!placed.tile.content) continue;
    for (const MeshLink& link : placed.tile.content->links)
      links[placed.links.emplace_back(free.take())] = &link;
  }

  Edit edit;
  for (const auto& [index, link] : links) edit.links.push_back(edit_of(index, link));
  for (const auto& [square, placed] : others) {
    edits_.tiles[square] = placed;
    if (!placed.tile.content && !own_tiles_.contains(square)) edits_.tiles.erase(square);
  }
  for (const auto& [square, placed] : others) renew_square(square, edit);
  apply(graph_, std::move(edit));
}

void MeshSource::add_area(const AreaBox& area) {
  edits_.areas.push_back(area);
  take_areas();
  Edit edit;
  cut_anew({&area.box, 1}, {}, edit);
  apply(graph_, std::move(edit));
}

Index MeshSource::add_link(const MeshLink& link) {
  const std::map<Index, const MeshLink*> none;
  const Index index = FreeLinks(graph_, none).take();
  edits_.links[index] = link;
  apply(graph_, {.links = {{index, link}}});
  return index;
}

void MeshSource::remove_link(Index link) {
  edits_.links[link].reset();
  apply(graph_, {.links = {{link}}});
}

std::vector<const MeshLink*> MeshSource::links_with(const MeshEdits& edits) const {
  std::vector<const MeshLink*> links;
  const auto put = [&](Index index, const MeshLink* link) {
    grow_to(links, std::size_t{index} + 1);
    links[index] = link;
  };
  const auto put_tile = [&](const PlacedTile& placed) {
    for (std::size_t i = 0; i < placed.links.size(); ++i)
      put(placed.links[i], &placed.tile.content->links[i]);
  };
  for (Index i = 0; i < data_.links.size(); ++i) {
    if (!data_.links[i].generated || !data_.tiling) put(i, &data_.links[i]);
  }
  for (const auto& [index, link] : edits.links) put(index, link ? &*link : nullptr);
  for (const auto& [square, placed] : own_tiles_) {
    if (!edits.tiles.contains(square)) put_tile(placed);
  }
  for (const auto& [square, placed] : edits.tiles) put_tile(placed);
  return links;
}

std::vector<Square> MeshSource::become(const MeshEdits& wanted) {
  Edit edit;
  std::vector<const MeshLink*> before = links_with(edits_);
  std::vector<const MeshLink*> after = links_with(wanted);
  grow_to(before, after.size());
  grow_to(after, before.size());
  for (Index i = 0; i < after.size(); ++i) {
    const bool are_there = before[i] != nullptr && after[i] != nullptr;
    if (are_there ? !is_same(*before[i], *after[i]) : before[i] != after[i])
      edit.links.push_back(edit_of(i, after[i]));
  }

  std::vector<Square> others;
  for (const MeshEdits* edits : {&std::as_const(edits_), &wanted}) {
    for (const auto& [square, placed] : edits->tiles) {
      const PlacedTile* const was = tile_at(square);
      const PlacedTile* const now = tile_among(own_tiles_, wanted, square);
      if (was != nullptr && now != nullptr ? was->tile.digest != now->tile.digest : was != now)
        others.push_back(square);
    }
  }
  std::ranges::sort(others);
  others.erase(std::unique(others.begin(), others.end()), others.end());

  std::size_t same = 0;
  while (same < std::min(edits_.areas.size(), wanted.areas.size()) &&
         is_same(edits_.areas[same], wanted.areas[same]))
    ++same;
  std::vector<Box> boxes;
  for (const MeshEdits* edits : {&std::as_const(edits_), &wanted}) {
    for (const AreaBox& area : std::span(edits->areas).subspan(same)) boxes.push_back(area.box);
  }

  edits_ = wanted;
  graph_.areas.resize(data_.areas.size() + same);
  take_areas();
  cut_anew(boxes, others, edit);
  for (const Square square : others) renew_square(square, edit);
  apply(graph_, std::move(edit));
  return others;
}

}  // namespace veld::navmesh
