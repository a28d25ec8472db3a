set(sources
  agent_test.cpp
  callback_test.cpp
    commands_test.cpp
  level_test.cpp
  rules_test.cpp
  scene_test.cpp
  snapshot_test.cpp
  streaming_test.cpp
  support.cpp
  world_test.cpp)
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")  # which has its own operator new
  list(APPEND sources memory_test.cpp ../counted_new.cpp)
endif()
# The C++ API is linked too, to say what the answers should be.
veld_add_tests(c_tests SOURCES ${sources} LIBRARIES veld::c veld::io)

function(veld_add_c_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE -ffp-contract=off
    -Wall -Wextra -Wpedantic -Wconversion -Wstrict-prototypes $<$<BOOL:${VELD_WERROR}>:-Werror>)
  target_link_libraries(${name} PRIVATE veld::c)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # for the sanitizer's own library
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endfunction()

set(c_game ${PROJECT_SOURCE_DIR}/examples/c_game.c)
veld_add_c_program(c_game ${c_game})
configure_file(${c_game} c_game.cpp COPYONLY)
add_executable(c_game_no_exceptions ${CMAKE_CURRENT_BINARY_DIR}/c_game.cpp)
target_compile_options(c_game_no_exceptions PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off)
target_link_libraries(c_game_no_exceptions PRIVATE veld::c)
add_dependencies(veld_tests c_game c_game_no_exceptions)

set(checks bash ${CMAKE_CURRENT_SOURCE_DIR}/checks.sh)
add_test(NAME CApi.AGameInCEndsAsTheOneInCppDoes COMMAND ${checks} same_ending
  $<TARGET_FILE:game_loop> $<TARGET_FILE:c_game> $<TARGET_FILE:c_game_no_exceptions>)
add_test(NAME CApi.EveryFunctionIsTestedAndDeclaredInCSharp COMMAND ${checks} coverage)
if(NOT APPLE)
  add_test(NAME CApi.TheLibraryExportsTheHeaderAndNothingElse
    COMMAND ${checks} exports ${CMAKE_NM} $<TARGET_FILE:veld_c>)
endif()
