// Random commands to two worlds, of which one is also asked questions and rolled back.
#include <functional>
#include <map>

#include "sim/navigation/drawn_levels.hpp"

namespace veld::worlds {
namespace {

class Lockstep : public OnEachDrawing {
 protected:
  using Command = std::function<void(World&)>;

  static Scene battle() {
    return draw(30, 20, {{14, 0, 15, 8}, {14, 12, 15, 20}},
                "<species name='unit' roles='all'>" + body("speed='4' radius='0.3'") +
                    "<params p='1'/></species>"
                    "<species name='knight' roles='all'>" +
                    body("speed='3' radius='0.5'") +
                    R"xml(<memory name="foe" for="2"/><sense name="s" role="all" range="4"/>
                  <brain choose="first"><state name="dig" if="false" task="dig" force="2" holds="true" speed="0"/>
                  <state name="obey" while="order.known"><navigate target="order"/><avoid-agents target="s"/></state>
                  <state name="chase" while="foe.known" turn="200"><pursue target="foe"/></state>
                  <state name="idle"><wander/><remember memory="foe" target="s" when="chance(1)"/></state></brain></species>)xml"
                    "<spawn species='unit' count='36' at='" +
                    at(6, 10) + "' radius='4'/><spawn species='knight' count='6' at='" +
                    at(22, 10) + "' radius='4'/>");
  }

  static Command any_command(const World& world, Random& random, std::uint32_t last_ticket) {
    const std::vector<AgentId> all = world.players("all");
    const AgentId id = all[random.below(all.size())];
    const AgentId other = all[random.below(all.size())];
    const bool is_knight = world.agent(id).species() == "knight";
    const Vec3 place =
        point(random.between(1, 13) + random.one_of({0.0F, 15.0F}), random.between(1, 19));
    const bool yes = random.below(2) == 0;
    const Ticket ticket{last_ticket - static_cast<std::uint32_t>(random.below(3))};
    const std::array<Command, 12> commands{
        [=](World& on) {
          on.order(all, {.to = place, .queue = yes, .keep_shape = id.index % 3 == 0});
        },
        [=](World& on) { on.order(id, {.to = place, .queue = yes}); },
        [=](World& on) {
          on.order(std::span(all).first(5), {.name = yes ? "follow" : "", .target = other});
        },
        [=](World& on) { on.order(id, {.name = yes ? "stop" : "hold"}); },
        [=](World& on) {
          yes ? on.cancel_order(ticket) : on.finish_task(ticket, id.index % 2 == 0);
        },
        [=](World& on) { on.push(id, place - point(15, 10)); },
        [=](World& on) {
          on.agent(id).controlled() ? on.release_control(id) : on.take_control(id);
        },
        [=](World& on) { on.place(id, place); },
        [=](World& on) { is_knight ? on.set_state(id, "dig") : on.despawn(id); },
        [=](World& on) {
          is_knight ? on.set_target(id, "foe", Target{other}) : on.set_param("unit", "p", place.x);
        },
        [=](World& on) {
          on.spawn(yes ? "unit" : "knight", {.position = place, .heading = place});
        },
        [=](World& on) { on.add_obstacle({.points = {place}, .radius = 0.4F}); }};
    return commands.at(random.below(commands.size()));
  }

  using HeldOrder = std::pair<std::uint64_t, Ticket>;  // by its agent's number

  static std::vector<HeldOrder> held_orders(const World& world) {
    std::vector<HeldOrder> held;
    for (const AgentId id : world.players("all")) {
      for (const GivenOrder& order : world.agent(id).orders())
        held.emplace_back(id.number(), order.ticket);
    }
    return held;
  }

  static void ask_questions(const World& world) {
    const Agent knight = first(world, "knight");
    static_cast<void>(knight.target("s"));
    static_cast<void>(knight.remaining_distance());
    static_cast<void>(world.find_way("unit", point(2, 2), point(28, 2)));
    static_cast<void>(world.find_players("all", Volume::ball(point(9, 9), 5), {}));
    static_cast<void>(world.evaluate("knight", "foe.distance"));
  }
};

TEST_P(Lockstep, RandomCommandsAndRollbacksKeepOneHashOnAnyThreadsAndEndEachOrderOnce) {
  Random random(3);
  World steady(battle(), {.threads = 1});
  World restless(battle(), {.threads = 2});
  steady.start_recording(100);
  Snapshot saved = restless.save();
  std::vector<Command> since;
  std::map<HeldOrder, int> open_orders;
  std::uint32_t last_ticket = 3;
  for (int step = 0; step < 400; ++step) {
    const Command command =
        step % 4 == 0 ? any_command(steady, random, last_ticket) : [](World&) {};
    since.emplace_back([command](World& on) {
      command(on);
      on.step();
    });
    command(steady);
    for (const HeldOrder& order : held_orders(steady)) open_orders.try_emplace(order, 1);
    steady.step();
    for (const Event& event : steady.events()) {
      last_ticket = std::max(last_ticket, static_cast<std::uint32_t>(event.ticket));
      if (event.kind == EventKind::order_done || event.kind == EventKind::order_failed)
        --open_orders.at({event.agent.number(), event.ticket});
    }

    since.back()(restless);
    if (step % 3 == 0) ask_questions(restless);
    if (random.below(12) == 0) {
      restless.restore(step % 2 == 0 ? saved : Snapshot::from_bytes(saved.to_bytes()));
      for (const Command& again : std::exchange(since, {})) again(restless);
      restless.save(saved);
    }
    ASSERT_EQ(restless.hash(), steady.hash()) << step;
  }

  for (const HeldOrder& order : held_orders(steady)) --open_orders.at(order);
  EXPECT_GT(open_orders.size(), 100);
  EXPECT_THAT(open_orders, testing::Each(testing::Pair(testing::_, 0)));
  Replay replay(Recording::from_bytes(steady.stop_recording().to_bytes()));
  while (replay.next()) {
  }
  EXPECT_EQ(replay.world().hash(), steady.hash());
}

INSTANTIATE_TEST_SUITE_P(Drawings, Lockstep, testing::Values("tiles", "mesh", "obstacles"),
                         name_of_drawing);

}  // namespace
}  // namespace veld::worlds
