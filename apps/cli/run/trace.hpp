#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/recorder.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

/// `--trace`: a CSV row for each agent, in every Nth step.
class Trace : public Recorder {
 public:
  /// Throws `Error` for a watch that no species can evaluate.
  Trace(const std::string& file, const World& world, std::uint64_t every,
        const std::vector<std::string>& watches);

  void observe(const World& world) override;
  void finish(const World& /*world*/) override { file_.commit(); }

 private:
  struct TracedSpecies {
    std::string_view name;
    std::vector<std::optional<std::string>> watches{};  // none where it lacks a watch's names
  };

  void add_watch(const World& world, const std::string& expression);

  AtomicFile file_;
  std::uint64_t every_;
  std::optional<std::uint64_t> last_traced_;  // a game's frame may hold no step
  std::vector<TracedSpecies> species_;
};

}  // namespace veld::cli
