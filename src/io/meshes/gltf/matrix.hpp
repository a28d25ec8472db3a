// The transforms of glTF's nodes, joints and instances.
#pragma once

#include <array>
#include <cstddef>

namespace veld::meshes::gltf {

using Position = std::array<double, 3>;
using Quaternion = std::array<double, 4>;
/// By columns, as glTF has it.
using Matrix = std::array<double, 16>;

inline constexpr Matrix identity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

inline Matrix product(const Matrix& a, const Matrix& b) {
  Matrix result{};
  for (std::size_t i = 0; i < 16; ++i) {
    for (std::size_t k = 0; k < 4; ++k) result[i] += a[4 * k + i % 4] * b[i - i % 4 + k];
  }
  return result;
}

inline bool mirrors(const Matrix& m) {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
             m[8] * (m[1] * m[6] - m[2] * m[5]) <
         0;
}

inline Position transformed(const Matrix& m, const Position& p) {
  const auto row = [&](int i) {
    return m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i];
  };
  return {row(0), row(1), row(2)};
}

inline Matrix composed(const Position& shift, const Quaternion& turn, const Position& scale) {
  const auto [x, y, z, w] = turn;
  // clang-format off
  Matrix m = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0,
              2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0,
              2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0,
              shift[0], shift[1], shift[2], 1};
  // clang-format on
  for (std::size_t i = 0; i < 12; ++i) m[i] *= scale[i / 4];
  return m;
}

}  // namespace veld::meshes::gltf
