# find_package(veld) gives veld::core, and veld::io wherever the libraries that it links are found.
# find_package(veld REQUIRED COMPONENTS io) insists on it. It also gives veld::c, and if that is
# the only component asked for, it looks for nothing else. veld::studio comes only as a component.
include(CMakeFindDependencyMacro)

include(${CMAKE_CURRENT_LIST_DIR}/veld-c.cmake OPTIONAL)
if(veld_FIND_COMPONENTS STREQUAL "c" AND TARGET veld::c)
  set(veld_c_FOUND TRUE)
  return()
endif()

find_dependency(hwy 1.0)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/veld-core.cmake)

set(veld_has_zstd @VELD_ZSTD@)
set(veld_has_recast @VELD_RECAST@)
set(veld_has_draco @VELD_DRACO@)
set(veld_has_meshopt @VELD_MESHOPT@)
find_package(pugixml QUIET)
find_package(fmt QUIET)
find_package(ZLIB QUIET)
list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_package(Zstd QUIET)
find_package(Recast QUIET)
find_package(Draco QUIET)
find_package(Meshoptimizer QUIET)
if(studio IN_LIST veld_FIND_COMPONENTS)
  find_package(Httplib QUIET)
endif()
list(POP_FRONT CMAKE_MODULE_PATH)
if(pugixml_FOUND AND fmt_FOUND AND ZLIB_FOUND
   AND (Draco_FOUND OR NOT veld_has_draco) AND (Meshoptimizer_FOUND OR NOT veld_has_meshopt)
   AND (Zstd_FOUND OR NOT veld_has_zstd) AND (Recast_FOUND OR NOT veld_has_recast))
  include(${CMAKE_CURRENT_LIST_DIR}/veld-io.cmake OPTIONAL)
endif()
if(TARGET veld::io AND Httplib_FOUND)
  include(${CMAKE_CURRENT_LIST_DIR}/veld-studio.cmake OPTIONAL)
endif()

foreach(veld_component IN LISTS veld_FIND_COMPONENTS)
  if(TARGET veld::${veld_component})
    set(veld_${veld_component}_FOUND TRUE)
  elseif(veld_FIND_REQUIRED_${veld_component})
    set(veld_FOUND FALSE)
    set(veld_NOT_FOUND_MESSAGE
      "No veld::${veld_component}: there is core; c; io, which needs pugixml, fmt, zlib, zstd, \
Recast, Draco and meshoptimizer; and, if Veld was built with VELD_STUDIO, studio, which needs \
cpp-httplib too.")
  endif()
endforeach()
