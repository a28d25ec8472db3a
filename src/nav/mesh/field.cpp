
#include "nav/mesh/backward_search.hpp"
#include "nav/mesh/funnel.hpp"
#include "nav/mesh/stored.hpp"

namespace veld {
namespace navmesh {

struct Order {
  Array<MeshSpot> spots;
  float safe = 0;             // above 0 for flight
  Array<MeshSpot> followers;  // none for a field that covers all
};

namespace {

/// In flight, each unit of distance from the hunters is worth a walk of this many.
constexpr float distance_weight = 2;

/// A field for some followers spreads this many times as far as the farthest, and then as far as so
/// many heights of an agent, so that they can stray.
constexpr float spare_share = 1.25F;
constexpr float spare_heights = 16;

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
  for (int i = 0; i < 6 && backward.holds(node) && !backward.is_goal(node); ++i) {
    node = backward[node].next;
    if (!backward.holds(node) || backward[node].polygon != polygon) continue;
    return backward.is_goal(node) ? backward.choose_goal(polygon, point).node : node;
  }
  return backward.choose(polygon, point).node;
}

/// Also tells whether the way has been closed.
SteerTarget look_down(GraphView view, const BackwardSearch& backward, Index node, Funnel funnel,
                      bool& stale) {
  const Graph& graph = view.graph();
  for (int i = 0;; ++i, node = backward[node].next) {
    stale = !backward.holds(node);
    if (stale) return funnel.cut_short();
    if (backward.is_goal(node)) {
      return funnel.to_end(plan_of(backward.goal(node).position, graph.up),
                           {SteerTarget::goal, node});
    }
    const Portal& portal = graph.portals[backward[node].portal];
    stale = !view.is_open(portal);
    if (stale || i == portals_ahead) return funnel.cut_short();
    if (const std::optional<SteerTarget> mark = funnel.pass(portal)) return *mark;
  }
}

bool leads_to_a_goal(GraphView view, const MeshSpot& from, const BackwardSearch& backward) {
  return std::ranges::any_of(backward.goals(), [&](const MeshSpot& goal) {
    return backward.knows(goal.polygon) && view.leads_to(from.polygon, goal.polygon);
  });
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
  float shown_safe = 0;
  navmesh::Index seeded = 0;  // of the nodes of `danger`
  Array<MeshSpot> awaited{};  // the followers whom it has yet to reach
  float reach = infinity;     // the cost at which it may stop, once it has
  std::uint32_t revision = view.revision();
  std::uint32_t growing_stamp = 0;
  std::uint32_t shown_stamp = 0;

  void order(std::span<const MeshSpot> spots, float distance,
             std::span<const MeshSpot> followers = {}) {
    for (const std::span<const MeshSpot> list : {spots, followers}) {
      for (const MeshSpot& spot : list) {
        if (!is_on(graph, spot)) navmesh::refuse_spot();
      }
    }
    if (wanted.safe == distance && std::ranges::equal(wanted.spots, spots) &&
        std::ranges::equal(wanted.followers, followers))
      return;
    wanted.followers.assign(followers.begin(), followers.end());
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
    awaited = wanted.followers;
    reach = awaited.empty() ? infinity : 0;
    safe > 0 ? growing.reset_among_goals() : growing.reset();
    if (safe > 0) danger.reset();
    for (const MeshSpot& spot : wanted.spots) {
      const MeshSpot goal = renewed_spot(graph, spot);
      if (goal.polygon != no_index) (safe > 0 ? danger : growing).add_goal(goal, 0);
    }
  }

  /// A polygon's refuges are its centre and points near its corners. The safer, the cheaper.
  void add_refuges(navmesh::Index polygon) {
    if (!growing.knows(polygon) || growing.has_goal_in(polygon) || !view.is_open_ground(polygon))
      return;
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

  /// Whether it has spread past every follower who has a way.
  bool covers_followers() {
    for (; !awaited.empty(); awaited.pop_back()) {
      const MeshSpot& spot = awaited.back();
      if (!growing.knows(spot.polygon)) continue;
      const float cost =
          growing.choose(spot.polygon, navmesh::plan_of(spot.position, graph.up)).cost;
      if (cost <= growing.frontier()) {
        reach = std::max(reach, navmesh::spare_share * cost +
                                    navmesh::spare_heights * graph.height * view.cheapest());
      } else if (navmesh::leads_to_a_goal(view, spot, growing)) {
        return false;
      }
    }
    return growing.frontier() > reach;
  }

  /// Flight needs only the ground that is not safe, and the polygons round that.
  void step() {
    if (phase == Phase::measuring) {
      danger.step();
      if (danger.frontier() > safe) phase = Phase::seeding;
    } else if (phase == Phase::seeding) {
      if (seeded < danger.size()) add_refuges(danger[seeded++].polygon);
      if (seeded == danger.size()) phase = Phase::spreading;
    } else {
      growing.step();
      if (growing.frontier() < infinity && !covers_followers()) return;
      shown_safe = safe;
      std::swap(shown, growing);
      shown_stamp = growing_stamp;
      phase = Phase::idle;
    }
  }

  /// For a spot that the shown field has no way from.
  [[nodiscard]] bool is_far_from_hunters(const MeshSpot& spot) const {
    return shown_safe > 0 && shown.knows(spot.polygon);
  }

  [[nodiscard]] bool due() const { return waiting || revision != view.revision(); }
};

MeshField::MeshField(const NavMesh& mesh) : state_(new State{navmesh::GraphView(mesh)}) {}
MeshField::MeshField(MeshField&& other) noexcept = default;
MeshField& MeshField::operator=(MeshField&& other) noexcept = default;
MeshField::~MeshField() = default;

void MeshField::seek(std::span<const MeshSpot> goals, std::span<const MeshSpot> followers) {
  state_->order(goals, 0, followers);
}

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
  const auto spots = [&](Array<MeshSpot>& list) {
    archive(list);
    for (const MeshSpot& spot : list) archive.require(is_on(state.graph, spot), "a field's place");
  };
  spots(state.wanted.spots);
  spots(state.wanted.followers);
  archive(state.wanted.safe, state.waiting, state.revision);
  archive.require(is_distance(state.wanted.safe), "a safe distance");
  if (with_finished) {
    archive(state.shown_stamp, state.shown_safe);
    state.shown.transfer(archive);
  }
  archive.choice(state.phase, Phase::spreading);
  if (state.phase == Phase::idle) return;
  spots(state.awaited);
  archive(state.growing_stamp, state.safe, state.reach);
  archive.require(is_distance(state.safe) && state.reach >= 0, "a field's reach");
  state.growing.transfer(archive);
  if (state.phase == Phase::spreading) return;
  archive(state.seeded);
  state.danger.transfer(archive);
  archive.require(state.seeded <= state.danger.size(), "a flight");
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
  const float cost =
      state_->shown.choose(spot.polygon, navmesh::plan_of(spot.position, state_->graph.up)).cost;
  return cost == infinity && state_->is_far_from_hunters(spot)
             ? -navmesh::distance_weight * state_->shown_safe
             : cost;
}

bool MeshField::is_whole() const { return state_->shown.frontier() == infinity; }

bool MeshField::leaves_out(const MeshSpot& spot) const {
  return !is_whole() && cost(spot) == infinity &&
         navmesh::leads_to_a_goal(state_->view, spot, state_->shown);
}

MeshHeading MeshField::follow(MeshCursor& cursor, const MeshSpot& spot, float margin) const {
  using namespace navmesh;
  const Graph& graph = state_->graph;
  const BackwardSearch& backward = state_->shown;
  check(graph, spot);
  const Sight sight{graph, plan_of(spot.position, graph.up), margin};
  const auto heading_for = [&](SteerTarget mark) {
    if (mark.kind != SteerTarget::goal) return sight.heading(mark, {});
    const bool known = backward.holds(mark.index) && backward.is_goal(mark.index);
    return known ? sight.heading(mark, backward.goal(mark.index).position) : MeshHeading{};
  };
  if (cursor.stamp != state_->shown_stamp) cursor = {.stamp = state_->shown_stamp};
  if (backward.holds(cursor.node) && backward[cursor.node].polygon == spot.polygon) {
    const MeshHeading heading = heading_for(recall(graph, cursor.glance));
    if (still_valid(cursor.glance, heading, margin)) return heading;
  } else {
    cursor.node = node_for(backward, cursor.node, spot.polygon, sight.position);
    if (cursor.node == no_index) {
      return state_->is_far_from_hunters(spot) ? sight.straight(MeshAim::goal, spot.position)
                                               : MeshHeading{};
    }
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
