# The native part of the Python package. setup.py, in the project's root, builds it.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(veld_python MODULE WITH_SOABI
  commands.cpp
  experiments.cpp
  levels.cpp
  module.cpp
  rules.cpp
  scene.cpp
  world.cpp
)
set_target_properties(veld_python PROPERTIES OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden)
veld_configure(veld_python)
veld_optimise_lightly(veld_python)
target_compile_definitions(veld_python PRIVATE VELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(veld_python PRIVATE veld_replay veld_common pybind11::headers)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(veld_python PRIVATE LINKER:--as-needed,--exclude-libs,ALL,--strip-all)
endif()
install(TARGETS veld_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
