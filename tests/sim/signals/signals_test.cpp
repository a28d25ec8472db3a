// Several signals for one agent in one step.
#include <algorithm>
#include <numeric>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::Each;
using testing::ElementsAre;

struct Sent {
  std::string name;
  float value = 0;
};

enum class Post { target, noise, game };

/// The signals, which arrive in the second step. Each has a species of its own to send it.
World after(const std::string& parts, const std::vector<Sent>& signals, Post post) {
  std::string senders;
  for (std::size_t i = 0; i < signals.size() && post != Post::game; ++i) {
    const std::string name = "sender" + std::to_string(i);
    senders += species(name,
                       "<signal when='time == 0' name='" + signals[i].name + "' value='" +
                           Value(signals[i].value).text +
                           (post == Post::target ? "' target='s'/>" : "' range='9'/>"),
                       "<sense name='s' role='it' range='9'/>") +
               "<spawn species='" + name + "' at='51 50'/>";
  }
  World world = creature("<vars n='0'/>" + parts, senders);
  world.step();
  for (std::size_t i = 0; i < signals.size() && post == Post::game; ++i)
    world.signal(first(world, "it").id(), signals[i].name, {}, signals[i].value);
  world.step();
  return world;
}

/// The state and the var `n` that they lead to, in every order and by every post.
std::vector<std::string> outcomes(const std::string& brain, const std::vector<Sent>& signals,
                                  std::initializer_list<Post> posts = {Post::target, Post::noise,
                                                                       Post::game}) {
  std::vector<std::string> all;
  std::vector<std::size_t> order(signals.size());
  std::iota(order.begin(), order.end(), 0);
  do {
    std::vector<Sent> ordered(order.size());
    std::ranges::transform(order, ordered.begin(), [&](std::size_t i) { return signals[i]; });
    for (const Post post : posts) {
      const World world = after("<brain>" + brain + "</brain>", ordered, post);
      const Agent it = first(world, "it");
      all.push_back(std::string(it.state()) + " " + Value(it.var("n")).text);
    }
  } while (std::next_permutation(order.begin(), order.end()));
  return all;
}

const std::string on_hit = "<on signal='hit'><change var='n' by='1'/><go to='flinch'/></on>";
const std::string on_killed = "<on signal='killed'><go to='dead'/></on>";

std::string fighter(const std::string& brain_wide, const std::string& while_well,
                    const std::string& while_dead = "") {
  return brain_wide + "<state name='well'>" + while_well +
         "</state><state name='flinch' duration='1' next='well'/><state name='dead'>" + while_dead +
         "</state>";
}

TEST(Signals, DeathWinsThoughItLeadsOnToOtherStates) {
  const std::string flinch = "<state name='flinch' duration='5' next='well'/>";
  for (const std::string& others :
       {flinch + "<state name='dead' duration='2' next='corpse'/><state name='corpse'/>",
        flinch + "<state name='dead' duration='2' next='gone'/><state name='gone'><die/></state>",
        flinch + "<state name='dead' duration='10' next='well'/>",
        std::string("<state name='flinch'/><state name='dead'/><go to='well' when='state.flinch "
                    "and timer above 1'/>")}) {
    for (const std::string& handlers : {on_hit + on_killed, on_killed + on_hit}) {
      const std::string brain = "<state name='well'>" + handlers + "</state>" + others;
      EXPECT_THAT(outcomes(brain, {{"hit"}, {"killed"}}), Each("dead 1")) << brain;
    }
  }
  EXPECT_THAT(outcomes("<state name='well'>" + on_hit + on_killed + "</state>" + flinch +
                           "<state name='dead' choose='sequence'><state name='falling' "
                           "duration='1'/><state name='lying'/></state>",
                       {{"hit"}, {"killed"}}),
              Each("falling 1"));
}

TEST(Signals, HitAndKilledEndInDeathWhereverTheirHandlersStand) {
  for (const std::string revive : {"", "<on signal='revive'><go to='well'/></on>"}) {
    for (const std::string& brain :
         {fighter(on_killed, on_hit, revive), fighter(on_hit, on_killed, revive),
          fighter(on_hit + on_killed, "", revive), fighter(on_killed + on_hit, "", revive),
          fighter("", on_hit + on_killed, revive), fighter("", on_killed + on_hit, revive)}) {
      EXPECT_THAT(outcomes(brain, {{"hit"}, {"killed"}, {"hit"}}), Each("dead 2")) << brain;
    }
  }
}

TEST(Signals, AmongEqualsTheFirstHandlerInTheFileDecidesAndEveryGoIsTaken) {
  const std::string brain = R"(<on signal='stun'><go to='stunned'/></on>
    <state name='well'><on signal='hit'><go to='flinch'/></on></state>
    <state name='flinch' duration='0.2' next='previous'>
      <enter><change var='n' by='1'/></enter><leave><change var='n' by='10'/></leave></state>
    <state name='stunned' duration='0.2' next='previous'/>)";
  EXPECT_THAT(outcomes(brain, {{"hit"}, {"stun"}}), Each("stunned 11"));

  World world = after("<brain>" + brain + "</brain>", {{"stun"}, {"hit"}}, Post::target);
  EXPECT_EQ(story(world, 5), "4:well") << "it only passed through the flinch";
}

TEST(Signals, ReachTheHandlersOfTheStateJustEntered) {
  const std::string ladder = R"(
    <state name='a'><on signal='third'><change var='n' by='0'/></on><on signal='first'><go to='b'/></on></state>
    <state name='d'/>
    <state name='c'><on signal='last'><go to='d'/></on></state>
    <state name='b'><on signal='second'><go to='c'/></on></state>)";
  EXPECT_THAT(outcomes(ladder, {{"first"}, {"second"}, {"last"}}), Each("d 0"));

  const std::string two_lives = R"(<state name='well'><on signal='hit'><go to='hurt'/></on></state>
    <state name='hurt'><on signal='hit'><go to='dead'/></on></state><state name='dead'/>)";
  EXPECT_THAT(outcomes(two_lives, {{"hit"}}), Each("hurt 0"));
  EXPECT_THAT(outcomes(two_lives, {{"hit"}, {"hit"}, {"hit"}}), Each("dead 0"));
}

TEST(Signals, ManyAlarmsEnterAStateOnce) {
  const std::string brain = R"(<on signal='alarm'><go to='run'><change var='n' by='1'/></go></on>
    <state name='calm'/><state name='run'><enter><change var='n' by='100'/></enter></state>)";
  EXPECT_THAT(outcomes(brain, {{"alarm"}, {"alarm"}, {"alarm"}}), Each("run 103"));
}

TEST(Signals, AStateThatWasLeftDoesNotLeadOutOfAFinalOne) {
  const std::string brain = R"(<state name='well'><on signal='hit'>
      <go to='dead' when='signal.value below 0'><change var='n' by='1'/></go><go to='flinch'/></on></state>
    <state name='flinch' duration='1' next='well'/><state name='dead'/>)";
  EXPECT_THAT(outcomes(brain, {{"hit", -1}, {"hit", -2}, {"hit", 1}}), Each("dead 1"));
}

TEST(Signals, OfAStateThatWasLeftEnterAllTheStatesRoundWhereTheyLead) {
  const std::string brain = R"(<state name='job' choose='sequence'>
      <enter><change var='n' by='1'/></enter>
      <state name='dig'><on signal='done'><go to='success'/></on><on signal='bang'><go to='look'/></on></state>
      <state name='carry'/></state>
    <state name='look' until='n above 9' next='job'/>)";
  EXPECT_THAT(outcomes(brain, {{"done"}, {"bang"}}), Each("carry 2"));
}

TEST(Signals, SetAVarToTheGreatestAndChangeItInTheOrderOfTheFile) {
  const std::string set = "<on signal='x'><change var='n' to='signal.value'/></on>";
  EXPECT_THAT(outcomes(set, {{"x", 3}, {"x", 9}, {"x", -4}}, {Post::target, Post::noise}),
              Each("idle 9"));
  const std::string sum = R"(<on signal='add'><change var='n' by='1'/></on>
    <on signal='double'><change var='n' to='2 * n'/></on>)";
  EXPECT_THAT(outcomes(sum, {{"add"}, {"double"}}, {Post::target, Post::noise}), Each("idle 2"));
  EXPECT_THAT(outcomes(sum, {{"add"}, {"double"}}, {Post::game}), ElementsAre("idle 2", "idle 1"));
}

TEST(Signals, ThatKillComeAfterThoseThatHeal) {
  const std::string brain =
      R"(<on signal='bite'><change var='n' by='-5'/><die when='n below 0'/></on>
    <on signal='heal'><change var='n' by='7'/></on>)";
  EXPECT_THAT(outcomes(brain, {{"bite"}, {"heal"}}), Each("idle 2"));
}

TEST(Signals, KeepTheirOrderThroughASnapshotAndAReloadAndReachAFarNewborn) {
  World world = creature(R"(<vars n='0'/><detail range='1' every='5'/><brain>
      <on signal='x'><change var='n' to='10 * n + signal.value'/></on>
      <state name='a'><enter><change var='n' to='7'/></enter></state></brain>)");
  world.set_cameras(std::vector<Vec3>{{0, 0}});
  for (const float value : {3.0F, 1.0F, 2.0F})
    world.signal(first(world, "it").id(), "x", {}, value);
  World copy = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
  copy.reload(copy.scene());
  for (World* one : {&world, &copy}) {
    one->step();
    EXPECT_EQ(value_of(*one, "n"), 7312);
  }
}

}  // namespace
}  // namespace veld::worlds
