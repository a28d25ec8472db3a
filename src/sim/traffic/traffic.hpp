#pragma once

#include "sim/traffic/link_queues.hpp"
#include "sim/traffic/passage_traffic.hpp"

namespace veld {

/// Has agents take turns where there is no room for all: in a passage for one, once it has jammed,
/// and at a link that has a capacity.
class Traffic {
 public:
  /// Gives the navigator the pacings of this step.
  void direct(const TrafficJob& job);
  void transfer(Archive& archive);

 private:
  [[nodiscard]] std::span<PassageTraffic> in_use() { return std::span(passages_).first(used_); }
  void reserve(const TrafficJob& job);
  /// It finds at most one in a step.
  void find_passage(const TrafficJob& job);

  Array<PassageTraffic> passages_;  // those past the ones in use are kept for their memory
  std::size_t used_ = 0;
  LinkQueues link_queues_;
};

}  // namespace veld
