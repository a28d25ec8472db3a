#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "space/obstacles/piece_tree.hpp"
#include "veld/space.hpp"

namespace veld {

/// A k-d tree of agents or noises. It answers exactly where a grid would be slow: in a dense
/// crowd, from far away, or when each find has to pass a test. `TreeSearch` walks it.
class KdTree {
 public:
  static constexpr std::uint32_t leaf_size = 12;
  static constexpr std::size_t most_depth = 64;
  static constexpr std::uint32_t none = 0xFFFFFFFF;

  /// What a member is ranked by. A node holds the best of each among its members.
  struct MemberData {
    float size = 0;              // a body's radius, or a noise's range
    float value = 0;             // of a noise
    std::uint32_t index = none;  // of the agent's id, or the sender's
    std::uint32_t place = 0;     // in the array that it came from
  };

  struct Member {
    Point position{};
    float team = 0;
    MemberData data{};
    float weight = 1;  // what it adds to a count: a whole number
  };

  /// A node is followed by its lower half. It is a leaf if it has no `upper` half.
  struct Node {
    Bounds bounds{};
    float least_team = 0;
    float most_team = 0;
    MemberData best{};
    float least_size = 0;
    float weight = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint32_t upper = 0;

    [[nodiscard]] std::uint32_t count() const { return end - first; }
    [[nodiscard]] bool is_point() const { return bounds.low.parts == bounds.high.parts; }
  };

  /// What the top of a tree is split by, before it is by place.
  struct Splits {
    std::uint8_t team_levels = 0;  // at most so many levels
    bool sizes = false;            // until they are within a factor of 4

    friend bool operator==(Splits, Splits) = default;
  };
  /// Gives each team a subtree, which suits a search for one team and no other search.
  static constexpr std::uint8_t every_team = most_depth;

  void clear() { added_.clear(); }
  void add(const Member& member) { added_.push_back(member); }
  /// Call it after the last `add`.
  void build(const Space& space, Splits splits);

  [[nodiscard]] bool wraps() const { return wraps_; }
  /// Of the world.
  [[nodiscard]] float size(int axis) const { return size_[axis]; }
  [[nodiscard]] bool empty() const { return members_.empty(); }
  [[nodiscard]] const Node& node(std::uint32_t number) const { return nodes_[number]; }
  [[nodiscard]] std::span<const Member> members(const Node& node) const {
    return {members_.data() + node.first, node.count()};
  }

  /// Calls `visit` with each member of that index.
  template <class Visit>
  void for_each_of(std::uint32_t index, const Visit& visit) const {
    std::uint32_t at = index < first_of_index_.size() ? first_of_index_[index] : none;
    for (; at < members_.size() && members_[at].data.index == index; at = next_of_index_[at]) {
      visit(members_[at]);
    }
  }

 private:
  /// What building moves about, in place of a whole member.
  struct Key {
    Point position;
    std::uint32_t member;
  };

  void build(std::uint32_t first, std::uint32_t end, std::size_t depth, Splits splits);
  [[nodiscard]] std::uint32_t split_by_team(std::span<Key> keys, bool deep);
  [[nodiscard]] std::uint32_t split_by_size(std::span<Key> keys);
  [[nodiscard]] std::uint32_t split_by_place(std::span<Key> keys, bool deep);
  template <class Coordinate>
  std::uint32_t split(std::span<Key> keys, float low, float high, bool deep, Coordinate of);
  void chain_indices();

  bool wraps_ = false;
  Point size_{};
  Array<Member> added_;
  Array<Member> members_;
  Array<Node> nodes_;
  Array<Key> keys_;
  Array<Key> spare_;
  Array<std::uint32_t> first_of_index_;  // stale for an index that no member has
  Array<std::uint32_t> next_of_index_;
};

}  // namespace veld
