find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)

veld_add_tests(veld_cli_tests
  SOURCES
    harness.cpp
    brain_test.cpp
    calls_test.cpp
    chase_test.cpp
    files_test.cpp
    path_test.cpp
    picture_test.cpp
    project_test.cpp
    reencode_test.cpp
    reproduce_test.cpp
    results_test.cpp
    review_test.cpp
    saving_test.cpp
    sweep_test.cpp
    trace_test.cpp
    train_test.cpp
  LIBRARIES veld::io nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(veld_cli_tests PRIVATE
  VELD_PROGRAM="$<TARGET_FILE:veld_cli>" VELD_VERSION="${PROJECT_VERSION}")
if(VELD_STUDIO)
  target_sources(veld_cli_tests PRIVATE studio_test.cpp)
  set_source_files_properties(studio_test.cpp PROPERTIES UNITY_GROUP in_)
endif()
add_dependencies(veld_cli_tests veld_cli)
