// A glTF or GLB file: its JSON, and the bytes of its buffers.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/meshes/gltf/property.hpp"
#include "veld/navmesh_build.hpp"

namespace veld::meshes::gltf {

/// Only the constructor's errors name the file. A buffer is read when it is first needed.
class Document {
 public:
  /// The bytes must outlive it.
  Document(std::string_view bytes, std::filesystem::path file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  [[nodiscard]] Property root() const { return {json_.get(), ""}; }
  /// The item that `index` names in one of the root's arrays, such as "nodes".
  [[nodiscard]] Property item(std::string_view array, const Property& index) const;

  /// Throws `Error` for another version, or for a required extension that Veld cannot honour.
  void check_support() const;
  [[nodiscard]] bool requires_extension(std::string_view name) const;

  /// The bytes of the buffer view that `index` names, decompressed.
  [[nodiscard]] std::string_view view(const Property& index);

  /// Counts memory that the file expands to. Throws `Error` past `max_level_bytes`.
  void reserve(std::size_t count, std::size_t bytes_each);

 private:
  [[nodiscard]] std::string_view split_glb(std::string_view bytes);
  void parse(std::string_view text);
  [[noreturn]] void refuse(const std::string& cause) const;

  /// That which an object gives by `buffer`, `byteOffset` and `byteLength`.
  [[nodiscard]] std::string_view range(const Property& object);
  [[nodiscard]] std::string_view buffer(const Property& index);
  [[nodiscard]] std::string read_uri(const Property& uri);

  std::filesystem::path file_;
  std::unique_ptr<nlohmann::json> json_;
  std::optional<std::string_view> binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decompressed_views_;
  std::size_t file_bytes_left_;
  std::size_t memory_left_ = max_level_bytes;
};

}  // namespace veld::meshes::gltf
