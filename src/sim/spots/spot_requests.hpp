// Agents ask for their spots as they sense, and are answered together at the end of the step.
#pragma once

#include "sim/spots/spot_query.hpp"

namespace veld {

struct SpotRequest {
  SpotAsker asker{};
  std::uint32_t row = 0;
  std::uint32_t spot = 0;     // among those of its species
  float situation = 0;        // for its `situation_key`
  std::uint32_t overdue = 0;  // in steps
  bool is_due = true;
  bool is_urgent = false;  // its situation has changed
  bool is_explained = false;
  std::size_t first_target = 0;
  std::size_t first_input = 0;
};

/// Those of one thread. One that is not served asks again in the next step.
struct SpotRequests {
  Array<SpotRequest> all;
  Array<std::optional<EyePoint>> targets;
  Array<float> inputs;

  void clear() {
    all.clear();
    targets.clear();
    inputs.clear();
  }
};

namespace phase {
/// It takes the spot from those who have nothing to choose.
void ask_for_spots(const Evaluator& evaluate, SpotRequests& requests);
}  // namespace phase

}  // namespace veld
