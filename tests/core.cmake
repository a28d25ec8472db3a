# veld_add_tests_in(NAME LIBRARY FOLDER...) makes one program of the tests in those folders.
function(veld_add_tests_in name library)
  list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  list(FILTER sources EXCLUDE REGEX allocation_test)
  veld_add_tests(${name} SOURCES ${sources} LIBRARIES ${library})
  veld_join_folders(${name} ${ARGN})
endfunction()

# These write their scenes as XML, which is far shorter than building them.
if(VELD_IO)
  veld_add_tests_in(core_tests veld::io base expr learn scene steer experiment)
  veld_add_tests_in(behaviour_tests veld::io behaviours sim/bodies sim/motion sim/steering)
  veld_add_tests_in(brain_tests veld::io sim/brain sim/detail sim/lifecycle sim/perception sim/signals)
  veld_add_tests_in(navigate_tests veld::io sim/commands sim/navigation sim/traffic sim/flight)
  veld_add_tests_in(tactics_tests veld::io sim/spots)
  veld_add_tests_in(embedding_tests veld::io sim sim/api sim/debug sim/persistence sim/reload sim/unloading)
  target_sources(embedding_tests PRIVATE io/support.cpp)
  if(UNIX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")  # which has its own operator new
    veld_add_tests(allocation_tests SOURCES sim/allocation_test.cpp LIBRARIES veld::io)
  endif()
endif()

veld_add_tests_in(nav_tests veld::core nav nav/graph nav/tiles)
target_sources(nav_tests PRIVATE nav/levels.cpp)
if(UNIX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  veld_add_tests(nav_allocation_tests
    SOURCES counted_new.cpp nav/allocation_test.cpp nav/levels.cpp LIBRARIES veld::core)
endif()
