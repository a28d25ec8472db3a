#pragma once

#include <array>
#include <cstdint>

#include "space/obstacles/obstacles.hpp"

namespace veld::nav {

/// Where a volume last changed, so that a way which is far from there can be kept.
class ChangeLog {
 public:
  [[nodiscard]] std::uint64_t version() const { return version_; }
  void add(const Bounds& box) { boxes_[version_++ % boxes_.size()] = box; }

  /// Whether a change since `version` may lie on a way between two points that is at most
  /// `longest`.
  [[nodiscard]] bool may_affect(std::uint64_t version, Point from, Point to, float longest) const {
    return any_since(version, [&](const Bounds& box) {
      return box.distance_to(from) + box.distance_to(to) <= longest;
    });
  }
  [[nodiscard]] bool may_touch(std::uint64_t version, const Bounds& place) const {
    return any_since(version, [&](const Bounds& box) { return box.meets(place); });
  }

  void transfer(Archive& archive) {
    archive(version_);
    archive.items(boxes_.data(),
                  static_cast<std::size_t>(std::min<std::uint64_t>(version_, boxes_.size())));
  }

 private:
  template <class Test>
  [[nodiscard]] bool any_since(std::uint64_t version, const Test& test) const {
    if (version_ - version > boxes_.size()) return true;
    for (; version != version_; ++version) {
      if (test(boxes_[version % boxes_.size()])) return true;
    }
    return false;
  }

  std::uint64_t version_ = 0;
  std::array<Bounds, 64> boxes_{};
};

}  // namespace veld::nav
