#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace veld::studio {

using LineSpan = std::span<const std::string_view>;

/// The old lines from `from` up to `to` give way to `lines`.
struct Hunk {
  std::size_t from = 0;
  std::size_t to = 0;
  LineSpan lines{};  // a part of the new ones
};

/// A patience diff, in order. Where as many lines stand as before, each that differs is a hunk of
/// its own, so a painted row of a map is never taken for an insertion among the rows that are
/// alike.
[[nodiscard]] std::vector<Hunk> diff_lines(LineSpan old, LineSpan fresh);

}  // namespace veld::studio
