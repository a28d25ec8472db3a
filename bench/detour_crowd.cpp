#include "detour_crowd.hpp"

#include <DetourCrowd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <new>
#include <string>

#include "overlap.hpp"
#include "veld/navmesh_detour.hpp"
#include "veld/tools/math.hpp"

namespace veld::bench {
namespace {

/// Its grid numbers four entries an agent in 16 bits.
constexpr std::size_t most_agents = 16'383;

struct Snapped {
  dtPolyRef polygon = 0;
  std::array<float, 3> point{};
};

Snapped snap(const dtCrowd& crowd, Vec3 point, float reach, const std::string& what) {
  const std::array at{point.x, point.y, point.z};
  const std::array extent{reach, reach, reach};
  Snapped found;
  crowd.getNavMeshQuery()->findNearestPoly(at.data(), extent.data(), crowd.getFilter(0),
                                           &found.polygon, found.point.data());
  if (found.polygon == 0) throw Error(what + " is off the navmesh");
  return found;
}

void set_avoidance(dtCrowd& crowd, const CrowdSettings& settings) {
  dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
  avoidance.horizTime = settings.horizon;
  avoidance.adaptiveDivs = 5;
  avoidance.adaptiveRings = 2;
  avoidance.adaptiveDepth = 2;
  crowd.setObstacleAvoidanceParams(0, &avoidance);
}

dtCrowdAgentParams agent_params(const MeshSettings& mesh, const CrowdSettings& settings) {
  dtCrowdAgentParams params{};
  params.radius = mesh.radius;
  params.height = mesh.height;
  params.maxAcceleration = settings.force;
  params.maxSpeed = settings.speed;
  params.collisionQueryRange = settings.range;
  params.pathOptimizationRange = 30 * mesh.radius;
  params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS |
                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
  return params;
}

Vec3 vector_of(const float* v) { return {v[0], v[1], v[2]}; }

}  // namespace

CrowdResult run_detour_crowd(const Level& level, const MeshSettings& mesh,
                             std::span<const Vec3> starts, std::span<const Vec3> goals,
                             const CrowdSettings& settings) {
  if (starts.empty() || starts.size() > most_agents || goals.size() != starts.size()) {
    throw Error("DetourCrowd takes 1 to " + std::to_string(most_agents) + " agents, a goal each");
  }
  const DetourMesh ground = build_detour(level, mesh);
  const int count = static_cast<int>(starts.size());
  dtCrowd crowd;
  if (!crowd.init(count, mesh.radius, ground.get())) throw std::bad_alloc();
  set_avoidance(crowd, settings);
  const dtCrowdAgentParams params = agent_params(mesh, settings);
  std::vector<Vec3> ends;
  for (int i = 0; i < count; ++i) {
    const std::string whose = " of agent " + std::to_string(i);
    const Snapped start = snap(crowd, math::change_up_axis(starts[i], level.up, Up::y), mesh.height,
                               "the start" + whose);
    const Snapped goal = snap(crowd, math::change_up_axis(goals[i], level.up, Up::y), mesh.height,
                              "the goal" + whose);
    crowd.requestMoveTarget(crowd.addAgent(start.point.data(), &params), goal.polygon,
                            goal.point.data());
    ends.push_back(vector_of(goal.point.data()));
  }

  CrowdResult result{.positions = {starts.begin(), starts.end()}};
  std::vector<bool> arrived(count);
  std::clock_t spent = 0;
  for (; result.steps < settings.steps && result.arrived < starts.size(); ++result.steps) {
    const std::clock_t before = std::clock();
    crowd.update(settings.step, nullptr);
    spent += std::clock() - before;
    for (int i = 0; i < count; ++i) {
      const Vec3 position = vector_of(crowd.getAgent(i)->npos);
      const Vec3 left = ends[i] - position;
      result.positions[i] = math::change_up_axis(position, Up::y, level.up);
      if (arrived[i] || std::abs(left.y) >= mesh.height) continue;
      arrived[i] = std::hypot(left.x, left.z) <= settings.arrival;
      result.arrived += arrived[i] ? 1 : 0;
    }
    result.deepest_overlap =
        std::max(result.deepest_overlap,
                 deepest_overlap(result.positions, mesh.radius, mesh.height, level.up));
  }
  result.ns_per_agent_step =
      1e9 * static_cast<double>(spent) / CLOCKS_PER_SEC / count / std::max(result.steps, 1);
  return result;
}

}  // namespace veld::bench
