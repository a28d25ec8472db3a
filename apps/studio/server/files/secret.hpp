#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

namespace veld::studio {

/// 128 random bits, in hexadecimal.
[[nodiscard]] inline std::string make_secret() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

}  // namespace veld::studio
