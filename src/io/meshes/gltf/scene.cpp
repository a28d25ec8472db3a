// The triangles of a glTF scene, where its nodes put them.
#include <cmath>

#include "io/meshes/formats.hpp"
#include "io/meshes/gltf/primitive.hpp"
#include "veld/tools/files.hpp"

namespace veld::meshes {
namespace gltf {
namespace {

constexpr std::size_t most_node_depth = 256;
constexpr std::size_t most_morphs = 256;
constexpr std::size_t most_parts = 2'000'000;

/// Which node is whose child, and where that puts each.
class Hierarchy {
 public:
  explicit Hierarchy(const Document& document)
      : nodes_(document.root()["nodes"]), parents_(nodes_.size()) {
    for (std::size_t parent = 0; parent < parents_.size(); ++parent) {
      const Property children = nodes_.at(parent)["children"];
      for (std::size_t i = 0; i < children.size(); ++i) {
        static_cast<void>(document.item("nodes", children.at(i)));
        parents_[children.at(i).whole()] = parent;
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return parents_.size(); }
  [[nodiscard]] Property node(std::size_t index) const { return nodes_.at(index); }
  [[nodiscard]] bool is_root(std::size_t index) const { return !parents_[index]; }

  [[nodiscard]] Matrix local(std::size_t index) const {
    const Property own = node(index);
    return own["matrix"].numbers(composed(own["translation"].numbers<3>({}),
                                          own["rotation"].numbers<4>({0, 0, 0, 1}),
                                          own["scale"].numbers<3>({1, 1, 1})));
  }

  /// For a joint, which the walk of the scene may not have come to yet.
  const Matrix& global(std::size_t index, std::size_t depth = 0) {
    if (const auto known = globals_.find(index); known != globals_.end()) return known->second;
    check_depth(depth);
    const Matrix& above = parents_[index] ? global(*parents_[index], depth + 1) : identity;
    return globals_[index] = product(above, local(index));
  }

  static void check_depth(std::size_t depth) {
    if (depth <= most_node_depth) return;
    throw Error("its nodes are nested more than " + std::to_string(most_node_depth) + " deep");
  }

 private:
  Property nodes_;
  std::vector<std::optional<std::size_t>> parents_;
  std::map<std::size_t, Matrix> globals_;
};

/// The places of a node's mesh: one, or those of EXT_mesh_gpu_instancing.
class Instances {
 public:
  Instances(Accessors& accessors, const Property& node, const Matrix& place) : place_(place) {
    const Property attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
    const auto open = [&](std::string_view name, std::size_t width) -> const Accessor* {
      if (!attributes[name]) return nullptr;
      const Accessor& accessor = accessors.open(attributes[name], width);
      if (count_ && *count_ != accessor.size()) attributes.refuse("differ in their counts");
      count_ = accessor.size();
      return &accessor;
    };
    shifts_ = open("TRANSLATION", 3);
    turns_ = open("ROTATION", 4);
    scales_ = open("SCALE", 3);
  }

  [[nodiscard]] std::size_t size() const { return count_.value_or(1); }

  [[nodiscard]] Matrix at(std::size_t i) const {
    if (!count_) return place_;
    Quaternion turn = turns_ != nullptr ? turns_->at<4>(i) : Quaternion{0, 0, 0, 1};
    // One that was quantized is a little too long or short.
    const auto [x, y, z, w] = turn;
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    for (double& part : turn) part /= length > 0 ? length : 1;
    return product(place_, composed(shifts_ != nullptr ? shifts_->at<3>(i) : Position{}, turn,
                                    scales_ != nullptr ? scales_->at<3>(i) : Position{1, 1, 1}));
  }

 private:
  Matrix place_;
  std::optional<std::size_t> count_;
  const Accessor* shifts_ = nullptr;
  const Accessor* turns_ = nullptr;
  const Accessor* scales_ = nullptr;
};

class SceneWalker {
 public:
  explicit SceneWalker(Document& document)
      : document_(document), accessors_(document), nodes_(document), seen_(nodes_.size()) {}

  Level walk() {
    const Property root = document_.root();
    if (root["scenes"].size() == 0) {
      for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (nodes_.is_root(i)) add_node(i, identity, 0);
      }
    } else {
      const Property scene =
          root["scene"].refers() ? document_.item("scenes", root["scene"]) : root["scenes"].at(0);
      add_nodes(scene["nodes"], identity, 0);
    }
    if (level_.triangles.empty()) throw Error("it is empty: its scene has no triangles");
    return std::move(level_);
  }

 private:
  void add_nodes(const Property& list, const Matrix& parent, std::size_t depth) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      static_cast<void>(document_.item("nodes", list.at(i)));
      add_node(list.at(i).whole(), parent, depth);
    }
  }

  void add_node(std::size_t index, const Matrix& parent, std::size_t depth) {
    const Property node = nodes_.node(index);
    if (seen_[index]) node.refuse("is in the scene twice");
    Hierarchy::check_depth(depth);
    seen_[index] = true;
    const Matrix place = product(parent, nodes_.local(index));
    names_.push_back(node.name());
    if (node["mesh"].refers()) add_mesh(node, place);
    add_nodes(node["children"], place, depth + 1);
    names_.pop_back();
  }

  void add_mesh(const Property& node, const Matrix& place) {
    const Property mesh = document_.item("meshes", node["mesh"]);
    Deformation deformation{
        morphs_of(node["weights"].size() > 0 ? node["weights"] : mesh["weights"])};
    const bool skinned = node["skin"].refers();
    if (skinned) deformation.joints = joints_of(node["skin"]);
    // Only its joints move a skinned mesh.
    const Instances instances(accessors_, node, skinned ? identity : place);
    const Property primitives = mesh["primitives"];
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      const Property given = primitives.at(i);
      const Property material = given["material"].refers()
                                    ? document_.item("materials", given["material"])
                                    : Property(nullptr, "");
      add_part(material, mesh);
      const Primitive& primitive =
          primitives_.try_emplace({node["mesh"].whole(), i}, document_, accessors_, given)
              .first->second;
      add_triangles(primitive, deformation, instances, material["doubleSided"].flag());
    }
  }

  std::vector<std::pair<std::size_t, double>> morphs_of(const Property& weights) {
    document_.reserve(weights.size(), sizeof(std::pair<std::size_t, double>));
    std::vector<std::pair<std::size_t, double>> morphs;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (const double weight = weights.at(i).number(); weight != 0) morphs.emplace_back(i, weight);
    }
    if (morphs.size() > most_morphs) {
      weights.refuse("has more than " + std::to_string(most_morphs) + " that are not 0");
    }
    return morphs;
  }

  const std::vector<Matrix>& joints_of(const Property& index) {
    const Property skin = document_.item("skins", index);
    const auto [entry, is_new] = skins_.try_emplace(index.whole());
    if (!is_new) return entry->second;
    const Property joints = skin["joints"];
    const Property given = skin["inverseBindMatrices"];
    const Accessor* const inverses = given.refers() ? &accessors_.open(given, 16) : nullptr;
    if (inverses != nullptr && inverses->size() < joints.size()) given.refuse("are too few");
    document_.reserve(joints.size(), sizeof(Matrix));
    for (std::size_t i = 0; i < joints.size(); ++i) {
      static_cast<void>(document_.item("nodes", joints.at(i)));
      entry->second.push_back(product(nodes_.global(joints.at(i).whole()),
                                      inverses != nullptr ? inverses->at<16>(i) : identity));
    }
    return entry->second;
  }

  void add_part(const Property& material, const Property& mesh) {
    if (level_.parts.size() == most_parts) {
      throw Error("its scene has more than " + std::to_string(most_parts) + " primitives");
    }
    std::vector<std::string> names{material.name(), mesh.name()};
    names.insert(names.end(), names_.rbegin(), names_.rend());
    std::erase(names, "");
    for (const std::string& name : names) document_.reserve(1, sizeof(std::string) + name.size());
    level_.parts.emplace_back(names.begin(), names.end());
  }

  void add_triangles(const Primitive& primitive, const Deformation& deformation,
                     const Instances& instances, bool double_sided) {
    const std::size_t count = primitive.triangle_count();
    if (count == 0) return;
    if (instances.size() > (max_level_triangles - level_.triangles.size()) / count) {
      throw Error("a level has at most " + std::to_string(max_level_triangles) + " triangles");
    }
    const auto part = static_cast<std::uint32_t>(level_.parts.size() - 1);
    for (std::size_t instance = 0; instance < instances.size(); ++instance) {
      const Matrix place = instances.at(instance);
      const auto corner = [&](const Position& position) {
        const auto [x, y, z] = transformed(place, position);
        return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
      };
      for (std::size_t i = 0; i < count; ++i) {
        auto [a, b, c] = primitive.triangle(i, deformation);
        if (mirrors(place)) std::swap(b, c);
        level_.triangles.push_back({{corner(a), corner(b), corner(c)}, part, double_sided});
      }
    }
  }

  Document& document_;
  Accessors accessors_;
  Hierarchy nodes_;
  std::vector<bool> seen_;
  std::vector<std::string> names_;  // of the node at hand and its parents, from the root down
  std::map<std::pair<std::size_t, std::size_t>, Primitive> primitives_;  // by mesh and number
  std::map<std::size_t, std::vector<Matrix>> skins_;
  Level level_;
};

}  // namespace
}  // namespace gltf

Level read_gltf(std::string_view bytes, const std::filesystem::path& file) {
  gltf::Document document(bytes, file);
  try {
    document.check_support();
    return gltf::SceneWalker(document).walk();
  } catch (const Error& error) {
    throw Error(path_text(file) + ": " + error.what(), error.kind());
  }
}

}  // namespace veld::meshes
