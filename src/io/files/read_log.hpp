#pragma once

#include <filesystem>
#include <vector>

namespace veld {

/// While one lives, it lists the files that its thread reads, whichever reader does.
class ReadLog {
 public:
  ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;
  ~ReadLog();

  /// Each tells all the logs of the thread.
  static void note_sought(const std::filesystem::path& file);
  static void note_read(const std::filesystem::path& file);

  /// An entry for each time that a file was read or looked for, even in vain.
  std::vector<std::filesystem::path> sought;
  /// Those that were read, each once.
  std::vector<std::filesystem::path> read;

 private:
  ReadLog* outer_;
};

}  // namespace veld
