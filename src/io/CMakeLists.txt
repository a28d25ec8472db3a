list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(pugixml 1.11 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(Protozero REQUIRED)

add_library(veld_io STATIC
  aiobjects/brain.cpp
  aiobjects/population.cpp
  aiobjects/reader.cpp
  aiobjects/relations.cpp
  atomic_file.cpp
  code_page.cpp
  comments.cpp
  conform.cpp
  encoding.cpp
  files.cpp
  findings.cpp
  grammar.cpp
  loader.cpp
  maps/ascii.cpp
  maps/map_files.cpp
  maps/moving_ai.cpp
  maps/numbers.cpp
  maps/reader.cpp
  maps/starts_and_goals.cpp
  maps/text_grid.cpp
  meshes/baked.cpp
  meshes/reader.cpp
  networks/examples.cpp
  networks/export.cpp
  networks/import/activation_operators.cpp
  networks/import/arithmetic_operators.cpp
  networks/import/graph.cpp
  networks/import/layout_operators.cpp
  networks/import/machine_learning_operators.cpp
  networks/import/shapes.cpp
  networks/import/to_network.cpp
  networks/import/units.cpp
  networks/network_file.cpp
  networks/parse.cpp
  overwrite_guard.cpp
  param_editor.cpp
  paths.cpp
  read_log.cpp
  saved_file.cpp
  scene_file.cpp
  scene_map.cpp
  scene_mesh.cpp
  scene_networks.cpp
  scene_reader.cpp
  scene_watcher.cpp
  scene_writer.cpp
  table.cpp
  temporary_file.cpp
  utf8.cpp
  xml.cpp
  xml_editor.cpp
  xml_text.cpp
)
if(VELD_LEVELS)
  find_package(nlohmann_json 3.10 REQUIRED)
  find_package(ZLIB REQUIRED)
  target_sources(veld_io PRIVATE
    json_tree.cpp
    maps/tiled/canvas.cpp
    maps/tiled/elements.cpp
    maps/tiled/features.cpp
    maps/tiled/json.cpp
    maps/tiled/level.cpp
    maps/tiled/library.cpp
    maps/tiled/objects.cpp
    maps/tiled/picture.cpp
    maps/tiled/project.cpp
    maps/tiled/projection.cpp
    maps/tiled/reader.cpp
    maps/tiled/rules.cpp
    maps/tiled/tile_data.cpp
    maps/tiled/tile_layers.cpp
    maps/tiled/traits.cpp
    maps/tiled/unpack.cpp
    meshes/gltf/accessor.cpp
    meshes/gltf/document.cpp
    meshes/gltf/draco.cpp
    meshes/gltf/meshopt.cpp
    meshes/gltf/primitive.cpp
    meshes/gltf/property.cpp
    meshes/gltf/scene.cpp
    meshes/obj.cpp
    meshes/triangulate.cpp)
  target_link_libraries(veld_io PRIVATE ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
else()
  target_sources(veld_io PRIVATE no_levels.cpp)
  target_compile_definitions(veld_io PRIVATE VELD_NO_LEVELS)
endif()
if(VELD_RECAST)
  find_package(Recast REQUIRED)
  target_sources(veld_io PRIVATE
    ../navmesh/recast/build.cpp
    ../navmesh/recast/detail_check.cpp
    ../navmesh/recast/detour.cpp
    ../navmesh/recast/heightfield.cpp
    ../navmesh/recast/review.cpp
    ../navmesh/recast/samples.cpp
    ../navmesh/recast/survey.cpp
    ../navmesh/recast/tile.cpp
    ../navmesh/recast/tiling.cpp)
  target_link_libraries(veld_io PRIVATE Recast::Recast Recast::Detour)
else()
  target_sources(veld_io PRIVATE ../navmesh/no_recast.cpp)
  target_compile_definitions(veld_io PRIVATE VELD_NO_RECAST)
endif()
if(VELD_ZSTD)
  find_package(Zstd REQUIRED)
  target_link_libraries(veld_io PRIVATE Zstd::Zstd)
else()
  target_compile_definitions(veld_io PRIVATE VELD_NO_ZSTD)
endif()
if(VELD_LEVELS AND VELD_DRACO)
  find_package(Draco REQUIRED)
  target_link_libraries(veld_io PRIVATE Draco::Draco)
else()
  target_compile_definitions(veld_io PRIVATE VELD_NO_DRACO)
endif()
if(VELD_LEVELS AND VELD_MESHOPT)
  find_package(Meshoptimizer REQUIRED)
  target_link_libraries(veld_io PRIVATE Meshoptimizer::Meshoptimizer)
else()
  target_compile_definitions(veld_io PRIVATE VELD_NO_MESHOPT)
endif()
add_library(veld::io ALIAS veld_io)
set_target_properties(veld_io PROPERTIES EXPORT_NAME io)
veld_configure(veld_io)
target_link_libraries(veld_io PUBLIC veld::core
  PRIVATE pugixml::pugixml fmt::fmt $<BUILD_INTERFACE:Protozero::Protozero>)
# Their windows.h would leave macros in the others.
set_source_files_properties(code_page.cpp temporary_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(APPLE)
  target_link_libraries(veld_io PRIVATE iconv)
endif()
