#include "agent_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "replay/scene_coordinates.hpp"

namespace veld::studio {
namespace {

/// Throws `Error` for one that has died since the page saw it.
std::string name_of_living(const World& world, AgentId id) {
  if (!world.alive(id)) throw Error("that agent is no longer alive");
  return fmt::format("{} {}", world.agent(id).species(), id.number());
}

std::string spawn(Session& session, const Arguments& given, Json& answer) {
  const World& now = session.world();
  const std::uint64_t count = given.has("count") ? given.whole("count", 1, 100'000) : 1;
  Spawn group{.species = given.text("species"),
              .count = count,
              .at = points_text({in_game(now, given.point("at"))}, now.space().dimensions)};
  if (given.has("radius")) group.radius = given.number("radius");
  const auto born = std::make_shared<std::vector<AgentId>>();
  session.edit({[group, born](World& world) { *born = world.spawn(group); }, false,
                sizeof(group) + count * sizeof(AgentId)});
  for (const AgentId id : *born) answer["agents"].push_back(id.number());
  return "spawning " + group.species.text;
}

std::string move(Session& session, const Arguments& given, Json&) {
  const AgentId id = given.agent("agent");
  const std::string name = name_of_living(session.world(), id);
  session.edit(
      {[id, to = given.point("to")](World& world) { world.place(id, in_game(world, to)); }});
  session.stop_driving(id);
  return "moving " + name;
}

std::string despawn(Session& session, const Arguments& given, Json&) {
  const AgentId id = given.agent("agent");
  const std::string name = name_of_living(session.world(), id);
  session.edit({[id](World& world) { world.despawn(id); }});
  session.stop_driving(id);
  return "deleting " + name;
}

std::string drive(Session& session, const Arguments& given, Json&) {
  std::optional<Vec3> toward;
  if (given.has("toward")) toward = given.point("toward");
  const AgentId before = session.driven();
  session.drive(given.agent("agent"), toward,
                given.has("direction") ? given.point("direction") : Vec3{});
  const AgentId now = session.driven();
  return now && now != before ? "driving " + name_of_living(session.world(), now) : "";
}

std::string order(Session& session, const Arguments& given, Json&) {
  std::vector<AgentId> ids = given.agents("agents");
  std::erase_if(ids, [&](AgentId id) { return !session.world().alive(id); });
  if (ids.empty()) throw Error("none of those agents is alive");
  const std::string name = given.text("name");
  const std::optional<Vec3> to = given.has("to") ? std::optional(given.point("to")) : std::nullopt;
  const auto give = [ids, name, to, target = given.agent("target")](World& world) {
    Order order{.name = name, .target = target, .or_nearest = to.has_value()};
    if (to) order.to = in_game(world, *to);
    world.order(ids, order);
  };
  session.edit({give, false, sizeof(give) + ids.size() * sizeof(AgentId)});
  return "the order to " + name;
}

std::string push(Session& session, const Arguments& given, Json&) {
  const AgentId id = given.agent("agent");
  const std::string name = name_of_living(session.world(), id);
  session.edit(
      {[id, velocity = given.point("velocity")](World& world) { world.push(id, velocity); }});
  return "pushing " + name;
}

/// Walls on a map, and elsewhere a box that stands on `from`.
std::string build(Session& session, const Arguments& given, Json&) {
  const Vec3 from = given.point("from");
  const Vec3 to = given.point("to");
  if (session.world().map() != nullptr) {
    session.edit(
        {[=](World& world) { world.set_tiles(tile_at(from), tile_at(to), TileMap::wall); }});
    return "a building";
  }
  const Space space = session.world().space();
  Vec3 centre = (from + to) * 0.5F;
  Vec3 size{std::abs(to.x - from.x), std::abs(to.y - from.y), std::abs(to.z - from.z)};
  if (space.dimensions == 3) {
    float Vec3::*const up = space.up == Up::y ? &Vec3::y : &Vec3::z;
    size.*up = given.number("height");
    centre.*up = std::min(from.*up, to.*up) + size.*up / 2;
  }
  session.edit({[centre, size](World& world) {
    world.add_obstacle({.points = {in_game(world, centre)}, .size = size});
  }});
  return "a building";
}

}  // namespace

AgentCommand find_agent_command(std::string_view name) {
  static const std::map<std::string_view, AgentCommand> commands = {
      {"spawn", spawn}, {"move", move}, {"delete", despawn}, {"drive", drive},
      {"order", order}, {"push", push}, {"build", build}};
  const auto found = commands.find(name);
  return found == commands.end() ? nullptr : found->second;
}

}  // namespace veld::studio
