// A spot against trying every place, with the world's public queries.
#include <functional>
#include <optional>

#include "expr/interval.hpp"
#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

struct TriedPlace {
  Vec3 plan;
  double walk;
  double distance;
  double from_enemy;
  bool is_seen;
  bool is_visible;
};

struct Tactic {
  std::string attributes;
  std::function<bool(const TriedPlace&)> where;
  std::function<double(const TriedPlace&)> prefer;
  bool is_round_enemy = false;
};

std::vector<Tactic> tactics() {
  using P = const TriedPlace&;
  return {
      {"where='not sees(enemy, s)'", [](P p) { return !p.is_seen; }, [](P p) { return -p.walk; }},
      {"around='enemy' where='sees(s, enemy) and distance(s, enemy) above 3' "
       "prefer='-abs(distance(enemy, s) - 5) - s.walk / 4'",
       [](P p) { return p.is_seen && p.from_enemy > 3; },
       [](P p) { return -std::abs(p.from_enemy - 5) - p.walk / 4; }, true},
      {"where='s.walk below 6 or s.visible' prefer='distance(enemy, s) + s.x / 8'",
       [](P p) { return p.walk < 6 || p.is_visible; },
       [](P p) { return p.from_enemy + p.plan.x / 8; }},
      {"prefer='if(sees(enemy, s), 0, 2) + ramp(s.distance, 7, 1) * boldness - s.walk * s.walk / "
       "50'",
       [](P) { return true; },
       [](P p) {
         return (p.is_seen ? 0 : 2) + std::clamp((7 - p.distance) / 6, 0.0, 1.0) * 1.5 -
                p.walk * p.walk / 50;
       }},
  };
}

class SpotOnEachLevel : public OnEachDrawing {
 protected:
  static constexpr int side = 16;
  static constexpr double radius = 7;

  /// They keep a tile apart, and one ring of them has a place inside that nobody can reach.
  static Blocks random_walls(Random& random) {
    Blocks walls{{1, 1, 4, 2}, {1, 3, 4, 4}, {1, 2, 2, 3}, {3, 2, 4, 3}};
    for (const auto& [x, y] :
         {std::pair{6.0F, 1.0F}, {11, 1}, {1, 6}, {6, 6}, {11, 6}, {3, 11}, {9, 11}}) {
      const auto length = static_cast<float>(1 + random.below(3));
      const bool along_x = random.below(2) == 0;
      walls.push_back({x, y, x + (along_x ? length : 1), y + (along_x ? 1 : length)});
    }
    return walls;
  }

  static bool is_open(const Blocks& walls, Vec3 plan, float room) {
    return std::ranges::all_of(walls, [&](const Block& wall) { return wall.gap_to(plan) >= room; });
  }

  static Vec3 open_place(const Blocks& walls, Random& random) {
    for (;;) {
      const Vec3 plan = random.point(1, side - 1, 2);
      if (is_open(walls, plan, 0.9F)) return point(plan.x, plan.y);
    }
  }

  static std::optional<TriedPlace> tried(const World& world, Vec3 place, Vec3 self, Vec3 enemy) {
    std::array<Vec3, 64> corners;
    const WayInfo way = world.find_way("a", self, place, corners);
    if (!way.reaches) return std::nullopt;
    return TriedPlace{in_plan(place),
                      way.length,
                      distance(self, place),
                      distance(enemy, place),
                      world.sees("a", enemy, place),
                      world.sees("a", self, place)};
  }

  /// The best score among the middles of the tiles.
  static std::optional<double> brute_force(const World& world, const Blocks& walls,
                                           const Tactic& tactic, Vec3 self, Vec3 enemy) {
    std::optional<double> best;
    for (int i = 0; i < side * side; ++i) {
      const Vec3 plan = centre_of({i % side, i / side});
      const Vec3 middle = point(plan.x, plan.y);
      const Vec3 centre = tactic.is_round_enemy ? enemy : self;
      if (!is_open(walls, plan, 0.4F) || distance(middle, centre) > radius + 1) continue;
      const Vec3 place = world.nearest_ground("a", middle);
      if (distance(in_plan(place), plan) > 0.49 || distance(place, centre) > radius) continue;
      const std::optional<TriedPlace> facts = tried(world, place, self, enemy);
      if (facts && tactic.where(*facts))
        best = std::max(best.value_or(-1e9), tactic.prefer(*facts));
    }
    return best;
  }
};

TEST_P(SpotOnEachLevel, ScoresAsTheBestOfAllPlacesDoes) {
  Random random(7);
  int found = 0;
  for (const Tactic& tactic : tactics()) {
    const Blocks walls = random_walls(random);
    const std::string still = body("speed='0' radius='0.4'");
    const Scene scene = draw(side, side, walls,
                             species("a", "",
                                     still + "<vars boldness='1.5'/>" +
                                         "<sense name='enemy' role='b' range='99'/>"
                                         "<spot name='s' radius='7' every='0' " +
                                         tactic.attributes + "/>") +
                                 species("b", "", still));
    World world(scene);
    const AgentId agent = world.spawn("a", {open_place(walls, random)});
    const AgentId other = world.spawn("b", {open_place(walls, random)});
    // From the second on, it also has the place that it chose before to beat.
    for (int trial = 0; trial < 5; ++trial) {
      world.place(agent, open_place(walls, random));
      world.place(other, open_place(walls, random));
      world.step();
      const Vec3 self = world.agent(agent).position();
      const Vec3 enemy = world.agent(other).position();
      SCOPED_TRACE(tactic.attributes + " at " + Value(self).text + ", " + Value(enemy).text);
      const std::optional<double> best = brute_force(world, walls, tactic, self, enemy);
      const std::optional<Target> chosen = world.agent(agent).target("s");
      ASSERT_EQ(chosen.has_value(), best.has_value());
      if (!chosen) continue;
      const std::optional<TriedPlace> facts = tried(world, chosen->position, self, enemy);
      ASSERT_TRUE(facts && tactic.where(*facts));
      EXPECT_NEAR(tactic.prefer(*facts), *best, 1e-3);
      ++found;
    }
  }
  EXPECT_GE(found, 18);
}

INSTANTIATE_TEST_SUITE_P(, SpotOnEachLevel, each_drawing(), name_of_drawing);

TEST(Intervals, HoldEveryValueThatAnOperatorGivesWithinThem) {
  Random random(3);
  const auto number = [&] {
    return random.below(3) == 0 ? random.one_of({0.0F, 1.0F, -1.0F, 2.0F, infinity, -infinity})
                                : random.between(-4, 4);
  };
  for (auto op = static_cast<int>(Op::negate); op <= static_cast<int>(Op::bell); ++op) {
    Program program;
    for (int i = 0; i < operand_count(static_cast<Op>(op)); ++i)
      program.push_back({Op::var, static_cast<std::uint32_t>(i)});
    program.push_back({static_cast<Op>(op)});
    for (int trial = 0; trial < 3000; ++trial) {
      std::array<std::array<float, 3>, 3> operands{};  // the low end, a value and the high end
      for (std::array<float, 3>& three : operands) {
        three = {number(), number(), number()};
        if (random.below(2) == 0) three.fill(three[0]);
        std::ranges::sort(three);
      }
      const float value =
          run_alone(program, [&](Instruction var) { return operands[var.index][1]; });
      const Interval all = run_on_intervals(program, [&](Instruction var) {
        return Interval{operands[var.index][0], operands[var.index][2]};
      });
      ASSERT_TRUE(all.low <= value && value <= all.high)
          << "operator " << op << " of " << testing::PrintToString(operands) << " gives " << value
          << ", outside " << all.low << " to " << all.high;
    }
  }
}

}  // namespace
}  // namespace veld::worlds
