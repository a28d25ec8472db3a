// The public face of a simulation: it checks what the game gives, and passes it on.

#include "scene/compile/compile.hpp"
#include "sim/api/call.hpp"
#include "sim/bodies/host.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/lifecycle/population.hpp"
#include "sim/persistence/saved_world.hpp"
#include "sim/step.hpp"

namespace veld {
namespace {

std::size_t thread_count(int asked) {
  if (asked < 0 || asked > max_threads) {
    throw Error("a world runs on 1 to " + std::to_string(max_threads) +
                " threads, or 0 for one a core; not on " + std::to_string(asked));
  }
  return threads_for(asked, max_threads);
}

/// If this throws, the steps were cut short.
void run_steps(Simulation& simulation, int steps, double seconds) {
  const auto passed = static_cast<float>(std::min<double>(seconds, largest_number));
  for (Herd& herd : simulation.herds) {
    if (!herd.body.steered) HostBody::pass_time(herd, passed);
  }
  for (Control& control : simulation.commands.controls.all()) {
    if (!control.is_taken) continue;
    const auto [herd, row] = simulation.ids.locate(control.index, simulation.herds);
    control.motion.pass_time(simulation.herds[herd], row, passed);
  }
  try {
    for (int i = 0; i < steps && !simulation.overflow; ++i) run_step(simulation, steps - i);
  } catch (...) {
    ++simulation.changes;
    simulation.events.clear();
    simulation.overflow.reset();
    if (simulation.recorder) simulation.recorder->fall_behind();
    throw;
  }
  if (simulation.recorder && simulation.overflow &&
      simulation.overflow->kind() == ErrorKind::out_of_memory) {
    simulation.recorder->fall_behind();
  }
  std::swap(simulation.events, simulation.pending_events);
  simulation.pending_events.clear();
  simulation.events.shift_to(simulation.origin);
}

/// Throws what went wrong in steps that were finished none the less.
void report_faults(Simulation& simulation) {
  if (const auto overflow = std::exchange(simulation.overflow, {})) throw Error(*overflow);
  simulation.game->rethrow();
}

void warn_of_stall(const Simulation& simulation, double dropped) {
  if (!simulation.game->log) return;
  simulation.game->log({.severity = Severity::warning,
                        .message = "advance dropped " + number_text(static_cast<float>(dropped)) +
                                   " seconds, which were more than its max_steps hold"});
}

void take_step(Simulation& simulation) {
  const Call call(simulation);
  run_steps(simulation, 1, 1.0 / simulation.settings().rate);
  simulation.pose_delay = 0;
  call.record<&World::step>();
  report_faults(simulation);
}

int advance_by(Simulation& simulation, double seconds, int max_steps) {
  const Call call(simulation);
  constexpr double slack = 1e-5;  // so that a frame of 1 / rate, however rounded, is one step
  const float rate = simulation.settings().rate;
  const double owed = (simulation.unstepped_seconds + seconds) * rate;
  const double whole = std::floor(owed + slack);
  const int steps = whole < max_steps ? static_cast<int>(whole) : max_steps;
  run_steps(simulation, steps, seconds);
  const double rest = whole > max_steps ? 0 : std::max(owed - whole, 0.0);
  simulation.unstepped_seconds = rest / rate;
  simulation.pose_delay = static_cast<float>((1 - rest) / rate);
  call.record<&World::advance>(seconds, max_steps);
  if (whole > max_steps) warn_of_stall(simulation, (owed - max_steps) / rate);
  report_faults(simulation);
  return steps;
}

std::unique_ptr<Simulation> make_simulation(const WorldOptions& options) {
  if ((options.allocator.allocate == nullptr) != (options.allocator.release == nullptr)) {
    throw Error("an allocator needs both of its functions");
  }
  const auto game = std::make_shared<Game>();
  game->allocator = options.allocator;
  game->log = game->shielded(options.log);
  return std::make_unique<Simulation>(game, choose_simd(options.simd),
                                      thread_count(options.threads), game->shielded(options.jobs));
}

}  // namespace

World::World(Scene scene, const WorldOptions& options) : simulation_(make_simulation(options)) {
  const Call call(*simulation_);
  simulation_->game->origin = &simulation_->origin;
  const std::vector<Diagnostic> warnings = define(*simulation_, std::move(scene), 0);
  simulation_->navigator.begin(simulation_->compiled, simulation_->obstacles);
  populate(*simulation_, 0);
  simulation_->navigator.renew_levels(simulation_->compiled, simulation_->herds, simulation_->grids,
                                      0);
  simulation_->game->tell(warnings);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step() {
  const std::shared_ptr<Overseer> overseer = idle(*simulation_).overseer;
  if (overseer && !(overseer->before(*this, 1.0 / rate()) > 0)) {
    advance_by(*simulation_, 0, 1);  // so that the last step's events are not told again
  } else {
    take_step(*simulation_);
  }
  if (overseer) overseer->after(*this);
}

int World::advance(double seconds, int max_steps) {
  const std::shared_ptr<Overseer> overseer = idle(*simulation_).overseer;
  if (!std::isfinite(seconds) || seconds < 0 || max_steps < 1) {
    throw Error("advance takes finite seconds that are not negative, and at least 1 for max_steps");
  }
  if (overseer) seconds = std::max(0.0, overseer->before(*this, seconds));
  const int steps = advance_by(*simulation_, seconds, max_steps);
  if (overseer) overseer->after(*this);
  return steps;
}

std::span<const Event> World::events() const {
  std::optional<Call> call;
  if (idle(*simulation_).events.has_folds()) call.emplace(*simulation_);
  return simulation_->events.all();
}

void World::for_each_event(const std::function<void(const Event&)>& visit) const {
  const Call call(*simulation_);
  simulation_->events.for_each(visit);
}
std::uint64_t World::steps() const { return idle(*simulation_).step; }
double World::time() const { return static_cast<double>(steps()) / rate(); }
float World::rate() const { return idle(*simulation_).settings().rate; }

AgentId World::spawn(SpeciesHandle species, const Birth& birth) {
  const Call call(*simulation_);
  CompiledSpawn one{.species = simulation_->herd_of(species),
                    .at = simulation_->place_of(birth.position, "position")};
  if (birth.velocity)
    one.velocity = checked(*birth.velocity, "velocity", simulation_->settings().space);
  check_fit(*simulation_, one.species, *one.at);
  const Point heading =
      birth.heading ? checked_heading(*simulation_, one.species, *birth.heading) : Point{};
  reserve_agents(*simulation_, simulation_->compiled, {&one, 1});
  if (birth.user_data != 0) simulation_->ids.reserve_user_data();
  AgentId id;
  add_agents(*simulation_, one, {&id, 1});
  simulation_->ids.set_user_data(id.index, birth.user_data);
  simulation_->pending_events.last().user_data = birth.user_data;
  call.record<spawn_call>(species, birth);
  if (!birth.heading) return id;
  turn_to(*simulation_, simulation_->locate(id), heading);
  call.record<&World::set_heading>(id, *birth.heading);
  return id;
}

std::vector<AgentId> World::spawn(const Spawn& group) {
  const Call call(*simulation_);
  Report report;
  const CompiledSpawn compiled =
      compile_spawns({&group, 1}, simulation_->compiled, max_agents - simulation_->ids.population(),
                     report, simulation_->origin.at)
          .front();
  report.throw_errors();
  reserve_agents(*simulation_, simulation_->compiled, {&compiled, 1});
  std::vector<AgentId> ids(compiled.count);
  call.record_outcome_if_cut_short([&] { add_agents(*simulation_, compiled, ids); });
  call.record<spawn_group_call>(group);
  return ids;
}

void World::despawn(AgentId id) {
  const Call call(*simulation_);
  remove_agent(*simulation_, simulation_->locate(id), {}, {});
  call.record<&World::despawn>(id);
}

bool World::alive(AgentId id) const { return idle(*simulation_).ids.alive(id); }
std::size_t World::population() const { return idle(*simulation_).ids.population(); }

Agent World::agent(AgentId id) const {
  const Address address = idle(*simulation_).locate(id);
  return {*simulation_, id, address.herd, address.row};
}

AgentRange World::agents(std::string_view species) const {
  return {*simulation_, idle(*simulation_).herd_of(species)};
}

void World::set_user_data(AgentId id, std::uint64_t user_data) {
  const Call call(*simulation_);
  static_cast<void>(simulation_->locate(id));
  simulation_->ids.set_user_data(id.index, user_data);
  call.record<&World::set_user_data>(id, user_data);
}

void World::set_cameras(std::span<const Vec3> positions) {
  const Call call(*simulation_);
  const Space& space = simulation_->settings().space;
  for (const Vec3 position : positions)
    static_cast<void>(simulation_->place_of(position, "camera"));
  simulation_->cameras.resize(positions.size());
  std::ranges::transform(positions, simulation_->cameras.begin(), [&](Vec3 position) {
    return keep_inside(simulation_->place_of(position, "camera"), space);
  });
  call.record<&World::set_cameras>(positions);
}

const Scene& World::scene() const { return idle(*simulation_).scene; }
Space World::space() const { return idle(*simulation_).settings().space; }
const TileMap* World::map() const { return idle(*simulation_).settings().map.get(); }

std::uint64_t World::hash() const { return hash_state(idle(*simulation_)); }

void World::log(const Diagnostic& diagnostic) const {
  const Call call(*simulation_);
  simulation_->game->tell({&diagnostic, 1});
}

bool World::busy() const { return simulation_->game->busy; }

}  // namespace veld
