#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>

#include "space/neighbours/kd_tree.hpp"

namespace veld {

/// Builds a tree when the first thread asks for it, so a step pays only for those that it uses.
class TreeCache {
 public:
  /// Tells trees apart. Its owner says what the first three mean.
  struct Key {
    const void* source = nullptr;
    const void* filter = nullptr;
    std::uint32_t part = 0;
    KdTree::Splits splits{};

    friend bool operator==(const Key&, const Key&) = default;
  };

  /// `fill(tree)` adds the members. The tree lasts until `outdate`.
  template <class Fill>
  [[nodiscard]] const KdTree& get(const Key& key, const Space& space, const Fill& fill) const {
    const std::lock_guard lock(shared_->mutex);
    auto& slots = shared_->slots;
    auto found =
        std::find_if(slots.begin(), slots.end(), [&](const Slot& slot) { return slot.key == key; });
    if (found == slots.end()) found = slots.insert(found, {key, Array<KdTree>(1)});
    if (found->version != version_) {
      found->tree[0].clear();
      fill(found->tree[0]);
      found->tree[0].build(space, key.splits);
      found->version = version_;
    }
    return found->tree[0];
  }

  /// Call it when what the trees are made from has changed.
  void outdate() { ++version_; }

 private:
  struct Slot {
    Key key;
    Array<KdTree> tree;  // just one, which stays where it is as slots are added
    std::uint64_t version = 0;
  };
  struct Shared {
    std::mutex mutex;
    Array<Slot> slots;
  };

  std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
  std::uint64_t version_ = 1;
};

}  // namespace veld
