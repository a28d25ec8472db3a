# Veld's command line and its tests of files, for a platform that Debian has no C++ libraries for.
cmake_minimum_required(VERSION 3.24)
project(veld_platforms LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/from_sources.cmake)

provide(CLI11 CLI11::CLI11)
provide(nlohmann_json nlohmann_json::nlohmann_json)

set(VELD_CLI ON CACHE BOOL "")
set(VELD_WERROR ON CACHE BOOL "")
add_subdirectory(${root} veld)

set(google /usr/src/googletest)
add_executable(file_tests
  ${google}/googletest/src/gtest-all.cc
  ${google}/googlemock/src/gmock-all.cc
  ${google}/googlemock/src/gmock_main.cc
  ../io/files/atomic_file_test.cpp
  ../io/text/encoding_test.cpp
  ../io/scenes/loader_test.cpp
  ../io/scenes/scene_file_test.cpp
  ../io/support.cpp)
set_target_properties(file_tests PROPERTIES UNITY_BUILD ON)
target_compile_options(file_tests PRIVATE -O0 $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
target_compile_definitions(file_tests PRIVATE VELD_SOURCE_DIR="${root}"
  $<$<NOT:$<BOOL:${VELD_READS_FLOATS}>>:VELD_FAST_FLOAT>)
target_include_directories(file_tests PRIVATE .. ${root}/src
  ${google}/googletest ${google}/googletest/include
  ${google}/googlemock ${google}/googlemock/include)
target_link_libraries(file_tests PRIVATE veld::io)

# A game may include windows.h first, with all its macros.
if(WIN32)
  file(GLOB headers ${root}/include/veld/*.h* ${root}/include/veld/tools/*.hpp)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" text "#undef NOMINMAX\n#include <windows.h>\n" ${headers})
  file(CONFIGURE OUTPUT after_windows.cpp CONTENT "${text}")
  target_sources(file_tests PRIVATE ${PROJECT_BINARY_DIR}/after_windows.cpp)
  set_source_files_properties(${PROJECT_BINARY_DIR}/after_windows.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
endif()
