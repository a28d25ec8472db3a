// The shortest ways on one level floor of a mesh with y up, by brute force.
#pragma once

#include <algorithm>
#include <vector>

#include "nav/mesh/graph.hpp"

namespace veld::test {

class VisibilityGraph {
 public:
  /// It takes the walls of the polygons that are below a height.
  VisibilityGraph(const NavMesh& mesh, float below) {
    const navmesh::Graph& graph = mesh.graph();
    for (navmesh::Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
      for (const navmesh::Edge& edge : graph.edges_of(polygon)) {
        if (edge.portal == no_index && spot_at(graph, polygon, edge.from).position.y < below)
          walls_.push_back(edge);
      }
    }
    // Each is a little way into the open, so that no line only grazes a wall.
    for (const navmesh::Edge& before : walls_) {
      for (const navmesh::Edge& after : walls_) {
        if (length(before.to - after.from) > 1e-3F || cross(before.normal, after.normal) >= 0)
          continue;
        corners_.push_back(after.from - unit(before.normal + after.normal) * 2e-3F);
      }
    }
    in_sight_.resize(corners_.size());
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!sees(corners_[i], corners_[j])) continue;
        in_sight_[i].push_back(j);
        in_sight_[j].push_back(i);
      }
    }
  }

  void set_goal(Vec3 goal) {
    goal_ = {goal.x, goal.z};
    distances_.clear();
    for (const Point2 corner : corners_)
      distances_.push_back(sees(corner, goal_) ? length(corner - goal_) : infinity);
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t i = 0; i < corners_.size(); ++i) {
        for (const std::size_t j : in_sight_[i]) {
          const float through = distances_[j] + length(corners_[i] - corners_[j]);
          changed = changed || through < distances_[i];
          distances_[i] = std::min(distances_[i], through);
        }
      }
    }
  }

  [[nodiscard]] float distance_from(Vec3 start) const {
    const Point2 point{start.x, start.z};
    float best = sees(point, goal_) ? length(point - goal_) : infinity;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const float through = distances_[i] + length(point - corners_[i]);
      if (through < best && sees(point, corners_[i])) best = through;
    }
    return best;
  }

 private:
  using Point2 = navmesh::Point2;

  [[nodiscard]] bool sees(Point2 a, Point2 b) const {
    return std::ranges::none_of(walls_, [&](const navmesh::Edge& wall) {
      return (cross(b - a, wall.from - a) > 0) != (cross(b - a, wall.to - a) > 0) &&
             (wall.beyond(a) > 0) != (wall.beyond(b) > 0);
    });
  }

  std::vector<navmesh::Edge> walls_;
  std::vector<Point2> corners_;
  std::vector<std::vector<std::size_t>> in_sight_;
  Point2 goal_;
  std::vector<float> distances_;
};

}  // namespace veld::test
