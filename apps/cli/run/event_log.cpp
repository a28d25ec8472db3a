#include "run/event_log.hpp"

#include "json.hpp"

namespace veld::cli {
namespace {

const char* name_of(EventKind kind) {
  switch (kind) {
    case EventKind::spawned:
      return "spawned";
    case EventKind::entered:
      return "entered";
    case EventKind::signal:
      return "signal";
    case EventKind::died:
      return "died";
    case EventKind::arrived:
      return "arrived";
    case EventKind::stuck:
      return "stuck";
    case EventKind::no_way:
      return "no-way";
    case EventKind::crossed:
      return "crossed";
    case EventKind::crossing:
      return "crossing";
    case EventKind::order_done:
      return "order-done";
    case EventKind::order_failed:
      return "order-failed";
    case EventKind::task:
      return "task";
    case EventKind::task_cancelled:
      return "task-cancelled";
    case EventKind::ground_lost:
      return "ground-lost";
    case EventKind::ground_found:
      return "ground-found";
  }
  return "";
}

}  // namespace

void EventLog::observe(const World& world) {
  for (const Event& event : world.events()) {
    Json line{{"step", event.step},
              {"time", world.time()},
              {"event", name_of(event.kind)},
              {"id", event.agent.number()},
              {"species", event.species},
              {"name", event.name},
              {"other", as_json(event.other)},
              {"position", as_json(event.position)}};
    if (event.kind == EventKind::signal) line["value"] = as_printed(event.value);
    if (event.ticket != Ticket{}) line["ticket"] = static_cast<std::uint32_t>(event.ticket);
    file_.write(json_line(line));
  }
}

}  // namespace veld::cli
