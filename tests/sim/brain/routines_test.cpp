#include <map>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* patrol = R"(<routine name="patrol">
  <params pause="0.1" rest="pause * 2" then="success" tally="laps" cry="hey"/>
  <state name="walk" duration="pause" next="look-out"><change var="tally" by="1" when="state.walk"/></state>
  <state name="look-out" duration="rest" next="then"><enter><signal name="cry"/></enter></state></routine>)";

TEST(Routines, GiveEachUseItsOwnStatesAndParams) {
  World world = creature(R"(<params slow="0.2"/><vars laps="0" rounds="0"/><brain>
    <state name="day" use="patrol" next="night"/>
    <state name="night" use="patrol"><params pause="slow + 0.1" then="bed" tally="rounds" cry="hush"/></state>
    <state name="bed"/></brain>)",
                         patrol);
  EXPECT_EQ(first(world, "it").animation(), "walk");
  EXPECT_EQ(story(world, 15), "2:day.look-out !hey 4:night.walk 7:night.look-out !hush 13:bed");
  EXPECT_EQ(value_of(world, "laps * 10 + rounds"), 23);
}

TEST(Routines, LeaveASignalOrAFunctionThatIsNamedAsAParamIs) {
  World world = creature(R"(<vars hurt="0"/><brain><state name="x" use="r"/></brain>)",
                         R"(<routine name="r"><params bite="2" max="5"/><enter>
      <signal name="bite" value="bite"/><change var="hurt" to="max(bite, max) + 1"/></enter></routine>)");
  EXPECT_EQ(story(world, 2), "!bite");
  EXPECT_EQ(value_of(world, "hurt"), 6);
}

TEST(Routines, UseOthersAndHandOnTargetsAndTheirOwnStates) {
  World world = creature(R"(<vars laps="0"/><sense name="cat" role="cat" range="9"/><brain>
    <state name="job" use="guard"><params foe="cat"/></state></brain>)",
                         patrol + dummy("cat") + R"(<routine name="guard"><params foe="thief"/>
    <state name="round" use="patrol"><params then="watch"/></state>
    <state name="watch" until="foe.distance below 2" next="guard"><seek target="foe"/></state></routine>
    <spawn species="cat" at="51 50"/>)");
  EXPECT_EQ(story(world, 5), "2:job.round.look-out !hey 4:job.watch 5:job.round.walk");
  EXPECT_EQ(value_of(world, "state.job.round"), 1);
  world.explain(first(world, "it").id());
  world.step();
  const Explanation told = world.explanation().value_or(Explanation{});
  ASSERT_EQ(told.routines.size(), 2);
  EXPECT_EQ(std::pair(told.routines[1].state, told.routines[1].routine),
            (std::pair<std::string_view, std::string_view>("job.round", "patrol")));
}

TEST(Routines, SurviveTheWriterSnapshotsAndANewParam) {
  World world = creature(R"(<params slow="0.2"/><vars laps="0"/><brain>
    <state name="day" use="patrol"><params pause="slow"/></state></brain>)",
                         patrol);
  const std::string written = to_xml(world.scene());
  EXPECT_THAT(written,
              AllOf(HasSubstr(R"(<routine name="patrol">)"), HasSubstr(R"(use="patrol")")));
  EXPECT_EQ(World(parse_scene(written)).hash(), world.hash());
  run(world, 3);
  World other = creature("");
  other.restore(Snapshot::from_bytes(world.save().to_bytes()));
  EXPECT_EQ(to_xml(other.scene()), written);
  for (World* one : {&world, &other}) one->set_param("it", "slow", 0.1F);
  EXPECT_EQ(story(other, 4), "5:day.walk 6:day.look-out !hey");
  run(world, 4);
  EXPECT_EQ(other.hash(), world.hash());
}

TEST(Routines, ComeFromOtherFiles) {
  const std::map<std::string, std::string> files{
      {"library.xml", std::string("<scene version='1'>") + patrol + "</scene>"},
      {"main.xml",
       "<scene version='1'><include file='library.xml'/>\n<species name='it'><brain>\n"
       "<state name='day' use='patrol'/></brain></species></scene>"}};
  const LoadOptions options{
      .files = {.read = [&](const std::string& path) { return std::optional(files.at(path)); }}};
  EXPECT_THAT(
      [&] { static_cast<void>(load_scene("main.xml", options)); },
      refuses(
          R"(library.xml:2:62: no var "laps" in species "it"; declare it in <vars> (in the routine "patrol", as the state "day" uses it at main.xml:3))"));
}

TEST(Routines, NameTheirMistakes) {
  const auto with = [](const std::string& state) {
    return complaints(
        patrol + ("<species name='it'><vars laps='0'/><brain>" + state + "</brain></species>"));
  };
  EXPECT_THAT(with("<state name='a' use='petrol'/>"),
              HasSubstr(R"(no routine "petrol"; did you mean "patrol"?)"));
  EXPECT_THAT(with("<state name='a' use='patrol'><params paws='1'/></state>"),
              HasSubstr(R"(no param "paws" in the routine "patrol", which "a" uses)"));
  EXPECT_THAT(with("<state name='a'><params pause='1'/></state>"), HasSubstr("only to a routine"));
  EXPECT_THAT(complaints("<routine name='a'><state name='x' use='b'/></routine><routine "
                         "name='b'><state name='y' use='a'/></routine>"),
              HasSubstr(R"(the routine "a" uses itself: "a" uses "b" uses "a" in the state "y")"));
}

TEST(Routines, ThatDoubleAtEachLevelAreRefusedQuickly) {
  const auto doubling = [](const std::string& inside) {
    std::string all = "<routine name='r30'><params p='1'/></routine>";
    for (int i = 0; i < 30; ++i) {
      std::string states = inside;
      for (std::size_t at = 0; (at = states.find('#')) != std::string::npos;)
        states.replace(at, 1, std::to_string(i + 1));
      all += "<routine name='r" + std::to_string(i) + "'><params p='1'/>" + states + "</routine>";
    }
    return complaints(all +
                      "<species name='it'><brain><state name='a' use='r0'/></brain></species>");
  };
  EXPECT_THAT(doubling("<state name='a' use='r#'/><state name='b' use='r#'/>"),
              HasSubstr("over 1000 states"));
  EXPECT_THAT(doubling("<state name='a' use='r#'><params p='p + p'/></state>"),
              HasSubstr("which is the limit"));
}

}  // namespace
}  // namespace veld::worlds
