#include <algorithm>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

World watcher(const std::string& sense, const std::string& rules = "") {
  return creature("<body kind='host'/><vars team='1'/><sense name='foe' role='foe' range='20' " +
                      sense + "/>" + rules,
                  dummy("foe",
                        "<vars health='9' team='2' secret='1'/><brain><state name='calm'><go "
                        "to='mad' when='health below 3'/></state><state name='mad'/></brain>",
                        "public='health'"));
}

TEST(Memory, KeepsTheLastPlaceForAWhile) {
  World world = watcher("memory='1'", "<brain><signal name='hit' target='foe'/></brain>");
  const AgentId foe = world.spawn("foe", {{53, 54}});
  EXPECT_EQ(story(world, 1), "!hit");
  world.place(foe, {90, 90});
  EXPECT_EQ(story(world, 4), "") << "a memory gets no signal";
  world.place(first(world, "it").id(), {53, 52});
  EXPECT_EQ(value_of(world, "foe.count + foe.visible"), 0);
  EXPECT_EQ(value_of(world, "foe.x * 100 + foe.y"), 5354);
  EXPECT_EQ(value_of(world, "foe.distance"), 2);
  EXPECT_FLOAT_EQ(value_of(world, "foe.age"), 0.5F);
  run(world, 5);
  EXPECT_EQ(value_of(world, "foe.known"), 1);
  world.step();
  EXPECT_EQ(value_of(world, "foe.known"), 0);
}

TEST(Memory, LeadsAHunterToWhereItLostItsPrey) {
  World world = creature(
      "<sense name='foe' role='foe' range='10' memory='30'/><brain><state name='a'><arrive "
      "target='foe'/></state></brain>",
      dummy("foe"));
  const AgentId foe = world.spawn("foe", {{56, 57}});
  world.step();
  world.despawn(foe);
  run(world, 80);
  EXPECT_THAT(first(world, "it").position(), is_near({56, 57}, 0.05));
}

TEST(Reaction, ComesOnlyAfterAnUnbrokenLook) {
  World world = watcher(
      "reaction='0.3'",
      "<brain><state name='a'><go to='b' when='foe.count'/></state><state name='b'/></brain>");
  const AgentId foe = world.spawn("foe", {{55, 50}});
  EXPECT_EQ(story(world, 3), "");
  world.place(foe, {90, 90});
  world.step();
  world.place(foe, {55, 50});
  EXPECT_EQ(story(world, 9), "8:b");
}

TEST(Targets, AreKeptUntilAnotherIsClearlyNearer) {
  World world = watcher("stick='2'");
  static_cast<void>(world.spawn("foe", {{60, 50}}));
  const AgentId other = world.spawn("foe", {{39, 50}});
  const auto target_with_other_at = [&](float x) {
    world.place(other, {x, 50});
    world.step();
    return value_of(world, "foe.x");
  };
  EXPECT_EQ(target_with_other_at(39), 60);
  EXPECT_EQ(target_with_other_at(41.5F), 60);
  EXPECT_EQ(target_with_other_at(42.5F), 42.5F);
  EXPECT_EQ(target_with_other_at(38.5F), 38.5F);
}

TEST(Targets, ShowTheirPublicVarsAndState) {
  World world = watcher("");
  EXPECT_EQ(value_of(world, "foe.health"), 0);
  const AgentId foe = world.spawn("foe", {{50, 58}});
  EXPECT_EQ(value_of(world, "foe.health * 10 + foe.state.calm"), 91);
  world.set_var(foe, "health", 2);
  world.step();
  EXPECT_EQ(value_of(world, "foe.health * 100 + foe.state.calm * 10 + foe.state.mad"), 201);
  EXPECT_THAT([&] { return value_of(world, "foe.secret"); }, refuses("is private"));
  EXPECT_THAT([&] { return value_of(world, "foe.helth"); }, refuses(R"("foe.health"?)"));
}

TEST(Targets, LeadThoseWhoFollow) {
  World world = creature(R"(<sense name="boss" role="boss" range="90" prefer="boss.rank"/>
    <brain><state name="a"><offset-pursuit target="boss"/></state></brain>)",
                         dummy("boss", "<vars rank='1'/>", "public='rank'"));
  static_cast<void>(world.spawn("boss", {{45, 50}}));
  const AgentId heir = world.spawn("boss", {{60, 50}});
  run(world, 5);
  world.set_var(heir, "rank", 2);
  run(world, 90);
  EXPECT_THAT(first(world, "it").position(), is_near({60, 50}, 0.5));
}

TEST(Targets, AreSeenInLocalCoordinates) {
  for (const std::string up : {"y", "z"}) {
    World world = world_of("<world space='3d' up='" + up + "'/>" +
                           dummy("it", "<sense name='foe' role='foe' range='20'/>") + dummy("foe"));
    const auto turned = [&](Vec3 v) { return up == "z" ? v : Vec3{v.x, v.z, -v.y}; };
    static_cast<void>(world.spawn("it", {{}, turned({0, 3, 0})}));
    static_cast<void>(world.spawn("foe", {turned({-3, 4, 12}), turned({1, 2, 0})}));
    EXPECT_FLOAT_EQ(value_of(world, "foe.ahead"), 4);
    EXPECT_FLOAT_EQ(value_of(world, "foe.left"), 3);
    EXPECT_FLOAT_EQ(value_of(world, "foe.up"), 12);
    EXPECT_FLOAT_EQ(value_of(world, "foe.near"), 0.35F);
    EXPECT_FLOAT_EQ(value_of(world, "foe.going_ahead * 10 + foe.going_left"), 19);
  }
}

struct Soldier {
  Vec3 at;
  float team;
  float health;
};

std::vector<Soldier> soldiers_of(const World& world) {
  std::vector<Soldier> all;
  for (const Agent it : world.agents("it"))
    all.push_back({it.position(), it.var("team"), it.var("health")});
  return all;
}

World armies(const std::string& sense, const std::string& spread, int count) {
  std::string spawns;
  for (const char* team : {"1", "2", "3"}) {
    spawns += "<spawn species='it' " + spread + " count='" + std::to_string(count) +
              "'><vars team='" + team + "'/></spawn>";
  }
  return world_of(
      "<species name='it' roles='soldier' public='health'><vars team='0' health='random(0, 100)'/>"
      "<sense name='foe' role='soldier' range='7' " +
      sense + "/></species>" + spawns);
}

TEST(Teams, AndChoicesEqualABruteForceSearch) {
  for (const bool own : {false, true}) {
    const World world = armies(std::string("team='") + (own ? "own" : "other") +
                                   "' where='foe.health above 30' prefer='-foe.health'",
                               "", 200);
    const std::vector<Soldier> all = soldiers_of(world);
    const std::vector<float> counts = world.evaluate("it", "foe.count");
    const std::vector<float> healths = world.evaluate("it", "foe.health");
    for (std::size_t i = 0; i < all.size(); ++i) {
      std::vector<float> found;
      for (const Soldier& other : all) {
        if (&other == &all[i] || (other.team == all[i].team) != own) continue;
        if (other.health > 30 && distance(other.at, all[i].at) <= 7) found.push_back(other.health);
      }
      ASSERT_EQ(counts[i], found.size());
      ASSERT_EQ(healths[i], found.empty() ? 0 : *std::min_element(found.begin(), found.end()));
    }
  }
}

TEST(Teams, HaveAnExactNearestEnemyInAThinnedCrowd) {
  const World world = armies("team='other'", "at='50 50' radius='3'", 400);
  const std::vector<Soldier> all = soldiers_of(world);
  const std::vector<float> distances = world.evaluate("it", "foe.distance");
  for (std::size_t i = 0; i < all.size(); i += 7) {
    double nearest = 7;
    for (const Soldier& other : all) {
      if (other.team != all[i].team) nearest = std::min(nearest, distance(other.at, all[i].at));
    }
    ASSERT_NEAR(distances[i], nearest, 1e-5);
  }
}

TEST(Noises, ReachExactlyThoseInRangeAcrossAWrappedEdge) {
  for (const int callers : {3, 40}) {
    World world = world_of(R"x(<world edges="wrap"/>
      <species name="it" roles="ear"><vars sum="0"/><brain><on signal="cry"><change var="sum" by="signal.value + signal.distance"/></on></brain></species>
      <species name="caller"><vars loud="random(5, 25)"/><brain><signal name="cry" range="loud" value="100" role="ear" when="time == 0"/></brain></species>
      <spawn species="it" count="300"/><spawn species="caller" count=")x" +
                           std::to_string(callers) + "\"/>");
    const AgentId deaf = first(world, "it").id();
    world.remove_role(deaf, "ear");
    run(world, 3);
    for (const Agent it : world.agents("it")) {
      double expected = 0;
      for (const Agent caller : world.agents("caller")) {
        const Vec3 apart = caller.position() - it.position();
        const double away = std::hypot(std::remainder(apart.x, 100), std::remainder(apart.y, 100));
        if (away <= caller.var("loud") && it.id() != deaf) expected += 100 + away;
      }
      ASSERT_NEAR(it.var("sum"), expected, 1e-2);
    }
  }
}

TEST(Noises, CarryAnAlarmThroughATeamOneHopAStep) {
  World world = world_of(R"(<species name="it"><vars team="1"/><brain>
    <state name="calm"><on signal="alarm"><go to="run"/></on></state>
    <state name="run"><enter><signal name="alarm" range="6" team="own"/></enter></state></brain></species>)");
  std::vector<AgentId> line;
  for (const float x : {0.0F, 5.0F, 10.0F, 15.0F, 20.0F})
    line.push_back(world.spawn("it", {{x, 0}}));
  world.set_var(line[3], "team", 2);
  world.make_noise({"alarm", {-1, 0}, 2});
  EXPECT_EQ(story(world, 9), "1:run !alarm 2:run !alarm 3:run !alarm");
  EXPECT_EQ(world.agent(line[4]).state(), "calm");
}

TEST(Noises, AreHeardOnlySoManyAtOnce) {
  World world = creature(
      R"(<vars n="0"/><brain><signal name="cry" range="5"/><on signal="cry"><change var="n" by="1"/></on></brain>)",
      "", 500);
  run(world, 2);
  EXPECT_THAT(world.evaluate("it", "n"), testing::Each(32));
}

TEST(Hearing, FindsTheGreatestNoiseInRangeAndRemembersIt) {
  World world = creature("<sense name='ear' hears='bang, thud' range='10' memory='5'/>");
  world.make_noise({"bang", {52, 50}, 30, 1});
  world.make_noise({"thud", {50, 57}, 30, 4});
  world.make_noise({"bang", {70, 50}, 30, 9});
  world.make_noise({"song", {51, 50}, 30, 9});
  EXPECT_EQ(value_of(world, "ear.count * 10 + ear.value"), 24);
  run(world, 3);
  EXPECT_EQ(value_of(world, "ear.count * 100 + ear.y"), 57);
  EXPECT_THAT([&] { world.make_noise({"bang", {}, -1}); }, refuses("range"));
}

TEST(Senses, TellTheirMistakes) {
  const auto of = [](const std::string& parts) {
    return complaints("<species name='it' roles='it'>" + parts + "</species>");
  };
  EXPECT_THAT(complaints(dummy("it", "<vars age='1'/>", "public='age'")),
              HasSubstr("could not read"));
  EXPECT_THAT(of("<sense name='s' role='it' range='1' team='own'/>"), HasSubstr("<vars team"));
  EXPECT_THAT(of("<sense name='s' hears='clatter,clater' range='1'/><brain><state name='a'><signal "
                 "name='clatter' range='1'/></state></brain>"),
              HasSubstr(R"(no species sends the signal "clater")"));
  EXPECT_THAT(of("<sense name='s' hears='a' range='1' fov='9'/>"), HasSubstr(R"(takes no "fov")"));
  EXPECT_THAT(of("<sense name='s' role='it' range='1' prefer='s.count'/>"),
              HasSubstr("one agent at a time"));
  EXPECT_THAT(of("<sense name='s' role='it' range='1' where='t.count'/><sense name='t' role='it' "
                 "range='1'/>"),
              HasSubstr(R"(move "t" above)"));
  EXPECT_THAT(of("<sense name='s' hears='a' range='1'/><brain><state name='a'><align "
                 "target='s'/></state></brain>"),
              HasSubstr("finds noises"));
}

}  // namespace
}  // namespace veld::worlds
