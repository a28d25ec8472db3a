#pragma once

#include <functional>
#include <map>

#include "nav/carving/derived_mesh.hpp"
#include "nav/mesh/editing/faces.hpp"
#include "space/ground.hpp"

namespace veld::navmesh {

/// The ground less what is within `radius` of some pieces.
class CarvedMesh {
 public:
  /// The height at a point, where the mesh is flat and stands for a terrain.
  using Terrain = std::function<float(Point)>;

  CarvedMesh(const SharedMesh& ground, float radius, Terrain terrain = {});

  [[nodiscard]] const SharedMesh& mesh() const { return derived_.mesh(); }
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  /// Makes these the pieces. It carves anew only where they differ from the last.
  void carve(std::span<const Piece> pieces);
  /// Catches up with the ground.
  void update(const SharedMesh& ground);
  void transfer(Archive& archive) { derived_.transfer(archive); }

 private:
  struct Cut {
    Piece piece;
    Cutter cutter;
    Box box;
    std::uint64_t digest = 0;  // of the piece, which gives them an order
    int copies = 0;
  };
  struct Cell;

  void add(const Piece& piece, std::uint64_t digest);
  /// Returns boxes round those that came or went.
  std::vector<Box> take_pieces(std::span<const Piece> pieces);
  [[nodiscard]] bool is_crowded(const Cell& cell) const;
  void add_parts_of(const Cell& cell, std::vector<MeshFace>& parts) const;
  void renew(const Cell& cell, std::span<const Box> changed);
  void renew(std::vector<Box> changed);

  DerivedMesh derived_;
  float radius_;
  Terrain terrain_;
  std::vector<Piece> pieces_;
  std::vector<std::unique_ptr<Cut>> cuts_;
  RunPool pool_;
  std::map<std::uint64_t, Index> rows_;  // in `cuts_`, by their digests
  RadixTree tree_;                       // of those
};

/// One flat rectangle.
[[nodiscard]] SharedMesh plain_mesh(Point low, Point high, Up up);

}  // namespace veld::navmesh
