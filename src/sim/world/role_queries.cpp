#include "sim/world/role_queries.hpp"

#include "sim/world/simulation.hpp"

namespace veld {

std::vector<AgentId> RoleQueries::players(const Simulation& simulation, std::string_view role) {
  Array<Members> groups;
  find_players(simulation.herds, role, groups);
  std::vector<AgentId> ids;
  for (const Members& group : groups) {
    for (std::size_t row = 0; row < group.rows; ++row) {
      if (group.has(row)) ids.push_back(simulation.ids.id(group.index[row]));
    }
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::vector<AgentId> RoleQueries::within(Simulation& simulation, std::string_view role,
                                         Point centre, float radius) {
  const Grid* players = grid(simulation, role);
  if (players == nullptr) return {};
  find(*players, simulation.settings().space, centre, radius);
  std::sort(found_.begin(), found_.end());
  std::vector<AgentId> ids;
  ids.reserve(found_.size());
  for (const Found& found : found_) ids.push_back(simulation.ids.id(found.second));
  return ids;
}

std::optional<AgentId> RoleQueries::nearest(Simulation& simulation, std::string_view role,
                                            Point point) {
  const Grid* players = grid(simulation, role);
  if (players == nullptr) return std::nullopt;
  found_.clear();
  for (float radius = max(players->row_height(), 1e-3F); found_.empty(); radius *= 3) {
    find(*players, simulation.settings().space, point, radius);
  }
  return simulation.ids.id(std::min_element(found_.begin(), found_.end())->second);
}

/// Null if the role has no players.
const Grid* RoleQueries::grid(Simulation& simulation, std::string_view role) {
  find_players(simulation.herds, role, players_);
  if (players_.empty()) return nullptr;
  auto known = roles_.find(role);
  if (known == roles_.end()) known = roles_.try_emplace(std::string(role)).first;
  Sorted& sorted = known->second;
  if (sorted.version != version_) {
    sorted.grid.build(simulation.settings().space, players_, {}, simulation.sort);
    sorted.version = version_;
  }
  return sorted.grid.neighbours().empty() ? nullptr : &sorted.grid;
}

void RoleQueries::find(const Grid& grid, const Space& space, Point centre, float radius) {
  if (space.edges == Edges::wrap) centre = keep_inside(centre, space);
  found_.clear();
  for (const Grid::Run run : grid.find_runs(centre, centre, radius, runs_).all()) {
    for (const Neighbour& player : grid.neighbours().subspan(run.first, run.end - run.first)) {
      const Point offset = offset_between(centre, player.position, space);
      const float square = dot(offset, offset);
      if (square <= radius * radius) found_.emplace_back(square, to_word(player.index));
    }
  }
}

}  // namespace veld
