#pragma once

#include <string>
#include <string_view>

#include "replay/frame_recorder.hpp"
#include "replay/series.hpp"

namespace veld::studio {

/// A run as one file of HTML, of bounded size, which needs no server.
class ReplayPage {
 public:
  ReplayPage(const World& world, std::string_view title);

  /// Called at the start, and after each step.
  void observe(const World& world);
  [[nodiscard]] std::string finish(const World& world);

 private:
  FrameRecorder recorder_;
  Series series_;
};

}  // namespace veld::studio
