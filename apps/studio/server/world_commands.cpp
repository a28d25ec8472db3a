#include "world_commands.hpp"

#include <algorithm>
#include <map>

namespace veld::studio {
namespace {

void play(Session& session, const Arguments&, Json&) { session.play(true); }
void pause(Session& session, const Arguments&, Json&) { session.play(false); }

void step(Session& session, const Arguments& given, Json&) {
  session.owe_steps(given.has("count") ? given.whole("count", 1, 1'000'000) : 1);
}

void speed(Session& session, const Arguments& given, Json&) {
  session.set_speed(given.number("speed", 1.0 / 64, 64));
}

void seek(Session& session, const Arguments& given, Json&) {
  session.seek(given.whole("step", 0, UINT64_MAX));
}

void back(Session& session, const Arguments& given, Json&) {
  const std::uint64_t now = session.world().steps();
  session.seek(now - std::min(given.whole("count", 1, UINT64_MAX), now));
}

void select(Session& session, const Arguments& given, Json&) {
  if (!session.select(given.agent("agent"))) throw Error("that agent is no longer alive");
}

void add_break(Session& session, const Arguments& given, Json& answer) {
  Breakpoint breakpoint{
      given.text("species"), {}, given.text_or_none("state"), given.agent("agent")};
  if (given.has("when")) breakpoint.when = given.text("when");
  answer["id"] = session.add_breakpoint(std::move(breakpoint));
}

void remove_break(Session& session, const Arguments& given, Json&) {
  session.remove_breakpoint(static_cast<int>(given.whole("id", 0, INT32_MAX)));
}

}  // namespace

WorldCommand find_world_command(std::string_view name) {
  static const std::map<std::string_view, WorldCommand> commands = {
      {"play", play}, {"pause", pause},   {"step", step},       {"speed", speed},
      {"seek", seek}, {"select", select}, {"break", add_break}, {"unbreak", remove_break},
      {"back", back}};
  const auto found = commands.find(name);
  return found == commands.end() ? nullptr : found->second;
}

}  // namespace veld::studio
