find_package(CLI11 2.1 REQUIRED)

# `veld bench` carries its workloads, so that it runs from anywhere.
foreach(workload flock2d flock3d savanna100k captures chasers plaza circle blocks pilgrims forest
    couzin vicsek corridor networks)
  set(file ${PROJECT_SOURCE_DIR}/bench/scenes/${workload}.xml)
  file(READ ${file} ${workload})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(bench/scene_texts.hpp.in generated/scene_texts.hpp @ONLY)

add_executable(veld_cli
  main.cpp
  bake.cpp
  bench.cpp
  chase.cpp
  check.cpp
  convert.cpp
  explain.cpp
  path.cpp
  replay.cpp
  reproduce.cpp
  run.cpp
  set.cpp
  studio.cpp
  sweep.cpp
  sweep/journal.cpp
  sweep/plot.cpp
  train.cpp
  arguments.cpp
  console.cpp
  reencode.cpp
  setup.cpp
  bench/captures.cpp
  bench/crossings.cpp
  bench/embedding.cpp
  bench/paths.cpp
  bench/table.cpp
  bench/workloads.cpp
  brain/explanation_text.cpp
  brain/graph_picture.cpp
  chase/panels.cpp
  chase/standing.cpp
  chase/text.cpp
  path/drawing.cpp
  path/mesh.cpp
  path/scenario.cpp
  path/telling.cpp
  path/tiles.cpp
  picture/figure.cpp
  picture/grids.cpp
  picture/ground.cpp
  picture/legend.cpp
  picture/map.cpp
  picture/navmesh.cpp
  picture/palette.cpp
  picture/picture.cpp
  picture/scenery.cpp
  picture/shapes.cpp
  picture/svg.cpp
  picture/trails.cpp
  picture/view.cpp
  reproduce/corridor.cpp
  reproduce/couzin.cpp
  reproduce/lanes.cpp
  reproduce/vicsek.cpp
  reproduce/weidmann.cpp
  review/findings.cpp
  review/picture.cpp
  run/event_log.cpp
  run/html.cpp
  run/interrupt.cpp
  run/outputs.cpp
  run/plot.cpp
  run/progress.cpp
  run/resume.cpp
  run/summary.cpp
  run/trace.cpp
  train/lesson.cpp
  train/pupil.cpp
  train/result.cpp
  train/trial.cpp
)
set_target_properties(veld_cli PROPERTIES OUTPUT_NAME veld)
veld_configure(veld_cli)
target_include_directories(veld_cli PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(veld_cli PRIVATE VELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(veld_cli PRIVATE veld_common veld::io CLI11::CLI11)
if(VELD_STUDIO)
  target_compile_definitions(veld_cli PRIVATE VELD_STUDIO)
  target_include_directories(veld_cli PRIVATE ../studio/server)
  target_link_libraries(veld_cli PRIVATE veld::studio)
endif()
veld_optimise_lightly(veld_cli)
if(NOT MSVC)
  # CLI11 runs once, and takes longer to optimise than all the rest.
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
# Its windows.h would leave macros in the others.
set_source_files_properties(run/interrupt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The manifest makes Windows give arguments, and take paths, in UTF-8.
if(MSVC)
  target_sources(veld_cli PRIVATE windows/veld.manifest)
elseif(WIN32)
  enable_language(RC)
  target_sources(veld_cli PRIVATE windows/veld.rc)
endif()
