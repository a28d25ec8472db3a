#include <cstdlib>

#include "nav/level.hpp"
#include "nav/stored.hpp"

namespace veld {
namespace {

/// A node that a search has reached.
struct Visit {
  double cost = 0;
  nav::Node node = 0;
  nav::Node parent = 0;
};
static_assert(sizeof(Visit) == 16 && sizeof(nav::AStar::Entry) == 16);

}  // namespace

template <>
inline constexpr bool is_packed<Visit> = true;
template <>
inline constexpr bool is_packed<nav::AStar::Entry> = true;

namespace nav {
namespace {

bool is_taken(const AStar& search, Node node) {
  return node < search.records.size() && search.has_taken(node);
}

void write_visits(Archive& archive, AStar& search) {
  const auto write = [&](Node node) {
    Visit visit{search.records[node].cost, node, search.parents[node]};
    archive(visit);
  };
  static_cast<void>(archive.count(search.taken.size()));
  for (const Node node : search.taken) write(node);
  archive(search.open.entries);
  for (const AStar::Entry& entry : search.open.entries) write(entry.node());
}

/// Each parent comes before its children, so that every way leads back to a root.
template <class IsRoot, class Joins>
void read_visits(Archive& archive, AStar& search, const IsRoot& is_root, const Joins& joins) {
  const auto read = [&](std::uint32_t place) {
    Visit visit;
    archive(visit);
    const bool is_child =
        is_taken(search, visit.parent) && (!archive.validates() || joins(visit.parent, visit.node));
    archive.require(visit.node == visit.parent ? is_root(visit.node) : is_child, "a search's way");
    AStar::Record& record = search.records.touch(visit.node);
    archive.require(record.search != search.search && visit.cost >= 0, "a search's node");
    record = {visit.cost, place, search.search};
    search.parents.touch(visit.node) = visit.parent;
    return visit.node;
  };
  search.forget();
  search.taken.resize(archive.count(0, sizeof(Visit)));
  for (Node& node : search.taken) node = read(settled);
  archive(search.open.entries);
  for (std::uint32_t place = 0; place < search.open.entries.size(); ++place) {
    archive.require(read(place) == search.open.entries[place].node(), "a search's queue");
  }
}

bool are_turns(const Array<Tile>& turns, const Cells& cells) {
  const auto is_on_map = [&](Tile turn) {
    return cells.wraps ? is_near_map(centre_of(turn)) : cells.map.contains(turn);
  };
  const auto is_crooked = [](Tile from, Tile to) {
    const Tile way = to - from;
    return way.x != 0 && way.y != 0 && std::abs(way.x) != std::abs(way.y);
  };
  return !turns.empty() && std::ranges::all_of(turns, is_on_map) &&
         std::ranges::adjacent_find(turns, is_crooked) == turns.end();
}

void transfer_smoothing(Archive& archive, Smoothing& smoothing) {
  archive(smoothing.pass, smoothing.slack, smoothing.tight);
  archive.require(smoothing.pass >= 0 && !smoothing.slack.empty() &&
                      std::ranges::all_of(smoothing.slack, is_near_map) &&
                      std::ranges::all_of(smoothing.tight, is_near_map),
                  "a way's corner");
  if (smoothing.tight.empty()) return;
  archive(smoothing.costs, smoothing.cost_to_anchor);
  archive.size(smoothing.next);
  archive.require(smoothing.costs.size() == smoothing.slack.size(), "a way's cost");
}

}  // namespace

void transfer(Archive& archive, NearestCell& nearest, const Cells& cells) {
  archive(nearest.point, nearest.reached_from, nearest.ring, nearest.best, nearest.best_distance);
  const auto is_cell_or_none = [&](Node node) { return node == no_node || cells.has(node); };
  archive.require(is_sound(nearest.point) && nearest.ring >= 0 && nearest.best_distance >= 0 &&
                      is_cell_or_none(nearest.reached_from) && is_cell_or_none(nearest.best),
                  "a search for room");
}

void transfer(Archive& archive, Corridor& corridor, const Cells& cells) {
  archive(corridor.clusters.words);
  const std::uint32_t count = Clusters(cells).count();
  archive.require(corridor.is_whole() || (corridor.clusters.words.size() == count / 64 + 1 &&
                                          corridor.clusters.next(count) == Bits::none),
                  "a corridor");
}

void transfer(Archive& archive, CorridorSearch& routing, AStar& search, const Cells& cells) {
  archive.require(Hierarchy::pays_on(cells), "a corridor");
  if (archive.reads()) routing.start(cells, search);
  transfer(archive, routing.targets, cells);
  archive(routing.next_source, routing.next_target);
  if (!archive.reads()) return write_visits(archive, search);
  const auto is_portal = [&](Node node) {
    return node / Hierarchy::portals_a_cluster < Clusters(cells).count();
  };
  read_visits(archive, search, is_portal,
              [&](Node /*parent*/, Node node) { return is_portal(node); });
}

void transfer(Archive& archive, Searcher& searcher, const Cells& cells, SearchRules rules) {
  using Stage = TileSearch::Stage;
  TileSearch& search = searcher.tiles;
  if (archive.reads()) {
    searcher.a_star.make_room(cells.costs.size());
    searcher.way.reset();
    search.rules = rules;
  }
  archive(search.from, search.to, search.version);
  archive.require(is_near_map(search.from) && is_sound(search.to), "a search's ends");
  archive.choice(search.stage, Stage::smoothing);
  if (search.stage == Stage::placing_start) return transfer(archive, search.nearest, cells);

  archive(search.first, search.falls_short);
  archive.require(cells.has(search.first), "a search's start");
  if (search.stage == Stage::placing_goal) return transfer(archive, search.nearest, cells);
  if (search.stage == Stage::smoothing) {
    archive(search.turns);
    archive.require(are_turns(search.turns, cells), "a way's turn");
    return transfer_smoothing(archive, search.smoothing);
  }

  archive(search.last, search.jumping, search.patience);
  archive.require(cells.has(search.last), "a search's goal");
  archive.require(search.patience > -whole_search && search.patience < whole_search, "a search");
  transfer(archive, search.corridor, cells);
  if (search.stage == Stage::routing)
    return transfer(archive, search.routing, searcher.a_star, cells);
  if (!archive.reads()) return write_visits(archive, searcher.a_star);
  read_visits(
      archive, searcher.a_star, [&](Node node) { return node == search.first; },
      [&](Node /*parent*/, Node node) { return cells.has(node); });
}

void transfer(Archive& archive, Searcher& searcher, const GraphData& data, SearchRules rules) {
  GraphSearch& search = searcher.graph;
  archive(search.from, search.to, search.nearest, search.version);
  if (!archive.reads()) return write_visits(archive, searcher.a_star);

  const std::size_t size = data.positions.size();
  archive.require(search.from < size && search.to < size, "a search's ends");
  searcher.a_star.make_room(size);
  searcher.way.reset();
  search.or_nearest = rules.nearest;
  read_visits(
      archive, searcher.a_star, [&](Node node) { return node == search.from; },
      [&](Node parent, Node node) { return data.find(parent, node) != nullptr; });
  archive.require(search.nearest == search.from || is_taken(searcher.a_star, search.nearest),
                  "a search's nearest waypoint");
}

}  // namespace nav
}  // namespace veld
