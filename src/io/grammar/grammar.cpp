#include "io/grammar/grammar.hpp"

#include "scene/compiled/behaviour.hpp"

namespace veld {
namespace {

using schema::needed;

Attribute text(std::string_view name, std::string_view help = {}) {
  return {.name = name, .kind = ValueKind::text, .help = help};
}

template <class Element>
ElementRow row_of(const Words& children = {}) {
  ElementRow row{
      .tag = schema_of<Element>().tag, .help = schema_of<Element>().help, .children = children};
  for (const auto& field : schema_of<Element>().fields) row.attributes.push_back(field.attribute);
  return row;
}

ElementRow row_of(const BehaviourType& behaviour) {
  ElementRow row{.tag = behaviour.name, .help = behaviour.help, .others = Others::settings};
  for (const auto& [member, attribute] : schema_of<Behaviour>().fields) {
    if (member == &Behaviour::target && !behaviour.takes_target()) continue;
    if (member == &Behaviour::at && !behaviour.takes_at()) continue;
    if (member == &Behaviour::priority && !behaviour.takes_priority()) continue;
    row.attributes.push_back(attribute);
  }
  row.attributes.insert(row.attributes.end(), behaviour.settings.begin(), behaviour.settings.end());
  return row;
}

ElementRow once(ElementRow row) {
  row.once = true;
  return row;
}

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

ElementRow map_row() {
  return {.tag = "map",
          .help = "A tile map drawn in characters, a row to a line, in place of a map's file.",
          .once = true,
          .holds_text = true};
}

Grammar make_scene_grammar() {
  const Words effects = {"change",  "signal",   "die",    "breed",       "deposit",
                         "harvest", "remember", "forget", "finish-order"};
  const Words actions = effects + Words{"do", "go"};
  Words behaviours;
  for (const BehaviourType& behaviour : behaviour_types()) behaviours.push_back(behaviour.name);

  ElementRow species =
      row_of<Species>({"body", "params", "vars", "trait", "look", "access", "sense", "memory",
                       "spot", "offers", "network", "detail", "brain"});
  species.attributes.push_back(text("roles", "The roles it plays, between spaces or commas."));
  species.attributes.push_back(text("public", "The vars and traits that others can read."));

  const ElementRow state = row_of<State>(
      behaviours + Words{"state", "enter", "leave", "on", "result", "params"} + actions);
  ElementRow routine = state;
  routine.tag = "routine";
  routine.help = "A state that is written once, and that the states of any species can `use`.";
  routine.attributes[0].help = "What `use` calls it.";
  std::erase_if(routine.attributes, [](const Attribute& one) { return one.name == "use"; });

  Grammar grammar;
  grammar.rows = {
      {.tag = "scene",
       .help = "The whole file.",
       .attributes = {schema::choice("version", "1", "The version of this format.")},
       .children = {"world", "include", "routine", "species", "spawn", "path", "obstacle", "region",
                    "grid"}},
      once(row_of<Settings>({"map", "navmesh", "waypoint"})),
      map_row(),
      once(row_of<SceneMesh>({"area", "link"})),
      row_of<SceneArea>(),
      row_of<SceneLink>(),
      row_of<SceneWaypoint>(),
      {.tag = "include",
       .help =
           "Brings in the species, routines, spawns and scenery of another file, and its `world` "
           "if this one has none. A file that is included twice is taken once.",
       .attributes = {needed(text("file", "A file of either dialect, relative to this one."))}},
      species,
      once(row_of<Body>()),
      {.tag = "params",
       .help =
           "Constants of the species, of which one may be an expression over the others. In a "
           "routine they are its defaults, and in a state what it gives the routine that it uses.",
       .others = Others::numbers},
      {.tag = "vars",
       .help = "Numbers that each agent has for itself, with their values at birth. "
               "Those may use `random`, the place of birth, traits and the vars before them.",
       .others = Others::numbers},
      row_of<Trait>(),
      {.tag = "look",
       .help = "Text for the game, such as a mesh or a `color`.",
       .others = Others::texts},
      row_of<Access>(),
      row_of<Sense>(),
      row_of<Memory>(),
      row_of<SceneSpot>(),
      row_of<Offer>(),
      row_of<SceneNetwork>({"input", "output"}),
      row_of<NetworkInput>(),
      row_of<NetworkOutput>(),
      once(row_of<Detail>()),
      once(row_of<Brain>(Words{"state", "on"} + actions)),
      state,
      routine,
      row_of<PlanResult>(),
      {.tag = "enter", .help = "Actions that run when its state is entered.", .children = effects},
      {.tag = "leave", .help = "Actions that run when its state is left.", .children = effects},
      row_of<Do>(effects),
      row_of<Go>(effects),
      row_of<On>(actions),
      row_of<Change>(),
      row_of<Signal>(),
      row_of<Die>(),
      row_of<Breed>({"vars"}),
      row_of<Deposit>(),
      row_of<Harvest>(),
      row_of<Remember>(),
      row_of<Forget>(),
      row_of<FinishOrder>(),
      row_of<Spawn>({"vars"}),
      row_of<Path>(),
      row_of<Obstacle>(),
      row_of<Region>(),
      row_of<SceneGrid>(),
  };
  for (const BehaviourType& behaviour : behaviour_types())
    grammar.rows.push_back(row_of(behaviour));
  return grammar;
}

Grammar make_aiobjects_grammar() {
  const Attribute name = needed(text("name"));
  const Attribute value = needed(text("value"));
  return {
      .rows = {{.tag = "aiobjects", .children = {"object", "world", "spawn", "path", "obstacle"}},
               {.tag = "object",
                .attributes = {name},
                .children = {"roles", "disroles", "numericparams", "stringparams",
                             "animationstates"}},
               {.tag = "roles", .children = {"role"}},
               {.tag = "role", .attributes = {text("name"), text("id")}},
               {.tag = "disroles", .children = {"disrole"}},
               {.tag = "disrole", .attributes = {text("name"), text("id")}},
               {.tag = "numericparams", .children = {"param"}},
               {.tag = "stringparams", .children = {"param"}},
               {.tag = "param", .attributes = {name, value}},
               {.tag = "animationstates", .children = {"state"}},
               {.tag = "state", .attributes = {needed(text("id")), name}},
               once(row_of<Settings>({"map"})),
               map_row(),
               row_of<Spawn>(),
               row_of<Path>(),
               row_of<Obstacle>()},
      .open = true,
  };
}

}  // namespace

const ElementRow* Grammar::find(std::string_view tag) const {
  for (const ElementRow& row : rows) {
    if (row.tag == tag) return &row;
  }
  return nullptr;
}

Words Grammar::parents_of(std::string_view tag) const {
  Words parents;
  for (const ElementRow& row : rows) {
    if (std::count(row.children.begin(), row.children.end(), tag) > 0) parents.push_back(row.tag);
  }
  return parents;
}

const Grammar& scene_grammar() {
  static const Grammar grammar = make_scene_grammar();
  return grammar;
}

Grammar scene_grammar(std::span<const CustomBehaviour> customs) {
  Grammar grammar = scene_grammar();
  for (const CustomBehaviour& custom : customs) {
    if (grammar.find(custom.name) != nullptr) continue;
    for (ElementRow& row : grammar.rows) {
      if (row.tag == "state" || row.tag == "routine") row.children.emplace_back(custom.name);
    }
    grammar.rows.push_back({.tag = custom.name, .others = Others::settings});
  }
  return grammar;
}

const Grammar& aiobjects_grammar() {
  static const Grammar grammar = make_aiobjects_grammar();
  return grammar;
}

}  // namespace veld
