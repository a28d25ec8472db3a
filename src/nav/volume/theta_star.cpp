#include "nav/volume/theta_star.hpp"

#include "nav/stored.hpp"
#include "space/obstacles/obstacles.hpp"

namespace veld {

static_assert(sizeof(nav::ThetaStar::Vertex) == 40);
template <>
inline constexpr bool is_packed<nav::ThetaStar::Vertex> = true;
template <>
inline constexpr bool is_packed<nav::ThetaStar::Entry> = true;

namespace nav {
namespace {

constexpr LatticePoint off_the_lattice{-1, -1, -1};
/// The `place` of a vertex where the body has no room.
constexpr std::uint32_t no_room = settled + 1;
/// A way through corners is a little longer than it will be once it is tight. Without this, all the
/// vertices that are as good would be tried.
constexpr float estimate_weight = 1.04F;

std::uint64_t hash_of(LatticePoint key) {
  const auto part = [&](std::size_t axis) { return static_cast<std::uint64_t>(key[axis]); };
  return part(0) * 0x9E3779B97F4A7C15U + part(1) * 0xC2B2AE3D27D4EB4FU +
         part(2) * 0x165667B19E3779F9U;
}

}  // namespace

void ThetaStar::seek(Point goal) {
  spread({});
  goal_ = goal;
}

void ThetaStar::spread(const Bounds& toward, float range) {
  goal_.reset();
  toward_ = toward;
  range_ = range;
  vertices_.clear();
  open_.entries.clear();
  dangers_.clear();
  settled_count_ = 0;
  best_ = no_node;
  has_arrived_ = false;
  rehash();
}

void ThetaStar::add_source(const Airspace& air, Point position) {
  const auto node = static_cast<Node>(vertices_.size());
  vertices_.push_back({off_the_lattice, position, 0, node, node});
  push(node, cost_to_goal(air, position));
}

std::size_t ThetaStar::slot_of(LatticePoint key) const {
  const std::size_t mask = slots_.size() - 1;
  auto slot = static_cast<std::size_t>(hash_of(key) >> 36U) & mask;
  const auto is_another = [&](const LatticePoint& other) {
    return other[0] != key[0] || other[1] != key[1] || other[2] != key[2];
  };
  while (slots_[slot] != no_node && is_another(vertices_[slots_[slot]].key))
    slot = (slot + 1) & mask;
  return slot;
}

void ThetaStar::rehash() {
  slots_.assign(std::bit_ceil(std::max<std::size_t>(4 * vertices_.size(), 1024)), no_node);
  for (Node node = 0; node < vertices_.size(); ++node) {
    if (vertices_[node].key != off_the_lattice) slots_[slot_of(vertices_[node].key)] = node;
  }
}

Node ThetaStar::add(const Airspace& air, const Octree& tree, const Neighbour& corner) {
  Vertex vertex{corner.key, tree.position(corner.key)};
  if (!corner.is_clear) {
    spent_ += effort::fit;
    // To move it a little finds the gaps that no corner is just in the middle of.
    const Point inside = air.confined(vertex.position);
    std::optional<Point> place = air.fitted(inside);
    if (place && air.is_level()) {
      const int up = up_axis(air.space());
      if ((*place)[up] != vertex.position[up]) place.reset();
    }
    if (!place || length(*place - inside) > 2 * tree.unit()) vertex.place = no_room;
    vertex.position = place.value_or(inside);
  }
  if (2 * vertices_.size() >= slots_.size()) rehash();
  vertices_.push_back(vertex);
  return slots_[slot_of(corner.key)] = static_cast<Node>(vertices_.size() - 1);
}

void ThetaStar::push(Node node, float estimate) {
  open_.offer({std::uint64_t{bits_of(vertices_[node].cost + estimate)} << 32U | node}, vertices_);
}

float ThetaStar::cost_to_goal(const Airspace& air, Point point) const {
  return estimate_weight * (goal_ ? air.cost(point, nearest_image(*goal_, point, air.space()))
                                  : toward_.distance_to(point));
}

bool ThetaStar::sees(const Airspace& air, Point from, Point to) {
  spent_ += effort::line;
  return air.is_clear(from, to);
}

/// The limits may have moved it far from its corner, and then its leaves are those where it is.
std::array<LatticePoint, 2> ThetaStar::box_of(const Octree& tree, Node node) const {
  const Vertex& vertex = vertices_[node];
  const std::array<LatticePoint, 2> round = tree.box_round(vertex.position);
  const std::array own{vertex.key, vertex.key};
  return Octree::Leaf{round[0], 1}.touches(own) ? own : round;
}

bool ThetaStar::list_neighbours(const Airspace& air, const Octree& tree, Node node) {
  const Vertex& vertex = vertices_[node];
  const std::array<LatticePoint, 2> box = box_of(tree, node);
  const bool is_on_its_corner = box[0] == box[1];
  const auto goal =
      tree.box_round(nearest_image(goal_.value_or(Point{}), vertex.position, air.space()));
  bool touches_goal = false;
  neighbours_.clear();
  // A hash table of 1 more than their places in that. At most 27 leaves touch a box, so it has
  // room.
  std::array<std::uint8_t, 256> places{};
  std::array<std::uint64_t, 256> hashes;  // left unset, to save the time
  tree.for_each_leaf(box, [&](const Octree::Leaf& leaf) {
    touches_goal = touches_goal || leaf.touches(goal);
    for (unsigned which = 0; which < 8; ++which) {
      const LatticePoint key = leaf.corner(which);
      const std::uint64_t hash = hash_of(key);
      // Most are corners of several of its leaves.
      std::size_t slot = hash >> 56U;
      while (places[slot] != 0 && hashes[slot] != hash) slot = (slot + 1) % places.size();
      if (places[slot] == 0) {
        neighbours_.push_back({key, false, find(key)});
        places[slot] = static_cast<std::uint8_t>(neighbours_.size());
        hashes[slot] = hash;
      }
      if (leaf.is_open && is_on_its_corner) neighbours_[places[slot] - 1].is_clear = true;
    }
  });
  return touches_goal && goal_;
}

/// If it does not see the parent that it took on trust, it takes the best of its neighbours.
void ThetaStar::check_parent(const Airspace& air, Node node) {
  Vertex& vertex = vertices_[node];
  if (vertex.parent == vertex.neighbour ||
      sees(air, vertices_[vertex.parent].position, vertex.position))
    return;
  const auto cost_by = [&](Node other) {
    return vertices_[other].cost + air.cost(vertices_[other].position, vertex.position);
  };
  vertex.parent = vertex.neighbour;
  vertex.cost = cost_by(vertex.parent);
  for (const Neighbour& other : neighbours_) {
    if (other.node == node || !is_settled(other.node) || cost_by(other.node) >= vertex.cost ||
        !(other.is_clear || sees(air, vertices_[other.node].position, vertex.position)))
      continue;
    vertex.parent = other.node;
    vertex.cost = cost_by(other.node);
  }
}

void ThetaStar::offer_neighbours(const Airspace& air, const Octree& tree, Node node) {
  const Vertex own = vertices_[node];
  const Vertex parent = vertices_[own.parent];
  for (const Neighbour& corner : neighbours_) {
    const Node other = corner.node != no_node ? corner.node : add(air, tree, corner);
    Vertex& vertex = vertices_[other];
    if (vertex.place >= settled) continue;
    const float cost = parent.cost + air.cost(parent.position, vertex.position);
    if (cost >= vertex.cost || !(corner.is_clear || sees(air, own.position, vertex.position)))
      continue;
    vertex.cost = cost;
    vertex.parent = own.parent;
    vertex.neighbour = node;
    push(other, cost_to_goal(air, vertex.position));
  }
}

std::int64_t ThetaStar::expand(const Airspace& air, Octree& tree) {
  const Node node = open_.take(vertices_).node();
  ++settled_count_;
  spent_ = effort::vertex + tree.refine(air, box_of(tree, node));
  const bool touches_goal = list_neighbours(air, tree, node);
  check_parent(air, node);

  const Point position = vertices_[node].position;
  has_arrived_ = touches_goal &&
                 sees(air, position, nearest_image(goal_.value_or(Point{}), position, air.space()));
  if (has_arrived_ || best_ == no_node ||
      cost_to_goal(air, position) < cost_to_goal(air, vertices_[best_].position))
    best_ = node;
  if (!has_arrived_ && vertices_[node].cost < range_) offer_neighbours(air, tree, node);
  return spent_;
}

void ThetaStar::begin_fleeing() {
  constexpr float worth_of_distance = 2;
  const float berth = min(3, range_ / 2);
  dangers_.assign(vertices_.size(), 1);
  for (Node node = 0; node < vertices_.size(); ++node) {
    Vertex& vertex = vertices_[node];
    const bool is_a_place = vertex.place == settled && vertex.key[0] >= 0;
    vertex.place = is_a_place ? unseen : no_room;
    if (!is_a_place) continue;
    dangers_[node] += 4 * max(1 - vertex.cost / berth, 0);
    vertex.cost = worth_of_distance * max(range_ - vertex.cost, 0);
    vertex.parent = vertex.neighbour = node;
    push(node, 0);
  }
}

/// A line at any angle might pass the hunter, so these ways keep to the leaves' corners.
std::int64_t ThetaStar::expand_fleeing(const Airspace& air, const Octree& tree) {
  const Node node = open_.take(vertices_).node();
  spent_ = effort::vertex;
  list_neighbours(air, tree, node);
  const Vertex own = vertices_[node];
  for (const Neighbour& other : neighbours_) {
    if (other.node == no_node || vertices_[other.node].place >= settled) continue;
    Vertex& vertex = vertices_[other.node];
    const float cost = own.cost + air.cost(own.position, vertex.position) *
                                      (dangers_[node] + dangers_[other.node]) / 2;
    if (cost >= vertex.cost || !(other.is_clear || sees(air, own.position, vertex.position)))
      continue;
    vertex.cost = cost;
    vertex.parent = vertex.neighbour = node;
    push(other.node, 0);
  }
  return spent_;
}

void ThetaStar::check(const Archive& archive) const {
  archive.require((!goal_ || is_sound(to_vec3(*goal_))) && range_ > 0 &&
                      is_sound(to_vec3(toward_.low)) && is_sound(to_vec3(toward_.high)) &&
                      (dangers_.empty() || dangers_.size() == vertices_.size()) &&
                      (best_ == no_node ? !has_arrived_ : best_ < vertices_.size()),
                  "a search in a volume");
  for (Node node = 0; node < vertices_.size(); ++node) {
    const Vertex& vertex = vertices_[node];
    const bool is_open = vertex.place < open_.entries.size();
    const bool has_parents =
        vertex.parent < vertices_.size() && vertex.neighbour < vertices_.size();
    archive.require(is_sound(to_vec3(vertex.position)) && vertex.cost >= 0 &&
                        (is_open ? open_.entries[vertex.place].node() == node
                                 : vertex.place >= unseen && vertex.place <= no_room) &&
                        (has_parents || !(is_open || vertex.place == settled || node == best_)) &&
                        (!flees() || (vertex.place != unseen && dangers_[node] >= 1)),
                    "a search's vertex");
  }
  for (std::uint32_t place = 0; place < open_.entries.size(); ++place) {
    const Node node = open_.entries[place].node();
    archive.require(node < vertices_.size() && vertices_[node].place == place, "a search's queue");
  }
}

void ThetaStar::transfer(Archive& archive) {
  archive(goal_, toward_, range_, vertices_, open_.entries, dangers_, settled_count_, best_,
          has_arrived_);
  if (!archive.reads()) return;
  if (archive.validates()) check(archive);
  rehash();
}

}  // namespace nav
}  // namespace veld
