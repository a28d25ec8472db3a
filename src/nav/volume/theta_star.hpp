// Lazy Theta* (Nash, Koenig and Tovey) over the corners of an octree's leaves. A vertex takes its
// neighbour's parent for its own, and the line to that is tested only when it leaves the heap.
#pragma once

#include "nav/search/heap.hpp"
#include "nav/search/node.hpp"
#include "nav/volume/octree.hpp"

namespace veld::nav {

class ThetaStar {
 public:
  struct Vertex {
    LatticePoint key{};  // a source is on no corner
    Point position{};    // moved off the solids
    float cost = infinity;
    Node parent = no_node;     // a source is its own
    Node neighbour = no_node;  // that offered it, to which the line is clear
    std::uint32_t place = unseen;
  };

  struct Entry {
    std::uint64_t estimate_and_node = 0;

    [[nodiscard]] Node node() const { return static_cast<Node>(estimate_and_node); }
    friend bool operator<(Entry a, Entry b) { return a.estimate_and_node < b.estimate_and_node; }
  };

  /// Begins a search that ends at a goal.
  void seek(Point goal);
  /// Begins one that spreads toward a box and through it, but no farther than the first vertices
  /// beyond `range`.
  void spread(const Bounds& toward, float range = infinity);
  /// The body has to fit there.
  void add_source(const Airspace& air, Point position);

  [[nodiscard]] bool is_exhausted() const { return open_.empty(); }
  [[nodiscard]] std::size_t frontier() const { return open_.entries.size(); }
  [[nodiscard]] std::uint32_t settled_count() const { return settled_count_; }
  [[nodiscard]] bool has_arrived() const { return has_arrived_; }
  /// The vertex that sees the goal once it has arrived, and until then the nearest to it.
  [[nodiscard]] Node best() const { return best_; }
  [[nodiscard]] std::span<const Vertex> vertices() const { return vertices_; }
  [[nodiscard]] bool is_settled(Node node) const {
    return node < vertices_.size() && vertices_[node].place == settled;
  }
  /// `no_node` if the search has not come there.
  [[nodiscard]] Node find(LatticePoint key) const { return slots_[slot_of(key)]; }

  /// Settles one vertex, and returns the effort.
  std::int64_t expand(const Airspace& air, Octree& tree);

  /// Turns a search that is exhausted into one for the ways from its sources to safety, which is
  /// `range` from them. It weighs each place to end up in against the way there.
  void begin_fleeing();
  std::int64_t expand_fleeing(const Airspace& air, const Octree& tree);
  [[nodiscard]] bool flees() const { return !dangers_.empty(); }
  /// How many times its length a way costs near a vertex.
  [[nodiscard]] float danger_at(Node node) const { return flees() ? dangers_[node] : 1; }

  void transfer(Archive& archive);

 private:
  struct Neighbour {
    LatticePoint key{};
    bool is_clear = false;  // they share an open leaf
    Node node = no_node;
  };

  [[nodiscard]] std::size_t slot_of(LatticePoint key) const;
  void rehash();
  Node add(const Airspace& air, const Octree& tree, const Neighbour& corner);
  /// Returns whether one of the vertex's leaves touches the goal.
  bool list_neighbours(const Airspace& air, const Octree& tree, Node node);
  [[nodiscard]] std::array<LatticePoint, 2> box_of(const Octree& tree, Node node) const;
  void check_parent(const Airspace& air, Node node);
  void offer_neighbours(const Airspace& air, const Octree& tree, Node node);
  void push(Node node, float estimate);
  [[nodiscard]] float cost_to_goal(const Airspace& air, Point point) const;
  bool sees(const Airspace& air, Point from, Point to);
  void check(const Archive& archive) const;

  std::optional<Point> goal_;
  Bounds toward_;  // if it has none
  float range_ = infinity;
  Array<Vertex> vertices_;
  Heap<Entry> open_;
  Array<float> dangers_;  // of each vertex, if it flees
  std::uint32_t settled_count_ = 0;
  Node best_ = no_node;
  bool has_arrived_ = false;

  Array<Node> slots_;  // a hash table of the vertices, by their keys
  Array<Neighbour> neighbours_;
  std::int64_t spent_ = 0;
};

}  // namespace veld::nav
