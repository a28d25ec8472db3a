// What the tests of the readers of levels share.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "nav/mesh/levels.hpp"

namespace veld::test {

inline Level level_in(std::string_view bytes, const LevelOptions& options = {}) {
  const Folder folder;
  return load_level(folder.write("level", bytes), options);
}

inline auto reading(const std::string& bytes) {
  return [=] { return level_in(bytes); };
}

/// The size of what faces up, less that of what faces down.
inline float floor_size(const Level& level) {
  float sum = 0;
  for (const LevelTriangle& triangle : level.triangles) {
    const Vec3 a = triangle.corners[1] - triangle.corners[0];
    const Vec3 b = triangle.corners[2] - triangle.corners[0];
    sum += (a.z * b.x - a.x * b.z) / 2;
  }
  return sum;
}

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  std::string bytes(numbers.size() * sizeof(Number), 0);
  std::memcpy(bytes.data(), numbers.data(), bytes.size());
  return bytes;
}

/// A GLB file. The buffer's size is a multiple of 4.
inline std::string glb_of(std::string json, const std::string& buffer) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  const auto more = static_cast<std::uint32_t>(buffer.size());
  return "glTF" + bytes_of<std::uint32_t>({2, 28 + size + more, size}) + "JSON" + json +
         bytes_of<std::uint32_t>({more, 0x4E4942}) + buffer;
}

}  // namespace veld::test
