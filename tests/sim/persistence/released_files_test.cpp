// Files that each version of the format wrote. None is ever changed: see tests/saved/README.md.
#include <fstream>

#include "base/digest.hpp"
#include "sim/support.hpp"

namespace veld::worlds {
namespace {

struct Kept {
  std::filesystem::path file;
  std::uint64_t steps = 0;
  std::size_t agents = 0;
  std::uint64_t digest = 0;
  std::uint64_t digest_at_end = 0;
};

std::vector<Kept> kept_files(const std::string& extension) {
  const std::filesystem::path folder = VELD_SOURCE_DIR "/tests/saved";
  std::ifstream list(folder / "expected.txt");
  std::vector<Kept> all;
  std::string name;
  for (Kept kept; list >> name >> std::dec >> kept.steps >> kept.agents >> std::hex >>
                  kept.digest >> kept.digest_at_end;) {
    kept.file = folder / name;
    if (name.ends_with(extension)) all.push_back(kept);
  }
  return all;
}

/// Of what a game can read of a world, which unlike its hash is the same in every release.
std::uint64_t digest_of(const World& world) {
  Digest digest;
  const auto add = [&](Vec3 v) { digest.add(Digest(v.x, v.y, v.z).value()); };
  for (const SpeciesInfo& species : world.species()) {
    for (const Agent agent : world.agents(species.name)) {
      digest.add(Digest(agent.id().number(), agent.state(), agent.user_data()).value());
      for (const Vec3 v : {agent.position(), agent.velocity(), agent.pose().heading}) add(v);
      for (const std::string_view var : species.vars) digest.add(agent.var(var));
    }
  }
  for (const GridView& grid : world.grids()) {
    for (const float value : grid.values) digest.add(value);
  }
  for (const Shape& shape : world.obstacles()) add(shape.points[0]);
  return digest.value();
}

void expect_as_kept(const World& world, const Kept& kept) {
  EXPECT_EQ(world.steps(), kept.steps);
  EXPECT_EQ(world.population(), kept.agents);
  EXPECT_EQ(digest_of(world), kept.digest) << std::hex << digest_of(world);
}

TEST(ReleasedFiles, EverySnapshotOpensWholeAndGoesOnAsItDid) {
  const std::vector<Kept> all = kept_files(".snapshot");
  ASSERT_GE(all.size(), 5);
  for (const Kept& kept : all) {
    SCOPED_TRACE(kept.file);
    World world = World::from_snapshot(load_snapshot(kept.file));
    expect_as_kept(world, kept);
    run(world, 30);
    EXPECT_EQ(digest_of(world), kept.digest_at_end) << std::hex << digest_of(world);
  }
}

TEST(ReleasedFiles, EveryRecordingReplays) {
  const std::vector<Kept> all = kept_files(".recording");
  ASSERT_GE(all.size(), 1);
  for (const Kept& kept : all) {
    SCOPED_TRACE(kept.file);
    Replay replay(load_recording(kept.file));
    expect_as_kept(replay.world(), kept);
    while (replay.next()) {
    }
    EXPECT_EQ(digest_of(replay.world()), kept.digest_at_end)
        << std::hex << digest_of(replay.world());
  }
}

}  // namespace
}  // namespace veld::worlds
