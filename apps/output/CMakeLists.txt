find_package(fmt 8 REQUIRED)

# What the command line and the benchmarks both print and draw with.
add_library(veld_output STATIC console.cpp figure.cpp svg.cpp view.cpp)
veld_configure(veld_output)
veld_optimise_lightly(veld_output)
target_include_directories(veld_output PUBLIC .)
target_link_libraries(veld_output PUBLIC veld::io fmt::fmt)
