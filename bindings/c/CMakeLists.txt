add_library(veld_c SHARED
  agent.cpp
  behaviours.cpp
  brain.cpp
  chase.cpp
  commands.cpp
  guard.cpp
  level.cpp
  names.cpp
  open_world.cpp
  queries.cpp
  scene.cpp
  snapshot.cpp
  species.cpp
  steer.cpp
  streaming.cpp
  systems.cpp
  world.cpp
)
add_library(veld::c ALIAS veld_c)
veld_configure(veld_c)
set_target_properties(veld_c PROPERTIES
  EXPORT_NAME c
  OUTPUT_NAME veld
  PDB_NAME veld_c  # apart from the command line's
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INTERFACE_COMPILE_FEATURES "")  # its users need no C++
target_compile_definitions(veld_c PRIVATE VELD_BUILDING_C VELD_VERSION="${PROJECT_VERSION}")
target_include_directories(veld_c PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(veld_c PRIVATE veld::io)

# It exports the functions of veld.h and nothing else.
if(WIN32)
  set_target_properties(veld_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(veld_c PRIVATE "LINKER:-exported_symbol,_veld_*")
else()
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(veld_c PRIVATE LINKER:--version-script=${exports})
  set_target_properties(veld_c PROPERTIES LINK_DEPENDS ${exports})
endif()
