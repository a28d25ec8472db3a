#include "io/meshes/gltf/primitive.hpp"

namespace veld::meshes::gltf {
namespace {

enum Mode : std::size_t { triangles = 4, triangle_strip = 5, triangle_fan = 6 };

/// Each has four joints.
constexpr std::size_t most_influence_sets = 16;
constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

/// Which of a primitive's corners make its triangle number `i`.
std::array<std::size_t, 3> corners_of(std::size_t mode, std::size_t i) {
  if (mode == triangle_strip) return {i, i + 1 + i % 2, i + 2 - i % 2};
  if (mode == triangle_fan) return {i + 1, i + 2, 0};
  return {3 * i, 3 * i + 1, 3 * i + 2};
}

std::size_t influence_sets_of(const Property& primitive) {
  std::size_t sets = 0;
  while (primitive["attributes"]["JOINTS_" + std::to_string(sets)]) {
    if (++sets > most_influence_sets) primitive.refuse("has more than 64 joints to a vertex");
  }
  return sets;
}

}  // namespace

Primitive::Primitive(Document& document, Accessors& accessors, const Property& primitive)
    : primitive_(primitive), mode_(primitive["mode"].whole(triangles)) {
  if (mode_ > triangle_fan) primitive["mode"].refuse("is unknown");
  const Property position = primitive["attributes"]["POSITION"];
  if (mode_ < triangles || !position) return;

  const Property draco = primitive.extension(draco_extension);
  const bool has_plain_copy = document.item("accessors", position)["bufferView"].refers();
  if (draco && (!has_plain_copy || document.requires_extension(draco_extension))) {
    decompress(document, draco);
  } else if (primitive["indices"].refers()) {
    indices_ = &accessors.open(primitive["indices"], 1);
  }
  positions_ = attribute(accessors, "POSITION", 3);
  for (std::size_t set = 0; set < influence_sets_of(primitive); ++set) {
    const std::string number = std::to_string(set);
    influences_.push_back({one_for_each_vertex(attribute(accessors, "JOINTS_" + number, 4)),
                           one_for_each_vertex(attribute(accessors, "WEIGHTS_" + number, 4))});
  }
  const Property targets = primitive["targets"];
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Property shifts = targets.at(i)["POSITION"];
    targets_.push_back(shifts ? one_for_each_vertex(&accessors.open(shifts, 3)) : nullptr);
  }
}

void Primitive::decompress(Document& document, const Property& extension) {
  std::map<std::string, std::size_t> ids;
  const auto want = [&](const std::string& name, std::size_t width) {
    const Property id = extension["attributes"][name];
    if (!id) return;
    const Property accessor = document.item("accessors", primitive_["attributes"][name]);
    const auto [entry, is_new] = draco_.attributes.try_emplace(
        ids[name] = id.whole(), DracoAttribute{width, accessor["normalized"].flag()});
    if (!is_new) id.refuse("is that of another attribute");
  };
  want("POSITION", 3);
  for (std::size_t set = 0; set < influence_sets_of(primitive_); ++set) {
    want("JOINTS_" + std::to_string(set), 4);
    want("WEIGHTS_" + std::to_string(set), 4);
  }
  decode_draco(document.view(extension["bufferView"]), extension, draco_);
  document.reserve(draco_.indices.size(), sizeof(std::uint32_t));
  for (const auto& [name, id] : ids) {
    const DracoAttribute& decoded = draco_.attributes.at(id);
    document.reserve(decoded.numbers.size(), sizeof(float));
    decompressed_.try_emplace(name, decoded.numbers, decoded.width);
  }
  indices_ = &decompressed_.try_emplace("indices", draco_.indices).first->second;
  mode_ = triangles;  // Draco gives a strip back as its triangles
}

const Accessor* Primitive::attribute(Accessors& accessors, const std::string& name,
                                     std::size_t width) {
  const auto found = decompressed_.find(name);
  if (found != decompressed_.end()) return &found->second;
  return &accessors.open(primitive_["attributes"][name], width);
}

const Accessor* Primitive::one_for_each_vertex(const Accessor* accessor) const {
  if (accessor->size() < positions_->size()) {
    primitive_.refuse("has fewer joints, weights or morphed positions than vertices");
  }
  return accessor;
}

std::size_t Primitive::triangle_count() const {
  if (positions_ == nullptr) return 0;
  const std::size_t corners = (indices_ != nullptr ? indices_ : positions_)->size();
  if (corners < 3) return 0;
  return mode_ == triangles ? corners / 3 : corners - 2;
}

std::size_t Primitive::vertex_at(std::size_t corner) const {
  if (indices_ == nullptr) return corner;
  const double vertex = indices_->at<1>(corner)[0];
  if (!(vertex >= 0 && vertex < static_cast<double>(positions_->size()))) {
    primitive_.refuse("names a vertex that it lacks");
  }
  return static_cast<std::size_t>(vertex);
}

Position Primitive::morphed(std::size_t vertex, const Deformation& deformation) const {
  Position position = positions_->at<3>(vertex);
  for (const auto& [target, weight] : deformation.morphs) {
    if (target >= targets_.size() || targets_[target] == nullptr) continue;
    const Position shift = targets_[target]->at<3>(vertex);
    for (std::size_t axis = 0; axis < 3; ++axis) position[axis] += weight * shift[axis];
  }
  return position;
}

Matrix Primitive::skinning(std::size_t vertex, std::span<const Matrix> joints) const {
  Matrix sum{};
  double total = 0;
  for (const Influences& set : influences_) {
    const std::array<double, 4> indices = set.joints->at<4>(vertex);
    const std::array<double, 4> weights = set.weights->at<4>(vertex);
    for (std::size_t i = 0; i < 4; ++i) {
      if (weights[i] == 0) continue;
      if (!(indices[i] >= 0 && indices[i] < static_cast<double>(joints.size()))) {
        primitive_.refuse("names a joint that its skin lacks");
      }
      const Matrix& joint = joints[static_cast<std::size_t>(indices[i])];
      for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += weights[i] * joint[k];
      total += weights[i];
    }
  }
  if (total == 0) return identity;
  // Quantized weights add up to 1 only roughly.
  for (double& number : sum) number /= total;
  return sum;
}

std::array<Position, 3> Primitive::triangle(std::size_t index,
                                            const Deformation& deformation) const {
  const std::array<std::size_t, 3> corners = corners_of(mode_, index);
  std::array<Position, 3> result{};
  bool mirrored = false;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t vertex = vertex_at(corners[i]);
    result[i] = morphed(vertex, deformation);
    if (deformation.joints.empty()) continue;
    const Matrix skin = skinning(vertex, deformation.joints);
    result[i] = transformed(skin, result[i]);
    mirrored = mirrors(skin);
  }
  if (mirrored) std::swap(result[1], result[2]);
  return result;
}

}  // namespace veld::meshes::gltf
