#pragma once

#include <filesystem>
#include <span>

#include "json.hpp"
#include "veld/error.hpp"

namespace veld::studio {

/// As the page's editor counts. A file is named from `folder`.
[[nodiscard]] Json diagnostics_json(std::span<const Diagnostic> diagnostics,
                                    const std::filesystem::path& folder);

}  // namespace veld::studio
