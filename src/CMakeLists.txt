find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)

add_library(veld_core STATIC
  experiment/environment.cpp
  experiment/measure.cpp
  experiment/sweep.cpp
  experiment/trial.cpp
  expr/lexer.cpp
  expr/parser.cpp
  expr/spelling.cpp
  jobs/jobs.cpp
  learn/backpropagation.cpp
  learn/evolution.cpp
  learn/infer.cpp
  learn/network.cpp
  learn/optimiser.cpp
  learn/pass.cpp
  learn/scaling.cpp
  learn/slopes.cpp
  learn/trainer.cpp
  math/angle.cpp
  math/dispatch.cpp
  math/frame.cpp
  nav/cells.cpp
  nav/field_builder.cpp
  nav/flow_field.cpp
  nav/graph.cpp
  nav/graph_search.cpp
  nav/grid.cpp
  nav/lines.cpp
  nav/nearest.cpp
  nav/regions.cpp
  nav/search.cpp
  nav/sight.cpp
  nav/smoothing.cpp
  nav/stored_field.cpp
  nav/stored_search.cpp
  nav/tile_search.cpp
  navmesh/field.cpp
  navmesh/gates.cpp
  navmesh/navmesh.cpp
  navmesh/nearest.cpp
  navmesh/polygons.cpp
  navmesh/posts.cpp
  navmesh/regions.cpp
  navmesh/route.cpp
  navmesh/search.cpp
  navmesh/stored_wave.cpp
  navmesh/surface.cpp
  navmesh/wave.cpp
  scene/attributes.cpp
  scene/compile.cpp
  scene/compile_action.cpp
  scene/compile_behaviour.cpp
  scene/compile_body.cpp
  scene/compile_brain.cpp
  scene/compile_detail.cpp
  scene/compile_grid.cpp
  scene/compile_level.cpp
  scene/compile_navigate.cpp
  scene/compile_network.cpp
  scene/compile_scenery.cpp
  scene/compile_sense.cpp
  scene/compile_spawn.cpp
  scene/compile_species.cpp
  scene/compile_world.cpp
  scene/custom_row.cpp
  scene/edit.cpp
  scene/error.cpp
  scene/inherit.cpp
  scene/keepsakes.cpp
  scene/limits.cpp
  scene/live_names.cpp
  scene/loose_ends.cpp
  scene/needs.cpp
  scene/report.cpp
  scene/scope.cpp
  scene/signal_order.cpp
  scene/stored_scene.cpp
  scene/value.cpp
  sim/agent.cpp
  sim/amend.cpp
  sim/arrays.cpp
  sim/attention.cpp
  sim/avoid.cpp
  sim/birthplace.cpp
  sim/call.cpp
  sim/cameras.cpp
  sim/candidates.cpp
  sim/collide.cpp
  sim/commit.cpp
  sim/compensate.cpp
  sim/custom.cpp
  sim/decide.cpp
  sim/define.cpp
  sim/detail.cpp
  sim/dossiers.cpp
  sim/draw/agents.cpp
  sim/draw/draw.cpp
  sim/draw/level.cpp
  sim/draw/pen.cpp
  sim/draw/scenery.cpp
  sim/draw/ways.cpp
  sim/effects.cpp
  sim/evaluate.cpp
  sim/event_log.cpp
  sim/few.cpp
  sim/game.cpp
  sim/grids.cpp
  sim/hash.cpp
  sim/hearing.cpp
  sim/herd.cpp
  sim/heredity.cpp
  sim/host.cpp
  sim/inbox.cpp
  sim/index.cpp
  sim/listen.cpp
  sim/memory.cpp
  sim/move.cpp
  sim/muster.cpp
  sim/navigation/corners.cpp
  sim/navigation/footing.cpp
  sim/navigation/journey.cpp
  sim/navigation/legs.cpp
  sim/navigation/level.cpp
  sim/navigation/mesh_way.cpp
  sim/navigation/navigator.cpp
  sim/navigation/planner.cpp
  sim/navigation/shared_field.cpp
  sim/navigation/sight.cpp
  sim/navigation/stored.cpp
  sim/navigation/stored_plans.cpp
  sim/noises.cpp
  sim/physics.cpp
  sim/player_trees.cpp
  sim/placing.cpp
  sim/population.cpp
  sim/pose.cpp
  sim/registry.cpp
  sim/reload/carry.cpp
  sim/reload/reload.cpp
  sim/reload/resettle.cpp
  sim/role_index.cpp
  sim/router.cpp
  sim/saved/recording.cpp
  sim/saved/replay.cpp
  sim/saved/snapshot.cpp
  sim/saved/state.cpp
  sim/saved/stored_herd.cpp
  sim/saved/tape.cpp
  sim/scan.cpp
  sim/sense.cpp
  sim/simulation.cpp
  sim/steer.cpp
  sim/step.cpp
  sim/sums.cpp
  sim/think.cpp
  sim/tile_bodies.cpp
  sim/troop.cpp
  sim/walls.cpp
  sim/watch.cpp
  sim/witness.cpp
  sim/world.cpp
  sim/world_brains.cpp
  sim/world_scenery.cpp
  sim/world_species.cpp
  sim/world_tools.cpp
  space/cell_keys.cpp
  space/cell_sort.cpp
  space/figure.cpp
  space/grid.cpp
  space/grid_thinning.cpp
  space/kd_tree.cpp
  space/lattice.cpp
  space/obstacles.cpp
  space/piece_tree.cpp
  space/shadow.cpp
  space/squares.cpp
  space/stored_obstacles.cpp
  space/stored_value_grid.cpp
  space/tile_map.cpp
  space/track.cpp
  space/tree_search.cpp
  space/value_grid.cpp
  space/viewpoint.cpp
  steer/avoid.cpp
  steer/chase.cpp
  steer/combine.cpp
  steer/flight.cpp
  steer/formation.cpp
  steer/group.cpp
  steer/path.cpp
  steer/ship.cpp
  steer/steer.cpp
  steer/tile_chase.cpp
  store/archive.cpp
  store/array.cpp
  store/sealed.cpp
  tools/math.cpp
  tools/scene_query.cpp
  tools/sweeps.cpp
  tools/text.cpp
)
add_library(veld::core ALIAS veld_core)
set_target_properties(veld_core PROPERTIES EXPORT_NAME core)
veld_configure(veld_core INTERNAL)
target_include_directories(veld_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(veld_core PRIVATE hwy::hwy Threads::Threads)
if(NOT VELD_WRITES_FLOATS)
  target_compile_definitions(veld_core PRIVATE VELD_NO_FLOAT_TO_CHARS)
endif()

# From 1.0.4 on Highway's HWY_NEON needs AES, which Veld does not use and Android does not promise.
set(neon NEON)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.4)
  set(neon NEON_WITHOUT_AES)
endif()
target_compile_definitions(veld_core PRIVATE VELD_NEON=HWY_${neon} VELD_CHOOSE_NEON=HWY_CHOOSE_${neon})

# Six targets, whatever the game is compiled for and however many more Highway has.
set(unwanted "~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_WASM|HWY_SCALAR)" ${VELD_SIMD_OFF})
list(TRANSFORM unwanted REPLACE "HWY_NEON(_WITHOUT_AES)?" HWY_${neon})
list(JOIN unwanted | unwanted)
target_compile_definitions(veld_core PRIVATE
  $<IF:$<BOOL:${EMSCRIPTEN}>,HWY_COMPILE_ONLY_STATIC,HWY_COMPILE_ALL_ATTAINABLE> HWY_BROKEN_EMU128=1 "HWY_DISABLED_TARGETS=(${unwanted})")
