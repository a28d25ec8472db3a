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
  /// It finds at most one in a step.
  void find_passage(const TrafficJob& job);

  Array<PassageTraffic> passages_;
  LinkQueues link_queues_;
};

}  // namespace veld
