#pragma once

#include <filesystem>

#include "io/read_log.hpp"
#include "veld/error.hpp"

namespace veld {

class WouldOverwrite : public Error {
 public:
  using Error::Error;
};

/// While one lives, no `AtomicFile` of its thread replaces a file that the thread has read or
/// looked for, by any name. So a command keeps its inputs without listing them.
class OverwriteGuard {
 public:
  OverwriteGuard();
  OverwriteGuard(const OverwriteGuard&) = delete;
  OverwriteGuard& operator=(const OverwriteGuard&) = delete;
  ~OverwriteGuard();

  /// The rest are about the thread's guard, and do nothing if it has none.
  [[nodiscard]] static bool active();
  /// Throws `WouldOverwrite` if the output is an input.
  static void check(const std::filesystem::path& output);
  /// Takes back one reading of a file that is meant to be written anew, by the name that it was
  /// read by. Any other reading still protects it. False if there was none.
  static bool release(const std::filesystem::path& input);

 private:
  ReadLog log_;
  OverwriteGuard* outer_;
};

}  // namespace veld
