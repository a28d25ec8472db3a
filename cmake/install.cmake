include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/veld)

# Each library is exported apart, so that a user of the core needs nothing that veld::io links.
foreach(library core io c studio)
  if(TARGET veld_${library})
    install(TARGETS veld_${library} EXPORT veld-${library})
    install(EXPORT veld-${library} NAMESPACE veld:: DESTINATION ${package_dir})
  endif()
endforeach()
if(TARGET veld_cli)
  install(TARGETS veld_cli)
endif()
if(TARGET veld_c)
  install(DIRECTORY bindings/csharp DESTINATION ${CMAKE_INSTALL_DATADIR}/veld)
endif()
install(DIRECTORY include/veld DESTINATION include)
install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/veld)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

write_basic_package_version_file(veld-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/veld-config.cmake veld-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/veld-config.cmake cmake/FindZstd.cmake cmake/FindHttplib.cmake
  cmake/FindRecast.cmake cmake/FindDraco.cmake cmake/FindMeshoptimizer.cmake cmake/find_library.cmake
  ${PROJECT_BINARY_DIR}/veld-config-version.cmake DESTINATION ${package_dir})
