find_package(fmt 8 REQUIRED)
find_package(ZLIB REQUIRED)
find_program(VELD_NPM NAMES npm.cmd npm)
if(NOT VELD_NPM)
  message(FATAL_ERROR "The studio's page is built with npm. Only VELD_STUDIO and VELD_PYTHON need it.")
endif()

# The page, bundled by esbuild and then made into C++.
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle)
set(installed ${page}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${installed}
  COMMAND ${VELD_NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
  WORKING_DIRECTORY ${page} DEPENDS ${page}/package-lock.json
  COMMENT "Installing what the studio's page needs" VERBATIM)
file(GLOB page_settings CONFIGURE_DEPENDS ${page}/*.json ${page}/scripts/bundle.js)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${page}/src/*)
set(embed ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
set(replay_files ${CMAKE_CURRENT_BINARY_DIR}/replay_files.cpp)
set(studio_files ${CMAKE_CURRENT_BINARY_DIR}/studio_files.cpp)
add_custom_command(OUTPUT ${replay_files} ${studio_files}
  COMMAND ${VELD_NPM} run --silent bundle -- ${bundle}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${bundle} -DNAMES=replay.js,replay.css
          -DFUNCTION=bundled_replay_file -DOUTPUT=${replay_files} -P ${embed}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${bundle} -DNAMES=index.html,studio.js,studio.css
          -DFUNCTION=bundled_studio_file -DOUTPUT=${studio_files} -P ${embed}
  WORKING_DIRECTORY ${page} DEPENDS ${installed} ${page_settings} ${page_sources} ${embed}
  COMMENT "Bundling the studio's page" VERBATIM)

# A world as the page draws it, and a run as one file of HTML. Python takes in these objects alone.
add_library(veld_replay OBJECT
  replay/description.cpp
  replay/frame.cpp
  replay/frame_recorder.cpp
  replay/page.cpp
  replay/series.cpp
)
veld_configure(veld_replay)
veld_optimise_lightly(veld_replay)
target_sources(veld_replay PRIVATE ${replay_files})
target_include_directories(veld_replay PUBLIC .)
target_link_libraries(veld_replay PUBLIC veld::io veld_common PRIVATE ZLIB::ZLIB)
if(NOT VELD_STUDIO)
  return()
endif()

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Httplib REQUIRED)
add_library(veld_studio STATIC
  server/agent_commands.cpp
  server/api.cpp
  server/arguments.cpp
  server/attached.cpp
  server/brain_commands.cpp
  server/brain_edits.cpp
  server/brain_outline.cpp
  server/brain_text.cpp
  server/brain_transitions.cpp
  server/demos.cpp
  server/editor_commands.cpp
  server/gallery.cpp
  server/palette.cpp
  server/redirect_file.cpp
  server/standalone.cpp
  server/world_commands.cpp
  server/editor/completion.cpp
  server/editor/diagnostics.cpp
  server/editor/history.cpp
  server/editor/loaded_scene.cpp
  server/editor/rewrite.cpp
  server/editor/rewrite_level.cpp
  server/editor/scene_changes.cpp
  server/editor/scene_editor.cpp
  server/editor/scene_editor_merging.cpp
  server/editor/scene_editor_painting.cpp
  server/editor/sliders.cpp
  server/editor/world_edits.cpp
  server/editor/xml_edits.cpp
  server/files/draft.cpp
  server/files/drafts.cpp
  server/files/folder.cpp
  server/files/line_diff.cpp
  server/files/merge.cpp
  server/files/page_text.cpp
  server/files/private_files.cpp
  server/files/recovery.cpp
  server/http/guard.cpp
  server/http/page.cpp
  server/http/server.cpp
  server/world/breakpoints.cpp
  server/world/call_queue.cpp
  server/world/death_watch.cpp
  server/world/driver.cpp
  server/world/session.cpp
  server/world/step_copy.cpp
  server/world/timeline.cpp
)
add_library(veld::studio ALIAS veld_studio)
set_target_properties(veld_studio PROPERTIES EXPORT_NAME studio)
veld_configure(veld_studio)
veld_join_folders(veld_studio server/editor server/files)
veld_optimise_lightly(veld_studio)
set(schema_files ${CMAKE_CURRENT_BINARY_DIR}/schema_files.cpp)
add_custom_command(OUTPUT ${schema_files}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/docs -DNAMES=scene.xsd
          -DFUNCTION=bundled_schema_file -DOUTPUT=${schema_files} -P ${embed}
  DEPENDS ${PROJECT_SOURCE_DIR}/docs/scene.xsd ${embed}
  COMMENT "Embedding the schema for the studio's palette" VERBATIM)
target_sources(veld_studio PRIVATE ${studio_files} ${schema_files})
target_include_directories(veld_studio PRIVATE server)
target_link_libraries(veld_studio PUBLIC veld::io
  PRIVATE $<BUILD_INTERFACE:veld_common> $<BUILD_INTERFACE:veld_replay>
          httplib::httplib fmt::fmt ZLIB::ZLIB)
