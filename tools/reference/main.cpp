// Makes the scene reference and the XSD from the tables that the reader itself works from.
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>
#include <string_view>

#include "reference.hpp"
#include "veld/tools/files.hpp"

namespace {

bool is_current(const std::filesystem::path& file, const std::string& text) {
  std::string written = veld::read_file(file);
  std::erase(written, '\r');  // as git may check it out on Windows
  if (written == text) return true;
  std::cerr << veld::path_text(file) << " is out of date; build the target \"reference\"\n";
  return false;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view verb = argc == 3 ? argv[1] : "";
  if (verb != "write" && verb != "check") {
    std::cerr << "usage: veld_reference write|check DOCS_FOLDER\n";
    return 2;
  }
  const std::filesystem::path docs = argv[2];
  bool current = true;
  for (const auto& [name, text] : {std::pair("reference.md", veld::reference_page()),
                                   std::pair("scene.xsd", veld::scene_xsd())}) {
    if (verb == "write") veld::write_file(docs / name, text);
    current = is_current(docs / name, text) && current;
  }
  return current ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
