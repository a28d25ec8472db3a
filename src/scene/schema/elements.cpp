// What a world, a species and their parts take.
#include "scene/schema/schema.hpp"

namespace veld::schema {

void describe_elements(Schemas& all) {
  constexpr Attribute angle = number(
      "angle", "0", "Degrees it is turned to the left, round its first point.", -largest_number);

  all.add<Settings>(
      "world", "The space that agents live in, and its clock.",
      {{&Settings::space, choice("space", "2d 3d", "A 2D world is x and y.")},
       {&Settings::size,
        point("size", "The world spans 0 to this; 100 on each axis if absent.", 1e-3F)},
       {&Settings::edges,
        choice("edges", "open wrap wall",
               "Agents leave the world, come back on its other side, or stop at its edge.")},
       {&Settings::rate, number("rate", "60", "Steps a second.", 0.01F, max_rate)},
       {&Settings::seed, whole("seed", "0", "Decides every random number.")},
       {&Settings::up, choice("up", "y z", "The axis that points up in a 3D world.")},
       {&Settings::heights,
        plain_text("heights",
                   "The ground of a 3D world: heights at even steps from one side to the other, "
                   "in rows along x with semicolons between them.")},
       {&Settings::map,
        plain_text("map", "A tile map's file. It gives a 2D world its size, and walls for edges.")},
       {&Settings::blocks,
        plain_text("blocks", "The layers or properties of a Tiled map that are walls.")},
       {&Settings::costs,
        plain_text("costs", "The property of a Tiled map that is a tile's cost.")},
       {&Settings::kinds,
        plain_text("kinds",
                   "The kinds of tile that `access` can name: a legend such as `~=water`, or the "
                   "layers, classes and properties of a Tiled map.")},
       {&Settings::budget,
        whole("budget", "16384", "The nodes that all searches for a way share in one step.", 1e9F)},
       {&Settings::spot_budget,
        whole("spot-budget", "16384", "The tests that all choices of a spot share in one step.",
              1e9F)},
       {&Settings::plan_budget,
        whole("plan-budget", "2048", "The nodes that all searches for a plan share in one step.",
              1e9F)}});

  // `roles` and `public` are lists, so they are not among the fields.
  all.add<Species>(
      "species", "A kind of creature: what it is, watches and does.",
      {{&Species::name, name("name", "What spawns and the game call it.")},
       {&Species::extends, optional_name("extends", "A species to inherit everything from.")},
       {&Species::limit,
        whole("limit", "1000000", "The most that breeding may bring it to.", max_agents)},
       {&Species::at_limit,
        choice("at-limit", "error skip", "Whether a birth past the limit is an error.")},
       {&Species::obeys, choice("obeys", "false true",
                                "Whether it is ready for orders. Its first order makes it so, at "
                                "the cost of compiling it again.")}});

  all.add<Body>(
      "body", "How an agent can move.",
      {{&Body::kind, choice("kind", "point thruster tile host",
                            "It accelerates any way, thrusts and turns, moves by tiles, or is "
                            "moved by the game.")},
       {&Body::speed, number("speed", "5", "The top speed, in units or tiles a second.")},
       {&Body::min_speed, number("min-speed", "0", "It never goes slower than this.")},
       {&Body::force, number("force", "10", "The greatest acceleration, in units a second².")},
       {&Body::response,
        number("response", "0.25", "Seconds it takes to follow what is asked; 0 is at once.")},
       {&Body::turn, number("turn", "", "Degrees a second it can turn; no limit if absent.")},
       {&Body::radius, number("radius", "0.5", "Its size.")},
       {&Body::height,
        number("height", "", "Of a walker; the navmesh's, or else four radii, if absent.")},
       {&Body::eye, number("eye", "",
                           "How far above its position it sees and is seen, in 3D; for a walker, "
                           "0.9 of its height if absent.")},
       {&Body::gravity, point("gravity", "An acceleration that always acts on a point body.")},
       {&Body::ghost, choice("ghost", "false true", "Whether it passes through obstacles.")},
       {&Body::physics,
        choice("physics", "false true",
               "Whether the game's physics moves it, by the velocity or force that it wants.")},
       {&Body::smoothing, number("smoothing", "", "Seconds that its pose trails its heading.")},
       {&Body::bank,
        number("bank", "", "The most degrees that its pose leans into a turn.", 0, 89)},
       {&Body::walks,
        choice("walks", "false true", "Whether it stays on the ground of a 3D world.")},
       {&Body::slope,
        number("slope", "45",
               "The steepest ground that it walks on, in degrees, where there is no navmesh.", 0,
               90)},
       {&Body::climb,
        number("climb", "", "The steepest that a point body flies, in degrees.", 0, 90)},
       {&Body::min_altitude,
        number("min-altitude", "", "It steers to keep this far above the ground.")},
       {&Body::max_altitude, number("max-altitude", "", "It steers to keep no higher than this.")},
       {&Body::neighbours,
        choice("neighbours", "8 4", "Whether a tile body moves diagonally too.")},
       {&Body::solid, choice("solid", "false true", "No two solid tile bodies share a tile.")},
       {&Body::mass, number("mass", "1", "Of a thruster body, as are all below.", 1e-6F)},
       {&Body::inertia, number("inertia", "1", "Its moment of inertia.", 1e-6F)},
       {&Body::thrust, number("thrust", "", "The forward force; `force` times `mass` if absent.")},
       {&Body::side_thrust,
        number("side-thrust", "6", "The torque of the left or the right thruster.")},
       {&Body::drag,
        number("drag", "", "Force for each unit of speed; `thrust` over `speed` if absent.")},
       {&Body::spin_drag, number("spin-drag", "1", "Torque for each radian a second of spin.")},
       {&Body::fishtails,
        choice("fishtails", "false true",
               "Whether its side thrusters are plain on and off, with no damping.")},
       {&Body::tolerance,
        number("tolerance", "2", "Degrees off course at which those fire.", 0, 90)}});

  all.add<Sense>(
      "sense",
      "Watches the players of a role, or listens for noises. An agent never senses itself.",
      {{&Sense::name, name("name", "What behaviours and expressions call it.")},
       {&Sense::role, optional_name("role", "The role it watches.")},
       {&Sense::range, {.name = "range", .required = true, .help = "How far it reaches."}},
       {&Sense::fov,
        number("fov", "360", "The whole angle it covers round the heading, in degrees.", 0, 360)},
       {&Sense::every,
        number("every", "", "Seconds between looks, remembered meanwhile; each step if absent.")},
       {&Sense::nearest, whole("nearest", "", "It finds only so many, the nearest.", max_nearest)},
       {&Sense::whole,
        choice(
            "whole", "false true",
            "Whether its count, middle and mean velocity are of all the players, at any range.")},
       {&Sense::sight,
        choice("sight", "false true", "Whether walls hide others, and stop noises.")},
       {&Sense::hears, plain_text("hears", "The signals that it listens for, in place of `role`.")},
       {&Sense::team, teams},
       {&Sense::where, formula("where", "", "It finds only those for whom this is true.")},
       {&Sense::prefer,
        formula("prefer", "", "Its target is the one who scores most; the nearest if absent.")},
       {&Sense::stick,
        number("stick", "",
               "It keeps its target until another scores more by this, or is nearer.")},
       {&Sense::reaction,
        formula("reaction", "", "Seconds from finding someone until the agent notices.", 0)},
       {&Sense::memory,
        formula("memory", "", "Seconds that a lost target stays where it was last found.", 0)},
       {&Sense::share,
        number("share", "",
               "Teammates this near who find nobody remember its target. It needs `memory`.")},
       {&Sense::squad,
        optional_name("squad", "A var. It shares only with those who have the same value.")}});

  all.add<Memory>(
      "memory",
      "An agent or a point that each agent can keep, and that is read as a sense's target is.",
      {{&Memory::name, name("name", "What behaviours and expressions call it.")},
       {&Memory::seconds,
        number("for", "", "The seconds that it lasts; until it is forgotten if absent.")}});

  all.add<SceneSpot>(
      "spot", "The best place to stand that each agent can reach. It is read as a target is.",
      {{&SceneSpot::name, name("name", "What behaviours and expressions call it.")},
       {&SceneSpot::around,
        optional_name("around", "The target that it is near; the agent itself if absent.")},
       {&SceneSpot::radius,
        number("radius", "", "How near; if absent 10, or any distance for `points`.")},
       {&SceneSpot::spacing, number("spacing", "1", "Between the places that are tried.", 1e-3F)},
       {&SceneSpot::points,
        points("Two or more places, the only ones to try, as `x y; x y`.", false)},
       {&SceneSpot::where, formula("where", "", "Only places for which this is true are taken.")},
       {&SceneSpot::prefer,
        formula("prefer", "", "The highest score wins; the shortest walk if absent.")},
       {&SceneSpot::apart,
        number("apart", "0", "The least distance from any other agent's spot of this name.")},
       {&SceneSpot::every, number("every", "1", "The seconds between choices.")},
       {&SceneSpot::stick,
        number("stick", "0", "It keeps its place until another scores more by this.")}});

  all.add<Offer>(
      "offers", "A pool of places at each agent of the species, which others' states can claim.",
      {{&Offer::name, name("name", "What a state's `places` calls it.")},
       {&Offer::places, whole("places", "1", "How many can hold one at a time.", max_agents)}});

  all.add<Detail>(
      "detail", "Level of detail: far from every camera an agent takes longer steps, or sleeps.",
      {{&Detail::range, needed(number("range", "", "It is far beyond this."))},
       {&Detail::every, number("every", "0.25", "The seconds that its steps last there.")},
       {&Detail::sleep, number("sleep", "", "It sleeps beyond this; never if absent.")},
       {&Detail::role, optional_name("role", "Its players are cameras, beside the game's own.")}});

  all.add<Trait>(
      "trait", "A var that the young inherit.",
      {{&Trait::name, name("name", "What expressions call it.")},
       {&Trait::value,
        needed(formula("value", "", "Of one who has no parent, such as `random(8, 12)`."))},
       {&Trait::mutation,
        number("mutation", "0", "The standard deviation of the change from parent to young.")},
       {&Trait::min, number("min", "", "It is born no lower.", -largest_number)},
       {&Trait::max, number("max", "", "It is born no higher.", -largest_number)}});

  all.add<SceneNetwork>(
      "network", "A neural network. Expressions read its outputs as `NETWORK.OUTPUT`.",
      {{&SceneNetwork::name, name("name", "What expressions and `veld train` call it.")},
       {&SceneNetwork::file,
        plain_text("file", "An ONNX file, relative to this one; random weights if absent.")},
       {&SceneNetwork::model_inputs,
        plain_text("model-inputs", "The file's input tensors, in order; by default all it needs.")},
       {&SceneNetwork::model_outputs,
        plain_text("model-outputs", "The file's output tensors, in order; by default the first.")},
       {&SceneNetwork::hidden,
        {.name = "hidden",
         .kind = ValueKind::text,
         .fallback = "16",
         .help = "The sizes of its inner layers, or `none`, until it has a file."}},
       {&SceneNetwork::activation,
        choice("activation", "tanh relu sigmoid leaky-relu elu silu gelu softplus mish",
               "Of those inner layers.")},
       {&SceneNetwork::every,
        number("every", "", "Seconds between runs, its outputs kept; each step if absent.")}});

  all.add<NetworkInput>(
      "input", "Feeds a network. It takes `value` or `sense`.",
      {{&NetworkInput::name, optional_name("name", "Its column in a table of examples.")},
       {&NetworkInput::value, formula("value", "", "One number.")},
       {&NetworkInput::sense,
        optional_name(
            "sense",
            "Its target's `ahead`, `left` and in 3D `up`, over the range, then `near`.")}});

  all.add<NetworkOutput>("output", "Names the next of a network's results.",
                         {{&NetworkOutput::name, name("name", "What expressions call it.")}});

  all.add<SceneGrid>(
      "grid",
      "A number for each square of the ground: a scent, an influence, or food that regrows.",
      {{&SceneGrid::name, name("name", "What expressions and actions call it.")},
       {&SceneGrid::cell, number("cell", "1", "The side of a square.", 1e-3F)},
       {&SceneGrid::start, number("start", "0", "Its value at first.", -largest_number)},
       {&SceneGrid::spread,
        number("spread", "0", "How fast it diffuses, in units² a second. Walls stop it.")},
       {&SceneGrid::fade, number("fade", "", "Seconds in which it halves.", 1e-3F)},
       {&SceneGrid::regrow, number("regrow", "0", "What each square gains in a second.")},
       {&SceneGrid::max, number("max", "", "The most that a square holds.")}});

  // The tag is the behaviour's kind, whose description says if it takes `target` and `at`.
  all.add<Behaviour>(
      "behaviour", "Asks for a velocity, or has nothing to say.",
      {{&Behaviour::target,
        optional_name("target", "The sense or the memory that it acts on, or `order`.")},
       {&Behaviour::at,
        {.name = "at",
         .kind = ValueKind::goal,
         .least = -largest_number,
         .help = "A point to act on, in place of `target`."}},
       {&Behaviour::weight, formula("weight", "1", "Its say among the state's behaviours.", 0)},
       {&Behaviour::priority,
        number("priority", "0", "Behaviours of a higher one have the first call on the force.")}});

  all.add<Path>(
      "path", "A named way through the world, for `follow`.",
      {{&Path::name, name("name", "What it is called.")},
       {&Path::points, points("Two or more points, as `x y; x y`.", true)},
       {&Path::width, number("width", "1", "From one side to the other.")},
       {&Path::loop, choice("loop", "false true", "Whether its end leads back to its start.")},
       {&Path::curve, choice("curve", "straight spline", "How it goes from point to point.")}});

  all.add<Obstacle>(
      "obstacle",
      "Something that no agent passes through: a disc, ball, box or post `at` a point, or a wall "
      "or "
      "a polygon through `points`.",
      {{&Obstacle::name, optional_name("name", "What the game calls it, to move it.")},
       {&Obstacle::at, point("at", "Its centre, or the foot of a post.")},
       {&Obstacle::radius,
        number("radius", "", "Its radius, or how much thicker it is all round.")},
       {&Obstacle::points,
        points("Two ends, or a polygon's corners. In 3D a polygon goes through all heights.",
               false)},
       {&Obstacle::size, point("size", "Makes it a box with these sides.", 0)},
       {&Obstacle::height, number("height", "", "In 3D, makes a point a post, and two a wall.")},
       {&Obstacle::angle, angle},
       {&Obstacle::velocity, point("velocity", "It drifts, and pushes agents out of its way.")}});

  all.add<Region>(
      "region",
      "A place for `contain` to keep agents in: a disc, ball or box `at` a point, or a polygon.",
      {{&Region::name, name("name", "What `contain` calls it.")},
       {&Region::at, point("at", "Its centre.")},
       {&Region::radius, number("radius", "", "Its radius.")},
       {&Region::points, points("A polygon's corners. In 3D it goes through all heights.", false)},
       {&Region::size, point("size", "Makes it a box with these sides.", 0)},
       {&Region::angle, angle}});

  all.add<Spawn>(
      "spawn", "Puts agents in the world. Its numbers may use the species' params.",
      {{&Spawn::species, name("species", "What to spawn.")},
       {&Spawn::count, whole("count", "1", "How many.")},
       {&Spawn::at, point("at", "Where; all over the world if absent.")},
       {&Spawn::radius, number("radius", "0", "Spreads them this far round `at`.")},
       {&Spawn::velocity,
        point("velocity", "Their velocity; `min-speed` in a random direction if absent.")},
       {&Spawn::heading,
        point("heading",
              "The way they face; that of their velocity if absent, or else at random.")},
       {&Spawn::pattern,
        choice("pattern", "scatter ring grid",
               "At random, or level: on the circle of `radius`, or in a square out to it.")}});
}

}  // namespace veld::schema

const veld::Schemas& veld::all_schemas() {
  static const Schemas schemas = [] {
    Schemas all;
    schema::describe_elements(all);
    schema::describe_brain(all);
    schema::describe_level(all);
    return all;
  }();
  return schemas;
}
