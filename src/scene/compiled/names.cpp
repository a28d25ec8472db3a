#include "scene/compiled/names.hpp"

#include <algorithm>

namespace veld {

std::uint32_t add_named_columns(std::vector<NamedColumn>& all, const std::string& name,
                                std::uint32_t count, std::optional<std::uint32_t> most) {
  const auto first = static_cast<std::uint32_t>(all.size());
  const std::string stem = name + "#";
  const auto before = std::count_if(all.begin(), all.end(), [&](const NamedColumn& other) {
    return other.name.starts_with(stem);
  });
  for (std::uint32_t i = 0; i < count; ++i)
    all.push_back({stem + std::to_string(before + i), most});
  return first;
}

}  // namespace veld
