// The files that esbuild made of the page.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include "veld/tools/files.hpp"

namespace veld::studio {

/// The build writes this one.
[[nodiscard]] std::string_view bundled_replay_file(std::string_view name);

/// From the folder in VELD_STUDIO_PAGE if that is set, and else from `bundled`.
[[nodiscard]] inline std::string page_file(std::string_view name,
                                           std::string_view (*bundled)(std::string_view)) {
  const char* folder = std::getenv("VELD_STUDIO_PAGE");
  if (folder == nullptr) return std::string(bundled(name));
  return read_file(std::filesystem::path(folder) / name);
}

}  // namespace veld::studio
