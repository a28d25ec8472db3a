find_package(pugixml 1.11 REQUIRED)

veld_add_tests(veld_io_tests
  SOURCES
    aiobjects/hunt_test.cpp
    aiobjects/reader_test.cpp
    files/atomic_file_test.cpp
    files/file_source_test.cpp
    grammar/completion_test.cpp
    maps/support.cpp
    maps/text_test.cpp
    maps/tiled_diamonds_test.cpp
    maps/tiled_invariance_test.cpp
    maps/tiled_objects_test.cpp
    maps/tiled_project_test.cpp
    maps/tiled_shapes_test.cpp
    maps/tiled_support.cpp
    maps/tiled_test.cpp
    maps/tiled_tiles_test.cpp
    networks/examples_test.cpp
    networks/onnx_test.cpp
    networks/operators_test.cpp
    networks/tensors_test.cpp
    scenes/limits_test.cpp
    scenes/loader_test.cpp
    scenes/scene_file_test.cpp
    scenes/scene_map_test.cpp
    scenes/scene_reader_test.cpp
    scenes/scene_watcher_test.cpp
    scenes/scene_writer_test.cpp
    support.cpp
    text/encoding_test.cpp
    tools_test.cpp
    xml/xml_test.cpp
  LIBRARIES veld::io pugixml::pugixml)
veld_join_folders(veld_io_tests scenes files grammar text xml)
set_source_files_properties(support.cpp tools_test.cpp PROPERTIES UNITY_GROUP in_scenes)

find_program(VELD_LOCALEDEF localedef)
if(VELD_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE AND NOT CMAKE_CROSSCOMPILING
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # glibc leaks its copy of LOCPATH
  set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
  add_custom_command(OUTPUT ${locales}/de_DE.UTF-8/LC_NUMERIC
    COMMAND ${CMAKE_COMMAND} -E make_directory ${locales}
    COMMAND ${VELD_LOCALEDEF} -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8)
  target_sources(veld_io_tests PRIVATE text/locale_test.cpp ${locales}/de_DE.UTF-8/LC_NUMERIC)
  target_compile_definitions(veld_io_tests PRIVATE VELD_LOCALES="${locales}")
endif()
