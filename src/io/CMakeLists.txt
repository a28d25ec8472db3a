list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(pugixml 1.11 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(Protozero REQUIRED)

add_library(veld_io STATIC
  aiobjects/brain.cpp
  aiobjects/population.cpp
  aiobjects/reader.cpp
  aiobjects/relations.cpp
  files/atomic_file.cpp
  files/overwrite_guard.cpp
  files/paths.cpp
  files/reading.cpp
  files/saved_file.cpp
  files/temporary_file.cpp
  grammar/completion.cpp
  grammar/conform.cpp
  grammar/grammar.cpp
  grammar/reader_errors.cpp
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
  scenes/loader.cpp
  scenes/param_editor.cpp
  scenes/scene_file.cpp
  scenes/scene_map.cpp
  scenes/scene_mesh.cpp
  scenes/scene_networks.cpp
  scenes/scene_reader.cpp
  scenes/scene_watcher.cpp
  scenes/scene_writer.cpp
  text/code_page.cpp
  text/comments.cpp
  text/csv_table.cpp
  text/encoding.cpp
  text/utf8.cpp
  xml/editor.cpp
  xml/escapes.cpp
  xml/parser.cpp
)
if(VELD_LEVELS)
  find_package(nlohmann_json 3.10 REQUIRED)
  find_package(ZLIB REQUIRED)
  target_sources(veld_io PRIVATE
    maps/tiled/canvas.cpp
    maps/tiled/features.cpp
    maps/tiled/level.cpp
    maps/tiled/library.cpp
    maps/tiled/objects.cpp
    maps/tiled/parse/elements.cpp
    maps/tiled/parse/json.cpp
    maps/tiled/parse/project.cpp
    maps/tiled/parse/tile_data.cpp
    maps/tiled/parse/traits.cpp
    maps/tiled/parse/unpack.cpp
    maps/tiled/picture.cpp
    maps/tiled/projection.cpp
    maps/tiled/reader.cpp
    maps/tiled/rules.cpp
    maps/tiled/tile_layers.cpp
    meshes/gltf/accessor.cpp
    meshes/gltf/document.cpp
    meshes/gltf/draco.cpp
    meshes/gltf/meshopt.cpp
    meshes/gltf/primitive.cpp
    meshes/gltf/property.cpp
    meshes/gltf/scene.cpp
    meshes/obj.cpp
    meshes/triangulate.cpp
    xml/json_tree.cpp)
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

# Links an optional library if OPTION, and any other that follows, is on. Else it defines VELD_NO_OPTION.
function(veld_io_optional package option)
  foreach(needed ${option} ${ARGN})
    if(NOT VELD_${needed})
      target_compile_definitions(veld_io PRIVATE VELD_NO_${option})
      return()
    endif()
  endforeach()
  find_package(${package} REQUIRED)
  target_link_libraries(veld_io PRIVATE ${package}::${package})
endfunction()
veld_io_optional(Zstd ZSTD)
veld_io_optional(Draco DRACO LEVELS)
veld_io_optional(Meshoptimizer MESHOPT LEVELS)

add_library(veld::io ALIAS veld_io)
set_target_properties(veld_io PROPERTIES EXPORT_NAME io)
veld_configure(veld_io INTERNAL)
veld_join_folders(veld_io files text xml)
veld_join_folders(veld_io scenes grammar)
veld_join_folders(veld_io maps/tiled)
target_link_libraries(veld_io PUBLIC veld::core
  PRIVATE pugixml::pugixml fmt::fmt $<BUILD_INTERFACE:Protozero::Protozero>)
# Their windows.h would leave macros in the others.
set_source_files_properties(text/code_page.cpp files/temporary_file.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(APPLE)
  target_link_libraries(veld_io PRIVATE iconv)
endif()
