#pragma once

#include <string>

#include "run/recorder.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

/// `--events`: one line of JSON for each event.
class EventLog : public Recorder {
 public:
  explicit EventLog(const std::string& file) : file_(path_from(file)) {}

  void observe(const World& world) override;
  void finish(const World& /*world*/) override { file_.commit(); }

 private:
  AtomicFile file_;
};

}  // namespace veld::cli
