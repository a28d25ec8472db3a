# Gives Meshoptimizer::Meshoptimizer, from the header and the library alone.
include(${CMAKE_CURRENT_LIST_DIR}/find_library.cmake)
veld_find_library(Meshoptimizer meshoptimizer.h meshoptimizer)
