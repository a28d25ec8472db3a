#include "io/meshes/gltf/compression.hpp"

#ifndef VELD_NO_DRACO
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#endif

#include "veld/navmesh_build.hpp"

namespace veld::meshes::gltf {

#ifdef VELD_NO_DRACO

void decode_draco(std::string_view /*packed*/, const Property& /*extension*/, DracoMesh& /*mesh*/) {
  throw Error("this Veld was built without Draco; export the level without compression");
}

#else

namespace {

[[noreturn]] void refuse_draco(const Property& extension) {
  extension.refuse("cannot be decoded, so the file is damaged or cut off");
}

/// The decoder allocates whatever the stream's first counts ask for, so they are checked before it.
void check_counts(draco::DecoderBuffer stream, const Property& extension) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok() ||
      header.encoder_type != draco::TRIANGULAR_MESH) {
    refuse_draco(extension);
  }
  if (header.version_major != 2 || header.version_minor != 2) {
    extension.refuse("is not in version 2.2 of Draco's format, which glTF names; export it again");
  }
  draco::GeometryMetadata metadata;
  if ((header.flags & METADATA_FLAG_MASK) != 0 &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) {
    refuse_draco(extension);
  }
  std::uint8_t traversal = 0;
  std::uint32_t faces = 0;
  std::uint32_t points = 0;
  const auto read = [&](std::uint32_t& count) { return draco::DecodeVarint(&count, &stream); };
  const bool whole = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING
                         ? stream.Decode(&traversal) && read(points) && read(faces)
                         : read(faces) && read(points);
  const auto bits_left = 8 * static_cast<std::uint64_t>(stream.remaining_size());
  if (!whole || points > 3 * std::uint64_t{faces} + bits_left) refuse_draco(extension);
  if (faces > max_level_triangles) {
    extension.refuse("is too large: a level has at most " + std::to_string(max_level_triangles) +
                     " triangles");
  }
}

bool copy_attribute(draco::Mesh& mesh, std::size_t id, DracoAttribute& copy) {
  const int index = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
  if (index < 0) return false;
  draco::PointAttribute& attribute = *mesh.attribute(index);
  const bool mapped =
      attribute.is_mapping_identity() || attribute.indices_map_size() >= mesh.num_points();
  if (!mapped || static_cast<std::size_t>(attribute.num_components()) != copy.width) return false;
  attribute.set_normalized(copy.normalized);  // the accessor has the last word
  copy.numbers.resize(mesh.num_points() * copy.width);
  for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &copy.numbers[point * copy.width])) {
      return false;
    }
  }
  return true;
}

}  // namespace

void decode_draco(std::string_view packed, const Property& extension, DracoMesh& mesh) {
  draco::DecoderBuffer stream;
  stream.Init(packed.data(), packed.size());
  check_counts(stream, extension);
  draco::Mesh decoded;
  if (!draco::Decoder().DecodeBufferToGeometry(&stream, &decoded).ok()) refuse_draco(extension);
  for (std::uint32_t face = 0; face < decoded.num_faces(); ++face) {
    for (const draco::PointIndex& corner : decoded.face(draco::FaceIndex(face))) {
      mesh.indices.push_back(corner.value());
    }
  }
  for (auto& [id, attribute] : mesh.attributes) {
    if (!copy_attribute(decoded, id, attribute)) {
      extension.refuse("has no attribute " + std::to_string(id) + " of the type of its accessor");
    }
  }
}

#endif

}  // namespace veld::meshes::gltf
