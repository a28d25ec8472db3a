#include <numbers>
#include <numeric>
#include <utility>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::pair<double, double> mean_and_deviation(const std::vector<float>& values) {
  double sum = 0;
  double squares = 0;
  for (const double value : values) {
    sum += value;
    squares += value * value;
  }
  const auto count = static_cast<double>(values.size());
  return {sum / count, std::sqrt(squares / count - sum * sum / count / count)};
}

double total_of(const World& world) {
  const std::span<const float> values = world.grids().at(0).values;
  return std::accumulate(values.begin(), values.end(), 0.0);
}

TEST(Traits, DifferByIndividualAndShapeTheirVars) {
  const World world = creature(
      R"x(<params top="12"/><trait name="size" value="random(6, top)"/><vars mass="size * 2" home="x"/>)x",
      "", 3000);
  const auto [mean, deviation] = mean_and_deviation(world.evaluate("it", "size"));
  EXPECT_NEAR(mean, 9, 0.1);
  EXPECT_NEAR(deviation, 6 / std::sqrt(12), 0.05);
  EXPECT_THAT(world.evaluate("it", "mass == size * 2 and home == 50"), testing::Each(1));
}

TEST(Births, PassOnTraitsWithTheirMutationAndTheTeam) {
  World world = creature(
      R"(<trait name="size" value="0" mutation="0.5"/><trait name="capped" value="1" mutation="9" min="0" max="2"/>
    <vars team="1" food="9" age="0"/><brain><change var="age" by="1"/>
    <breed count="3000" when="age == 1 and food == 9"><vars food="food / 3"/></breed><die when="food == 9"/></brain>)");
  const AgentId mother = first(world, "it").id();
  world.set_var(mother, "size", 7);
  world.set_var(mother, "team", 4);
  world.step();
  ASSERT_EQ(world.population(), 3000U);
  const auto [mean, deviation] = mean_and_deviation(world.evaluate("it", "size"));
  EXPECT_NEAR(mean, 7, 0.03);
  EXPECT_NEAR(deviation, 0.5, 0.02);
  EXPECT_THAT(
      world.evaluate("it", "team == 4 and food == 3 and age == 0 and capped >= 0 and capped <= 2"),
      testing::Each(1));
  EXPECT_EQ(world.events()[1].other, mother);
}

TEST(Births, HaveTheirGiftsBeforeTheirOtherVars) {
  World world = creature(R"(<trait name="size" value="1" max="2"/><vars health="size * 10"/>
    <brain><breed><vars size="5"/></breed><die/></brain>)");
  world.step();
  EXPECT_EQ(value_of(world, "health"), 20);
}

TEST(Births, TakeEachTraitFromEitherParent) {
  const std::string traits = "<trait name='a' value='1'/><trait name='b' value='1'/>";
  World world = creature(traits +
                             "<sense name='mate' role='stag' range='5'/><brain><breed "
                             "species='fawn' mate='mate' count='2000' cooldown='99'/></brain>",
                         dummy("stag", "<trait name='a' value='0'/><trait name='b' value='0'/>") +
                             dummy("fawn", traits));
  run(world, 2);
  EXPECT_EQ(world.population(), 1U) << "it has no mate";
  static_cast<void>(world.spawn("stag", {{51, 50}}));
  run(world, 2);
  EXPECT_NEAR(mean_and_deviation(world.evaluate("fawn", "a")).first, 0.5, 0.04);
  EXPECT_NEAR(mean_and_deviation(world.evaluate("fawn", "a and b")).first, 0.25, 0.04);
}

TEST(Births, PastTheLimitAreAnErrorThatLeavesAWholeWorld) {
  const auto rabbits = [](const std::string& more) {
    return world_of("<species name='it' limit='20' " + more +
                    "><brain><breed/></brain></species><spawn species='it'/>");
  };
  World world = rabbits("");
  EXPECT_THAT([&] { world.advance(1); },
              refuses(R"(at step 5 the species "it" would grow past its limit of 20)"));
  EXPECT_EQ(world.population(), 20U);
  World capped = rabbits("at-limit='skip'");
  run(capped, 5);
  EXPECT_EQ(motion_of(capped), motion_of(world));
}

TEST(Bites, OfTwoHuntersInOneStepGiveOneMeal) {
  World world = creature(
      R"(<vars fed="0"/><sense name="prey" role="deer" range="5"/>
    <brain><signal name="bite" target="prey" value="6"/><on signal="meat"><change var="fed" by="signal.value"/></on></brain>)",
      dummy("deer",
            R"(<vars health="15"/><brain><on signal="bite"><change var="health" by="-signal.value"/>
        <do when="health below 0"><signal name="meat" target="sender" value="40"/><die/></do></on></brain>)"),
      2);
  const AgentId deer = world.spawn("deer", {{51, 50}});
  run(world, 2);
  EXPECT_EQ(world.agent(deer).var("health"), 3);
  run(world, 5);
  EXPECT_FALSE(world.alive(deer));
  EXPECT_THAT(world.evaluate("it", "fed"), testing::UnorderedElementsAre(0, 40));
}

TEST(Grids, SpreadAsTheDiffusionEquationSaysAndFadeByHalves) {
  World world = world_of("<world size='61 61' rate='10'/><grid name='scent' spread='4' fade='2'/>");
  world.deposit("scent", {30.5F, 30.5F}, 1000);
  run(world, 40);
  EXPECT_NEAR(total_of(world), 250, 0.01);
  for (const float away : {0.0F, 4.0F, 9.0F}) {
    const double expected = 250 / (4 * std::numbers::pi * 16) * std::exp(-away * away / (4 * 16));
    EXPECT_NEAR(world.grid_value("scent", {30.5F + away, 30.5F}), expected, expected / 50);
  }
}

TEST(Grids, WrapWithTheWorldAndStopAtWalls) {
  World round = world_of("<world size='10 10' edges='wrap'/><grid name='g' spread='3'/>");
  round.deposit("g", {0.5F, 0.5F}, 1);
  run(round, 20);
  EXPECT_EQ(round.grid_value("g", {9.5F, 0.5F}), round.grid_value("g", {1.5F, 0.5F}));

  World rooms = world_of("<world><map>\n..#..\n..#..\n</map></world><grid name='g' spread='30'/>");
  rooms.deposit("g", {0.5F, 0.5F}, 9);
  run(rooms, 60);
  EXPECT_NEAR(rooms.grid_value("g", {1.5F, 1.5F}), 2.25, 1e-3);
  EXPECT_EQ(rooms.grid_value("g", {3.5F, 0.5F}), 0);
  rooms.set_tile({2, 0}, 1);
  run(rooms, 200);
  EXPECT_NEAR(rooms.grid_value("g", {4.5F, 1.5F}), 1, 1e-2);
}

TEST(Grids, ShareWhatLittleThereIsAndRegrowToTheirMost) {
  World world = creature(
      R"(<vars got="0" bite="1"/><brain><harvest grid="grass" var="got" by="bite" when="time == 0"/></brain>)",
      "<grid name='grass' cell='100' start='2' regrow='1' max='3'/>", 2);
  world.set_var(first(world, "it").id(), "bite", 3);
  run(world, 10);
  EXPECT_THAT(world.evaluate("it", "got"), ElementsAre(1.5F, 0.5F));
  EXPECT_NEAR(value_of(world, "grass.here"), 1, 1e-5);
  run(world, 30);
  EXPECT_EQ(total_of(world), 3);
}

TEST(Grids, LeadAHoundUpTheScentRoundAWall) {
  World world = world_of(R"(<world rate="20"><map>
      .........
      .........
      ######...
      .........
      .........
    </map></world><grid name="scent" spread="4" fade="2"/>
    <species name="fox"><brain><deposit grid="scent" rate="5"/></brain></species>
    <species name="it"><body speed="2" radius="0.3"/><brain><state name="a"><climb grid="scent"/></state></brain></species>
    <spawn species="fox" at="1.5 0.5"/><spawn species="it" at="1.5 4.5"/>)");
  run(world, 300);
  EXPECT_THAT(first(world, "it").position(), is_near({1.5F, 0.5F}, 1.2));
}

TEST(Life, TellsItsMistakes) {
  const auto of = [](const std::string& parts) {
    return complaints("<species name='it'>" + parts + "</species>");
  };
  EXPECT_THAT(of("<params pace='random(1, 2)'/>"), HasSubstr("<trait>"));
  EXPECT_THAT(of("<vars a='b' b='1'/>"), HasSubstr("has no value yet"));
  EXPECT_THAT(of("<brain><breed species='ti'/></brain>"), HasSubstr(R"(did you mean "it")"));
  EXPECT_THAT(of("<brain><deposit grid='g' by='1'/></brain>"), HasSubstr("add a <grid>"));
  EXPECT_THAT(complaints("<grid name='g' cell='0.001'/>"), HasSubstr(R"(raise "cell")"));
  EXPECT_THAT(complaints("<grid name='g' spread='1e6'/>"), HasSubstr("too many cells in one step"));
}

}  // namespace
}  // namespace veld::worlds
