#include <array>
#include <map>

#include "sim/stories.hpp"

namespace veld::worlds {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string planning(const std::string& vars, const std::string& goal, const std::string& steps) {
  return "<vars " + vars + "/><brain><state name='try' choose='plan' goal='" + goal +
         "' next='done' otherwise='stuck'>" + steps +
         "</state><state name='done'/><state name='stuck'/></brain>";
}

/// The same, for one that idles until it has a plan.
std::string keen(const std::string& vars, const std::string& goal, const std::string& steps) {
  return "<vars " + vars + "/><brain choose='first'><state name='try' choose='plan' goal='" + goal +
         "'>" + steps + "</state><state name='idle'/></brain>";
}

std::string action(const std::string& name, const std::string& attributes,
                   const std::string& inside) {
  return "<state name='" + name + "' duration='0.1' " + attributes + ">" + inside + "</state>";
}

std::string fire_steps(const std::string& chop = "") {
  return action("light", "if='wood above 1'", "<result var='warm' to='1'/>") +
         action("gather", "cost='5'", "<result var='wood' by='1'/>") +
         action("chop", "cost='2' if='axe' " + chop, "<result var='wood' by='1'/>") +
         action("buy", "cost='3'", "<result var='axe' to='1'/>");
}

Explanation::Plan plan_after(World& world, int steps) {
  world.explain(first(world, "it").id());
  run(world, steps);
  return world.explanation().value_or(Explanation{}).plans.at(0);
}

TEST(Plans, RunTheirStepsWithNoPauseAndApplyEachResultOnce) {
  World world = creature(planning("axe='0' wood='0' warm='0'", "warm", fire_steps()));
  EXPECT_EQ(story(world, 8), "2:buy 3:chop 4:chop 5:light 6:done");
  EXPECT_EQ(value_of(world, "wood"), 2);
}

TEST(Plans, AreExplainedWithTheirCost) {
  World world = creature(planning("axe='0' wood='0' warm='0'", "warm", fire_steps()));
  const Explanation::Plan plan = plan_after(world, 3);
  EXPECT_THAT(plan.steps, ElementsAre("buy", "chop", "chop", "light"));
  EXPECT_EQ(std::pair(plan.begun, plan.cost), std::pair(std::size_t{2}, 8.0F));
}

TEST(Plans, WhoseGoalHoldsAlreadyLeadStraightOn) {
  World world = creature(planning("axe='0' wood='0' warm='1'", "warm", fire_steps()));
  EXPECT_EQ(story(world, 3), "1:done");
}

TEST(Plans, DoWithoutAStepThatFails) {
  World world =
      creature(planning("axe='1' wood='0' warm='0'", "warm", fire_steps("timeout='0.1'")));
  EXPECT_EQ(story(world, 8), "2:chop 4:gather 5:gather 6:light 7:done");
}

TEST(Plans, MendAPreconditionThatBreaks) {
  World world = creature(planning("axe='1' wood='0' warm='0'", "warm", fire_steps("while='axe'")));
  EXPECT_EQ(story(world, 2), "2:chop");
  world.set_var(first(world, "it").id(), "axe", 0);
  EXPECT_EQ(story(world, 8), "4:buy 5:chop 6:chop 7:light 8:done");
}

TEST(Plans, TellThePreconditionThatNothingCanMeetAndBeginOnceItIs) {
  World world =
      creature(keen("wood='0' warm='0' flint='0'", "warm",
                    action("light", "if='wood above 1 and flint'", "<result var='warm' to='1'/>") +
                        action("gather", "", "<result var='wood' by='1'/>")));
  EXPECT_THAT(plan_after(world, 4).obstacles,
              ElementsAre(R"(nothing can meet "wood above 1 and flint", which "light" needs)"));
  world.set_var(first(world, "it").id(), "flint", 1);
  EXPECT_EQ(story(world, 6), "6:gather 7:gather 8:light 9:idle");
}

TEST(Plans, MayBeLongAndHaveManyCounters) {
  std::string steps;
  for (const std::string var : {"a", "b", "c", "d", "e"})
    steps += action("get-" + var, "", "<result var='" + var + "' by='1'/>");
  World world =
      creature(planning("a='0' b='0' c='0' d='0' e='0'",
                        "a above 9 and b above 9 and c >= 10 and d above 9 and 9 below e", steps));
  EXPECT_EQ(plan_after(world, 2).cost, 50);
  run(world, 55);
  EXPECT_EQ(first(world, "it").state(), "done");
  EXPECT_EQ(value_of(world, "a + b + c + d + e"), 50);
}

TEST(Plans, TellTheGameOfASearchPastTheLimit) {
  World world =
      creature(keen("n='0'", "n == 0.5", action("count", "", "<result var='n' by='1'/>")));
  EXPECT_EQ(story(world, 4), "!plan-limit 2:idle");
}

TEST(Plans, PauseAfterASearchPastTheLimitThoughAVarDrifts) {
  World world =
      creature(keen("n='0'", "n == 1000.5", action("count", "", "<result var='n' by='1'/>")));
  int limits = 0;
  for (int step = 0; step < 100; ++step) {
    world.set_var(first(world, "it").id(), "n", static_cast<float>(step + 1));
    world.step();
    for (const Event& event : world.events()) limits += event.name == "plan-limit" ? 1 : 0;
  }
  EXPECT_EQ(limits, 1);
}

TEST(Plans, GatherAllThatARecipeNeeds) {
  std::string steps = action("build", "if='a >= 10 and b >= 10 and c >= 10 and d >= 10 and e > 9'",
                             "<result var='house' by='1'/>");
  for (const std::string var : {"a", "b", "c", "d", "e"})
    steps += action("get-" + var, "", "<result var='" + var + "' by='1'/>");
  World world = creature(planning("house='0' a='0' b='0' c='0' d='0' e='0'", "house > 0", steps));
  EXPECT_EQ(plan_after(world, 2).cost, 51);
}

TEST(Plans, Nest) {
  World world = creature(planning(
      "axe='0' wood='0' warm='0' fed='0'", "fed",
      "<state name='heat' choose='plan' goal='warm'><result var='warm' to='1'/>" + fire_steps() +
          "</state>" + action("cook", "if='warm'", "<result var='fed' to='1'/>")));
  EXPECT_EQ(story(world, 9), "3:buy 4:chop 5:chop 6:light 7:cook 8:done");
}

TEST(Plans, TakeAnotherOrderOrAnotherStepOrQueueWhenAWorkplaceIsFull) {
  const auto story_of_second = [](const std::string& others) {
    World world = creature("<sense name='well' role='well' range='9'/>" +
                               keen("water='0' wood='0'", "water and wood",
                                    "<state name='draw' claim='well' duration='1'><result "
                                    "var='water' to='1'/></state>" +
                                        others),
                           dummy("well") + "<spawn species='well' at='50 50'/>");
    run(world, 4);
    const AgentId second = world.spawn("it", {{52, 50}});
    std::string told;
    for (int i = 0; i < 30; ++i) {
      world.step();
      const std::string state(world.agent(second).state());
      if (i > 0 && !told.ends_with(state)) told += " " + state;
    }
    return told;
  };
  const std::string chop = action("chop", "", "<result var='wood' to='1'/>");
  EXPECT_EQ(story_of_second(chop), " chop idle draw idle");
  EXPECT_EQ(story_of_second(chop + action("buy", "cost='9'", "<result var='water' to='1'/>")),
            " chop buy idle");
}

/// How many agents have begun their plans after each step.
std::vector<int> starts_under_a_budget(const std::string& wood) {
  World world =
      world_of("<world rate='10' plan-budget='1'/><species name='it'>" +
               keen("wood='" + wood + "'", "wood above 2",
                    "<state name='chop' duration='9'><result var='wood' by='1'/></state>") +
               "</species><spawn species='it' count='3'/>");
  std::vector<int> counts;
  for (int step = 0; step < 4; ++step) {
    world.step();
    counts.push_back(
        static_cast<int>(std::ranges::count(world.evaluate("it", "state.chop"), 1.0F)));
  }
  return counts;
}

TEST(Plans, WaitForTheBudgetButShareASearch) {
  EXPECT_THAT(starts_under_a_budget("random(0, 1)"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(starts_under_a_budget("0"), ElementsAre(0, 3, 3, 3));
}

TEST(Plans, AreMadeAgainWhenAReloadChangesTheirSteps) {
  World world = creature(planning("axe='0' wood='0' warm='0'", "warm", fire_steps()));
  EXPECT_EQ(story(world, 2), "2:buy");
  world.reload(creature(planning("axe='0' wood='0' warm='0'", "warm",
                                 fire_steps() + action("bask", "", "<result var='warm' to='1'/>")))
                   .scene());
  EXPECT_EQ(story(world, 4), "4:bask 5:done");
}

TEST(Plans, GiveTheSameWorldOnAnyThreadsAndWithAColdCache) {
  Scene scene = load_scene(VELD_SOURCE_DIR "/scenes/village.xml");
  scene.world.plan_budget = 40;
  World world(scene);
  for (int round = 0; round < 8; ++round) {
    run(world, round * 7 % 5 + 1);
    World cold(scene);
    cold.restore(world.save());
    run(world, 70);
    run(cold, 70);
    ASSERT_EQ(cold.hash(), world.hash());
  }
  set_population(scene, "villager", 2100);
  scene.spawns.back().at = scene.spawns.back().radius = scene.spawns.back().pattern = {};
  World one(scene, {.threads = 1});
  World three(scene, {.threads = 3});
  run(one, 5);
  run(three, 5);
  EXPECT_EQ(one.hash(), three.hash());
}

TEST(Plans, NameTheirMistakes) {
  const auto with = [](const std::string& goal, const std::string& steps) {
    return complaints("<species name='it'>" + keen("a='0' b='0'", goal, steps) + "</species>");
  };
  const std::string sets = action("set", "", "<result var='a' to='1'/>");
  EXPECT_EQ(with("a above 0", sets), "");
  EXPECT_THAT(with("a and b", sets),
              HasSubstr(R"(no <result> can reach the goal of "try": none changes "b")"));
  EXPECT_THAT(with("a above 1", sets), HasSubstr(R"(none gives "a" a value that it asks for)"));
  EXPECT_THAT(with("a above 1", action("use", "", "<result var='a' by='-1'/>")),
              HasSubstr("no <result> can reach"));
  EXPECT_THAT(with("a", sets + action("other", "", "<result var='b' to='1'/>")),
              HasSubstr(R"(no plan would take the state "other")"));
  EXPECT_THAT(with("a", action("set", "next='idle'", "<result var='a' to='1'/>")),
              HasSubstr(R"(remove "next")"));
  EXPECT_THAT(with("a", action("set", "", "<result var='a'/>")),
              HasSubstr(R"(takes one of "to" and "by")"));
  EXPECT_THAT(with("a", "<state name='set'><result var='a' to='1'/></state>"),
              HasSubstr("never succeeds"));
  EXPECT_THAT(complaints("<species name='it'><vars a='0'/><brain>" + sets + "</brain></species>"),
              HasSubstr("only a state directly inside"));
  EXPECT_THAT(complaints("<species name='it'><vars a='0'/><brain><state name='p' choose='plan'>" +
                         sets + "</state></brain></species>"),
              HasSubstr(R"(needs a "goal")"));
}

/// A random problem over a few counters, both as a scene and as plain numbers.
class PlanningProblem {
 public:
  static constexpr int most = 5;
  using Counts = std::array<int, 4>;

  explicit PlanningProblem(Random& random) {
    for (int& count : start_) count = static_cast<int>(random.below(3));
    for (std::size_t var = 0; var < 1 + random.below(3); ++var)
      goal_.push_back(random_test(random, var));
    for (std::size_t i = 0; i < 8; ++i) {
      Step& step = steps_.emplace_back();
      step.cost = static_cast<float>(random.below(12)) / 4;
      step.dearer_by = random.below(6) == 0 ? random.below(4) : 4;
      if (random.below(2) == 0) step.needs.push_back(random_test(random, random.below(4)));
      for (const std::size_t var : {i % 4, (i + 1 + random.below(3)) % 4}) {
        const bool adds = random.below(5) > 0;
        const int amount =
            adds ? random.one_of({-1, 1, 1, 2}) : static_cast<int>(random.below(most));
        step.changes.emplace_back(var, adds, amount);
        if (adds)
          step.needs.push_back(amount > 0 ? Test{var, '<', most + 1 - amount} : Test{var, '>', 0});
        if (random.below(2) == 0) break;
      }
    }
  }

  [[nodiscard]] std::string parts() const {
    std::string vars;
    for (std::size_t var = 0; var < start_.size(); ++var)
      vars += name(var) + "='" + std::to_string(start_[var]) + "' ";
    std::string states;
    for (const Step& step : steps_) {
      std::string results;
      for (const auto& [var, adds, amount] : step.changes)
        results += "<result var='" + name(var) + (adds ? "' by='" : "' to='") +
                   std::to_string(amount) + "'/>";
      const std::string cost =
          Value(step.cost).text + (step.dearer_by < 4 ? " + " + name(step.dearer_by) : "");
      states += action("s" + std::to_string(&step - steps_.data()),
                       "cost='" + cost + "' if='" + text(step.needs) + "'", results);
    }
    return keen(vars, goal(), states);
  }
  [[nodiscard]] std::string goal() const { return text(goal_); }

  /// By relaxing every step from every situation until nothing changes.
  [[nodiscard]] std::optional<float> least_cost() const {
    std::map<Counts, float> costs{{start_, 0}};
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (const auto& [counts, cost] : costs) {
        for (const Step& step : steps_) {
          if (!hold(step.needs, counts)) continue;
          const float total = cost + step.cost +
                              static_cast<float>(step.dearer_by < 4 ? counts[step.dearer_by] : 0);
          float& known = costs.try_emplace(step.after(counts), 1e9F).first->second;
          has_changed = has_changed || total < known;
          known = std::min(known, total);
        }
      }
    }
    std::optional<float> least;
    for (const auto& [counts, cost] : costs) {
      if (hold(goal_, counts)) least = std::min(cost, least.value_or(cost));
    }
    return least;
  }

 private:
  struct Test {
    std::size_t var;
    char op;
    int limit;
  };
  struct Step {
    float cost = 0;
    std::size_t dearer_by = 0;  // a var that adds to the cost, or 4
    std::vector<Test> needs;
    std::vector<std::tuple<std::size_t, bool, int>> changes;

    [[nodiscard]] Counts after(Counts counts) const {
      for (const auto& [var, adds, amount] : changes)
        counts[var] = (adds ? counts[var] : 0) + amount;
      return counts;
    }
  };

  static Test random_test(Random& random, std::size_t var) {
    return {var, random.one_of({'>', '>', '>', '<', '='}),
            1 + static_cast<int>(random.below(most - 1))};
  }
  static std::string name(std::size_t var) { return "v" + std::to_string(var); }
  static std::string text(const std::vector<Test>& tests) {
    std::string all;
    for (const auto& [var, op, limit] : tests)
      all += (all.empty() ? "" : " and ") + name(var) +
             (op == '>'   ? " above "
              : op == '<' ? " below "
                          : " == ") +
             std::to_string(limit);
    return all.empty() ? "true" : all;
  }
  static bool hold(const std::vector<Test>& tests, const Counts& counts) {
    return std::ranges::all_of(tests, [&](const Test& test) {
      const int count = counts[test.var];
      return test.op == '>'   ? count > test.limit
             : test.op == '<' ? count < test.limit
                              : count == test.limit;
    });
  }

  Counts start_{};
  std::vector<Test> goal_;
  std::vector<Step> steps_;
};

TEST(Plans, CostWhatAnExhaustiveSearchFinds) {
  std::array<int, 2> solved{};
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const PlanningProblem problem(random);
    SCOPED_TRACE(problem.parts());
    if (complaints("<species name='it'>" + problem.parts() + "</species>").find("can reach") !=
        std::string::npos)
      continue;
    World world = creature(problem.parts());
    if (value_of(world, problem.goal()) != 0) continue;
    const std::optional<float> least = problem.least_cost();
    const Explanation::Plan plan = plan_after(world, 2);
    ASSERT_EQ(plan.obstacles.empty() ? std::optional(plan.cost) : std::nullopt, least);
    run(world, 40);
    ASSERT_EQ(value_of(world, problem.goal()) != 0, least.has_value());
    ++solved[least ? 1 : 0];
  }
  EXPECT_GT(solved[0], 10);
  EXPECT_GT(solved[1], 60);
}

}  // namespace
}  // namespace veld::worlds
