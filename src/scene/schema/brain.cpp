// What the elements of a brain take.
#include "scene/schema/schema.hpp"

namespace veld::schema {

void describe_brain(Schemas& all) {
  constexpr Attribute when = formula("when", "", "The condition; always, if absent.");
  constexpr Attribute cooldown = formula("cooldown", "", "Seconds before it can happen again.", 0);
  constexpr std::string_view how_it_picks = "How it picks among the states that it holds.";
  constexpr Attribute inertia =
      number("inertia", "0.1", "With `best`, by how much another must outscore the present state.");
  constexpr Attribute amount_a_second = formula("rate", "", "This much a second.");
  constexpr Attribute amount = formula("by", "", "This much at once.");

  all.add<Brain>(
      "brain", "The states. Actions and handlers that are placed here hold in every state.",
      {{&Brain::choose,
        choice("choose", "start sequence fallback first best random parallel", how_it_picks)},
       {&Brain::inertia, inertia}});

  all.add<State>(
      "state",
      "One thing that an agent can be doing. All that it holds also holds in the states inside it.",
      {{&State::name, name("name", "What `go` and the game call it.")},
       {&State::speed,
        formula("speed", "", "The speed its behaviours ask for; the body's if absent.", 0)},
       {&State::animation, plain_text("animation", "For the game; the state's name if absent.")},
       {&State::combine,
        choice("combine", "sum context",
               "Adds up its behaviours, or picks the way of most interest and least danger.")},
       {&State::score,
        formula("score", "1",
                "Its worth to a choice of the `best`, or its odds in a `random` one.")},
       {&State::only_if, formula("if", "", "It can be entered only if this is true.")},
       {&State::as_long_as, formula("while", "", "The same, and it fails once this is false.")},
       {&State::until, formula("until", "", "It succeeds once this is true.")},
       {&State::duration,
        formula("duration", "", "It succeeds after these seconds, worked out on entering.", 0)},
       {&State::timeout,
        formula("timeout", "", "It fails after these seconds, worked out on entering.", 0)},
       {&State::cooldown,
        formula("cooldown", "", "Seconds from leaving it until it can be entered again.", 0)},
       {&State::next, optional_name("next", "The state to enter when it succeeds, or `previous`.")},
       {&State::otherwise, optional_name("otherwise", "The same for when it fails.")},
       {&State::choose,
        choice("choose", "start sequence fallback first best random parallel plan", how_it_picks)},
       {&State::inertia, inertia},
       {&State::repeat,
        choice("repeat", "false true", "Whether it starts over when those inside it succeed.")},
       {&State::task,
        optional_name(
            "task",
            "Entering it gives the game this task. It succeeds or fails when the game says so.")},
       {&State::obeys,
        choice("obeys", "true false", "Whether an order takes over its steering, or waits.")},
       {&State::holds,
        choice("holds", "false true", "Whether it holds its ground, and makes way for nobody.")},
       {&State::min_speed, number("min-speed", "", "In place of the body's.")},
       {&State::force, number("force", "", "In place of the body's.")},
       {&State::turn, number("turn", "", "In place of the body's.")},
       {&State::min_altitude, number("min-altitude", "", "In place of the body's.")},
       {&State::max_altitude, number("max-altitude", "", "In place of the body's.")},
       {&State::walks,
        choice("walks", "false true",
               "In place of the body's, if given. One that is in the air lands first.")},
       {&State::claim,
        optional_name("claim",
                      "A target. The state is open only to those who hold a place at it.")},
       {&State::places, number("places", "1",
                               "How many places the target has for states of this name, or the "
                               "name of a pool that it `offers`.",
                               1, max_agents)},
       {&State::goal, formula("goal", "", "With `plan`, what its states are to make true.")},
       {&State::cost, formula("cost", "1", "What it adds to the cost of a plan.", 0)},
       {&State::use,
        optional_name("use", "A routine, from which it takes all that it does not give itself.")}});

  all.add<PlanResult>(
      "result",
      "What a plan expects of its state. It is applied when that succeeds, and takes `to` or `by`.",
      {{&PlanResult::var, name("var", "The var to change.")},
       {&PlanResult::to, formula("to", "", "Sets it to this.")},
       {&PlanResult::by, formula("by", "", "Adds this much.")}});

  all.add<Go>("go",
              "Changes state, and runs the actions it holds. The first true one in the file wins.",
              {{&Go::to, name("to", "The state to enter, or `previous`, `success` or `failure`.")},
               {&Go::when, when},
               {&Go::cooldown, cooldown}});

  all.add<Do>("do", "Runs the actions it holds, under one condition.",
              {{&Do::when, when}, {&Do::cooldown, cooldown}});

  all.add<On>("on", "Runs the actions it holds for each signal received.",
              {{&On::signal, name("signal", "The signal it answers.")}});

  all.add<Change>("change", "Changes a var. It takes one of `rate`, `by` and `to`.",
                  {{&Change::var, name("var", "The var to change.")},
                   {&Change::rate, formula("rate", "", "Adds this much a second.")},
                   {&Change::by, formula("by", "", "Adds this much.")},
                   {&Change::to, formula("to", "", "Sets it to this.")},
                   {&Change::min, formula("min", "", "The result is no lower than this.")},
                   {&Change::max, formula("max", "", "The result is no higher than this.")},
                   {&Change::when, when}});

  all.add<Signal>(
      "signal",
      "Sends a signal, which arrives in the next step. With no `target` and no `range` it is for "
      "the game alone.",
      {{&Signal::name, name("name", "What the receiver's `on` and the game call it.")},
       {&Signal::target,
        optional_name(
            "target",
            "The sense or memory whose agent gets it, or `order`; in a handler also `sender`.")},
       {&Signal::value, formula("value", "0", "A number that it carries.")},
       {&Signal::range, formula("range", "", "Makes it a noise, which all this near get.", 0)},
       {&Signal::role, optional_name("role", "Only the players of this role get the noise.")},
       {&Signal::team, teams},
       {&Signal::when, when},
       {&Signal::cooldown, cooldown}});

  all.add<Remember>(
      "remember", "Puts a target or a point in a memory; with neither, the agent's own place.",
      {{&Remember::memory, name("memory", "The memory to put it in.")},
       {&Remember::target,
        optional_name("target", "A sense, a memory or `order`; in a handler also `sender`.")},
       {&Remember::at,
        {.name = "at",
         .kind = ValueKind::goal,
         .least = -largest_number,
         .help = "A point, in place of `target`."}},
       {&Remember::when, when}});

  all.add<Forget>(
      "forget", "Empties a memory.",
      {{&Forget::memory, name("memory", "The memory to empty.")}, {&Forget::when, when}});

  all.add<FinishOrder>("finish-order", "Ends the first of the agent's orders, as the step ends.",
                       {{&FinishOrder::success,
                         choice("success", "true false", "Whether it is done, or has failed.")},
                        {&FinishOrder::when, when}});

  all.add<Die>("die", "Takes the agent out of the world.", {{&Die::when, when}});

  all.add<Breed>(
      "breed",
      "Gives birth. The young inherit its traits and `team`, and its `vars` are formulas for "
      "theirs.",
      {{&Breed::species, optional_name("species", "Of the young; its own if absent.")},
       {&Breed::count, formula("count", "1", "How many, rounded down.", 0)},
       {&Breed::radius,
        number("radius", "", "Spreads them this far; the body's radius if absent.")},
       {&Breed::mate,
        optional_name("mate", "A sense. It needs a target, and each trait comes from either.")},
       {&Breed::when, when},
       {&Breed::cooldown, cooldown}});

  all.add<Deposit>("deposit", "Adds to a grid where the agent stands. It takes `rate` or `by`.",
                   {{&Deposit::grid, name("grid", "The grid to add to.")},
                    {&Deposit::rate, amount_a_second},
                    {&Deposit::by, amount},
                    {&Deposit::when, when}});

  all.add<Harvest>(
      "harvest",
      "Takes from a grid where the agent stands, as far as there is any. It takes `rate` or `by`.",
      {{&Harvest::grid, name("grid", "The grid to take from.")},
       {&Harvest::var, optional_name("var", "The var that gains what it gets.")},
       {&Harvest::rate, amount_a_second},
       {&Harvest::by, amount},
       {&Harvest::when, when}});
}

}  // namespace veld::schema
