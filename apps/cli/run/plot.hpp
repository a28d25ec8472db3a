#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "figure.hpp"
#include "run/recorder.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

/// `--plot`: how many of each species live, and how much each grid holds, over the run.
class Plot : public Recorder {
 public:
  Plot(const std::string& file, const World& world, std::uint64_t last_step);

  void observe(const World& world) override;
  void finish(const World& world) override;

 private:
  AtomicFile file_;
  double start_;
  std::uint64_t first_step_;
  std::uint64_t last_step_;
  std::vector<Figure::Curve> curves_;
};

}  // namespace veld::cli
