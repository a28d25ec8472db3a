// The phases of a step, in order. Each takes what it reads, and last what it gives.
#include "sim/step.hpp"

#include "sim/debug/explanation.hpp"
#include "sim/navigation/order_following.hpp"
#include "sim/orders/order_events.hpp"
#include "sim/tactics/tactics.hpp"

#include "sim/lifecycle/commit.hpp"
#include "sim/traffic/traffic_job.hpp"
#include "sim/world/for_each_block.hpp"

namespace veld {
namespace {

/// Makes all that agents read of each other, as it stands at the start of the step.
void build_indexes(Simulation& world) {
  const CompiledScene& scene = world.compiled;

  sort_herds(scene, world.roles, world.obstacles.spacing() < infinity, world.sort,
             world.sorted_places, world.ids, world.herds);
  world.roles.update(scene, world.herds,
                     world.schedule.find_in_range(scene, world.simd, world.herds), world.ids.size(),
                     world.step, world.sort);
  if (std::ranges::any_of(scene.species, takes_lines_of_sight))
    world.eyes.update(scene, world.herds, world.ids.size(), world.ground());
  world.formation_slots.update(scene, world.herds, world.roles);
  world.claim_table.settle(scene, world.herds, world.ids, world.step);
  address_signals(world.signals, world.ids, world.herds);
}

/// For those of a block who have its `body`.
void steer_and_move(const Block& block, Simulation& world, Workspace& own, PhaseTimer& timer) {
  const Surroundings around =
      world.surroundings(world.navigator.of(block.level_number).met_by(block.body), own.found);
  const Evaluator evaluate{block, around, own.percepts, world.grids, own.stack};
  const Commanded commanded = world.commanded(world.roles);
  const SteerJob steering{block,    around,          world.roles, own.percepts, commanded,
                          evaluate, world.navigator, own.steer,   own.outbox,   own.steering};
  Controls& controls = world.commands.controls;

  phase::begin_move(block, around, own.start);
  phase::set_pushes_aside(block, controls, own.start);
  phase::steer(steering);
  phase::constrain(steering);
  timer.end(Phase::steer);
  phase::avoid(steering);
  timer.end(Phase::avoid);

  phase::move(block, around, own.steering, own.start, own.outbox.claims);
  phase::note_pushes(block, own.start, controls);
  phase::collide(block, around, evaluate, own.start);
  phase::constrain_to_navmesh(block, around, evaluate, own.start);
  phase::constrain_to_volume(block, around, evaluate, own.start);
  phase::cross_links(block, around.level, own.start, own.outbox);
  phase::compensate(block, own.start, own.outbox.slow_herds);
  phase::leave_to_physics(block, own.start);
  timer.end(Phase::move);
}

/// The same, in one move that stands for so many steps.
void take_steps(const Block& pass, std::uint32_t steps, Simulation& world, Workspace& own,
                PhaseTimer& timer) {
  if (steps == 1) return steer_and_move(pass, world, own, timer);
  const CompiledBody body = in_long_steps(pass.body, steps, pass.settings.step_seconds());
  steer_and_move(
      {pass.settings, pass.species, pass.herd, pass.herd_number, pass.first, pass.count, pass.step,
       pass.simd, body, pass.body_settings, pass.states, pass.observer, steps, pass.level_number},
      world, own, timer);
}

void step_block(const Block& block, Simulation& world, Workspace& own) {
  PhaseTimer timer(world.phase_times);
  const Surroundings around =
      world.surroundings(*world.navigator.of(block.herd_number).level, own.found);
  const Incoming incoming{signals_to(block, world.signals), world.noises, own.noise_sources};
  const Commanded commanded = world.commanded(world.roles);
  const Evaluator evaluate{block, around, own.percepts, world.grids, own.stack};

  phase::deliver_signals(block, incoming, own.delivered);
  phase::sense(
      {block, around, world.roles, incoming, commanded, evaluate, own.sense, own.percepts});
  phase::ask_for_spots(evaluate, own.spot_requests);
  timer.end(Phase::sense);

  phase::think(block, evaluate, own.brain);
  timer.end(Phase::think);
  phase::decide({block, evaluate, own.delivered, commanded, own.percepts, own.brain, own.outbox});
  if (block.species.order_timestamp) phase::obey(block, own.percepts, own.outbox);
  timer.end(Phase::decide);

  if (block.steps == 0) return;
  if (block.steps > 1) phase::begin_long_move(block);
  if (block.body.steered && Passes::are_needed(block, world.commands.controls)) {
    own.passes.begin(block, world.commands.controls, around);
    while (const std::optional<Block> pass = own.passes.next(block, own.outbox))
      take_steps(*pass, block.steps, world, own, timer);
  } else if (block.body.steered) {
    take_steps(block, block.steps, world, own, timer);
  }
  phase::pose(block);
  if (block.steps > 1) phase::end_long_move(block);
  timer.end(Phase::move);
}

void run_phases(Simulation& world, int steps_left) {
  PhaseTimer before(world.phase_times);
  world.obstacles.begin_step(world.settings().space, world.settings().step_seconds(), steps_left);
  world.navigator.renew_levels(world.compiled, world.herds, world.grids, world.step);
  world.schedule.take_turns({world.compiled, world.step, world.simd, world.cameras, world.signals,
                             world.noises, world.commands, world.ids},
                            world.herds);
  phase::command(world);
  build_indexes(world);
  phase::share_sightings(world);
  before.end(Phase::index);
  const Occlusion occlusion{world.obstacles, world.game->ray_cast, world.near_obstacles};
  world.navigator.plan(world.compiled, world.herds, world.step, occlusion);
  world.traffic.direct(
      {world.compiled, world.herds, world.ids, world.navigator, occlusion, world.step});
  world.jams.relieve({world.compiled, world.herds, world.navigator, occlusion, world.step});
  before.end(Phase::plan);

  std::optional<ExplanationRecorder> explainer;
  if (world.ids.alive(world.subject)) explainer.emplace(world);
  for (Workspace& own : world.workspaces) own.spot_requests.clear();
  for_each_block(world, [&](Block block, Workspace& own) {
    if (explainer && explainer->is_in(block)) explainer->observe(block);
    step_block(block, world, own);
  });
  const bool is_explaining = explainer && explainer->has_observed();
  if (is_explaining) world.explanation = explainer->finish();

  PhaseTimer after(world.phase_times);
  phase::choose_spots(world, is_explaining);
  after.end(Phase::plan);
  world.obstacles.end_step();
  phase::commit(world);
  phase::answer_plan_requests(world);
  after.end(Phase::commit);
}

}  // namespace

void run_step(Simulation& simulation, int steps_left) {
  try {
    run_phases(simulation, steps_left);
  } catch (...) {
    abandon_step(simulation);
    throw;
  }
}

}  // namespace veld
