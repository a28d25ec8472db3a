# The C API as WebAssembly. scripts/js.sh builds it with Emscripten.
cmake_minimum_required(VERSION 3.24)
project(veld_wasm LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
# A page pays for every byte, so only what every agent of a flock runs is built for speed.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -sINLINING_LIMIT=0 -DNDEBUG")  # or -Oz forbids all inlining
set(features -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -fwasm-exceptions)
add_compile_options(${features} -fno-rtti -fno-c++-static-destructors -fno-slp-vectorize
  "SHELL:-include ${PROJECT_SOURCE_DIR}/old_libcxx.hpp")
add_compile_definitions(VELD_ONE_SMALL_TARGET)
include(${root}/cmake/from_sources.cmake)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH PUGIXML_NO_STL)
target_compile_definitions(fmt INTERFACE FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT128=0 FMT_USE_INT128=0
  FMT_STATIC_THOUSANDS_SEPARATOR=0)  # or it needs locales
provide(Threads Threads::Threads)

set(VELD_LEVELS OFF CACHE BOOL "")
set(VELD_WERROR ON CACHE BOOL "")
set(VELD_READS_FLOATS ON)  # by old_libcxx.hpp
add_subdirectory(${root} veld)
set_source_files_properties(${root}/src/sim/perception/scan.cpp TARGET_DIRECTORY veld_core
  PROPERTIES COMPILE_OPTIONS "-O3;-UVELD_ONE_SMALL_TARGET")
set_source_files_properties(${root}/src/sim/steering/steer.cpp ${root}/src/sim/motion/move.cpp
  ${root}/src/sim/motion/pose.cpp TARGET_DIRECTORY veld_core
  PROPERTIES COMPILE_OPTIONS -O2)

# engine.d.ts declares every call, but a page pays only for those that the TypeScript names.
file(GLOB scripts CONFIGURE_DEPENDS ${root}/bindings/js/src/*.ts)
list(FILTER scripts EXCLUDE REGEX "\\.d\\.ts$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
set(exports _malloc _free)
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(REGEX MATCHALL "_veld_[a-z0-9_]+" calls "${text}")
  list(APPEND exports ${calls})
endforeach()
list(REMOVE_DUPLICATES exports)
list(SORT exports)  # so that moving a call does not link again
list(JOIN exports "','" exports)

# These passes of LLVM copy code.
set(without_copies inline-threshold=0 inline-call-penalty=0 jump-threading-threshold=0
  enable-pre=false enable-load-pre=false)
list(TRANSFORM without_copies PREPEND -Wl,-mllvm,-)

file(GLOB c_api ${root}/bindings/c/*.cpp)
add_executable(engine ${c_api})
veld_configure(engine)
target_compile_definitions(engine PRIVATE VELD_VERSION="${veld_VERSION}")
target_link_libraries(engine PRIVATE veld::io)
target_link_options(engine PRIVATE ${features} --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT -sDYNAMIC_EXECUTION=0
  -sINCOMING_MODULE_JS_API=wasmBinary -sTEXTDECODER=2 -sSUPPORT_LONGJMP=0
  ${without_copies}
  -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sALLOW_TABLE_GROWTH -sTOTAL_STACK=1048576
  "-sEXPORTED_FUNCTIONS=['${exports}']" "-sEXPORTED_RUNTIME_METHODS=['addFunction']")
