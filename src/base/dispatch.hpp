#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace veld {

/// The fastest first.
enum class Simd { avx512, avx2, sse4, neon, wasm, scalar };

/// The most floats in a vector of any target. Columns are padded to a multiple of this.
inline constexpr std::size_t max_lanes = 16;

constexpr std::size_t padded(std::size_t count) {
  return (count + max_lanes - 1) / max_lanes * max_lanes;
}

/// The fastest if the name is empty. Throws `Error` for one that this processor cannot run.
[[nodiscard]] Simd choose_simd(std::string_view name);

template <class Function>
Function* version_for(Simd simd, Function* scalar,
                      std::array<std::type_identity_t<Function>*, 5> vectors) {
  return simd == Simd::scalar ? scalar : vectors[static_cast<std::size_t>(simd)];
}

}  // namespace veld

// The version of a kernel for one target. Highway's own dispatch is global; ours is by world.
// CMake says which of Highway's targets stands for NEON.
#define VELD_DISPATCH(simd, kernel)                                                               \
  ::veld::version_for(simd, HWY_CHOOSE_FALLBACK(kernel),                                          \
                      {HWY_CHOOSE_AVX3(kernel), HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_SSE4(kernel), \
                       VELD_CHOOSE_NEON(kernel), HWY_CHOOSE_WASM(kernel)})

// The same for a kernel that is a template on the dimensions of a block's world.
// NOLINTBEGIN(bugprone-macro-parentheses): a template's name cannot be in them
#define VELD_DISPATCH_FOR(block, kernel)                                 \
  ((block).herd.dimensions == 2 ? VELD_DISPATCH((block).simd, kernel<2>) \
                                : VELD_DISPATCH((block).simd, kernel<3>))
// NOLINTEND(bugprone-macro-parentheses)
