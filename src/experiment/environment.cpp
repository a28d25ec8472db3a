#include "veld/environment.hpp"

#include "base/binary_file.hpp"
#include "base/jobs.hpp"
#include "scene/compile/inherit.hpp"
#include "scene/schema/schema.hpp"

namespace veld {
namespace {

void steer_by(const Behaviour& steer, std::vector<State>& states) {
  for (State& state : states) {
    state.speed = state.combine = {};
    state.behaviours.clear();
    if (state.states.empty()) state.behaviours.push_back(steer);
    steer_by(steer, state.states);
  }
}

/// Has a species steered by new vars, and returns their names. Its heirs stay as they were.
std::vector<std::string> steer_by_actions(Scene& scene, const std::string& name, int dimensions) {
  Report ignored;  // a world has been made of the scene
  scene.species = resolve_inheritance(scene.species, ignored);
  std::vector<std::string> vars;
  for (Species& species : scene.species) {
    species.extends = {};
    if (species.name.text != name) continue;
    Behaviour steer{.kind = "steer"};
    for (const std::string axis : {"ahead", "left", "up"}) {
      if (std::ssize(vars) == dimensions) break;
      vars.push_back("action_" + axis);
      species.vars.push_back({vars.back(), 0});
      steer.settings.push_back({axis, vars.back()});
    }
    if (species.body.kind.text == "host") species.body.kind = {};
    if (species.brain.states.empty()) species.brain.states.push_back({.name = "idle"});
    steer_by(steer, species.brain.states);
  }
  return vars;
}

float as_network_input(float value) {
  return std::isnan(value) ? 0 : std::clamp(value, -max_network_number, max_network_number);
}

constexpr FileFormat environment_kind{"VELDENVI", "environment", saved_format_version};

/// In place of the array's numbers, which must be as many.
template <class Number>
void transfer_all(Archive& archive, std::vector<Number>& numbers) {
  archive.require(archive.count(numbers.size()) == numbers.size(), "the size of the environment");
  archive.items(numbers.data(), numbers.size());
}

void transfer_outcome(Archive& archive, Environment::Outcome& outcome) {
  transfer_all(archive, outcome.observations);
  transfer_all(archive, outcome.rewards);
  transfer_all(archive, outcome.alive);
  transfer_all(archive, outcome.terminated);
  transfer_all(archive, outcome.truncated);
}

}  // namespace

struct Environment::State {
  struct Episode {
    std::optional<World> world;
    std::vector<AgentId> agents;
    std::uint64_t actions = 0;
    bool is_over = true;
    std::uint64_t seed = 0;

    void transfer(Archive& archive) {
      Bytes snapshot = archive.reads() ? Bytes() : world->save().to_bytes();
      archive(snapshot, actions, is_over, seed);
      transfer_all(archive, agents);
      if (archive.reads())
        world = World::from_snapshot(Snapshot::from_bytes(snapshot), {.threads = 1});
    }
  };

  Scene scene;
  LearningTask task;
  std::vector<std::string> readings;  // the observations, and then the reward
  std::size_t agents;
  std::vector<Episode> episodes;
  Jobs jobs;
  std::uint64_t next_seed = 0;
  Outcome outcome{};

  void start(Episode& episode) const {
    Scene seeded = scene;
    seeded.world.seed = episode.seed;
    episode.world = World(std::move(seeded), {.threads = 1});
    episode.agents.clear();
    for (const Agent agent : episode.world->agents(task.species))
      episode.agents.push_back(agent.id());
    std::sort(episode.agents.begin(), episode.agents.end());
    episode.actions = 0;
  }

  void act(Episode& episode, std::span<const float> actions) const {
    World& world = *episode.world;
    auto action = actions.begin();
    for (const AgentId id : episode.agents) {
      for (const std::string& var : task.actions) {
        if (world.alive(id)) world.set_var(id, var, *action);
        ++action;
      }
    }
    ++episode.actions;
    try {
      for (std::uint64_t i = 0; i < task.steps_per_action; ++i) world.step();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_input) throw;
      episode.actions = task.episode_actions;  // a species is at its limit
    }
  }

  void observe(std::size_t number) {
    Episode& episode = episodes[number];
    const std::size_t width = task.observations.size();
    const bool acted = episode.actions > 0;
    const bool time_is_up = episode.actions >= task.episode_actions;
    episode.is_over = true;
    for (std::size_t i = 0, slot = number * agents; i < agents; ++i, ++slot) {
      const bool alive = episode.world->alive(episode.agents[i]);
      const bool died = acted && outcome.alive[slot] != 0 && !alive;
      outcome.alive[slot] = alive ? 1 : 0;
      outcome.terminated[slot] = died ? 1 : 0;
      outcome.truncated[slot] = alive && time_is_up ? 1 : 0;
      outcome.rewards[slot] = died ? task.death_reward : 0;
      std::fill_n(outcome.observations.data() + slot * width, width, 0.0F);
      if (alive && !time_is_up) episode.is_over = false;
    }

    const std::vector<float> values = episode.world->evaluate_all(task.species, readings);
    const float* next = values.data();
    for (const Agent agent : episode.world->agents(task.species)) {
      const float* const own = std::exchange(next, next + readings.size());
      const auto found = std::ranges::lower_bound(episode.agents, agent.id());
      if (found == episode.agents.end() || *found != agent.id()) continue;  // it was born since
      const std::size_t slot = number * agents + (found - episode.agents.begin());
      std::transform(own, own + width, outcome.observations.data() + slot * width,
                     as_network_input);
      if (acted) outcome.rewards[slot] = as_network_input(own[width]);
    }
  }

  void advance(std::span<const float> actions) {
    for (Episode& episode : episodes) {
      if (episode.is_over) episode.seed = next_seed++;
    }
    const std::size_t each = agents * task.actions.size();
    jobs.for_each(episodes.size(), [&](std::size_t number, std::size_t /*thread*/) {
      Episode& episode = episodes[number];
      episode.is_over ? start(episode) : act(episode, actions.subspan(number * each, each));
      observe(number);
    });
  }
};

Environment::Environment(Scene scene, LearningTask task, std::size_t worlds, int threads) {
  if (worlds == 0 || worlds > max_environment_worlds || threads < 0 || threads > max_threads) {
    throw Error("an environment has 1 to " + std::to_string(max_environment_worlds) +
                " worlds, on 0 to " + std::to_string(max_threads) + " threads");
  }
  if (task.steps_per_action == 0 || task.episode_actions == 0 ||
      !std::isfinite(task.death_reward)) {
    throw Error("an action and an episode last at least one step, and a reward is finite");
  }
  World sample(scene, {.threads = 1});
  const AgentRange learners = sample.agents(task.species);
  if (learners.empty()) throw Error("the scene starts with no " + task.species + "; add a <spawn>");
  for (const std::string& var : task.actions) sample.set_var((*learners.begin()).id(), var, 0);
  if (task.actions.empty())
    task.actions = steer_by_actions(scene, task.species, sample.space().dimensions);

  std::vector<std::string> readings = task.observations;
  readings.push_back(task.reward);
  const std::size_t slots = worlds * learners.size();
  const std::vector<std::uint8_t> flags(slots);
  Outcome outcome{std::vector<float>(slots * task.observations.size()), std::vector<float>(slots),
                  flags, flags, flags};
  // NOLINTNEXTLINE(modernize-make-unique): that cannot make an aggregate before Clang 16
  state_.reset(new State{std::move(scene), std::move(task), std::move(readings), learners.size(),
                         std::vector<State::Episode>(worlds),
                         Jobs(threads_for(threads, max_threads)), 0, std::move(outcome)});
  reset(1);
}

Environment::Environment(Environment&&) noexcept = default;
Environment& Environment::operator=(Environment&&) noexcept = default;
Environment::~Environment() = default;

std::size_t Environment::worlds() const { return state_->episodes.size(); }
std::size_t Environment::agents() const { return state_->agents; }
const LearningTask& Environment::task() const { return state_->task; }
const Environment::Outcome& Environment::outcome() const { return state_->outcome; }

const World& Environment::world(std::size_t number) const {
  if (number >= worlds()) throw Error("the environment has no world " + std::to_string(number));
  return *state_->episodes[number].world;
}

void Environment::reset(std::uint64_t seed) {
  state_->next_seed = seed;
  for (State::Episode& episode : state_->episodes) episode.is_over = true;
  state_->advance({});
}

void Environment::step(std::span<const float> actions) {
  const std::size_t wanted = worlds() * agents() * task().actions.size();
  if (actions.size() != wanted) {
    throw Error("the actions are " + std::to_string(wanted) + " numbers, not " +
                std::to_string(actions.size()));
  }
  if (!std::ranges::all_of(actions, [](float part) { return std::isfinite(part); })) {
    throw Error("an action must be a finite number");
  }
  state_->advance(actions);
}

std::vector<std::byte> Environment::save() const {
  Bytes content;
  Archive archive(content);
  archive(state_->next_seed);
  transfer_outcome(archive, state_->outcome);
  for (State::Episode& episode : state_->episodes) episode.transfer(archive);
  return wrap_file(environment_kind, content);
}

void Environment::restore(std::span<const std::byte> bytes) {
  Archive archive(unwrap_file(environment_kind, bytes).content, Archive::Origin::foreign);
  std::uint64_t next_seed = 0;
  archive(next_seed);
  Outcome restored = outcome();
  transfer_outcome(archive, restored);
  std::vector<State::Episode> episodes(worlds());
  for (State::Episode& episode : episodes) {
    episode.agents.resize(agents());
    episode.transfer(archive);
  }
  state_->next_seed = next_seed;
  state_->outcome = std::move(restored);
  state_->episodes = std::move(episodes);
}

}  // namespace veld
