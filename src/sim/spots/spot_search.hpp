// Finds the best place to stand, by branch and bound.
#pragma once

#include <vector>

#include "sim/spots/lattice.hpp"
#include "sim/spots/spot_query.hpp"
#include "veld/explanation.hpp"

namespace veld {

/// The memory that searches work in. A thread needs its own.
class SpotSearch {
 public:
  struct Result {
    std::optional<PlaceFacts> best{};
    std::int64_t tests = 0;  // what it has spent of a budget
  };

  /// A tie goes to the place that the agent has, and then to the nearer.
  [[nodiscard]] Result find(const SpotQuery& query);
  /// Puts every place to every test that it takes to judge it.
  [[nodiscard]] std::vector<Explanation::Spot::Candidate> survey(const SpotQuery& query);

 private:
  class Run;

  struct Node {
    enum Stage : std::uint8_t { box, unfitted, sighted, walked };

    PlaceFacts facts{};
    LatticeBox cells{};
    Stage stage = box;
  };

  /// The greatest is worked on first.
  struct Waiting {
    float score = 0;  // the most that it may be
    float distance = 0;
    std::uint32_t node = 0;

    friend bool operator<(const Waiting& a, const Waiting& b) {
      if (a.score != b.score) return a.score < b.score;
      return a.distance != b.distance ? a.distance > b.distance : a.node > b.node;
    }
  };

  Array<Node> nodes_;
  Array<Waiting> heap_;
  nav::WayFinder finder_;
};

}  // namespace veld
