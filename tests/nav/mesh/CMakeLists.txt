list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(Draco REQUIRED)
find_package(Meshoptimizer REQUIRED)
find_package(Recast REQUIRED)

veld_add_tests(navmesh_tests
  SOURCES
    ../../io/support.cpp
    baked_test.cpp
    build_test.cpp
    detour_test.cpp
    field_test.cpp
    gltf_compression_test.cpp
    gltf_test.cpp
    levels.cpp
    mesh_test.cpp
    obj_test.cpp
    placement_test.cpp
    review_test.cpp
    route_test.cpp
    stairs_test.cpp
    tiles/build_test.cpp
    tiles/file_test.cpp
    tiles/links_test.cpp
    tiles/ways_test.cpp
  LIBRARIES veld::io veld_peers Recast::Detour Draco::Draco Meshoptimizer::Meshoptimizer)
if(UNIX AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")  # which has its own operator new
  target_sources(navmesh_tests PRIVATE allocation_test.cpp ../../counted_new.cpp)
endif()
