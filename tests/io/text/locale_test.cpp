// A game may set any locale, such as one whose decimal mark is a comma.
#include <clocale>
#include <cstdlib>
#include <locale>

#include "expr/printed_number.hpp"
#include "io/support.hpp"
#include "veld/network_file.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

/// What comes of reading and writing a file of each kind.
std::vector<std::string> outcomes() {
  const std::filesystem::path scenes = VELD_SOURCE_DIR "/scenes";
  std::vector<std::string> all;
  for (const auto& entry : std::filesystem::directory_iterator(scenes)) {
    if (entry.path().extension() != ".xml") continue;
    all.push_back(to_xml(load_scene(entry.path())));
  }
  World world(load_scene(scenes / "savanna.xml"));
  world.step();
  all.push_back(std::to_string(world.hash()));
  all.push_back(printed_number(-1234.5F, true) + printed_number(1.5e-9, false));
  all.push_back(errors_in(in_species("<body speed='-1234.5'/>")).at(0));
  const Folder folder;
  const auto table = folder.write("table.csv", "near,act\n1.5,run\n1250.25,eat");
  for (const float number : load_examples(table, {.label = "act"}).examples.inputs) {
    all.push_back(Value(number).text);
  }
  return all;
}

TEST(Locale, ADecimalCommaInTheProcessChangesNothing) {
  const std::vector<std::string> plain = outcomes();
  ASSERT_EQ(setenv("LOCPATH", VELD_LOCALES, 1), 0);  // NOLINT(concurrency-mt-unsafe)
  const std::locale before = std::locale::global(std::locale("de_DE.UTF-8"));
  const std::string half = std::to_string(0.5);
  const std::vector<std::string> german = outcomes();
  std::locale::global(before);
  EXPECT_THAT(half, StartsWith("0,5"));
  EXPECT_EQ(german, plain);
}

}  // namespace
}  // namespace veld::test
