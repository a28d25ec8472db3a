// Writes small glTF files.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "nav/mesh/reading.hpp"

namespace veld::test {

/// Views and accessors are numbered in the order in which they are added. `members` is JSON.
class GltfFile {
 public:
  /// Returns the members that say where they are.
  std::string add_bytes(const std::string& bytes) {
    std::string place = R"("buffer": 0, "byteOffset": )" + std::to_string(buffer_.size()) +
                        R"(, "byteLength": )" + std::to_string(bytes.size());
    buffer_ += bytes;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return place;
  }

  /// Both return its number.
  std::string add_raw_view(const std::string& members) {
    append(views_, members);
    return std::to_string(view_count_++);
  }
  std::string add_view(const std::string& bytes, const std::string& members = "") {
    return add_raw_view(add_bytes(bytes) + (members.empty() ? "" : ", " + members));
  }

  void add_accessor(const std::string& members) { append(accessors_, members); }

  template <class Number>
  void add(const std::string& type, const std::vector<Number>& numbers,
           const std::string& members = "") {
    const int whole = 5118 + 2 * sizeof(Number) + (std::is_unsigned_v<Number> ? 1 : 0);
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    add_accessor(R"("type": ")" + type + R"(", "count": )" +
                 std::to_string(numbers.size() / width) + R"(, "componentType": )" +
                 std::to_string(std::is_integral_v<Number> ? whole : 5126) + R"(, "bufferView": )" +
                 add_view(bytes_of(numbers)) + (members.empty() ? "" : ", " + members));
  }

  /// Buffer 1 has no bytes, as is meshopt's way.
  [[nodiscard]] std::string glb(const std::string& members) const {
    return glb_of(R"({"asset": {"version": "2.0"}, "accessors": [)" + accessors_ +
                      R"(], "bufferViews": [)" + views_ + R"(], "buffers": [{"byteLength": )" +
                      std::to_string(buffer_.size()) + R"(}, {"byteLength": 1000000}], )" +
                      members + "}",
                  buffer_);
  }

 private:
  static void append(std::string& list, const std::string& members) {
    list += (list.empty() ? "{" : ", {") + members + "}";
  }

  std::string buffer_;
  std::string views_;
  std::string accessors_;
  int view_count_ = 0;
};

}  // namespace veld::test
