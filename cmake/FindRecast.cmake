# Gives Recast::Recast and Recast::Detour, and the rest of Detour where it is there. Debian's
# package carries no CMake files. A game that builds Recast itself can define these targets first.
if(TARGET Recast::Recast AND TARGET Recast::Detour)
  set(Recast_FOUND TRUE)
  return()
endif()

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
mark_as_advanced(Recast_INCLUDE_DIR)
foreach(recast_part Recast Detour DetourCrowd DetourTileCache)
  find_library(Recast_${recast_part}_LIBRARY NAMES ${recast_part} ${recast_part}-d)
  mark_as_advanced(Recast_${recast_part}_LIBRARY)
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast
  REQUIRED_VARS Recast_Recast_LIBRARY Recast_Detour_LIBRARY Recast_INCLUDE_DIR)

foreach(recast_part Recast Detour DetourCrowd DetourTileCache)
  if(Recast_FOUND AND Recast_${recast_part}_LIBRARY)
    add_library(Recast::${recast_part} UNKNOWN IMPORTED)
    set_target_properties(Recast::${recast_part} PROPERTIES
      IMPORTED_LOCATION ${Recast_${recast_part}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${Recast_INCLUDE_DIR})
  endif()
endforeach()
