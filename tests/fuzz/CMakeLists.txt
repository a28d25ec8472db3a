# scripts/fuzz.sh runs it.
add_executable(veld_fuzz EXCLUDE_FROM_ALL targets.cpp)
veld_configure(veld_fuzz INTERNAL)
target_compile_options(veld_fuzz PRIVATE -fsanitize=fuzzer)
target_link_options(veld_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(veld_fuzz PRIVATE VELD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(veld_fuzz PRIVATE veld::io)
