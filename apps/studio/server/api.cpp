#include "api.hpp"

#include <thread>
#include <utility>

#include "agent_commands.hpp"
#include "demos.hpp"
#include "editor/diagnostics.hpp"
#include "editor_commands.hpp"
#include "veld/tools/text.hpp"
#include "world_commands.hpp"

namespace veld::studio {
namespace {

DebugView view_from(const Arguments& given) {
  const Words names = split_words("bodies velocities senses ways reasons scenery level");
  const std::string asked = given.text("layers");
  DebugView view{.layers = {}};
  for (const std::string_view name : split_list(asked)) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw_unknown("layer", name, names);
    view.layers = view.layers | static_cast<Layers>(1U << (found - names.begin()));
  }
  if (!given.has("range")) return view;
  view.centre = {given.number("x"), given.number("y"), given.has("z") ? given.number("z") : 0};
  view.range = given.number("range");
  return view;
}

std::optional<Gallery> gallery_for(bool attached, const std::optional<Drafts>& drafts) {
  if (attached) return std::nullopt;
  return std::optional<Gallery>(std::in_place, drafts->folder());
}

}  // namespace

Api::Api(CallQueue& calls, bool attached, std::optional<Drafts> drafts, LoadedScene loaded)
    : calls_(calls),
      attached_(attached),
      gallery_(gallery_for(attached, drafts)),
      folder_(drafts ? drafts->folder().path() : ""),
      editor_(calls, attached, std::move(drafts), std::move(loaded)) {}

Reply Api::answer(const Request& request) {
  last_request_ = Clock::now();
  try {
    const Arguments given(request);
    return request.post ? post(request.path, given) : get(request.path, given);
  } catch (const Error& error) {
    return json_reply({{"error", error.diagnostics().front().message},
                       {"diagnostics", diagnostics_json(error.diagnostics(), folder_)}});
  } catch (const CallTimedOut& error) {
    return refusal(503, error.what());
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

Reply Api::get(std::string_view route, const Arguments& given) {
  if (route == "frame") return frame(given);
  if (route == "scene") {
    std::optional<Description> description;
    calls_.look([&](Session& session) { description = session.describe(); });
    return json_reply(std::move(*description).json());
  }
  if (route == "series") {
    Json series;
    calls_.look([&](Session& session) { series = session.series(); });
    return json_reply(series);
  }
  if (route == "transitions") {
    Json counts;
    calls_.look([&](Session& session) { counts = session.transitions(given.text("species")); });
    return json_reply(counts);
  }
  if (route == "files") {
    const std::lock_guard lock(editor_mutex_);
    keep_up();
    return json_reply(editor_.json());
  }
  if (route == "grid") {
    return look([&](const World& world) { return grid_values(world, given.text("name")); });
  }
  if (route == "lines") {
    return look([&](const World& world) { return debug_lines(world, view_from(given)); });
  }
  if (route == "gallery") return json_reply(gallery().list());
  if (route == "preview") return {.body = gallery().preview(given.text("file"))};
  if (route == "tiles") return json_reply(tiles_demo(given));
  if (route == "pursuit") return json_reply(pursuit_demo(given));
  return refusal(404, "there is no such thing to get");
}

Reply Api::post(std::string_view route, const Arguments& given) {
  Json answer = Json::object();
  if (const WorldCommand command = find_world_command(route)) {
    calls_.call([&](Session& session) { command(session, given, answer); });
    if (route == "step") wait_for_steps();
    answer["serial"] = serial();
  } else if (const AgentCommand act = find_agent_command(route)) {
    const std::lock_guard lock(editor_mutex_);
    editor_.change_agents(given.text_or_none("gesture"),
                          [&](Session& session) { return act(session, given, answer); });
    answer["serial"] = serial();
  } else if (const EditorCommand change = find_editor_command(route)) {
    if (attached_ && (route == "open" || route == "restart")) {
      throw Error("only the game can start its world anew");
    }
    const std::lock_guard lock(editor_mutex_);
    if (attached_) editor_.follow_game();
    change(editor_, given, answer);
    editor_.keep_unsaved();  // before the answer, so that no edit that the page saw taken is lost
  } else {
    return refusal(404, "there is no such command");
  }
  return json_reply(answer);
}

/// The world takes them one at a time, and serves other calls in between.
void Api::wait_for_steps() {
  for (bool owing = true; owing;) {
    last_request_ = Clock::now();
    calls_.call([&](Session& session) { owing = session.owes_steps(); });
  }
}

std::uint64_t Api::serial() const { return calls_.serial() + editor_.version(); }

void Api::keep_up() {
  kept_up_ = Clock::now();
  if (attached_) editor_.follow_game();
  editor_.look_at_disk();
  editor_.keep_unsaved();
}

Reply Api::frame(const Arguments& given) {
  constexpr double keeping_up = 0.25;  // seconds between looks at the disk
  constexpr double longest_wait = 0.2;
  if (const std::unique_lock lock(editor_mutex_, std::try_to_lock);
      lock && seconds_since(kept_up_) > keeping_up) {
    keep_up();
  }
  if (given.has("after")) {
    const double after = given.number("after", -1e18, 1e18);
    for (const Clock::time_point start = Clock::now(); static_cast<double>(serial()) == after;) {
      if (seconds_since(start) > longest_wait) return {.status = 204};
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
    }
  }
  Frame frame{.agents = std::string(frame_bytes_, '\0')};  // not at the world's expense
  calls_.look([&](Session& session) {
    session.read(frame);
    const std::uint64_t files = editor_.version();
    frame.status.update({{"serial", session.serial() + files}, {"files", files}});
  });
  frame_bytes_ = frame.agents.size();
  return {.head = json_block(frame.status), .body = std::move(frame.agents)};
}

Reply Api::look(const std::function<std::string(const World&)>& read) {
  Reply reply;
  calls_.look([&](Session& session) { reply.body = read(session.world()); });
  return reply;
}

Gallery& Api::gallery() {
  if (!gallery_) throw Error("a game's studio has no gallery");
  return *gallery_;
}

}  // namespace veld::studio
