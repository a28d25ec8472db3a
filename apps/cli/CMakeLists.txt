find_package(CLI11 2.1 REQUIRED)

add_executable(veld_cli
  arguments.cpp
  command_line.cpp
  interrupt.cpp
  main.cpp
  progress.cpp
  reencode.cpp
  setup.cpp
  brain/explanation_text.cpp
  brain/spot_text.cpp
  brain/graph_picture.cpp
  chase/endpoints.cpp
  chase/panels.cpp
  chase/text.cpp
  commands/bake.cpp
  commands/bench.cpp
  commands/chase.cpp
  commands/check.cpp
  commands/convert.cpp
  commands/explain.cpp
  commands/path.cpp
  commands/replay.cpp
  commands/reproduce.cpp
  commands/run.cpp
  commands/set.cpp
  commands/studio.cpp
  commands/sweep.cpp
  commands/train.cpp
  path/drawing.cpp
  path/mesh.cpp
  path/tiles.cpp
  path/way_text.cpp
  picture/grids.cpp
  picture/ground.cpp
  picture/legend.cpp
  picture/map.cpp
  picture/navmesh.cpp
  picture/palette.cpp
  picture/picture.cpp
  picture/scenery.cpp
  picture/shapes.cpp
  picture/trails.cpp
  review/findings.cpp
  review/picture.cpp
  run/event_log.cpp
  run/html.cpp
  run/outputs.cpp
  run/plot.cpp
  run/resume.cpp
  run/summary.cpp
  run/trace.cpp
  sweep/journal.cpp
  sweep/plot.cpp
  train/result.cpp
  train/task.cpp
  train/trainable_network.cpp
  train/trial.cpp
)
set_target_properties(veld_cli PROPERTIES OUTPUT_NAME veld)
veld_configure(veld_cli)
veld_join_folders(veld_cli chase path)
veld_join_folders(veld_cli sweep review)
target_include_directories(veld_cli PRIVATE .)
target_compile_definitions(veld_cli PRIVATE VELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(veld_cli PRIVATE veld_benchmarks veld_output veld_common veld::io CLI11::CLI11)
if(VELD_STUDIO)
  target_compile_definitions(veld_cli PRIVATE VELD_STUDIO)
  target_include_directories(veld_cli PRIVATE ../studio ../studio/server)
  target_link_libraries(veld_cli PRIVATE veld::studio)
endif()
veld_optimise_lightly(veld_cli)
if(NOT MSVC)
  # CLI11 runs once, and takes longer to optimise than all the rest.
  set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
# Its windows.h would leave macros in the others.
set_source_files_properties(interrupt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The manifest makes Windows give arguments, and take paths, in UTF-8.
if(MSVC)
  target_sources(veld_cli PRIVATE windows/veld.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(veld_cli PRIVATE windows/veld.rc)
endif()
