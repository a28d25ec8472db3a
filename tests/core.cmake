# These write their scenes as XML, which is far shorter than building them.
if(VELD_IO)
  veld_add_tests(core_tests
    SOURCES
      expr/expression_test.cpp
      expr/streamed_number_test.cpp
      jobs/jobs_test.cpp
      learn/network_test.cpp
      learn/trainer_test.cpp
      math/math_test.cpp
      scene/compile_test.cpp
      sim/body_test.cpp
      sim/brain_test.cpp
      sim/brains/life_test.cpp
      sim/brains/perception_test.cpp
      sim/brains/dense_test.cpp
      sim/brains/sense_property_test.cpp
      sim/brains/signals_test.cpp
      sim/brains/states_test.cpp
      sim/brains/whole_test.cpp
      sim/chase_test.cpp
      sim/combine_test.cpp
      sim/crowd_test.cpp
      sim/determinism_test.cpp
      sim/experiment_test.cpp
      sim/great_spawn_test.cpp
      sim/group_test.cpp
      sim/motion_test.cpp
      sim/obstacle_test.cpp
      sim/path_test.cpp
      sim/tile_world_test.cpp
      sim/world_test.cpp
      space/senses_test.cpp
      steer/chase_test.cpp
      steer/rules_test.cpp
      steer/tiles_test.cpp
    LIBRARIES veld::io)
  veld_add_tests(navigate_tests
    SOURCES
      sim/navigation/arrival_test.cpp
      sim/navigation/determinism_test.cpp
      sim/navigation/mesh_test.cpp
      sim/navigation/sight_test.cpp
      sim/navigation/snapshot_test.cpp
      sim/navigation/tiles_test.cpp
      sim/navigation/waypoints_test.cpp
    LIBRARIES veld::io)
  veld_add_tests(embedding_tests
    SOURCES
      io/support.cpp
      sim/embedding/arrays_test.cpp
      sim/embedding/detail_test.cpp
      sim/embedding/draw_test.cpp
      sim/embedding/endurance_test.cpp
      sim/embedding/hash_test.cpp
      sim/embedding/model_test.cpp
      sim/embedding/physics_test.cpp
      sim/embedding/recording_test.cpp
      sim/embedding/released_files_test.cpp
      sim/embedding/reload_test.cpp
      sim/embedding/scent_test.cpp
      sim/embedding/small_steps_test.cpp
      sim/embedding/snapshot_test.cpp
      sim/embedding/systems_test.cpp
    LIBRARIES veld::io)
  if(UNIX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")  # which has its own operator new
    veld_add_tests(allocation_tests SOURCES sim/allocation_test.cpp LIBRARIES veld::io)
  endif()
endif()

veld_add_tests(nav_tests
  SOURCES
    nav/determinism_test.cpp
    nav/flee_field_test.cpp
    nav/flow_field_test.cpp
    nav/graph_test.cpp
    nav/grid_test.cpp
    nav/levels.cpp
    nav/search_test.cpp
    nav/smoothing_test.cpp
  LIBRARIES veld::core)
if(UNIX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  veld_add_tests(nav_allocation_tests
    SOURCES counted_new.cpp nav/allocation_test.cpp nav/levels.cpp LIBRARIES veld::core)
endif()
