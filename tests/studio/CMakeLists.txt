list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Httplib REQUIRED)
find_package(nlohmann_json REQUIRED)

veld_add_tests(studio_tests
  SOURCES
    harness.cpp
    attached_test.cpp
    editing_test.cpp
    guards_test.cpp
    merge_test.cpp
    other_editors_test.cpp
    playing_test.cpp
    timeline_test.cpp
  LIBRARIES veld::studio httplib::httplib nlohmann_json::nlohmann_json)
target_include_directories(studio_tests PRIVATE
  ${PROJECT_SOURCE_DIR}/apps/common ${PROJECT_SOURCE_DIR}/apps/studio
  ${PROJECT_SOURCE_DIR}/apps/studio/server)
target_compile_definitions(studio_tests PRIVATE VELD_GAME="$<TARGET_FILE:studio_game>")
add_dependencies(studio_tests studio_game)
