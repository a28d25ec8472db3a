// Results go to standard output, and all else to standard error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "veld/scene.hpp"

namespace veld::cli {

/// Writes a result. Throws `Error` if it cannot, so that a full disk is not taken for success.
void print(std::string_view text);
/// Writes a message.
void say(std::string_view text);
void warn(const std::vector<Diagnostic>& warnings);

/// Loads a scene, and says its warnings.
Scene load_and_warn(const std::string& file);

/// 1234567 as "1,234,567".
std::string grouped(std::uint64_t number);
/// "1 step", "2 steps".
std::string counted(std::uint64_t number, std::string_view noun);

using Rows = std::vector<std::vector<std::string>>;

/// Lines with their columns lined up. `alignment` has a '<' or a '>' for each column.
std::string aligned(const Rows& rows, std::string_view alignment);

}  // namespace veld::cli
