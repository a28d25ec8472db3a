// One agent's question for a place to stand, and the tests that a place is put to.
#pragma once

#include <span>

#include "expr/interval.hpp"
#include "scene/compiled/spot.hpp"
#include "sim/expressions/evaluator.hpp"
#include "sim/spots/reservations.hpp"
#include "sim/spots/shared_tests.hpp"

namespace veld {

/// The agent, as it stood when it asked.
struct SpotAsker {
  std::uint32_t index = 0;
  std::uint32_t herd = 0;
  MeshSpot spot{};
  Point heading{};
  float eye = 0;
  Point centre{};                  // of the search
  std::optional<Point> present{};  // the place that it has
};

struct SpotQuery {
  const SpotRules& rules;
  const CompiledSettings& settings;
  const CompiledBody& body;
  const Surroundings& around;
  std::uint64_t step;
  SpotAsker asker;
  std::span<const std::optional<EyePoint>> targets{};
  std::span<const float> inputs{};
  std::span<const ValueGrid> grids{};
  const Reservations* reservations = nullptr;
  SharedTests* shared = nullptr;
  std::uint32_t lattice = 0;  // tells its places from the others that are shared
  float margin = 0;           // a place is seen if a point this far to either side of it is
  bool measures_walk = true;  // or else it is enough that there is a way

  [[nodiscard]] bool is_seen(const EyePoint& by, Point place) const;
};

/// What is known of a place, or of all those in a box.
struct PlaceFacts {
  Bounds box{};
  std::uint16_t tested = 0;  // a bit for each target whose line of sight is known
  std::uint16_t seen = 0;
  bool is_place = false;  // the box is one point
  std::optional<float> walk{};
  float distance = 0;  // from the agent; for a box, the least

  [[nodiscard]] Point place() const { return box.low; }
};

class PlaceTests {
 public:
  PlaceTests(const SpotQuery& query, nav::WayFinder& finder);

  /// These two give nothing for what is beyond the radius.
  [[nodiscard]] std::optional<PlaceFacts> facts_of(const Bounds& box) const;
  [[nodiscard]] std::optional<PlaceFacts> facts_of(Point place) const;

  /// The most that it may score, by what is known so far. Nothing if `where` rules it out.
  [[nodiscard]] std::optional<float> best_score(const PlaceFacts& facts) const;

  [[nodiscard]] bool is_taken(Point place) const;
  /// A bit for each target whose line of sight the formulas read.
  [[nodiscard]] std::uint16_t sights() const { return sights_; }
  void test_sight(std::size_t target, PlaceFacts& facts) const;
  /// Notes the targets that are sure to see all of a box, where `where` asks for cover from them.
  void test_open_ground(PlaceFacts& facts) const;
  /// False if there is no way there.
  [[nodiscard]] bool test_way(PlaceFacts& facts) const;

 private:
  [[nodiscard]] Interval read(const Instruction& instruction, const PlaceFacts& facts) const;
  [[nodiscard]] Interval distance_from(Point point, const Bounds& box) const;
  [[nodiscard]] Interval along(Point axis, const Bounds& box) const;
  [[nodiscard]] Interval coordinate(int axis, const Bounds& box) const;
  [[nodiscard]] Interval draw(std::uint32_t stream, const PlaceFacts& facts) const;

  const SpotQuery& query_;
  const Space& space_;
  nav::WayFinder& finder_;
  Point position_;
  std::uint16_t sights_ = 0;
  std::uint16_t threats_ = 0;  // those of them who must not see a place
};

}  // namespace veld
