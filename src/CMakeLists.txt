find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)

# All but the readers of files and the builder of navmeshes, which are in veld::io.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^io/|recast")
add_library(veld_core STATIC ${sources})
add_library(veld::core ALIAS veld_core)
set_target_properties(veld_core PROPERTIES EXPORT_NAME core)
veld_configure(veld_core INTERNAL)
veld_join_folders(veld_core base space)
veld_join_folders(veld_core nav/flow nav/graph nav/tile_search nav/tiles)
veld_join_folders(veld_core nav/volume)
veld_join_folders(veld_core scene/compile scene/compiled scene/values)
veld_join_folders(veld_core sim/brain sim/claims sim/commands sim/detail sim/goap sim/index sim/level sim/perception sim/signals sim/spots sim/state)
veld_join_folders(veld_core sim/bodies sim/jams sim/motion sim/navigation sim/planning sim/steering sim/traffic)
veld_join_folders(veld_core sim/lifecycle sim/orders sim/reload sim/tactics sim/unloading sim/world)
veld_join_folders(veld_core sim/api sim/debug sim/persistence)
target_include_directories(veld_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(veld_core PRIVATE hwy::hwy Threads::Threads)
if(NOT VELD_WRITES_FLOATS)
  target_compile_definitions(veld_core PRIVATE VELD_NO_FLOAT_TO_CHARS)
endif()

# From 1.0.4 on Highway's HWY_NEON needs AES, which Veld does not use and Android does not promise.
set(neon NEON)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.4)
  set(neon NEON_WITHOUT_AES)
endif()
target_compile_definitions(veld_core PRIVATE VELD_NEON=HWY_${neon} VELD_CHOOSE_NEON=HWY_CHOOSE_${neon})

# Six targets, whatever the game is compiled for and however many more Highway has.
set(unwanted "~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_WASM|HWY_SCALAR)" ${VELD_SIMD_OFF})
list(TRANSFORM unwanted REPLACE "HWY_NEON(_WITHOUT_AES)?" HWY_${neon})
list(JOIN unwanted | unwanted)
target_compile_definitions(veld_core PRIVATE
  $<IF:$<BOOL:${EMSCRIPTEN}>,HWY_COMPILE_ONLY_STATIC,HWY_COMPILE_ALL_ATTAINABLE> HWY_BROKEN_EMU128=1 "HWY_DISABLED_TARGETS=(${unwanted})")
