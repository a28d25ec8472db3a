// Checked access to the JSON of a glTF file. What is never asked for, such as `extras`, images and
// animations, may hold anything.
#pragma once

#include <array>
#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace veld::meshes::gltf {

/// A value that may be absent. Each reader throws `Error`, with the path to the value, if it is of
/// another type, or is absent and has no default.
class Property {
 public:
  Property(const nlohmann::json* value, std::string path) : value_(value), path_(std::move(path)) {}

  explicit operator bool() const { return value_ != nullptr; }
  [[nodiscard]] Property operator[](std::string_view key) const;
  [[nodiscard]] Property extension(std::string_view name) const;

  /// Of an array. One that is absent is empty.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Property at(std::size_t index) const;

  [[nodiscard]] double number() const;
  /// From 0 up, whether it is written as 2, 2.0 or 2e0.
  [[nodiscard]] std::size_t whole(std::optional<std::size_t> otherwise = {}) const;
  /// Whether it holds an index. Some exporters write -1 for none.
  [[nodiscard]] bool refers() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string_view text(std::optional<std::string_view> otherwise = {}) const;
  /// The `name` of an object, or else nothing.
  [[nodiscard]] std::string name() const;

  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> numbers(std::array<double, Count> otherwise) const {
    if (size() == 0) return otherwise;
    if (size() != Count) refuse("must have " + std::to_string(Count) + " numbers");
    for (std::size_t i = 0; i < Count; ++i) otherwise[i] = at(i).number();
    return otherwise;
  }

  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace veld::meshes::gltf
