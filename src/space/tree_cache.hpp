#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "space/kd_tree.hpp"

namespace veld {

/// Builds a tree when the first thread asks for it, so a step pays only for those that it uses.
class TreeCache {
 public:
  /// Tells trees apart. Its owner says what the first three mean.
  struct Key {
    const void* source = nullptr;
    const void* filter = nullptr;
    std::uint32_t part = 0;
    bool by_team = false;

    friend bool operator==(const Key&, const Key&) = default;
  };

  /// `fill(tree)` adds the members. The tree lasts until `outdate`.
  template <class Fill>
  [[nodiscard]] const KdTree& get(const Key& key, const Space& space, const Fill& fill) const {
    const std::lock_guard lock(shared_->mutex);
    auto& slots = shared_->slots;
    auto found =
        std::find_if(slots.begin(), slots.end(), [&](const Slot& slot) { return slot.key == key; });
    if (found == slots.end()) found = slots.insert(found, {key, std::make_unique<KdTree>()});
    if (found->version != version_) {
      found->tree->clear();
      fill(*found->tree);
      found->tree->build(space, key.by_team);
      found->version = version_;
    }
    return *found->tree;
  }

  /// Call it when what the trees are made from has changed.
  void outdate() { ++version_; }

 private:
  struct Slot {
    Key key;
    std::unique_ptr<KdTree> tree;
    std::uint64_t version = 0;
  };
  struct Shared {
    std::mutex mutex;
    std::vector<Slot> slots;
  };

  std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
  std::uint64_t version_ = 1;
};

}  // namespace veld
