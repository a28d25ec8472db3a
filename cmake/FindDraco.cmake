# Gives Draco::Draco. The CMake files of its own packages differ from release to release.
include(${CMAKE_CURRENT_LIST_DIR}/find_library.cmake)
veld_find_library(Draco draco/compression/decode.h draco)
