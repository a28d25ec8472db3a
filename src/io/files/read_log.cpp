#include "io/files/read_log.hpp"

#include <algorithm>
#include <utility>

namespace veld {
namespace {

thread_local ReadLog* log_of_thread = nullptr;

}  // namespace

ReadLog::ReadLog() : outer_(std::exchange(log_of_thread, this)) {}
ReadLog::~ReadLog() { log_of_thread = outer_; }

void ReadLog::note_sought(const std::filesystem::path& file) {
  for (ReadLog* log = log_of_thread; log != nullptr; log = log->outer_) log->sought.push_back(file);
}

void ReadLog::note_read(const std::filesystem::path& file) {
  const auto is_it = [&](const auto& other) { return other.native() == file.native(); };
  for (ReadLog* log = log_of_thread; log != nullptr; log = log->outer_) {
    if (std::none_of(log->read.begin(), log->read.end(), is_it)) log->read.push_back(file);
  }
}

}  // namespace veld
