#include <array>

#include "c/support.hpp"

namespace veld::c_tests {
namespace {

const std::string camp = R"(<world size='40 40' rate='20'/><obstacle at='20 20' radius='3'/>
  <species name='unit' roles='unit'>
    <body speed='4'/><vars health='5'/><memory name='home'/>
    <brain>
      <on signal='hit'><change var='health' by='-signal.value'/></on>
      <state name='idle'/><state name='dig' if='false' task='dig' next='idle'/>
    </brain>
  </species>
  <spawn species='unit' at='10 20'/><spawn species='unit' at='10 22'/>)";

constexpr std::array<veld_agent_id, 2> squad{{{0, 0}, {1, 0}}};
constexpr std::array<AgentId, 2> twins{{{0, 0}, {1, 0}}};

TEST(CCommands, OrdersAreGivenReadAndCancelledAsInCpp) {
  Pair both(scene_text(camp));
  veld_order order = veld_default_order();
  order.to = {30, 20, 0};
  order.has_to = true;
  order.keep_shape = true;
  PROBE(veld_world_order, both.c, squad.data(), 2, &order, nullptr);
  both.cpp.order(twins, {.to = Vec3{30, 20}, .keep_shape = true});
  order = veld_default_order();
  order.name = "follow";
  order.target = squad[1];
  order.queue = true;
  veld_ticket ticket = 0;
  ok(veld_world_order(both.c, squad.data(), 1, &order, &ticket));
  const Ticket follow =
      both.cpp.order(twins[0], {.name = "follow", .target = twins[1], .queue = true});
  both.expect_same_after(10);

  const veld_given_order* orders = nullptr;
  int count = 0;
  PROBE(veld_agent_orders, both.c, squad[0], &orders, &count);
  ASSERT_EQ(count, 2);
  EXPECT_STREQ(orders[1].name, "follow");
  EXPECT_EQ(orders[1].ticket, ticket);
  veld_way way{};
  PROBE(veld_agent_way, both.c, squad[0], nullptr, 0, &way);
  EXPECT_EQ(way.length, both.cpp.agent(twins[0]).remaining_distance());
  bool settled = true;
  PROBE(veld_agent_settled, both.c, squad[0], &settled);
  EXPECT_FALSE(settled);

  PROBE(veld_world_cancel_order, both.c, ticket);
  both.cpp.cancel_order(follow);
  PROBE(veld_world_cancel_orders, both.c, &squad[1], 1);
  both.cpp.cancel_orders(std::span(twins).subspan(1));
  both.expect_same_after(10);
}

TEST(CCommands, ControlAndTasksAreAsInCpp) {
  Pair both(scene_text(camp));
  PROBE(veld_agent_push, both.c, squad[0], {0, -6, 0});
  both.cpp.push(twins[0], {0, -6});
  PROBE(veld_agent_set_heading, both.c, squad[1], {-1, 0, 0});
  both.cpp.set_heading(twins[1], {-1, 0});
  PROBE(veld_agent_take_control, both.c, squad[1]);
  both.cpp.take_control(twins[1]);
  bool controlled = false;
  PROBE(veld_agent_controlled, both.c, squad[1], &controlled);
  EXPECT_TRUE(controlled);
  PROBE(veld_agent_set_state, both.c, squad[0], "dig");
  both.cpp.set_state(twins[0], "dig");
  both.expect_same_after(1);

  const Ticket task = both.cpp.events().back().ticket;
  PROBE(veld_world_finish_task, both.c, static_cast<veld_ticket>(task), true);
  both.cpp.finish_task(task, true);
  PROBE(veld_agent_release_control, both.c, squad[1]);
  both.cpp.release_control(twins[1]);
  veld_target target{squad[1], {}};
  ok(veld_agent_set_target(both.c, squad[0], "home", &target));
  both.cpp.set_target(twins[0], "home", Target{twins[1]});
  both.expect_same_after(2);
  EXPECT_EQ(both.cpp.agent(twins[0]).state(), "idle");
  bool has_one = false;
  PROBE(veld_agent_target, both.c, squad[0], "home", &target, &has_one);
  EXPECT_TRUE(has_one && same(target.position, both.cpp.agent(twins[1]).position()));
  PROBE(veld_agent_set_target, both.c, squad[0], "home", nullptr);
  ok(veld_agent_target(both.c, squad[0], "home", &target, &has_one));
  EXPECT_FALSE(has_one);
}

TEST(CQueries, AnswerAsInCpp) {
  const Pair both(scene_text(camp));
  const veld_vec3 from{10, 20, 0};
  const veld_vec3 to{30, 20, 0};
  veld_way way{};
  std::array<veld_vec3, 16> corners{};
  PROBE(veld_world_find_way, both.c, "unit", from, to, corners.data(), 16, &way);
  EXPECT_EQ(way.length, both.cpp.find_way("unit", {10, 20}, {30, 20}).length);
  EXPECT_EQ(corners.at(way.corners - 1).x, 30);
  bool yes = false;
  PROBE(veld_world_can_reach, both.c, "unit", from, to, &yes);
  EXPECT_TRUE(yes);
  PROBE(veld_world_sees, both.c, "unit", from, to, &yes);
  EXPECT_FALSE(yes);
  veld_vec3 place{};
  PROBE(veld_world_cast, both.c, "unit", from, to, &place, &yes);
  EXPECT_TRUE(yes && same(place, both.cpp.cast("unit", {10, 20}, {30, 20}).end));
  PROBE(veld_world_nearest_ground, both.c, "unit", {19, 20, 0}, &place);
  EXPECT_TRUE(same(place, both.cpp.nearest_ground("unit", {19, 20})));
  PROBE(veld_world_random_place, both.c, "unit", from, 5, 7, &place, &yes);
  EXPECT_TRUE(same(place, both.cpp.random_place("unit", {10, 20}, 5, 7).value_or(Vec3{})));

  const veld_volume ball{VELD_VOLUME_BALL, {10, 23, 0}, {}, 4, 0};
  veld_agent_id nearest{};
  int count = 0;
  PROBE(veld_world_find_players, both.c, "unit", &ball, &nearest, 1, &count);
  EXPECT_EQ(count, 2);
  EXPECT_EQ(nearest.index, 1);
}

TEST(CHandles, DoWhatNamesDo) {
  Pair both(scene_text(camp));
  veld_handle unit{};
  veld_handle health{};
  veld_handle dig{};
  veld_handle hit{};
  PROBE(veld_world_species_handle, both.c, "unit", &unit);
  PROBE(veld_world_var_handle, both.c, "unit", "health", &health);
  PROBE(veld_world_state_handle, both.c, "unit", "dig", &dig);
  PROBE(veld_world_signal_handle, both.c, "hit", &hit);
  const veld_birth birth{{5, 5, 0}, {}, 0, false};
  veld_agent_id id{};
  const veld_vec3 north{0, 1, 0};
  PROBE(veld_agent_spawn_by_handle, both.c, &unit, &birth, nullptr, &id);
  both.cpp.spawn("unit", {.position = {5, 5}});
  ok(veld_agent_spawn_by_handle(both.c, &unit, &birth, &north, &id));
  const AgentId twin = both.cpp.spawn("unit", {.position = {5, 5}, .heading = Vec3{0, 1}});
  veld_group group = veld_default_group();
  const veld_agent_id* born = nullptr;
  PROBE(veld_world_spawn_group_facing, both.c, "unit", &group, nullptr, &born);
  both.cpp.spawn({.species = "unit", .count = 1});
  ok(veld_world_spawn_group_facing(both.c, "unit", &group, &north, &born));
  both.cpp.spawn({.species = "unit", .count = 1, .heading = Vec3{0, 1}});
  PROBE(veld_agent_set_state_by_handle, both.c, id, &dig);
  both.cpp.set_state(twin, "dig");
  bool digs = false;
  PROBE(veld_agent_is_in_by_handle, both.c, id, &dig, &digs);
  EXPECT_TRUE(digs);
  std::array<float, 2> values{8, 9};
  PROBE(veld_world_set_vars, both.c, squad.data(), 2, &health, values.data());
  both.cpp.set_vars(twins, "health", values);
  PROBE(veld_agent_signal_by_handle, both.c, squad[0], &hit, id, 2);
  both.cpp.signal(twins[0], "hit", twin, 2);
  both.expect_same_after(1);
  PROBE(veld_world_read_vars, both.c, squad.data(), 2, &health, values.data());
  EXPECT_THAT(values, testing::ElementsAre(6, 9));
}

}  // namespace
}  // namespace veld::c_tests
