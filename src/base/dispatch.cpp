#include "base/dispatch.hpp"

#include <hwy/targets.h>

#include <cstdint>

#include "veld/error.hpp"
#include "veld/simd.hpp"

namespace veld {
namespace {

struct Target {
  Simd simd;
  std::string_view name;
  std::int64_t highway_bit;
};

constexpr auto vector_targets = std::to_array<Target>({
    {Simd::avx512, "avx512", HWY_AVX3},
    {Simd::avx2, "avx2", HWY_AVX2},
    {Simd::sse4, "sse4", HWY_SSE4},
    {Simd::neon, "neon", VELD_NEON},
    {Simd::wasm, "wasm", HWY_WASM},
});

bool runs_here(const Target& target) {
  static const std::int64_t runnable = hwy::SupportedTargets() & HWY_TARGETS;
  return (runnable & target.highway_bit) != 0;
}

}  // namespace

std::vector<std::string_view> simd_targets() {
  std::vector<std::string_view> names;
  for (const Target& target : vector_targets) {
    if (runs_here(target)) names.push_back(target.name);
  }
  names.emplace_back("scalar");
  return names;
}

Simd choose_simd(std::string_view name) {
  for (const Target& target : vector_targets) {
    if (runs_here(target) && (name.empty() || name == target.name)) return target.simd;
  }
  if (name.empty() || name == "scalar") return Simd::scalar;
  std::string message = "no SIMD target \"" + std::string(name) + "\" on this machine; it has";
  for (const std::string_view known : simd_targets()) message.append(" ").append(known);
  throw Error(message);
}

}  // namespace veld
