#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace veld::studio {

enum class Winner : std::uint8_t { ours, theirs };

struct Merged {
  std::string text{};          // with the line ends of `theirs`
  bool conflict = false;       // the loser's change to some line is not in it
  std::string losing_lines{};  // what the loser has there
};

/// A three-way merge of two texts that were made from `base`. Only different changes to one line
/// conflict: changes to neighbouring lines do not, and where both add lines, theirs come first.
[[nodiscard]] Merged merge(std::string_view base, std::string_view ours, std::string_view theirs,
                           Winner winner);

}  // namespace veld::studio
