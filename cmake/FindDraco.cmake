# Gives Draco::Draco. The CMake files of its own packages differ from release to release.
find_path(Draco_INCLUDE_DIR draco/compression/decode.h)
find_library(Draco_LIBRARY draco)
mark_as_advanced(Draco_INCLUDE_DIR Draco_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Draco REQUIRED_VARS Draco_LIBRARY Draco_INCLUDE_DIR)

if(Draco_FOUND AND NOT TARGET Draco::Draco)
  add_library(Draco::Draco UNKNOWN IMPORTED)
  set_target_properties(Draco::Draco PROPERTIES
    IMPORTED_LOCATION ${Draco_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${Draco_INCLUDE_DIR})
endif()
