#include <cfenv>

#include "base/float_mode.hpp"
#include "worlds.hpp"

namespace veld::worlds {
namespace {

/// Every behaviour and action, an even spread, a crowd that is thinned, and strays.
std::string busy_scene(int dimensions, const std::string& edges) {
  const std::string z = dimensions == 3 ? " 40" : "";
  return "<world space='" + std::to_string(dimensions) + "d' size='150 120" + z + "' edges='" +
         edges + R"(' seed='5'/>
    <species name='wolf' roles='hunter'>
      <body speed='9' force='30' turn='400'/><vars meals='0'/>
      <sense name='prey' role='prey' range='15' fov='200'/>
      <brain>
        <state name='roam'><wander/><pursue target='prey'/><go to='run' when='chance(9)'/></state>
        <state name='run' speed='8 + meals'><intercept target='prey'/><seek target='prey' weight='timer'/>
          <go to='roam' when='prey.distance below 2'><signal name='bite' target='prey'/><change var='meals' by='1'/></go>
        </state>
      </brain>
    </species>
    <species name='sheep' roles='prey'>
      <body min-speed='1'/>
      <sense name='mates' role='prey' range='3'/><sense name='danger' role='hunter' range='6' every='0.05'/>
      <brain><on signal='bite'><die/></on>
        <state name='graze'><separate target='mates'/><separate target='mates' distance='1'/><align target='mates'/>
          <cohere target='mates'/><evade target='danger'/><flee target='mates' weight='0.1'/><arrive at='9 9)" +
         z + R"(' weight='0.1'/></state>
      </brain>
    </species>
    <spawn species='wolf' count='150'/><spawn species='sheep' count='8000'/>
    <spawn species='sheep' count='600' at='0 0)" +
         z + "'/><spawn species='sheep' count='9' at='0 0" + z + "' radius='1e6'/>";
}

/// The bodies and behaviours of the chase, in a pen.
const std::string chase_scene = R"(<world size='120 90' edges='wall' rate='10' seed='6'/>
    <obstacle at='60 40' radius='9'/><obstacle points='10 10; 30 12; 20 30'/>
    <species name='wolf' roles='hunter'>
      <body kind='thruster'/><sense name='prey' role='prey' range='9'/><sense name='pack' role='hunter' range='5'/>
      <brain><state name='hunt'><home-in target='prey'/><surround target='prey' pack='pack' radius='2'/>
        <shun-obstacles/><signal name='bite' target='prey' when='chance(1)'/></state></brain>
    </species>
    <species name='hawk' roles='hunter'>
      <body gravity='0 1' turn='90' min-speed='1'/><sense name='prey' role='prey' range='9'/>
      <brain><state name='hunt'><aim target='prey'/><potential target='prey'/><dodge target='prey'/>
        <chase target='prey' method='basic'/><intercept target='prey' method='closing'/></state></brain>
    </species>
    <species name='sheep' roles='prey'>
      <body kind='tile' solid='true' speed='8'/>
      <sense name='mates' role='prey' range='2'/><sense name='danger' role='hunter' range='3'/>
      <brain><on signal='bite'><die/></on>
        <state name='graze'><chase at='60 45' method='divmod'/><go to='run' when='danger.count > 0'/></state>
        <state name='run'><escape target='danger'/><evade target='danger'/></state></brain>
    </species>
    <spawn species='wolf' count='300'/><spawn species='hawk' count='300'/><spawn species='sheep' count='5000'/>)";

/// Paths, obstacles, crowds, groups and flight.
std::string town_scene(int dimensions) {
  const std::string z = dimensions == 3 ? " 2" : "";
  std::string scene =
      dimensions == 3 ? "<world space='3d' up='z' size='90 70 9' edges='wall' heights='0 2; 3 1'"
                      : "<world size='90 70' edges='wrap'";
  scene += " rate='5'/><path name='p' width='9' curve='spline' points='5 5" + z + "; 40 9" + z +
           "; 50 60" + z + "'/><region name='r' points='0 0" + z + "; 70 9" + z + "; 30 30" + z +
           "; 9 60" + z + "'/>" + "<obstacle points='50 50" + z + "; 60 52" + z + "; 55 60" + z +
           "' velocity='3 1" + z + "'/>";
  Random random(9);
  for (int i = 0; i < 40; ++i) {
    const Vec3 at = random.point(0, 70, 2);
    scene += "<obstacle at='" + Value(at.x).text + " " + Value(at.y).text + z +
             "' radius='0.5' size='1 2" + z + "' angle='" + std::to_string(i * 20) + "'/>";
  }
  return scene + R"(
    <species name='wolf' roles='hunter'>
      <body turn='200' min-speed='1' bank='30' climb='40' max-altitude='5'/>
      <sense name='prey' role='prey' range='30' nearest='5' fov='250'/><sense name='pack' role='hunter' range='4' whole='true'/>
      <brain><state name='hunt' combine='context'><orbit target='prey'/><school target='pack'/><cohere target='pack'/>
        <avoid-collisions target='prey'/><interpose target='prey' ward='pack'/><jitter/><contain region='r'/>
        <avoid-obstacles/><signal name='bite' target='prey' when='chance(1)'/></state></brain>
    </species>
    <species name='sheep' roles='prey'>
      <body walks='true' radius='0.3' smoothing='0.2'/>
      <sense name='mates' role='prey' range='2'/><sense name='danger' role='hunter' range='9'/>
      <brain><on signal='bite'><die/></on>
        <state name='walk'><follow path='p' crowd='mates' priority='1'/><hide target='danger' range='4'/><face target='danger'/>
          <queue target='mates'/><avoid-obstacles/><avoid-agents target='mates'/><go to='march' when='chance(1)'/></state>
        <state name='march'><formation target='danger' shape='circle'/><follow-leader target='danger'/><contain/>
          <arrive at='y x)" +
         z + R"('/><avoid-agents target='mates' priority='2'/></state></brain>
    </species>
    <spawn species='wolf' count='150'/><spawn species='sheep' count='2100'/><spawn species='sheep' count='90' at='9 9)" +
         z + "'/>";
}

/// Of the state, and of every event on the way.
std::uint64_t digest(World world, bool watched = false) {
  const std::size_t born = world.population();
  std::uint64_t events = 0;
  for (int step = 0; step < 5; ++step) {
    if (watched) {
      EXPECT_FALSE(world.evaluate("sheep", "danger.distance + mates.count + chance(1)").empty());
      EXPECT_TRUE(world.nearest_player("prey", {}));
    }
    world.step();
    for (const Event& event : world.events()) {
      events = events * 31 + event.agent.number() + event.other.number() * 7 + event.name.size();
    }
  }
  EXPECT_LT(world.population(), born);
  return world.hash() ^ events;
}

class Determinism : public testing::TestWithParam<std::string> {
 protected:
  static std::string scene() {
    if (GetParam() == "chase") return chase_scene;
    if (GetParam().starts_with("town")) return town_scene(GetParam() == "town2d" ? 2 : 3);
    return busy_scene(GetParam() == "wrap" ? 2 : 3, GetParam());
  }
};

TEST_P(Determinism, OneHashForAnyThreads) {
  const std::uint64_t expected = digest(world_of(scene(), {.threads = 1}));
  for (const int threads : {2, 7}) {
    EXPECT_EQ(digest(world_of(scene(), {.threads = threads})), expected) << threads;
  }
}

TEST_P(Determinism, OneHashForAnySimd) {
  const std::uint64_t expected = digest(world_of(scene()));
  for (const std::string_view simd : simd_targets()) {
    EXPECT_EQ(digest(world_of(scene(), {.simd = std::string(simd)})), expected) << simd;
  }
}

INSTANTIATE_TEST_SUITE_P(Scenes, Determinism,
                         testing::Values("wrap", "open", "chase", "town2d", "town3d"),
                         [](const auto& scene) { return scene.param; });

TEST(Hash, IsTheSameWhetherOrNotTheWorldIsWatched) {
  const std::string scene = busy_scene(2, "wall");
  EXPECT_EQ(digest(world_of(scene), true), digest(world_of(scene)));
}

TEST(Hash, DoesNotDependOnTheHostsFloatMode) {
  const std::string scene = busy_scene(2, "wall");
  const std::uint64_t expected = digest(world_of(scene));
  const StandardFloatMode restore;
  std::fesetround(FE_UPWARD);
#ifdef VELD_HAS_MXCSR
  _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON);
  const unsigned mode = _mm_getcsr() & (_MM_FLUSH_ZERO_MASK | _MM_ROUND_MASK);
#endif
  EXPECT_EQ(digest(world_of(scene)), expected);
#ifdef VELD_HAS_MXCSR
  EXPECT_EQ(_mm_getcsr() & (_MM_FLUSH_ZERO_MASK | _MM_ROUND_MASK), mode);
#endif
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
}

TEST(Hash, ChangesWithTheSeedAndWithAnyAgent) {
  Scene scene = parse_scene("<scene version='1'>" + species("a", "", "<vars v='0'/>") +
                            "<spawn species='a' count='30'/></scene>");
  World world(scene);
  const std::uint64_t before = world.hash();
  world.set_var(world.players("a").back(), "v", 1);
  EXPECT_NE(world.hash(), before);
  scene.world.seed = 2;
  EXPECT_NE(World(scene).hash(), before);
}

}  // namespace
}  // namespace veld::worlds
