// Finds the ground that a mesh leaves out or cuts off, and why.
//
// A flood spreads from the mesh over the level's other surfaces, and notes the worst obstacle on
// its way. Where the floods of two pieces meet, that obstacle is what keeps them apart.
#include <map>
#include <queue>

#include "base/float_mode.hpp"
#include "nav/mesh/recast/samples.hpp"
#include "veld/navmesh_review.hpp"

namespace veld {
namespace navmesh {
namespace {

/// A piece with this share of the largest one's size is no mere roof or table top.
constexpr float major_share = 0.1F;

/// Polygons that are joined, by open doors and by links in either direction.
struct Pieces {
  std::vector<CutOffGround> list;  // the largest first
  std::vector<Index> of_polygon;
};

Pieces pieces_of(const Graph& graph) {
  Pieces pieces{{}, std::vector<Index>(graph.polygons.size(), no_index)};
  std::vector<bool> seen(graph.polygons.size());
  const auto size_of_polygon = [&](Index polygon) { return graph.polygons[polygon].size; };
  for (Index seed = 0; seed < seen.size(); ++seed) {
    if (seen[seed]) continue;
    CutOffGround& piece = pieces.list.emplace_back(CutOffGround{.polygons = {seed}});
    seen[seed] = true;
    for (std::size_t i = 0; i < piece.polygons.size(); ++i) {
      piece.size += size_of_polygon(piece.polygons[i]);
      for (const Portal& portal : graph.portals_of(piece.polygons[i])) {
        if (!seen[portal.to]) piece.polygons.push_back(portal.to);
        seen[portal.to] = true;
      }
    }
    const Index largest = std::ranges::max(piece.polygons, {}, size_of_polygon);
    piece.place = spot_at(graph, largest, graph.polygons[largest].centre).position;
  }
  std::ranges::stable_sort(pieces.list, std::greater(), &CutOffGround::size);
  for (Index piece = 0; piece < pieces.list.size(); ++piece) {
    for (const Index polygon : pieces.list[piece].polygons) pieces.of_polygon[polygon] = piece;
  }
  return pieces;
}

/// The cheapest way from a piece to a sample, or between two pieces.
struct Approach {
  std::uint32_t cost = no_index;
  Index piece = no_index;
  Index obstacle = no_index;  // the sample where its cause was met
  LossCause cause = LossCause::narrow;
};

class Reviewer {
 public:
  Reviewer(const Samples& samples, const BuildSettings& config, Up up, Pieces& pieces)
      : samples_(samples), config_(config), up_(up), pieces_(pieces), approaches_(samples.size()) {
    for (Index i = 0; i < samples_.size(); ++i) causes_.push_back(cause_at(i));
    flood();
    explain_pieces();
  }

  [[nodiscard]] std::vector<LeftOutGround> left_out() const {
    std::vector<std::optional<LossCause>> losses;
    losses.reserve(samples_.size());
    for (Index i = 0; i < samples_.size(); ++i) losses.push_back(loss_at(i));
    std::vector<LeftOutGround> patches;
    for (Index seed = 0; seed < samples_.size(); ++seed) {
      if (!losses[seed]) continue;
      LeftOutGround patch = take_patch(seed, losses);
      // Recast is asked to drop islands of under 16 cells.
      const std::size_t least = patch.cause == LossCause::not_built ? 32 : 16;
      if (patch.cells.size() >= least) patches.push_back(std::move(patch));
    }
    std::ranges::stable_sort(patches, std::greater(), &LeftOutGround::size);
    return patches;
  }

 private:
  [[nodiscard]] Vec3 place_of(Index sample) const {
    return turned(samples_.position(sample), Up::y, up_);
  }

  /// Why an agent could not stand there. With no other reason, it is too near an edge.
  [[nodiscard]] LossCause cause_at(Index index) const {
    const Sample& sample = samples_[index];
    if (sample.standable || sample.polygon != no_index) return LossCause::narrow;
    if (sample.surface == Surface::upside_down) return LossCause::faces_down;
    if (sample.ceiling - sample.floor < config_.height_layers()) return LossCause::low_ceiling;
    if (sample.surface == Surface::steep) return LossCause::steep;
    // Stairs are too steep if they rise by more than a climb over two cells.
    int lowest = 0;
    int highest = 0;
    for (const Index next : samples_.neighbours(index)) {
      const int rise = samples_[next].floor - sample.floor;
      if (std::abs(rise) > config_.climb_layers()) continue;
      lowest = std::min(lowest, rise);
      highest = std::max(highest, rise);
    }
    return highest - lowest > config_.climb_layers() ? LossCause::steep : LossCause::narrow;
  }

  /// Why an agent could not walk from a sample to its neighbour.
  [[nodiscard]] LossCause cause_between(Index from, Index to) const {
    const Sample& a = samples_[from];
    const Sample& b = samples_[to];
    const bool is_slope = a.surface == Surface::steep && b.surface == Surface::steep;
    if (std::abs(a.floor - b.floor) > config_.climb_layers() && !is_slope) return LossCause::step;
    const bool is_low = headroom_between(a, b) < config_.height_layers();
    return std::max(causes_[to], is_low ? LossCause::low_ceiling : LossCause::narrow);
  }

  /// The approach to `from`, carried on past that cause.
  [[nodiscard]] Approach extended(Index from, Index to, LossCause cause) const {
    Approach approach = approaches_[from];
    approach.cost += cause == LossCause::narrow ? 1 : cause >= LossCause::step ? 32 : 4;
    // A narrow passage is best shown by its middle, which is where two floods meet.
    if (cause > approach.cause || approach.cause == LossCause::narrow) {
      approach.cause = cause;
      approach.obstacle = to;
    }
    return approach;
  }

  void flood() {
    using Entry = std::pair<std::uint32_t, Index>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    for (Index i = 0; i < samples_.size(); ++i) {
      if (samples_[i].polygon == no_index) continue;
      approaches_[i] = {0, pieces_.of_polygon[samples_[i].polygon], i};
      open.emplace(0, i);
    }
    const auto offer = [&](Index from, Index to, LossCause cause) {
      const Approach approach = extended(from, to, cause);
      Approach& best = approaches_[to];
      if (approach.cost < best.cost) {
        best = approach;
        open.emplace(approach.cost, to);
      } else if (best.cost <= approaches_[from].cost && best.piece != approach.piece) {
        meet(approach, best);
      }
    };
    while (!open.empty()) {
      const auto [cost, from] = open.top();
      open.pop();
      if (cost != approaches_[from].cost) continue;
      for (const Index to : samples_.neighbours(from)) offer(from, to, cause_between(from, to));
      for (const Index to : samples_.across_gaps(from)) offer(from, to, LossCause::gap);
    }
  }

  void meet(const Approach& one, const Approach& other) {
    Approach whole = other.cause > one.cause ? other : one;
    whole.cost = one.cost + other.cost;
    for (const auto& pair :
         {std::pair(one.piece, other.piece), std::pair(other.piece, one.piece)}) {
      Approach& best = meetings_[pair];
      if (whole.cost < best.cost) best = whole;
    }
  }

  /// Prim's algorithm, from the largest piece and then from any major one that it does not reach.
  void explain_pieces() {
    std::vector<CutOffGround>& list = pieces_.list;
    matters_.resize(list.size());
    std::multimap<std::uint32_t, std::pair<Index, Approach>> open;
    const auto acquire = [&](Index piece) {
      matters_[piece] = true;
      for (auto i = meetings_.lower_bound({piece, 0});
           i != meetings_.end() && i->first.first == piece; ++i) {
        open.emplace(i->second.cost, std::pair(i->first.second, i->second));
      }
    };
    for (Index root = 0; root < list.size() && list[root].size >= major_share * list[0].size;
         ++root) {
      if (!matters_[root]) acquire(root);
      while (!open.empty()) {
        const auto [piece, approach] = open.extract(open.begin()).mapped();
        if (matters_[piece]) continue;
        list[piece].cause = approach.cause;
        list[piece].obstacle = place_of(approach.obstacle);
        acquire(piece);
      }
    }
  }

  /// A strip of one cell has no width for a polygon, so it is merely too narrow.
  [[nodiscard]] bool has_room(Index index) const {
    const auto standable = [&](Index sample) { return samples_[sample].standable; };
    return standable(index) && std::ranges::count_if(samples_.neighbours(index), standable) > 2;
  }

  /// Nothing for the margin along walls, or for what lies beyond a worse obstacle than its own.
  [[nodiscard]] std::optional<LossCause> loss_at(Index index) const {
    const Approach& approach = approaches_[index];
    if (approach.cost > 4 && has_room(index)) return LossCause::not_built;
    if (approach.piece == no_index || !matters_[approach.piece]) return std::nullopt;
    const auto margin = static_cast<std::uint32_t>(2 * config_.border_cells());
    if (approach.cause != causes_[index]) return std::nullopt;
    if (approach.cause == LossCause::narrow && approach.cost <= margin) return std::nullopt;
    return approach.cause;
  }

  /// The samples that are joined to `seed` and lost for the same cause.
  LeftOutGround take_patch(Index seed, std::vector<std::optional<LossCause>>& losses) const {
    LeftOutGround patch{.cause = *std::exchange(losses[seed], std::nullopt)};
    std::vector<Index> members{seed};
    for (std::size_t i = 0; i < members.size(); ++i) {
      patch.cells.push_back(place_of(members[i]));
      for (const Index next : samples_.neighbours(members[i])) {
        if (losses[next] != patch.cause) continue;
        losses[next].reset();
        members.push_back(next);
      }
    }
    patch.size = static_cast<float>(members.size()) * config_.cell * config_.cell;
    Box box;
    for (const Vec3 cell : patch.cells) box.add(cell);
    const Point2 middle = plan_of((box.low + box.high) * 0.5F, up_);
    patch.place = std::ranges::min(patch.cells, {},
                                   [&](Vec3 cell) { return square(plan_of(cell, up_) - middle); });
    return patch;
  }

  const Samples& samples_;
  const BuildSettings& config_;
  Up up_;
  Pieces& pieces_;
  std::vector<LossCause> causes_;                         // for each sample
  std::vector<Approach> approaches_;                      // likewise
  std::map<std::pair<Index, Index>, Approach> meetings_;  // of two pieces, in both orders
  std::vector<bool> matters_;  // whether a piece is major, or next to one that matters
};

MeshReview review_of(Pieces pieces) {
  if (pieces.list.empty()) return {};
  MeshReview review{.joined_size = pieces.list.front().size};
  review.cut_off.assign(pieces.list.begin() + 1, pieces.list.end());
  return review;
}

}  // namespace
}  // namespace navmesh

MeshReview review_navmesh(const MeshData& mesh) {
  return navmesh::review_of(navmesh::pieces_of(NavMesh(mesh).graph()));
}

MeshReview review_navmesh(const MeshData& mesh, const Level& level, const MeshSettings& settings) {
  if (mesh.up != level.up) throw Error(level.name + ": it has another up axis than the navmesh");
  const StandardFloatMode mode;
  const NavMesh built(mesh);
  const navmesh::BuildSettings config(settings);
  navmesh::Survey(level, config).check_whole();
  navmesh::check_names(level, settings.areas);
  navmesh::Pieces pieces = navmesh::pieces_of(built.graph());
  std::vector<Vec3> cut_off;
  for (std::size_t i = 1; i < pieces.list.size(); ++i) {
    cut_off.push_back(navmesh::turned(pieces.list[i].place, mesh.up, Up::y));
  }
  const navmesh::Samples samples(navmesh::Tiling(level, settings.areas, config), config,
                                 built.graph(), cut_off);
  std::vector<LeftOutGround> left_out =
      navmesh::Reviewer(samples, config, mesh.up, pieces).left_out();
  MeshReview review = navmesh::review_of(std::move(pieces));
  review.left_out = std::move(left_out);
  review.cell = config.cell;
  review.examined = samples.examined();
  return review;
}

}  // namespace veld
