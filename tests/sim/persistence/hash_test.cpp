#include <functional>
#include <set>

#include "io/support.hpp"
#include "sim/navigation/levels.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

using test::replaced;
using Alteration = std::function<void(World&)>;

/// Each change is made to a world of its own, and also shows in a copy of that.
void expect_all_to_differ(const std::string& content, const std::vector<Alteration>& changes) {
  const Scene scene = scene_of(content);
  std::set<std::uint64_t> hashes{World(scene).hash()};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    World world(scene);
    changes[i](world);
    EXPECT_TRUE(hashes.insert(world.hash()).second) << "change " << i;
    EXPECT_EQ(through_bytes(world).hash(), world.hash()) << "change " << i;
  }
}

AgentId wolf_of(const World& world) { return first(world, "wolf").id(); }

Alteration reload_with(const std::string& old, const std::string& with) {
  return [=](World& world) { world.reload(scene_of(replaced(menagerie, old, with))); };
}

TEST(Hash, TellsOfEveryCallThatCanChangeWhatHappensNext) {
  const auto noise = [](const Noise& one) { return [=](World& world) { world.make_noise(one); }; };
  expect_all_to_differ(
      menagerie,
      {[](World& world) { world.set_param("wolf", "reach", 1); },
       [](World& world) { world.set_weight("wolf", "hunt", "pursue", 2); },
       [](World& world) { world.add_role(wolf_of(world), "alpha"); },
       [](World& world) { world.add_role(wolf_of(world), "omega"); },
       [](World& world) { world.despawn(world.spawn("wolf", {})); },
       [](World& world) { world.signal(first(world, "sheep").id(), "bite"); },
       [](World& world) { world.signal(first(world, "sheep").id(), "bite", wolf_of(world)); },
       noise({.name = "howl", .range = 5}),
       noise({.name = "bite", .range = 5}),
       noise({.name = "howl", .range = 5, .role = "prey"}),
       [](World& world) {
         world.deposit("scent", {1, 1}, 1);
       },
       [](World& world) {
         world.add_obstacle({.points = {{1, 1}}, .radius = 1});
       },
       [](World& world) {
         world.add_obstacle({.points = {{1, 1}}, .radius = 2});
       },
       [](World& world) {
         world.move_obstacle(world.obstacle("gate"), {1, 1});
       },
       [](World& world) {
         world.move_obstacle(world.obstacle("gate"), {2, 1});
       },
       [](World& world) { world.add(scene_of("<region name='pen' at='5 5' radius='2'/>")); },
       reload_with("seed='3'", "seed='4'"),
       reload_with("'wall'", "'wrap'"),
       reload_with("35 35", "35 34"),
       reload_with("fade='3'", "fade='4'"),
       reload_with("0.3 0", "0.4 0"),
       reload_with("speed='6'", "speed='7'"),
       reload_with("<die/>", "")});
}

TEST(Hash, TellsOfTheLevel) {
  expect_all_to_differ(
      two_rooms(), {[](World& world) {
                      world.set_tile({1, 1}, TileMap::wall);
                    },
                    [](World& world) {
                      world.set_tile({1, 1}, 2);
                    },
                    [](World& world) {
                      world.set_tile({2, 1}, 2);
                    },
                    [](World& world) { world.reload(scene_of(replaced(two_rooms(), "#", "."))); }});
  expect_all_to_differ(keep_level(), {[](World& world) { world.set_open("ground", false); },
                                      [](World& world) { world.set_cost("ground", 2); }});
  expect_all_to_differ(
      "<world><waypoint name='a' at='1 1' to='b'/><waypoint name='b' at='9 1'/></world>",
      {[](World& world) { world.set_link("a", "b", 3); }});
}

TEST(Hash, TellsOfANetworksWeightsAndOfCamerasThatSomebodyHeeds) {
  expect_all_to_differ(
      species("a", "",
              "<detail range='5' every='1'/>"
              "<network name='mind'><input value='x'/><output name='o'/></network>"),
      {[](World& world) {
         world.set_cameras(std::vector<Vec3>{{1, 2}});
       },
       [](World& world) { world.set_network("a", "mind", *world.network("a", "mind").weights); },
       [](World& world) {
         Network weights = *world.network("a", "mind").weights;
         weights.layers[0].biases[0] += 1;
         world.set_network("a", "mind", weights);
       }});
}

TEST(Hash, LeavesOutWhatPeersMayDifferIn) {
  World world = world_of(menagerie);
  World peer = world_of(replaced(replaced(menagerie, "reach='3'", "reach='3.0'"), "<vars meals",
                                 "<look color='red'/><vars meals"));
  peer.set_user_data(wolf_of(peer), 7);
  peer.set_cameras(std::vector<Vec3>{{1, 2}});
  peer.set_param("wolf", "reach", 5);
  peer.set_param("wolf", "reach", 3);
  peer.explain(wolf_of(peer));
  // A host body does heed frame times.
  for (World* one : {&world, &peer}) one->despawn(first(*one, "player").id());
  for (int step = 0; step < 10; ++step) {
    static_cast<void>(peer.evaluate("wolf", "prey.count"));
    static_cast<void>(peer.save());
    ASSERT_EQ(peer.hash(), world.hash()) << step;
    world.step();
    peer.advance(0.051);
  }
}

}  // namespace
}  // namespace veld::worlds
