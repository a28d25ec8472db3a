# For a platform that Debian has no C++ libraries for, they are compiled from the headers and sources
# that Debian's packages carry. scripts/foreign.sh gathers those in INCLUDES. Recast, zstd, Draco
# and meshoptimizer have none, and are left out.
include_directories(SYSTEM ${INCLUDES} ${INCLUDES}/OpenImageIO/detail/pugixml)

# provide(PACKAGE TARGET [SOURCE...]) answers find_package(PACKAGE).
function(provide package target)
  if(ARGN)
    add_library(${package} STATIC ${ARGN})
    target_compile_options(${package} PRIVATE -w)
  else()
    add_library(${package} INTERFACE)
  endif()
  add_library(${target} ALIAS ${package})
  set(answer ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package})
  file(WRITE ${answer}Config.cmake "")
  file(WRITE ${answer}ConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()

provide(FastFloat FastFloat::fast_float)
provide(fmt fmt::fmt)
provide(hwy hwy::hwy ${CMAKE_CURRENT_LIST_DIR}/highway.cpp)
provide(pugixml pugixml::pugixml ${INCLUDES}/OpenImageIO/detail/pugixml/pugixml.cpp)
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(pugixml PUBLIC OIIO_STATIC_DEFINE)

set(Protozero_INCLUDE_DIR ${INCLUDES} CACHE PATH "")
set(VELD_RECAST OFF CACHE BOOL "")
set(VELD_ZSTD OFF CACHE BOOL "")
set(VELD_DRACO OFF CACHE BOOL "")
set(VELD_MESHOPT OFF CACHE BOOL "")
