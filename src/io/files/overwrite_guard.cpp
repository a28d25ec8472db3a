#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/files/paths.hpp"
#include "io/files/reading.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

thread_local OverwriteGuard* overwrite_guard = nullptr;

}  // namespace

OverwriteGuard::OverwriteGuard()
    : log_(std::make_unique<ReadLog>()), outer_(std::exchange(overwrite_guard, this)) {}
OverwriteGuard::~OverwriteGuard() { overwrite_guard = outer_; }

bool OverwriteGuard::active() { return overwrite_guard != nullptr; }

void OverwriteGuard::check(const std::filesystem::path& output) {
  if (!active()) return;
  for (const std::filesystem::path& input : overwrite_guard->log_->sought) {
    if (!same_file(output, input)) continue;
    throw WouldOverwrite(
        fmt::format(R"(writing "{}" would overwrite the input "{}"; name another file)",
                    path_text(output), path_text(input)));
  }
}

bool OverwriteGuard::release(const std::filesystem::path& input) {
  if (!active()) return false;
  std::vector<std::filesystem::path>& inputs = overwrite_guard->log_->sought;
  const auto found = std::find_if(inputs.begin(), inputs.end(), [&](const auto& other) {
    return other.lexically_normal() == input.lexically_normal();
  });
  if (found == inputs.end()) return false;
  inputs.erase(found);
  return true;
}

}  // namespace veld
