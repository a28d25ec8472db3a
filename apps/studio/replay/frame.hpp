// The binary parts of PROTOCOL.md.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "json.hpp"
#include "veld/world.hpp"

namespace veld::studio {

/// A frame but for its status, which `counts`, `step` and `time` start off.
struct Frame {
  Json status{};
  std::string agents{};
};

/// It uses the memory that the frame already has.
void read_frame(const World& world, Frame& frame);
/// Keeps those whose index is a multiple of `one_in`, and rounds them so that they pack well.
void thin_out(Frame& frame, std::size_t one_in);

/// Some bytes after their length.
[[nodiscard]] std::string with_length(std::string_view bytes);
/// The same, padded to a multiple of 4.
[[nodiscard]] std::string json_block(const Json& json);

/// Of a grid, or of a flow field. Throws `Error` if there is none of that name.
[[nodiscard]] std::string grid_values(const World& world, std::string_view name);
[[nodiscard]] std::string name_of(const FieldView& field);
[[nodiscard]] std::string debug_lines(const World& world, const DebugView& view);

}  // namespace veld::studio
