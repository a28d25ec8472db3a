// What an editor can offer while someone types a scene. This is `veld::io`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "veld/scene.hpp"

namespace veld {

struct Completion {
  enum class Kind { element, attribute, value };

  std::string label{};
  Kind kind = Kind::value;
  std::string help{};
};

struct Completions {
  std::size_t from = 0;  ///< The offset, in bytes, of the word that a candidate replaces.
  /// All that may stand there, whatever is typed of the word so far.
  std::vector<Completion> candidates{};
};

/// `before` is a file of either dialect up to the cursor, and need not be well formed. The
/// designer's own names come from `scene`, such as the last that loaded.
[[nodiscard]] Completions completions_after(std::string_view before, const Scene& scene);

}  // namespace veld
