#pragma once

#include "base/array.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

struct TrafficJob;

/// Lets agents onto the links that have a capacity, in the order in which they came. It keeps
/// nothing from step to step: who waits, and since when, is on their blackboards.
class LinkQueues {
 public:
  void direct(const TrafficJob& job);

 private:
  struct User {
    std::uint32_t link = 0;
    float waited = 0;  // infinite for one that is on it
    std::uint32_t index = 0;
    Address address{};
    bool goes_back = false;  // from the link's end to its start
  };

  void gather(const TrafficJob& job, std::size_t herd);
  static void admit(const TrafficJob& job, std::span<const User> users);

  Array<User> users_;
};

}  // namespace veld
