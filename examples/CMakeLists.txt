add_executable(species_in_code species_in_code.cpp)
veld_configure(species_in_code)
target_link_libraries(species_in_code PRIVATE veld::core)
add_test(NAME Examples.BeesGatherAtTheFlower COMMAND species_in_code)
set_tests_properties(Examples.BeesGatherAtTheFlower PROPERTIES
  PASS_REGULAR_EXPRESSION "^20 bees are at the flower; hash [0-9a-f]+\n$")

if(VELD_IO)
  add_executable(game_loop game_loop.cpp)
  veld_configure(game_loop)
  target_link_libraries(game_loop PRIVATE veld::io)
  add_test(NAME Examples.TheRangerStartlesDeer
    COMMAND game_loop ${PROJECT_SOURCE_DIR}/scenes/savanna.xml)
  set_tests_properties(Examples.TheRangerStartlesDeer PROPERTIES
    PASS_REGULAR_EXPRESSION "^[1-9][0-9]* deer took fright.*hash [0-9a-f]+\n$")
endif()

if(VELD_STUDIO)
  add_executable(studio_game studio_game.cpp)  # tests/studio runs it
  veld_configure(studio_game)
  veld_compile_quickly(studio_game)
  target_link_libraries(studio_game PRIVATE veld::studio)

  add_executable(rts rts/main.cpp)
  veld_configure(rts)
  veld_compile_quickly(rts)
  target_link_libraries(rts PRIVATE veld::studio)
  add_test(NAME Examples.TheArmyTakesTheCamp COMMAND rts ${CMAKE_CURRENT_SOURCE_DIR}/rts/rts.xml)
  set_tests_properties(Examples.TheArmyTakesTheCamp PROPERTIES
    PASS_REGULAR_EXPRESSION "^36 attack 16\nWon after [0-9]+ s, with [1-9][0-9]* soldiers and [1-9][0-9]* gold\n$")
endif()

find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
  add_executable(tbb_jobs tbb_jobs.cpp)
  veld_configure(tbb_jobs)
  veld_compile_quickly(tbb_jobs)
  target_link_libraries(tbb_jobs PRIVATE veld::core TBB::tbb)
  add_test(NAME Examples.OneTbbRunsTheTasksAndGivesTheSameHash COMMAND tbb_jobs)
  set_tests_properties(Examples.OneTbbRunsTheTasksAndGivesTheSameHash PROPERTIES
    PASS_REGULAR_EXPRESSION "^[1-9][0-9]* tasks ran on oneTBB; the hash is the same as[^\n]*\n$")
endif()
