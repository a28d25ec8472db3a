// The typed arrays of a glTF file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "io/meshes/gltf/document.hpp"

namespace veld::meshes::gltf {

/// Elements that are read where they lie, so that a mesh pays only for those that it uses.
class Accessor {
 public:
  Accessor(Document& document, const Property& accessor, std::size_t width);
  /// Over numbers that must outlive it.
  Accessor(std::span<const float> numbers, std::size_t width);
  explicit Accessor(std::span<const std::uint32_t> indices);

  [[nodiscard]] std::size_t size() const { return count_; }

  /// `Width` is that which it was opened with, and `index` is below its size.
  template <std::size_t Width>
  [[nodiscard]] std::array<double, Width> at(std::size_t index) const {
    std::array<double, Width> numbers{};
    read(index, numbers);
    return numbers;
  }

 private:
  struct Elements {
    const char* first = nullptr;  // without it, all are 0
    std::size_t stride = 0;
    std::size_t component = 0;
  };

  static Elements locate(Document& document, const Property& object, const Property& component,
                         std::size_t count, std::size_t width);
  void read_sparse(Document& document, const Property& accessor, std::size_t width);
  void read(std::size_t index, std::span<double> numbers) const;

  std::size_t count_ = 0;
  bool normalized_ = false;
  Elements dense_;
  Elements sparse_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> replaced_;  // by which of `sparse_`; sorted
};

/// Opens each accessor once. What it returns lives as long as it does.
class Accessors {
 public:
  explicit Accessors(Document& document) : document_(document) {}

  /// The one that `index` names, which must have `width` numbers to an element.
  const Accessor& open(const Property& index, std::size_t width);

 private:
  Document& document_;
  std::map<std::pair<std::size_t, std::size_t>, Accessor> opened_;
};

}  // namespace veld::meshes::gltf
