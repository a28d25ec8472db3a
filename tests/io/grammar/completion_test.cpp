#include "veld/tools/completion.hpp"

#include "io/support.hpp"

namespace veld {
namespace {

std::vector<std::string> labels_after(std::string_view before, const Scene& scene = {}) {
  std::vector<std::string> labels;
  for (const Completion& each : completions_after(before, scene).candidates) {
    labels.push_back(each.label);
  }
  return labels;
}

TEST(Completion, ReplacesTheWordThatIsBeingTyped) {
  const Completions found = completions_after("<scene><spe", {});
  EXPECT_EQ(found.from, 8U);
  EXPECT_EQ(found.candidates.at(0).kind, Completion::Kind::element);
  EXPECT_THAT(labels_after("<scene><spe"), testing::Contains("species"));
  EXPECT_THAT(labels_after("<scene><!-- <spe"), testing::IsEmpty());
}

TEST(Completion, LeavesOutAnAttributeThatIsWritten) {
  const auto labels = labels_after("<scene><species name='a'><body speed='1' ");
  EXPECT_THAT(labels, testing::Contains("radius"));
  EXPECT_THAT(labels, testing::Not(testing::Contains("speed")));
}

TEST(Completion, OffersTheParamsThatASpeciesInherits) {
  const Scene scene{.species = {{.name = "animal", .params = {{"pace", 3}}},
                                {.name = "deer", .extends = "animal"}}};
  EXPECT_THAT(labels_after("<scene><species name='deer'><body speed='2 * ", scene),
              testing::Contains("pace"));
}

}  // namespace
}  // namespace veld
