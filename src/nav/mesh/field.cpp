
#include "nav/mesh/backward_search.hpp"
#include "nav/mesh/funnel.hpp"
#include "nav/mesh/stored.hpp"

namespace veld {
namespace navmesh {

struct Order {
  Array<MeshSpot> spots;
  float safe = 0;  // above 0 for flight
};

namespace {

/// In flight, each unit of distance from the hunters is worth a walk of this many.
constexpr float distance_weight = 2;

/// Tells one field from another by what it was made from, so a rebuilt field has the same stamp.
std::uint32_t stamp_of(const Order& order, std::uint32_t revision) {
  std::uint32_t stamp = revision + 1;
  const auto mix = [&](float number) {
    stamp = (std::rotl(stamp, 13) ^ std::bit_cast<std::uint32_t>(number)) * 0x9E3779B1U;
  };
  mix(order.safe);
  for (const MeshSpot& spot : order.spots) {
    for (const float number : {spot.position.x, spot.position.y, spot.position.z}) mix(number);
  }
  return stamp;
}

/// The node for an agent that has left the polygon of `node`. It keeps to the chain that it chose,
/// since a fresh choice in each polygon could lead it in a ring.
Index node_for(const BackwardSearch& backward, Index node, Index polygon, Point2 point) {
  if (backward.settled(node)) {
    for (int i = 0; i < 6 && !backward.is_goal(node); ++i) {
      node = backward.label(node).next;
      if (!backward.settled(node)) break;
      if (backward.polygon_of(node) != polygon) continue;
      return backward.is_goal(node) ? backward.choose_goal(polygon, point).node : node;
    }
  }
  return backward.choose(polygon, point).node;
}

/// Also tells whether the way has been closed.
SteerTarget look_down(GraphView view, const BackwardSearch& backward, Index node, Funnel funnel,
                      bool& stale) {
  const Graph& graph = view.graph();
  for (int i = 0; !backward.is_goal(node); ++i, node = backward.label(node).next) {
    stale = !view.is_open(graph.portals[node]) || !backward.settled(node);
    if (stale || i == portals_ahead) return funnel.cut_short();
    if (const std::optional<SteerTarget> mark = funnel.pass(graph.portals[node])) return *mark;
  }
  return funnel.to_end(backward.label(node).root, {SteerTarget::goal, node});
}

}  // namespace
}  // namespace navmesh

struct MeshField::State {
  enum class Phase { idle, measuring, seeding, spreading };

  navmesh::GraphView view;
  const navmesh::Graph& graph = view.graph();
  navmesh::BackwardSearch shown{view};
  navmesh::BackwardSearch growing{view};
  navmesh::BackwardSearch danger{view};  // the way to the nearest hunter
  navmesh::Order wanted{};
  bool waiting = false;  // `wanted` has not been begun
  Phase phase = Phase::idle;
  float safe = 0;
  navmesh::Index seeded = 0;
  std::uint32_t revision = view.revision();
  std::uint32_t growing_stamp = 0;
  std::uint32_t shown_stamp = 0;

  void order(std::span<const MeshSpot> spots, float distance) {
    for (const MeshSpot& spot : spots) {
      if (!is_on(graph, spot)) navmesh::refuse_spot();
    }
    if (wanted.safe == distance && std::ranges::equal(wanted.spots, spots)) return;
    wanted.spots.assign(spots.begin(), spots.end());
    wanted.safe = distance;
    waiting = true;
  }

  void begin() {
    waiting = false;
    revision = view.revision();
    growing_stamp = navmesh::stamp_of(wanted, revision);
    safe = wanted.safe;
    seeded = 0;
    phase = safe > 0 ? Phase::measuring : Phase::spreading;
    growing.reset();
    if (safe > 0) danger.reset();
    for (const MeshSpot& spot : wanted.spots) {
      const MeshSpot goal = renewed_spot(graph, spot);
      if (goal.polygon != no_index) (safe > 0 ? danger : growing).add_goal(goal, 0);
    }
  }

  /// A polygon's refuges are its centre and points near its corners. The safer, the cheaper.
  void add_refuges(navmesh::Index polygon) {
    if (!growing.knows(polygon) || !view.is_open_ground(polygon)) return;
    const auto add = [&](navmesh::Point2 point) {
      const float distance = std::min(danger.choose(polygon, point).cost, safe);
      growing.add_goal(spot_at(graph, polygon, point), -navmesh::distance_weight * distance);
    };
    const navmesh::Point2 centre = graph.polygons[polygon].centre;
    add(centre);
    for (const navmesh::Edge& edge : graph.edges_of(polygon)) {
      add(centre + (edge.from - centre) * 0.8F);
    }
  }

  void step() {
    if (phase == Phase::measuring) {
      danger.drop_spent();
      if (danger.frontier() < infinity) danger.step();
      if (danger.frontier() == infinity) phase = Phase::seeding;
    } else if (phase == Phase::seeding) {
      add_refuges(seeded++);
      if (seeded >= graph.polygons.size()) phase = Phase::spreading;
    } else {
      growing.drop_spent();
      if (growing.frontier() < infinity) growing.step();
      if (growing.frontier() < infinity) return;
      std::swap(shown, growing);
      shown_stamp = growing_stamp;
      phase = Phase::idle;
    }
  }

  [[nodiscard]] bool due() const { return waiting || revision != view.revision(); }
};

MeshField::MeshField(const NavMesh& mesh) : state_(new State{navmesh::GraphView(mesh)}) {}
MeshField::MeshField(MeshField&& other) noexcept = default;
MeshField& MeshField::operator=(MeshField&& other) noexcept = default;
MeshField::~MeshField() = default;

void MeshField::seek(std::span<const MeshSpot> goals) { state_->order(goals, 0); }

void MeshField::flee(std::span<const MeshSpot> hunters, float safe) {
  if (std::isnan(safe) || safe <= 0 || safe > navmesh::farthest) {
    throw Error("a safe distance must be above 0, and at most 1e9");
  }
  state_->order(hunters, safe);
}

std::size_t MeshField::advance(std::size_t budget) {
  std::size_t spent = 0;
  try {
    for (; spent < budget && !done(); ++spent) {
      if (state_->phase == State::Phase::idle) state_->begin();
      state_->step();
    }
  } catch (...) {
    state_->phase = State::Phase::idle;
    state_->waiting = true;
    throw;
  }
  return spent;
}

void MeshField::transfer(Archive& archive, bool with_finished) {
  using Phase = State::Phase;
  State& state = *state_;
  const auto is_distance = [](float safe) { return safe >= 0 && safe <= navmesh::farthest; };
  archive(state.wanted.spots, state.wanted.safe, state.waiting, state.revision);
  archive.require(is_distance(state.wanted.safe), "a safe distance");
  for (const MeshSpot& spot : state.wanted.spots) {
    archive.require(is_on(state.graph, spot), "a field's goal");
  }
  if (with_finished) {
    archive(state.shown_stamp);
    state.shown.transfer(archive);
  }
  archive.choice(state.phase, Phase::spreading);
  if (state.phase == Phase::idle) return;
  archive(state.growing_stamp);
  state.growing.transfer(archive);
  if (state.phase == Phase::spreading) return;
  archive(state.safe, state.seeded);
  archive.require(is_distance(state.safe) && state.seeded <= state.graph.polygons.size(),
                  "a flight");
  state.danger.transfer(archive);
}

bool MeshField::done() const { return state_->phase == State::Phase::idle && !state_->due(); }

bool MeshField::between_fields() const { return state_->phase == State::Phase::idle; }

/// The next is then begun at once, whatever was under way or was built before.
void MeshField::forget_order() {
  state_->phase = State::Phase::idle;
  state_->waiting = true;
}

float MeshField::cost(const MeshSpot& spot) const {
  check(state_->graph, spot);
  return state_->shown.choose(spot.polygon, navmesh::plan_of(spot.position, state_->graph.up)).cost;
}

MeshHeading MeshField::follow(MeshCursor& cursor, const MeshSpot& spot, float margin) const {
  using namespace navmesh;
  const Graph& graph = state_->graph;
  const BackwardSearch& backward = state_->shown;
  check(graph, spot);
  const Sight sight{graph, plan_of(spot.position, graph.up), margin};
  const auto heading_for = [&](SteerTarget mark) {
    if (mark.kind != SteerTarget::goal) return sight.heading(mark, {});
    const bool known = backward.is_goal(mark.index) && backward.settled(mark.index);
    return known ? sight.heading(mark, backward.goal(mark.index).position) : MeshHeading{};
  };
  if (cursor.stamp != state_->shown_stamp) cursor = {.stamp = state_->shown_stamp};
  if (backward.settled(cursor.node) && backward.polygon_of(cursor.node) == spot.polygon) {
    const MeshHeading heading = heading_for(recall(graph, cursor.glance));
    if (still_valid(cursor.glance, heading, margin)) return heading;
  } else {
    cursor.node = node_for(backward, cursor.node, spot.polygon, sight.position);
    if (cursor.node == no_index) return {};
  }
  bool stale = false;
  const SteerTarget mark =
      look_down(state_->view, backward, cursor.node, Funnel(sight, spot.polygon), stale);
  MeshHeading heading = heading_for(mark);
  heading.stale = stale;
  cursor.glance = remember(mark, heading);
  return heading;
}

}  // namespace veld
