#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "run/recorder.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {

inline void commit_bytes(AtomicFile& file, std::span<const std::byte> bytes) {
  file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  file.commit();
}

/// `--save`: a snapshot of the world as the run leaves it.
class SavedEnd : public Recorder {
 public:
  explicit SavedEnd(const std::string& file) : file_(path_from(file)) {}

  void observe(const World& /*world*/) override {}
  void finish(const World& world) override { commit_bytes(file_, world.save().to_bytes()); }

 private:
  AtomicFile file_;
};

}  // namespace veld::cli
