// The triangles of one primitive of a glTF mesh, in the pose that the file gives it.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/meshes/gltf/accessor.hpp"
#include "io/meshes/gltf/compression.hpp"
#include "io/meshes/gltf/matrix.hpp"

namespace veld::meshes::gltf {

/// How a node deforms its mesh.
struct Deformation {
  /// The morph targets whose weight is not 0, each with that weight.
  std::vector<std::pair<std::size_t, double>> morphs{};
  /// From the mesh to the scene, for each joint of its skin.
  std::span<const Matrix> joints{};
};

class Primitive {
 public:
  Primitive(Document& document, Accessors& accessors, const Property& primitive);
  Primitive(const Primitive&) = delete;
  Primitive& operator=(const Primitive&) = delete;

  /// Points and lines have none.
  [[nodiscard]] std::size_t triangle_count() const;
  [[nodiscard]] std::array<Position, 3> triangle(std::size_t index,
                                                 const Deformation& deformation) const;

 private:
  struct Influences {
    const Accessor* joints = nullptr;
    const Accessor* weights = nullptr;
  };

  void decompress(Document& document, const Property& extension);
  const Accessor* attribute(Accessors& accessors, const std::string& name, std::size_t width);
  const Accessor* one_for_each_vertex(const Accessor* accessor) const;

  [[nodiscard]] std::size_t vertex_at(std::size_t corner) const;
  [[nodiscard]] Position morphed(std::size_t vertex, const Deformation& deformation) const;
  [[nodiscard]] Matrix skinning(std::size_t vertex, std::span<const Matrix> joints) const;

  Property primitive_;
  std::size_t mode_;
  const Accessor* positions_ = nullptr;
  const Accessor* indices_ = nullptr;
  std::vector<const Accessor*> targets_;  // null for one that moves no vertex
  std::vector<Influences> influences_;
  DracoMesh draco_;
  std::map<std::string, Accessor> decompressed_;  // over `draco_`, by the attribute's name
};

}  // namespace veld::meshes::gltf
