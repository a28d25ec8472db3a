# With VELD_UNITY, each folder compiles as one file, so its private names must differ.
# A file that Highway includes anew for each instruction set has to stay alone.
function(veld_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} highway REGEX "foreach_target[.]h")
    if(NOT highway)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "in_${folder}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# veld_join_folders(TARGET FOLDER...) has those folders, with all inside them, compile as one file.
# Each file more takes seconds, for the standard headers alone.
function(veld_join_folders target first)
  get_target_property(sources ${target} SOURCES)
  string(JOIN | folders ${first} ${ARGN})
  list(FILTER sources INCLUDE REGEX "^(${folders})/")
  string(MAKE_C_IDENTIFIER "in_${first}" group)
  foreach(source IN LISTS sources)
    get_source_file_property(united ${source} UNITY_GROUP)
    if(united)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Apple's standard library, for one, cannot read a float, and fast_float then does. Nor can it write
# one before macOS 13.3 and iOS 16.3.
include(CheckCXXSourceCompiles)
function(veld_check_charconv)
  set(CMAKE_CXX_STANDARD 20)
  check_cxx_source_compiles("#include <charconv>
    int main(int, char** words) { float x; std::from_chars(*words, *words + 1, x); }"
    VELD_READS_FLOATS)
  check_cxx_source_compiles("#include <charconv>
    int main(int, char** words) { std::to_chars(*words, *words + 1, 0.5F, std::chars_format::fixed); }"
    VELD_WRITES_FLOATS)
endfunction()
veld_check_charconv()
if(NOT VELD_READS_FLOATS)
  find_package(FastFloat REQUIRED)
endif()

# veld_configure(TARGET [INTERNAL]) sets what every target of this project is compiled with. Only an
# INTERNAL one sees the headers in src: the libraries, their tests, and the reference's generator.
function(veld_configure target)
  cmake_parse_arguments(PARSE_ARGV 1 arg INTERNAL "" "")
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(arg_INTERNAL)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  endif()
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(VELD_UNITY)
    veld_unite_folders(${target})
  endif()
  if(arg_INTERNAL AND NOT VELD_READS_FLOATS)
    target_compile_definitions(${target} PRIVATE VELD_FAST_FLOAT)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
  endif()
  if(WIN32)
    # Some libraries' headers bring in windows.h.
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE
      /W4 /utf-8 /fp:precise /permissive- /bigobj $<$<BOOL:${VELD_WERROR}>:/WX>)
  else()
    # The same bits everywhere need plain IEEE arithmetic, whatever flags the game builds with.
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      $<$<BOOL:${VELD_WERROR}>:-Werror>)
  endif()
  if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT target STREQUAL "veld_core")
    veld_compile_quickly(${target})
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # These notes are about passing vectors to code built by GCC 4.5, and no vector leaves Veld.
    target_compile_options(${target} PRIVATE -Wno-psabi)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12
     AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND target STREQUAL "veld_core")
    # Or it copies a struct of vectors 16 bytes at a time, and reading one back then stalls.
    target_compile_options(${target} PRIVATE -mmove-max=512
      $<$<VERSION_LESS:${CMAKE_CXX_COMPILER_VERSION},16>:-mstore-max=512>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND WIN32)
    # GCC keeps AVX vectors on a stack that it does not align there (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises these inside std::string and std::shared_ptr on correct code.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# For code that takes far longer to optimise than to run.
function(veld_compile_quickly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# For code whose time goes on the libraries, so more would only make the first `./dev run` slower.
function(veld_optimise_lightly target)
  if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
