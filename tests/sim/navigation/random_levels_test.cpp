// Random levels, bodies and behaviours, against a flood over the level's plan.
#include <map>

#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

class FloorPlan {
 public:
  static constexpr int width = 24;
  static constexpr int depth = 18;

  Blocks walls;

  explicit FloorPlan(Random& random) {
    const auto whole = [&](int bound) {
      return static_cast<float>(random.below(static_cast<std::size_t>(bound)));
    };
    if (random.below(3) == 0) {
      const float left = 4 + whole(width - 9);
      walls.push_back({left, 0, left + 1, depth});
    }
    for (std::size_t i = 4 + random.below(6); i > 0; --i) {
      const bool across = random.below(2) == 0;
      const float left = whole(width - 2);
      const float front = whole(depth - 2);
      const float length = 3 + whole(16);
      const float thickness = 1 + whole(2);
      walls.push_back({left, front, std::min<float>(left + (across ? length : thickness), width),
                       std::min<float>(front + (across ? thickness : length), depth)});
    }
  }

  /// From the walls, and with `edges` from the sides of the level too.
  [[nodiscard]] float room_at(Vec3 point, bool edges = true) const {
    float room = edges ? std::min({point.x, point.y, width - point.x, depth - point.y}) : 1e9F;
    for (const Block& wall : walls) room = std::min(room, wall.gap_to(point));
    return room;
  }

  Vec3 place_for(float radius, Random& random) const {
    for (;;) {
      const Vec3 point{random.between(0, width), random.between(0, depth)};
      if (room_at(point) > radius + 0.6F) return point;
    }
  }

  /// Whether a disc gets from one point to another, over a lattice of quarters.
  [[nodiscard]] bool joins(Vec3 from, Vec3 to, float radius, bool edges) const {
    constexpr int columns = 4 * width + 1;
    const auto node_at = [](Vec3 point) {
      return static_cast<int>(std::lround(point.y * 4) * columns + std::lround(point.x * 4));
    };
    std::vector<bool> seen(std::size_t{columns} * (4 * depth + 1));
    for (std::vector<Vec3> waiting{{std::round(from.x * 4) / 4, std::round(from.y * 4) / 4}};
         !waiting.empty();) {
      const Vec3 point = waiting.back();
      waiting.pop_back();
      if (room_at(point) < 0 || seen[node_at(point)] || room_at(point, edges) < radius) continue;
      if (node_at(point) == node_at(to)) return true;
      seen[node_at(point)] = true;
      for (const Vec3 move : {Vec3{1, 0}, Vec3{-1, 0}, Vec3{0, 1}, Vec3{0, -1}})
        waiting.push_back(point + move * 0.25F);
    }
    return false;
  }
};

class RandomLevels : public OnEachDrawing {
 protected:
  struct Trip {
    Vec3 start;
    Vec3 goal;
    int arrivals = 0;
    int refusals = 0;
  };

  static std::string any_body(float radius, Random& random) {
    const std::string kind =
        random.one_of({"", "", "turn='240'", "kind='thruster'", "response='0' force='100'"});
    return body(kind + " speed='4' radius='" + Value(radius).text + "'");
  }

  /// A horde has one goal and so shares a field. The others each have their own.
  static std::string cast_of(const Vec3* horde_goal, float radius, float other_radius,
                             Random& random) {
    const std::string goal = horde_goal != nullptr ? at(horde_goal->x, horde_goal->y)
                             : on_mesh()           ? "gx, 0, gy"
                                                   : "gx, gy";
    const auto any_rule = [&] {
      return random.one_of({"<wander/>", "<seek target='a'/>", "<evade target='a'/>",
                            "<hide target='a'/>", "<formation target='a'/>", "<pursue target='a'/>",
                            "<follow-leader target='a'/>", "<shun-obstacles/>",
                            "<separate target='a'/>"});
    };
    std::string rules = any_rule();
    rules += any_rule();
    std::string cast =
        species("a", "<navigate at='" + goal + "'/><avoid-agents target='others'/>",
                any_body(radius, random) +
                    "<vars gx='0' gy='0'/><sense name='others' role='a' range='5'/>");
    return cast + species("b", rules,
                          any_body(other_radius, random) + "<sense name='a' role='a' range='30'/>");
  }

  /// Runs until all have been told, and some more.
  static void run_trips(World& world, const FloorPlan& plan, std::map<std::uint64_t, Trip>& trips,
                        float radius, float other_radius) {
    // A navmesh is true only to its cells.
    const float slack = on_mesh() ? 0.35F : 0.03F;
    const auto is_told = [](const auto& trip) {
      return trip.second.arrivals + trip.second.refusals > 0;
    };
    for (int step = 0, after = 0; step < 20 * 90 && after < 40;
         ++step, after += std::ranges::all_of(trips, is_told) ? 1 : 0) {
      world.step();
      for (const Event& event : world.events()) {
        if (event.kind == EventKind::arrived) ++trips.at(event.agent.number()).arrivals;
        if (event.kind == EventKind::no_way) ++trips.at(event.agent.number()).refusals;
      }
      for (const auto& [name, size] : {std::pair("a", radius), std::pair("b", other_radius)}) {
        for (const Agent agent : world.agents(name)) {
          ASSERT_GT(plan.room_at(in_plan(agent.position()), false), std::max(size - slack, 0.0F))
              << name << " in step " << step;
        }
      }
    }
  }
};

TEST_P(RandomLevels, NobodyIsInAWallAndEachIsToldOnceWhetherItGotThere) {
  int arrived = 0;
  int refused = 0;
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const FloorPlan plan(random);
    const bool is_horde = seed % 4 == 3;
    const float radius = is_horde ? 0.3F : random.one_of({0.3F, 0.45F, 0.9F});
    const float other_radius = random.one_of({0.3F, 0.5F, 1.1F});
    const Vec3 shared_goal = plan.place_for(radius, random);
    World world(draw(FloorPlan::width, FloorPlan::depth, plan.walls,
                     cast_of(is_horde ? &shared_goal : nullptr, radius, other_radius, random)));

    std::map<std::uint64_t, Trip> trips;
    for (int i = 0; i < (is_horde ? 33 : 5); ++i) {
      const Trip trip{plan.place_for(radius, random),
                      is_horde ? shared_goal : plan.place_for(radius, random)};
      const AgentId id = world.spawn("a", {.position = point(trip.start.x, trip.start.y)});
      world.set_var(id, "gx", trip.goal.x);
      world.set_var(id, "gy", trip.goal.y);
      trips[id.number()] = trip;
    }
    for (int i = 0; i < 3; ++i) {
      const Vec3 start = plan.place_for(other_radius, random);
      world.spawn("b", {.position = point(start.x, start.y)});
    }
    run_trips(world, plan, trips, radius, other_radius);

    for (const auto& [id, trip] : trips) {
      SCOPED_TRACE(Value(trip.start).text + " to " + Value(trip.goal).text);
      // Between these two, a gap only just fits.
      if (plan.joins(trip.start, trip.goal, radius + 0.35F, true)) {
        EXPECT_EQ(std::pair(trip.arrivals, trip.refusals), std::pair(1, 0));
        ++arrived;
      } else if (!plan.joins(trip.start, trip.goal, std::max(radius - 0.35F, 0.05F),
                             GetParam() != "obstacles")) {
        EXPECT_EQ(std::pair(trip.arrivals, trip.refusals), std::pair(0, 1));
        ++refused;
      }
    }
  }
  EXPECT_GT(arrived, 40);
  EXPECT_GT(refused, 3);
}

INSTANTIATE_TEST_SUITE_P(Drawings, RandomLevels, each_drawing(), name_of_drawing);

}  // namespace
}  // namespace veld::worlds
