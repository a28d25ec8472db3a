// The two kinds of compressed geometry, each by its own library. Both throw `Error` for damaged
// data, and in a build that lacks the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/meshes/gltf/property.hpp"

namespace veld::meshes::gltf {

#ifdef VELD_NO_MESHOPT
inline constexpr bool has_meshopt = false;
#else
inline constexpr bool has_meshopt = true;
#endif

/// `extension` is the buffer view's, which says how the bytes were packed.
[[nodiscard]] std::string decode_meshopt(std::string_view packed, const Property& extension);

struct DracoAttribute {
  std::size_t width = 0;
  bool normalized = false;
  std::vector<float> numbers{};
};

struct DracoMesh {
  std::vector<std::uint32_t> indices{};
  std::map<std::size_t, DracoAttribute> attributes{};  // by their ids
};

/// Fills in the indices of `mesh`, and the numbers of the attributes that it lists.
void decode_draco(std::string_view packed, const Property& extension, DracoMesh& mesh);

}  // namespace veld::meshes::gltf
