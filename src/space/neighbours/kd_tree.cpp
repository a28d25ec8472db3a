#include "space/neighbours/kd_tree.hpp"

namespace veld {
namespace {

KdTree::Node node_of(const KdTree::Member& member, std::uint32_t at) {
  return {.bounds = {member.position, member.position},
          .least_team = member.team,
          .most_team = member.team,
          .best = member.data,
          .least_size = member.data.size,
          .weight = member.weight,
          .first = at,
          .end = at + 1};
}

/// Extends a node by the members that follow it.
void join(KdTree::Node& node, const KdTree::Node& next) {
  node.bounds.include(next.bounds);
  node.least_team = min(node.least_team, next.least_team);
  node.most_team = max(node.most_team, next.most_team);
  node.best = {max(node.best.size, next.best.size), max(node.best.value, next.best.value),
               std::min(node.best.index, next.best.index),
               std::min(node.best.place, next.best.place)};
  node.least_size = min(node.least_size, next.least_size);
  node.weight += next.weight;
  node.end = next.end;
}

template <class Keys, class Coordinate>
std::pair<float, float> range_of(Keys keys, Coordinate of) {
  std::pair range(infinity, -infinity);
  for (const auto& key : keys) range = {min(range.first, of(key)), max(range.second, of(key))};
  return range;
}

}  // namespace

void KdTree::build(const Space& space, Splits splits) {
  wraps_ = space.edges == Edges::wrap;
  size_ = to_point(space.size);
  const auto count = static_cast<std::uint32_t>(added_.size());
  members_.clear();
  nodes_.clear();
  grow_to(keys_, count);
  grow_to(spare_, count);
  reserve_more(members_, count);
  for (std::uint32_t i = 0; i < count; ++i) keys_[i] = {added_[i].position, i};
  if (count > 0) build(0, count, 0, splits);
  chain_indices();
}

void KdTree::build(std::uint32_t first, std::uint32_t end, std::size_t depth, Splits splits) {
  const std::span keys(keys_.data() + first, end - first);
  if (keys.size() <= leaf_size) {
    for (const Key& key : keys) members_.push_back(added_[key.member]);
    Node leaf = node_of(members_[first], first);
    for (std::uint32_t at = first + 1; at < end; ++at) join(leaf, node_of(members_[at], at));
    return nodes_.push_back(leaf);
  }

  const bool deep = depth >= most_depth / 2;
  std::uint32_t lower = depth < splits.team_levels ? split_by_team(keys, deep) : 0;
  if (lower == 0) {
    lower = splits.sizes && !deep ? split_by_size(keys) : 0;
    splits = {.sizes = lower > 0};
  }
  const std::uint32_t middle = first + (lower > 0 ? lower : split_by_place(keys, deep));
  const std::size_t number = nodes_.size();
  nodes_.emplace_back();
  build(first, middle, depth + 1, splits);
  const auto upper = static_cast<std::uint32_t>(nodes_.size());
  build(middle, end, depth + 1, splits);
  nodes_[number] = nodes_[number + 1];
  join(nodes_[number], nodes_[upper]);
  nodes_[number].upper = upper;
}

/// 0 if they are all of one team.
std::uint32_t KdTree::split_by_team(std::span<Key> keys, bool deep) {
  const auto team = [&](const Key& key) { return added_[key.member].team; };
  const auto [least, most] = range_of(keys, team);
  return least < most ? split(keys, least, most, deep, team) : 0;
}

/// 0 if they are alike.
std::uint32_t KdTree::split_by_size(std::span<Key> keys) {
  const auto size = [&](const Key& key) { return max(added_[key.member].data.size, 0.01F); };
  const auto [least, most] = range_of(keys, size);
  if (most <= 4 * least) return 0;
  const float cut = sqrt(least) * sqrt(most);
  return split(keys, cut, cut, false, size);
}

std::uint32_t KdTree::split_by_place(std::span<Key> keys, bool deep) {
  Bounds box{keys[0].position, keys[0].position};
  for (const Key& key : keys) box.include({key.position, key.position});
  const auto sides = (box.high - box.low).parts;
  const auto axis = static_cast<int>(std::max_element(sides.begin(), sides.end()) - sides.begin());
  if (sides[axis] == 0) return static_cast<std::uint32_t>(keys.size() / 2);
  return split(keys, box.low[axis], box.high[axis], deep,
               [axis](const Key& key) { return key.position[axis]; });
}

/// Puts the lower ones first, and returns how many they are. Cutting midway is quickest. Deep down
/// it cuts at the median, which bounds the depth. Either gives one order in any standard library.
template <class Coordinate>
std::uint32_t KdTree::split(std::span<Key> keys, float low, float high, bool deep, Coordinate of) {
  if (deep) {
    std::sort(keys.begin(), keys.end(), [&](const Key& a, const Key& b) {
      return std::pair(of(a), a.member) < std::pair(of(b), b.member);
    });
    return static_cast<std::uint32_t>(keys.size() / 2);
  }
  const float midway = low / 2 + high / 2;
  const float cut = low < midway && midway < high ? midway : high;
  Key* const uppers = spare_.data();
  std::uint32_t lower = 0;
  std::uint32_t upper = 0;
  for (const Key key : keys) {  // with no branch, which would be a coin toss
    const std::uint32_t is_lower = of(key) < cut ? 1 : 0;
    keys[lower] = uppers[upper] = key;
    lower += is_lower;
    upper += 1 - is_lower;
  }
  std::copy_n(uppers, upper, keys.begin() + lower);
  return lower;
}

void KdTree::chain_indices() {
  grow_to(next_of_index_, members_.size());
  for (const Member& member : members_) {
    if (member.data.index == none) continue;
    grow_to(first_of_index_, std::size_t{member.data.index} + 1);
    first_of_index_[member.data.index] = none;
  }
  for (std::uint32_t at = 0; at < members_.size(); ++at) {
    const std::uint32_t index = members_[at].data.index;
    if (index != none) next_of_index_[at] = std::exchange(first_of_index_[index], at);
  }
}

}  // namespace veld
