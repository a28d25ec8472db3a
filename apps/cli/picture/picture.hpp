#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "picture/palette.hpp"
#include "picture/trails.hpp"
#include "run/recorder.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

/// `--svg`: a map of the run's end and of how it came about, and a legend beside it.
class Picture : public Recorder {
 public:
  Picture(const std::string& file, const World& world, std::uint64_t last_step,
          std::optional<double> trail_seconds, const std::string& scene_file);

  void observe(const World& world) override { trails_.observe(world); }
  void finish(const World& world) override;

 private:
  AtomicFile file_;
  std::string title_;
  Trails trails_;
};

}  // namespace veld::cli
