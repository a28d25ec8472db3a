#include <cmath>
#include <set>

#include "veld/environment.hpp"
#include "veld/experiment.hpp"
#include "worlds.hpp"

namespace veld::worlds {
namespace {

/// In each second, a hare goes `pace` along x.
const char* const heath = R"(<scene version="1"><world size="1000 100" rate="10"/>
  <grid name="grass" cell="50"/>
  <species name="hare">
    <params pace="2" idle="0"/><vars bold="0"/><body speed="pace" force="1000" response="0"/>
    <brain><state name="run"><seek at="999 10"/></state></brain>
  </species>
  <species name="leveret" extends="hare"/>
  <species name="hiker"><body kind="host"/></species>
  <spawn species="hare" at="0 10"/><spawn species="hare" at="30 10"/>
  <spawn species="hiker" at="5 5"/></scene>)";

TEST(Measure, ReadsCountsStatisticsGridsAndTime) {
  World world(parse_scene(heath));
  world.deposit("grass", {1, 1}, 2.5F);
  run(world, 10);
  EXPECT_EQ(measure(world, "hare.alive + grass.total * 2 + time"), 8);
  EXPECT_NEAR(measure(world, "hare.mean(x)"), 17, 1e-4);
  EXPECT_NEAR(measure(world, "max(hare.max((x)) - hare.min(x), 1)"), 30, 1e-4);
  EXPECT_EQ(measure(world, "hare.sum(x above 10) / hare.alive"), 0.5F);
  EXPECT_EQ(measure(world, "leveret.sum(x)"), 0);
  EXPECT_TRUE(std::isnan(measure(world, "leveret.mean(x) above 1")));
}

TEST(Measure, AMistakeIsToldWithItsLikelyFix) {
  const World world(parse_scene(heath));
  for (const auto& [wrong, fix] : {std::pair{"hair.alive", "\"hare.alive\"?"},
                                   {"hare.bold", "hare.mean(bold)"},
                                   {"hare.meen(x)", "\"mean\"?"},
                                   {"hare.mean(bould)", "\"bold\"?"},
                                   {"hare.mean(x", "has no \")\""},
                                   {"random(1, 2)", "can be random"},
                                   {"", "the measure"}}) {
    const std::string_view text = wrong;
    EXPECT_THAT([&] { return measure(world, text); }, refuses(fix));
  }
}

TEST(Sweep, SamplesFillEveryPartOfEachRange) {
  const Sweep sweep(parse_scene(heath),
                    {.variations = {{"hare.pace", {1, 51}, true}, {"hare.idle", {0, 50}, true}},
                     .samples = 50,
                     .measures = {"time"}});
  std::set<int> paces;
  std::set<int> idles;
  int alike = 0;
  for (std::size_t row = 0; row < sweep.rows(); ++row) {
    const std::vector<double> values = sweep.inputs(row).values;
    paces.insert(static_cast<int>(values[0]));
    idles.insert(static_cast<int>(values[1]));
    alike += static_cast<int>(values[0] - 1) == static_cast<int>(values[1]) ? 1 : 0;
  }
  EXPECT_EQ(paces.size(), 50);
  EXPECT_EQ(idles.size(), 50);
  EXPECT_LT(alike, 8);
}

TEST(Sweep, EachCountOfARangeIsAsLikelyAsAnother) {
  const Sweep sweep(parse_scene(heath),
                    {.variations = {{"hare", {1, 3}, true}}, .samples = 12, .measures = {"time"}});
  std::multiset<double> counts;
  for (std::size_t row = 0; row < sweep.rows(); ++row) counts.insert(sweep.inputs(row).values[0]);
  for (const double count : {1, 2, 3}) EXPECT_EQ(counts.count(count), 4);
}

TEST(Environment, ASpeciesAtItsLimitEndsThatEpisode) {
  Environment environment(parse_scene(R"(<scene version="1"><spawn species="a"/>
    <species name="a" limit="2"><brain><breed/></brain></species></scene>)"),
                          {.species = "a", .steps_per_action = 5}, 2, 1);
  environment.step(std::vector<float>(4));
  EXPECT_THAT(environment.outcome().truncated, testing::ElementsAre(1, 1));
  environment.step(std::vector<float>(4));
  EXPECT_EQ(environment.world(1).steps(), 0);
}

TEST(Environment, DrivesOneSpeciesOnManyThreadsAndLeavesItsHeirsAlone) {
  Scene scene = parse_scene(heath);
  set_population(scene, "leveret", 1);
  Environment environment(
      scene, {.species = "hare", .observations = {"speed"}, .steps_per_action = 5}, 3, 2);
  environment.step(std::vector<float>{0, 0, 1, 0, 0.5F, 0, 0, 0, 0.25F, 0, 0.75F, 0});
  EXPECT_THAT(environment.outcome().observations,
              testing::Pointwise(testing::FloatNear(1e-4F), {0.0F, 2.0F, 1.0F, 0.0F, 0.5F, 1.5F}));
  EXPECT_NEAR(measure(environment.world(2), "leveret.mean(speed)"), 2, 1e-4);
  EXPECT_THAT([&] { environment.step(std::vector<float>(5)); }, refuses("12 numbers"));
}

TEST(Environment, MovesAHostBodyOrSetsVars) {
  Environment hikers(parse_scene(heath), {.species = "hiker", .reward = "speed"});
  hikers.step(std::vector<float>{1, 0});
  EXPECT_GT(hikers.outcome().rewards[0], 0);

  Environment hares(parse_scene(heath),
                    {.species = "hare", .reward = "bold + speed", .actions = {"bold"}});
  hares.step(std::vector<float>{10, 20});
  EXPECT_THAT(hares.outcome().rewards, testing::ElementsAre(12, 22));
}

}  // namespace
}  // namespace veld::worlds
