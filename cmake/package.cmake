set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The Veld authors")
set(CPACK_PACKAGE_CONTACT "The Veld authors")
set(CPACK_PACKAGE_DESCRIPTION "Libraries and a command line that run species described as data.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES /build/ /node_modules/ /[.]git/)
set(CPACK_STRIP_FILES ON)

# dpkg-shlibdeps finds what the program loads. The static libraries need these to be linked.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libhwy-dev (>= 1.0), libpugixml-dev, libfmt-dev, zlib1g-dev, libzstd-dev, \
librecast-dev, libdraco-dev, libmeshoptimizer-dev")
if(VELD_STUDIO)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libcpp-httplib-dev, pkg-config")
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

include(CPack)
