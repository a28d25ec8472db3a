#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "http/message.hpp"
#include "veld/tile_map.hpp"

namespace veld::studio {

/// What a request names, in its body or its query. Each throws `Error` for one that is missing or
/// is not what it should be.
class Arguments {
 public:
  explicit Arguments(const Request& request);

  /// Null counts as missing.
  [[nodiscard]] bool has(const char* name) const;

  [[nodiscard]] const Json& given(const char* name) const;
  [[nodiscard]] std::string text(const char* name) const;
  [[nodiscard]] std::string text_or_none(const char* name) const;
  [[nodiscard]] bool flag(const char* name, bool fallback = false) const;
  [[nodiscard]] double number(const char* name, double least, double most) const;
  /// Within the limit of any number in a scene.
  [[nodiscard]] float number(const char* name) const;
  [[nodiscard]] std::uint64_t whole(const char* name, std::uint64_t least,
                                    std::uint64_t most) const;
  /// Nobody if it is missing.
  [[nodiscard]] AgentId agent(const char* name) const;
  [[nodiscard]] std::vector<AgentId> agents(const char* name) const;
  [[nodiscard]] Vec3 point(const char* name) const;
  [[nodiscard]] std::vector<Vec3> points(const char* name) const;

 private:
  /// A query holds only text, so this reads "1" as a number and "1,2" as a point.
  [[nodiscard]] Json numeric(const char* name) const;

  Json all_;
  bool in_query_;
};

/// As a scene writes them, to a thousandth.
[[nodiscard]] std::string points_text(const std::vector<Vec3>& points, int dimensions);

}  // namespace veld::studio
