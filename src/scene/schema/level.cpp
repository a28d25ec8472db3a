// What the elements take that describe a level inside `world`.
#include "scene/schema/schema.hpp"

namespace veld::schema {

void describe_level(Schemas& all) {
  constexpr Attribute cost =
      number("cost", "1", "It counts as this many times its length.", 1e-3F, 1e6F);
  constexpr Attribute starts_open = choice("open", "true false", "Whether it starts open.");

  all.add<SceneMesh>(
      "navmesh", "The ground of a 3D world, built from a level. Bodies that walk never leave it.",
      {{&SceneMesh::file,
        needed(plain_text("file", "The level, as OBJ, glTF or GLB, or a baked .navmesh."))},
       {&SceneMesh::up, choice("up", "y z", "The axis that points up in that file.")},
       {&SceneMesh::scale, number("scale", "1", "What its lengths are multiplied by.")},
       {&SceneMesh::radius,
        number("radius", "0.4",
               "How far the mesh keeps from walls; if absent, less for a smaller walker.")},
       {&SceneMesh::height, number("height", "1.8", "The least headroom.")},
       {&SceneMesh::climb,
        number("climb", "", "The highest step; a quarter of the height if absent.")},
       {&SceneMesh::slope, number("slope", "45", "The steepest ground, in degrees.", 0, 90)},
       {&SceneMesh::cell,
        number("cell", "", "How finely the level is sampled; about half the radius if absent.")},
       {&SceneMesh::tile,
        number("tile", "",
               "The side of the tiles that are streamed and rebuilt; 256 cells if absent.")},
       {&SceneMesh::drop, number("drop", "0", "The highest ledge from which a link is generated.")},
       {&SceneMesh::jump, number("jump", "0", "The widest gap over which a link is generated.")},
       {&SceneMesh::streamed,
        choice("streamed", "false true",
               "Whether it starts with no tiles, for the game to add them.")}});

  all.add<SceneArea>(
      "area", "Ground that has a cost of its own, or can be closed.",
      {{&SceneArea::name, needed(plain_text("name", "It takes the level's parts of this name."))},
       {&SceneArea::cost, cost},
       {&SceneArea::open, starts_open},
       {&SceneArea::walkable,
        choice("walkable", "true false", "Whether it is on the mesh at all.")},
       {&SceneArea::from, point("from", "A corner of a box whose ground it takes too.")},
       {&SceneArea::to, point("to", "The opposite corner.")}});

  all.add<SceneLink>(
      "link", "A way that is not walked: a jump, a ladder, a lift.",
      {{&SceneLink::name, optional_name("name", "What events and the game call it.")},
       {&SceneLink::from, needed(point("from", "Where it starts."))},
       {&SceneLink::to, needed(point("to", "Where it ends."))},
       {&SceneLink::both_ways, choice("both-ways", "true false", "Whether it leads back too.")},
       {&SceneLink::cost, cost},
       {&SceneLink::open, starts_open},
       {&SceneLink::duration,
        number("duration", "", "The seconds that it takes; by the agent's speed if absent.", 0,
               1e6F)},
       {&SceneLink::capacity,
        whole("capacity", "0", "How many may be on it at once, while the rest queue; 0 is any.",
              1e6F)},
       {&SceneLink::driven,
        choice("driven", "false true", "Whether the game takes each agent across.")}});

  all.add<Access>(
      "access", "The species' own cost or gate for some ground. Its formulas may read vars.",
      {{&Access::area, plain_text("area",
                                  "An area, a link, a waypoint or a kind of tile; or `*` for all "
                                  "that the species does not name.")},
       {&Access::cost,
        formula("cost", "",
                "It counts as this many times its length; as for everyone if absent. With `grid`, "
                "the ground costs 1 + `cost` times the grid's value there.",
                0)},
       {&Access::open, formula("open", "true",
                               "Whether the agent may enter. What the world has closed stays so.")},
       {&Access::grid, optional_name("grid", "An influence map to go round, in place of `area`.")},
       {&Access::later, choice("later", "false true",
                               "Whether the game adds it later, so the level may lack it.")}});

  all.add<SceneWaypoint>(
      "waypoint", "A point of the graph that `navigate` goes by.",
      {{&SceneWaypoint::name, name("name", "What other waypoints and the game call it.")},
       {&SceneWaypoint::at, needed(point("at", "Where it is."))},
       {&SceneWaypoint::to, plain_text("to", "Those it is linked with, between spaces.")},
       {&SceneWaypoint::one_way, plain_text("one-way", "Those it leads to, with no way back.")},
       {&SceneWaypoint::cost,
        number("cost", "1", "These links count as this many times their length.", 1e-3F, 1e6F)}});
}

}  // namespace veld::schema
