# cmake -DFOLDER=... -DNAMES=a,b -DFUNCTION=... -DOUTPUT=... -P embed.cmake writes the C++ of a
# function that gives those files by name.
string(REPLACE "," ";" names "${NAMES}")
set(code "#include <string_view>\n\nnamespace veld::studio {\n\n")
string(APPEND code "std::string_view ${FUNCTION}(std::string_view name) {\n")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} digits HEX)
  # Not as a string, whose length MSVC limits.
  string(REGEX REPLACE "(................................)" "\\1\n" digits "${digits}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${digits}")
  string(APPEND code "  if (name == \"${name}\") {\n"
    "    static const unsigned char bytes[] = {\n${bytes}0};\n"
    "    return {reinterpret_cast<const char*>(bytes), sizeof(bytes) - 1};\n  }\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return {};\n}\n\n}  // namespace veld::studio\n")
