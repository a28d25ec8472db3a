#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "replay/description.hpp"

namespace veld::studio {

/// Evenly spaced frames of a run. Its size is bounded, whatever the run's length or population.
class FrameRecorder {
 public:
  struct Limits {
    std::size_t agents;  // in a frame
    std::size_t bytes;
    std::uint64_t least_stride;  // in steps
  };

  FrameRecorder(const World& world, std::string_view title, Limits limits);

  /// Called at the start, and after each step.
  void observe(const World& world);
  /// The frames, each after its length, with the world as it now stands for the last.
  [[nodiscard]] std::string finish(const World& world);

  [[nodiscard]] const Json& scene() const { return scene_; }
  /// Of so many agents, one is kept.
  [[nodiscard]] std::size_t one_in() const { return one_in_; }

 private:
  void add_frame(const World& world);

  Limits limits_;
  Json scene_;
  ObstacleWatch obstacles_;
  std::vector<std::string> frames_;
  std::size_t bytes_ = 0;
  std::size_t one_in_ = 1;
  std::uint64_t stride_;
  std::uint64_t last_step_ = 0;  // of the last frame
};

}  // namespace veld::studio
