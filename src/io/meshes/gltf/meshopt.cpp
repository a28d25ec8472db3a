#include "io/meshes/gltf/compression.hpp"

#ifndef VELD_NO_MESHOPT
#include <meshoptimizer.h>
#endif

#include "veld/error.hpp"

namespace veld::meshes::gltf {

#ifdef VELD_NO_MESHOPT

std::string decode_meshopt(std::string_view /*packed*/, const Property& /*extension*/) {
  throw Error("this Veld was built without meshoptimizer; export the level without compression");
}

#else

namespace {

using MeshoptCodec = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
using MeshoptFilter = void (*)(void*, std::size_t, std::size_t);

// The library asserts what these two check.

MeshoptCodec codec_for(const Property& mode, std::size_t count, std::size_t stride) {
  const std::string_view name = mode.text();
  const bool fits_index = stride == 2 || stride == 4;
  if (name == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256) {
    return meshopt_decodeVertexBuffer;
  }
  if (name == "TRIANGLES" && fits_index && count % 3 == 0) return meshopt_decodeIndexBuffer;
  if (name == "INDICES" && fits_index) return meshopt_decodeIndexSequence;
  mode.refuse("is unknown, or does not suit the count and byteStride");
}

MeshoptFilter filter_for(const Property& filter, std::size_t stride) {
  const std::string_view name = filter.text("NONE");
  if (name == "NONE") return nullptr;
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) return meshopt_decodeFilterOct;
  if (name == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
  if (name == "EXPONENTIAL" && stride % 4 == 0) return meshopt_decodeFilterExp;
  filter.refuse("is unknown, or does not suit the byteStride");
}

}  // namespace

std::string decode_meshopt(std::string_view packed, const Property& extension) {
  constexpr std::size_t best_ratio = 1024;  // of any of the codecs
  const std::size_t count = extension["count"].whole();
  const std::size_t stride = extension["byteStride"].whole();
  const MeshoptCodec codec = codec_for(extension["mode"], count, stride);
  const MeshoptFilter filter = filter_for(extension["filter"], stride);
  if (count * stride / best_ratio > packed.size()) {
    extension.refuse("has too few bytes for its count, so the file is damaged");
  }
  // Whole words, as the library reads and writes those.
  std::vector<std::uint32_t> words(count * stride / 4 + 1);
  const auto* const bytes = reinterpret_cast<const unsigned char*>(packed.data());
  if (codec(words.data(), count, stride, bytes, packed.size()) != 0) {
    extension.refuse(
        "is damaged, or too new for this build's meshoptimizer; export it again, with "
        "EXT_meshopt_compression or none");
  }
  if (filter != nullptr) filter(words.data(), count, stride);
  return {reinterpret_cast<const char*>(words.data()), count * stride};
}

#endif

}  // namespace veld::meshes::gltf
