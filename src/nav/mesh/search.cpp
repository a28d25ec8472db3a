
#include "nav/mesh/backward_search.hpp"
#include "nav/mesh/stored.hpp"
#include "nav/mesh/turns.hpp"

namespace veld {

using navmesh::Index;
using navmesh::Point2;
using navmesh::Portal;

struct MeshSearch::State {
  navmesh::GraphView view;
  const navmesh::Graph& graph = view.graph();
  navmesh::BackwardSearch backward{view};
  MeshSpot from{};
  MeshSpot to{};
  MeshSpot end{};
  std::uint32_t revision = 0;
  std::uint32_t steps = 0;  // since it began
  bool searching = false;

  void begin() {
    const bool reachable = view.leads_to(from.polygon, to.polygon);
    end = reachable ? to : view.nearest_reachable(from.polygon, to.position);
    revision = view.revision();
    backward.reset(from);
    backward.add_goal(end, 0);
    steps = 0;
    searching = true;
  }

  void step() {
    ++steps;
    backward.step();
    searching = backward.frontier() < backward.best().cost;
  }

  void check_done() const {
    if (searching || backward.best().node == no_index) throw Error("the search has not finished");
  }

  [[nodiscard]] Point2 plan(Vec3 point) const { return navmesh::plan_of(point, graph.up); }
  [[nodiscard]] const Portal& portal_of(Index node) const {
    return graph.portals[backward[node].portal];
  }

  /// Adds the next corner after the last of `points`, and returns the node to go on from.
  /// It returns `no_index` after the end.
  Index add_corner(Index node, std::vector<Vec3>& points) const {
    struct Bound {
      Point2 ray{};
      Index node = no_index;
    };
    const Point2 apex = plan(points.back());
    Bound left;
    Bound right;
    for (;; node = backward[node].next) {
      const Portal* const portal = backward.is_goal(node) ? nullptr : &portal_of(node);
      const Point2 to_left = (portal ? portal->left.at : plan(end.position)) - apex;
      const Point2 to_right = (portal ? portal->right.at : plan(end.position)) - apex;
      const bool walked = portal != nullptr && portal->link == no_index;
      if (walked && left.node == no_index && stands_in(*portal, apex)) continue;
      if (cross(right.ray, to_right) >= 0 && cross(left.ray, to_right) > 0) {
        points.push_back(graph.position_of(portal_of(left.node).left));
        return backward[left.node].next;
      }
      if (cross(right.ray, to_right) >= 0) right = {to_right, node};
      if (cross(left.ray, to_left) <= 0 && cross(right.ray, to_left) < 0) {
        points.push_back(graph.position_of(portal_of(right.node).right));
        return backward[right.node].next;
      }
      if (cross(left.ray, to_left) <= 0) left = {to_left, node};
      if (!walked) return add_stop(node, points);
    }
  }

  [[nodiscard]] bool stands_in(const Portal& portal, Point2 point) const {
    return length(nearest_on(portal.left.at, portal.right.at, point) - point) <=
           2 * graph.tolerance;
  }

  /// For a link or the goal.
  Index add_stop(Index node, std::vector<Vec3>& points) const {
    if (backward.is_goal(node)) {
      points.push_back(end.position);
      return no_index;
    }
    points.push_back(graph.position_of(portal_of(node).left));
    points.push_back(graph.position_of(graph.portals[portal_of(node).twin].left));
    return backward[node].next;
  }
};

MeshSearch::MeshSearch(const NavMesh& mesh) : state_(new State{navmesh::GraphView(mesh)}) {}
MeshSearch::MeshSearch(MeshSearch&& other) noexcept = default;
MeshSearch& MeshSearch::operator=(MeshSearch&& other) noexcept = default;
MeshSearch::~MeshSearch() = default;

void MeshSearch::start(const MeshSpot& from, const MeshSpot& to) {
  for (const MeshSpot& spot : {from, to}) {
    if (!is_on(state_->graph, spot)) navmesh::refuse_spot();
  }
  state_->from = from;
  state_->to = to;
  state_->begin();
}

std::size_t MeshSearch::advance(std::size_t budget) {
  State& state = *state_;
  if (state.searching && state.revision != state.view.revision()) state.begin();
  std::size_t spent = 0;
  for (; state.searching && spent < budget; ++spent) state.step();
  return spent;
}

/// A change of the mesh starts a search again, so its ends and a count of steps say all about it.
void MeshSearch::transfer(Archive& archive) {
  State& state = *state_;
  std::uint32_t steps = state.revision == state.view.revision() ? state.steps : 0;
  archive(state.from, state.to, steps);
  if (!archive.reads()) return;
  archive.require(is_on(state.graph, state.from) && is_on(state.graph, state.to), "a search");
  state.begin();
  advance(steps);
}

bool MeshSearch::done() const { return !state_->searching; }

MeshRoute MeshSearch::find(const MeshSpot& from, const MeshSpot& to) {
  start(from, to);
  advance(std::numeric_limits<std::size_t>::max());
  return route();
}

bool MeshSearch::reaches_goal() const { return state_->end == state_->to; }

float MeshSearch::cost() const {
  state_->check_done();
  return state_->backward.best().cost;
}

MeshRoute MeshSearch::route() const {
  using namespace navmesh;
  const State& state = *state_;
  state.check_done();
  constexpr int spare_bits = 12;  // for the way back of an agent that is pushed off
  std::array<Index, turn_bits> portals{};
  std::size_t count = 0;
  Index node = state.backward.best().node;
  for (int bits = spare_bits; !state.backward.is_goal(node); node = state.backward[node].next) {
    bits += turn_width(state.graph, state.backward[node].polygon);
    if (bits > turn_bits) break;
    portals[count++] = state.backward[node].portal;
  }
  MeshRoute route{.polygon = state.backward[node].polygon,
                  .partial = static_cast<std::uint8_t>(state.backward.is_goal(node) ? 0 : 1),
                  .end = state.end.position,
                  .revision = state.graph.revision};
  Turns turns(state.graph, route);
  while (count > 0) turns.put(portals[--count]);
  turns.store(route);
  return route;
}

void MeshSearch::corners(std::vector<Vec3>& points) const {
  state_->check_done();
  points.assign(1, state_->from.position);
  for (Index node = state_->backward.best().node; node != no_index;)
    node = state_->add_corner(node, points);
}

}  // namespace veld
