# Gives Zstd::Zstd. Not every system's package of zstd carries CMake files of its own.
include(${CMAKE_CURRENT_LIST_DIR}/find_library.cmake)
veld_find_library(Zstd zstd.h zstd zstd_static)
