if(VELD_CLI)
  # `veld bench` carries its workloads, so that it runs from anywhere.
  foreach(workload flock2d flock3d savanna100k captures chasers plaza circle blocks pilgrims forest
      couzin vicsek corridor networks)
    set(file ${CMAKE_CURRENT_SOURCE_DIR}/scenes/${workload}.xml)
    file(READ ${file} ${workload})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  configure_file(scene_texts.hpp.in generated/scene_texts.hpp @ONLY)

  # What `veld bench` and `veld reproduce` run.
  add_library(veld_benchmarks STATIC
    benchmarks/benchmarks.cpp
    benchmarks/captures.cpp
    benchmarks/crossings.cpp
    benchmarks/embedding.cpp
    benchmarks/paths.cpp
    benchmarks/scenario.cpp
    benchmarks/table.cpp
    benchmarks/workloads.cpp
    studies/corridor.cpp
    studies/couzin.cpp
    studies/lanes.cpp
    studies/vicsek.cpp
    studies/weidmann.cpp
  )
  veld_configure(veld_benchmarks)
  veld_optimise_lightly(veld_benchmarks)
  target_include_directories(veld_benchmarks PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_link_libraries(veld_benchmarks PUBLIC veld_output PRIVATE veld_common)
endif()
if(NOT VELD_TESTS)
  return()
endif()

# It is for this very processor, and in the vectors of GCC and Clang, so only those who ask get it.
add_executable(veld_bare_kernel EXCLUDE_FROM_ALL bare_kernel.cpp)
veld_configure(veld_bare_kernel)
target_compile_options(veld_bare_kernel PRIVATE -march=native)

# The peers that Veld is measured against.
list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Recast REQUIRED)

add_library(veld_peers STATIC detour_crowd.cpp overlap.cpp)
veld_configure(veld_peers)
target_include_directories(veld_peers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(veld_peers PUBLIC veld::io PRIVATE Recast::DetourCrowd Recast::Detour)

add_executable(veld_navigation_bench navigation.cpp)
veld_configure(veld_navigation_bench)
target_compile_definitions(veld_navigation_bench PRIVATE
  VELD_BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
target_link_libraries(veld_navigation_bench PRIVATE veld_peers)

add_executable(veld_flight_bench EXCLUDE_FROM_ALL flight.cpp)
veld_configure(veld_flight_bench)
target_compile_definitions(veld_flight_bench PRIVATE
  VELD_BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
target_link_libraries(veld_flight_bench PRIVATE veld::io)

if(TARGET Recast::DetourTileCache)
  add_executable(veld_building_bench EXCLUDE_FROM_ALL building.cpp detour_tile_cache.cpp)
  veld_configure(veld_building_bench)
  set_target_properties(veld_building_bench PROPERTIES UNITY_BUILD OFF)
  target_compile_definitions(veld_building_bench PRIVATE
    VELD_BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
  target_link_libraries(veld_building_bench PRIVATE
    veld::io Recast::DetourTileCache Recast::Detour Recast::Recast)
endif()

add_executable(veld_cover_bench EXCLUDE_FROM_ALL cover.cpp)
veld_configure(veld_cover_bench)
target_compile_definitions(veld_cover_bench PRIVATE
  VELD_BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
target_link_libraries(veld_cover_bench PRIVATE veld::io)

add_executable(veld_open_world_bench EXCLUDE_FROM_ALL open_world.cpp)
veld_configure(veld_open_world_bench)
target_compile_definitions(veld_open_world_bench PRIVATE
  VELD_BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
target_link_libraries(veld_open_world_bench PRIVATE veld::io)

add_executable(veld_navmesh_bench EXCLUDE_FROM_ALL navmesh.cpp)
veld_configure(veld_navmesh_bench)
target_link_libraries(veld_navmesh_bench PRIVATE veld::io)

if(VELD_STUDIO)
  find_package(Httplib REQUIRED)
  add_executable(veld_studio_bench studio.cpp)
  veld_configure(veld_studio_bench)
  veld_compile_quickly(veld_studio_bench)
  target_compile_definitions(veld_studio_bench PRIVATE
    VELD_BENCH_SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
  target_include_directories(veld_studio_bench PRIVATE ../apps/studio ../apps/studio/server)
  target_link_libraries(veld_studio_bench PRIVATE veld::studio httplib::httplib)
endif()
