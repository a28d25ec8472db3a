#pragma once

#include "sim/api/call.hpp"

namespace veld {

/// As a `Call`, for a query. Any number may be under way at once, so it does not make the world
/// busy.
class Query {
 public:
  /// With a `variant`, it is about that one of a species' bodies.
  explicit Query(Simulation& simulation, std::optional<std::uint32_t> variant = {});
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query();

  [[nodiscard]] QueryScratch& scratch() const { return *scratch_; }
  /// Null if nobody has ever played the role.
  [[nodiscard]] const RoleQueries::Sorted* players(std::string_view role) const;

  /// The body that a species is asked about with. A host's is as if Veld moved it.
  [[nodiscard]] CompiledBody body_of(std::size_t herd) const;
  /// With `ways`, its level has them, and they go round the obstacles that stand still now.
  [[nodiscard]] Surroundings surroundings(std::size_t herd, bool ways) const;
  /// The nearest, on ground that is open to those who meet that level.
  [[nodiscard]] Point place_to_stand(Point point, const CompiledBody& body,
                                     const Surroundings& around) const;
  /// The ends are where the body would stand for the points.
  [[nodiscard]] WayInfo find_way(std::size_t herd, Point from, Point to,
                                 std::span<Vec3> corners) const;
  [[nodiscard]] bool would_cut_off(std::size_t herd, const Shape& shape, Point from,
                                   Point to) const;
  [[nodiscard]] bool would_cut_off(std::size_t herd, nav::TileRange tiles, Point from,
                                   Point to) const;
  [[nodiscard]] bool reaches(std::size_t herd, Point from, Point to) const;

 private:
  [[nodiscard]] const nav::Level& level_with_ways(std::size_t herd) const;
  template <class Ask>
  bool ask_level(std::size_t herd, Point from, Point to, const Ask& ask) const;

  Simulation& simulation_;
  std::optional<std::uint32_t> variant_;
  StandardFloatMode float_mode_;
  AllocatorScope memory_;
  std::unique_ptr<QueryScratch> scratch_;
};

}  // namespace veld
