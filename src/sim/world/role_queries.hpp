#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/array.hpp"
#include "space/neighbours/grid.hpp"
#include "veld/agent_id.hpp"

namespace veld {

struct Simulation;

/// Answers the game's questions about roles, exactly. It sorts a role's players when first asked,
/// and keeps them until they move or change.
class RoleQueries {
 public:
  [[nodiscard]] static std::vector<AgentId> players(const Simulation& simulation,
                                                    std::string_view role);
  [[nodiscard]] std::vector<AgentId> within(Simulation& simulation, std::string_view role,
                                            Point centre, float radius);
  [[nodiscard]] std::optional<AgentId> nearest(Simulation& simulation, std::string_view role,
                                               Point point);

  /// Call it whenever an agent is born, dies, moves or changes roles.
  void forget() { ++version_; }

 private:
  struct Sorted {
    std::uint64_t version = 0;
    Grid grid;
  };
  /// A squared distance and an index, which sort as the answers should.
  using Found = std::pair<float, std::uint32_t>;

  const Grid* grid(Simulation& simulation, std::string_view role);
  void find(const Grid& grid, const Space& space, Point centre, float radius);

  std::uint64_t version_ = 1;
  std::map<std::string, Sorted, std::less<>> roles_;
  Array<Members> players_;
  Array<Grid::Run> runs_;
  Array<Found> found_;
};

}  // namespace veld
