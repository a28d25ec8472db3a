find_package(fmt 8 REQUIRED)

add_executable(veld_reference reference/limits.cpp reference/main.cpp reference/page.cpp reference/xsd.cpp)
veld_configure(veld_reference INTERNAL)
target_link_libraries(veld_reference PRIVATE veld::io fmt::fmt)

add_custom_target(reference
  COMMAND veld_reference write ${PROJECT_SOURCE_DIR}/docs
  COMMENT "Writing docs/reference.md and docs/scene.xsd")
add_test(NAME Reference.IsUpToDate COMMAND veld_reference check ${PROJECT_SOURCE_DIR}/docs)

find_program(VELD_XMLLINT xmllint)
if(VELD_XMLLINT)
  add_test(NAME Reference.TheSchemaAcceptsTheScenesAndRefusesMistakes
    COMMAND ${CMAKE_COMMAND} -DXMLLINT=${VELD_XMLLINT} -DROOT=${PROJECT_SOURCE_DIR}
            -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/validate_scenes.cmake)
endif()
