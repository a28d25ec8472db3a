// Scenes that would take too much time or memory are refused, and those just short of that run.
#include <array>

#include "io/support.hpp"
#include "veld/saved_file.hpp"
#include "worlds.hpp"

namespace veld::test {
namespace {

using worlds::species;
using worlds::world_of;

/// The text so many times, with each "#" as the number of that time.
std::string numbered(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += replaced(text, "#", std::to_string(i));
  return all;
}

std::size_t count_of(EventKind kind, const World& world) {
  return std::ranges::count(world.events(), kind, &Event::kind);
}

World chorus(std::size_t singers, int threads) {
  return world_of(species("a", repeated("<signal name='la'/>", 204)) +
                      "<spawn species='a' count='" + std::to_string(singers) + "'/>",
                  {.threads = threads});
}

TEST(Limits, SignalsUpToTheLimitOfAStepAllGoOut) {
  World world = chorus(2500, 1);  // 2,500 * 204 = 500,000 + 4 * 2,500
  world.step();
  EXPECT_EQ(count_of(EventKind::signal, world), 510'000);
}

TEST(Limits, MoreSignalsAreRefusedAlikeOnOneThreadAndTwo) {
  std::array<std::uint64_t, 2> hashes{};
  for (const int threads : {1, 2}) {
    World world = chorus(2501, threads);
    EXPECT_THAT([&] { world.step(); }, fails_with("at step 1 the agents send over 510004 signals"));
    EXPECT_EQ(count_of(EventKind::signal, world), 0);
    hashes[threads - 1] = world.hash();
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Limits, AStepBearsAMillionAndSaysThatItLeftOutTheRest) {
  World world = world_of(species("a", "<breed species='b' count='1000'/>") +
                         "<species name='b' limit='5000000'/><spawn species='a' count='1001'/>");
  EXPECT_THAT([&] { world.step(); }, fails_with("the births of one step past 1000000"));
  EXPECT_EQ(world.population(), 1001 + max_births);
}

TEST(Limits, SpeciesCannotMultiplyALargeParent) {
  const std::string parent =
      "<species name='p'><look note='" + std::string(1U << 20U, 'x') + "'/></species>";
  const auto family = [&](std::size_t heirs) {
    return in_scene(parent + numbered("<species name='s#' extends='p'/>", heirs));
  };
  EXPECT_THAT(errors_in(family(7)), IsEmpty());
  EXPECT_THAT(errors_in(family(8)), ElementsAre(HasSubstr("inherit over 8 MiB")));
}

TEST(Limits, InheritedNamesCountToo) {
  const auto heir_with = [](std::size_t vars) {
    return errors_in(in_scene("<species name='p'><vars " + numbered("a#='0' ", 600) +
                              "/></species>" + "<species name='q' extends='p'><vars " +
                              numbered("b#='0' ", vars) + "/></species>"));
  };
  EXPECT_THAT(heir_with(400), IsEmpty());
  EXPECT_THAT(heir_with(401), ElementsAre(HasSubstr("over 1000 vars")));
}

TEST(Limits, ASceneHearsAThousandDifferentSignals) {
  const auto hearing = [](std::size_t signals) {
    const std::string handlers = numbered("<on signal='s#'><die/></on>", signals);
    return errors_in(in_scene(species("a", handlers)));
  };
  EXPECT_THAT(hearing(1000), IsEmpty());
  EXPECT_THAT(hearing(1001), ElementsAre(HasSubstr("over 1000 different signals")));
}

TEST(Limits, AnExpressionHasALength) {
  const auto sum_of = [](std::size_t terms) {
    return errors_in(in_species("<params p='1" + repeated("+1", terms - 1) + "'/>"));
  };
  EXPECT_THAT(sum_of(32'768), IsEmpty());
  EXPECT_THAT(sum_of(32'769), ElementsAre(HasSubstr("at most 65536 characters")));
}

TEST(Limits, ACheckEndsAtAThousandErrors) {
  const std::vector<std::string> errors =
      errors_in(in_scene(numbered("<spawn species='nobody#'/>", 1500)));
  ASSERT_EQ(errors.size(), 1000);
  EXPECT_THAT(errors[998], HasSubstr("nobody998"));
  EXPECT_THAT(errors.back(), HasSubstr("the check ended early"));
}

TEST(Limits, AHugeFileOfAnotherKindIsNotReadAsASnapshot) {
  const Folder folder;
  const std::filesystem::path film = folder.write("film.mkv", "a film");
  std::filesystem::resize_file(film, 1U << 30U);  // sparse
  EXPECT_THAT([&] { static_cast<void>(load_snapshot(film)); }, fails_with("is not a snapshot"));
}

TEST(Vectors, ACommaInsideANumberIsNotTakenForTwoParts) {
  const auto spawn_at = [](const std::string& at) {
    return errors_in(in_scene("<species name='a'/><spawn species='a' at='" + at + "'/>"));
  };
  for (const char* sound : {"1,5", "1,0", "1,0.5", "1, 05"})
    EXPECT_THAT(spawn_at(sound), IsEmpty());
  for (const char* unclear : {"1,000", "1,05"}) {
    EXPECT_THAT(spawn_at(unclear), ElementsAre(HasSubstr("a comma inside a number")));
  }
}

}  // namespace
}  // namespace veld::test
