#include <fmt/format.h>

#include "brain/explanation.hpp"
#include "brain/explanation_json.hpp"
#include "commands/commands.hpp"
#include "console.hpp"
#include "interrupt.hpp"
#include "setup.hpp"

namespace veld::cli {
namespace {

struct ExplainOptions : Setup {
  std::uint64_t agent = 0;
  std::uint64_t step = 1;
  bool json = false;
};

/// What became of an agent, as far as the world's last events tell.
void follow_fate(const World& world, AgentId id, std::string& fate) {
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::died && event.agent == id)
      fate = fmt::format("it died in step {}", event.step);
  }
}

void explain(const ExplainOptions& options) {
  const SceneChanges changes(options);
  World world(changes.applied_to(load_and_warn(options.scene)));
  const AgentId id = AgentId::from_number(options.agent);
  std::string fate =
      "none with that id has been born by then; --trace and --events of `veld run` list the ids";
  catch_interrupts();
  while (world.steps() + 1 < options.step) {
    throw_if_interrupted();
    world.step();
    follow_fate(world, id, fate);
  }
  if (!world.alive(id))
    throw Error(fmt::format("no agent {} takes step {}: {}", options.agent, options.step, fate));
  world.explain(id);
  world.step();
  if (const std::optional<Explanation>& told = world.explanation()) {
    print(options.json ? json_line(as_json(*told)) : explanation_as_text(*told, world));
  }
}

}  // namespace

void add_explain(CommandLine& line) {
  Command command = line.add("explain", "Tell why an agent did what it did");
  auto& options = command.runs(explain);
  add_setup(command, options);
  command.add_whole("--agent", options.agent, 0, no_limit, "Its id, as traces and events give it")
      .required();
  command.add_whole("--step", options.step, 1, no_limit, "The step, of which the first is 1")
      .required();
  command.add_flag("--json", options.json, "Print it as one JSON object");
}

}  // namespace veld::cli
