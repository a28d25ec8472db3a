#pragma once

#include <optional>

#include "base/array.hpp"
#include "base/vec.hpp"

namespace veld {

/// How an agent that takes turns with others is to go in this step.
struct Pacing {
  float pace = 1;              // the share of its speed
  Point way{};                 // zero for its own
  bool may_take_link = false;  // that has a capacity
};

/// Those of this step, by the agents' indices. Nothing of it lasts until the next.
class Pacings {
 public:
  [[nodiscard]] bool empty() const { return indices_.empty(); }
  [[nodiscard]] std::optional<Pacing> of(std::uint32_t index) const {
    return !empty() && index < by_index_.size() ? by_index_[index] : std::nullopt;
  }
  void reserve(std::size_t indices) {
    grow_to(by_index_, indices);
    indices_.reserve(256);
  }
  void set(std::uint32_t index, Pacing pacing) {
    grow_to(by_index_, std::size_t{index} + 1);
    indices_.push_back(index);
    by_index_[index] = pacing;
  }
  void clear() {
    for (const std::uint32_t index : indices_) by_index_[index].reset();
    indices_.clear();
  }

 private:
  Array<std::optional<Pacing>> by_index_;
  Array<std::uint32_t> indices_;
};

}  // namespace veld
