list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Httplib REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(ZLIB REQUIRED)
find_program(VELD_NPM NAMES npm.cmd npm)
if(NOT VELD_NPM)
  message(FATAL_ERROR "The studio's page is built with npm; -DVELD_STUDIO=OFF does without.")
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
add_custom_command(OUTPUT bundle.cpp
  COMMAND ${VELD_NPM} run --silent bundle -- ${bundle}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${bundle} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/bundle.cpp
          -DNAMES=index.html,studio.js,studio.css,replay.js,replay.css
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  WORKING_DIRECTORY ${page} DEPENDS ${installed} ${page_settings} ${page_sources} embed.cmake
  COMMENT "Bundling the studio's page" VERBATIM)

add_library(veld_studio STATIC
  server/api.cpp
  server/arguments.cpp
  server/attached.cpp
  server/demos.cpp
  server/desk_commands.cpp
  server/gallery.cpp
  server/private_files.cpp
  server/redirect_file.cpp
  server/replay_page.cpp
  server/standalone.cpp
  server/world_commands.cpp
  server/http/guard.cpp
  server/http/page.cpp
  server/http/server.cpp
  server/text/completion.cpp
  server/text/cursor.cpp
  server/text/desk.cpp
  server/text/desk_merging.cpp
  server/text/diagnostics.cpp
  server/text/draft.cpp
  server/text/drafts.cpp
  server/text/folder.cpp
  server/text/history.cpp
  server/text/line_diff.cpp
  server/text/merge.cpp
  server/text/page_text.cpp
  server/text/recovery.cpp
  server/text/rewrite.cpp
  server/text/sliders.cpp
  server/text/world_edits.cpp
  server/world/breakpoints.cpp
  server/world/description.cpp
  server/world/driver.cpp
  server/world/frame.cpp
  server/world/mailbox.cpp
  server/world/reel.cpp
  server/world/series.cpp
  server/world/session.cpp
  server/world/timeline.cpp
)
add_library(veld::studio ALIAS veld_studio)
set_target_properties(veld_studio PROPERTIES EXPORT_NAME studio)
veld_configure(veld_studio)
veld_optimise_lightly(veld_studio)
# So that what wants only a replay's page links no server.
set_source_files_properties(server/replay_page.cpp server/http/page.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(veld_studio PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/bundle.cpp)
target_include_directories(veld_studio PRIVATE server)
target_link_libraries(veld_studio PUBLIC veld::io
  PRIVATE $<BUILD_INTERFACE:veld_common> httplib::httplib fmt::fmt ZLIB::ZLIB)
