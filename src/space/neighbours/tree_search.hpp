#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "space/neighbours/kd_tree.hpp"
#include "space/neighbours/viewpoint.hpp"

namespace veld {

/// What may hide members from one agent. A box is given as offsets from it.
class Occluders {
 public:
  [[nodiscard]] virtual bool hide(std::uint32_t index, Point offset) = 0;
  /// These two spare a line to each member of the node. False is always a safe answer.
  [[nodiscard]] virtual bool hide_all(const Bounds& box, const KdTree::Node& node) = 0;
  [[nodiscard]] virtual bool hide_none(const Bounds& box, const KdTree::Node& node) = 0;

 protected:
  Occluders() = default;
  Occluders(const Occluders&) = default;
  Occluders& operator=(const Occluders&) = default;
  ~Occluders() = default;
};

/// The sum of the weights of those in view. It takes a node whole where it can.
[[nodiscard]] float count_in_view(const KdTree& tree, const Viewpoint& view,
                                  Occluders* walls = nullptr);

/// Hands out the members in one agent's view, roughly the best first. The caller tests each, and
/// keeps those that pass. Once it has enough, only better ones are handed out.
class TreeSearch {
 public:
  static constexpr std::size_t most_kept = 33;

  struct Find {
    Rank rank{};
    const KdTree::Member* member = nullptr;
  };

  /// It is to keep the best `wanted`, or with 0 to hand out all. Those must be better than `bound`.
  void start(const Viewpoint& view, std::size_t wanted, Rank bound = {});
  /// Turns to a tree. What it kept from another stays.
  void enter(const KdTree& tree);

  /// Null at the end. It may pass over those whom the walls hide.
  [[nodiscard]] const KdTree::Member* next(Occluders* walls = nullptr);
  void keep_last();
  /// Tells it that the walls hid the last one.
  void note_hidden() { ++hidden_; }
  /// Enters a tree, and keeps the best that are in sight.
  void run(const KdTree& tree, Occluders* walls = nullptr);

  /// The best is first.
  [[nodiscard]] std::span<const Find> kept() const { return {kept_.data(), kept_count_}; }

  Viewpoint view;

 private:
  struct Branch {
    Rank rank;
    std::uint32_t node = 0;
  };

  [[nodiscard]] VELD_INLINE Rank rank_of(std::uint32_t number) const;
  void descend(std::uint32_t number, Occluders* walls);
  void open_leaf(const KdTree::Node& leaf);

  const KdTree* tree_ = nullptr;
  std::size_t wanted_ = 0;
  Rank bound_;
  std::size_t hidden_ = 0;  // how many the walls have hidden
  std::size_t depth_ = 0;
  std::size_t waiting_count_ = 0;
  std::size_t kept_count_ = 0;
  std::array<Find, KdTree::leaf_size> waiting_;  // of a leaf, the best last
  std::array<Branch, KdTree::most_depth + 1> stack_;
  std::array<Find, most_kept> kept_;
};

}  // namespace veld
