#include <vector>

#include "c/support.hpp"

namespace veld::c_tests {
namespace {

std::vector<char> copy_of(const void* bytes, std::size_t size) {
  return {static_cast<const char*>(bytes), static_cast<const char*>(bytes) + size};
}

TEST(CSnapshot, AWorldGoesOnWithTheSameBitsFromMemoryBytesAndAFile) {
  const CWorld world = world_of(scene_of(meadow));
  run(world, 4);
  CSnapshot snapshot;
  PROBE(veld_snapshot_create, &snapshot.handle);
  EXPECT_EQ(veld_world_restore(world, snapshot), VELD_BAD_INPUT);
  PROBE(veld_world_save, world, snapshot);
  run(world, 8);
  const std::uint64_t expected = hash_of(world);
  PROBE(veld_world_restore, world, snapshot);
  run(world, 8);
  EXPECT_EQ(hash_of(world), expected);

  const void* bytes = nullptr;
  std::size_t size = 0;
  PROBE(veld_snapshot_to_bytes, snapshot, &bytes, &size);
  CSnapshot from_bytes;
  PROBE(veld_snapshot_from_bytes, bytes, size, &from_bytes.handle);
  refused(veld_snapshot_from_bytes(bytes, size - 1, &from_bytes.handle), VELD_BAD_INPUT,
          "snapshot");
  const ScratchFile file;
  PROBE(veld_snapshot_save, from_bytes, file.name());
  PROBE(veld_snapshot_destroy, &snapshot.handle);
  PROBE(veld_snapshot_load, file.name(), &snapshot.handle);
  std::uint64_t steps = 0;
  PROBE(veld_snapshot_steps, snapshot, &steps);
  EXPECT_EQ(steps, 4);
  CWorld resumed;
  PROBE(veld_world_from_snapshot, snapshot, nullptr, nullptr, 0, &resumed.handle);
  run(resumed, 8);
  EXPECT_EQ(hash_of(resumed), expected);
}

TEST(CRecording, AReplayFromAFilePassesThroughTheSameHashes) {
  const CWorld world = world_of(scene_of(meadow));
  CRecording recording;
  EXPECT_EQ(veld_world_stop_recording(world, &recording.handle), VELD_BAD_INPUT);
  run(world, 2);
  PROBE(veld_world_start_recording, world, 4);
  std::vector<std::uint64_t> hashes;
  for (int i = 0; i < 10; ++i) {
    ok(veld_agent_place(world, wolf, {static_cast<float>(40 + i), 50, 0}, nullptr));
    run(world, 1);
    hashes.push_back(hash_of(world));
  }
  PROBE(veld_world_stop_recording, world, &recording.handle);

  const void* bytes = nullptr;
  std::size_t size = 0;
  PROBE(veld_recording_to_bytes, recording, &bytes, &size);
  const std::vector<char> kept = copy_of(bytes, size);
  PROBE(veld_recording_destroy, &recording.handle);
  PROBE(veld_recording_from_bytes, kept.data(), size, &recording.handle);
  const ScratchFile file;
  PROBE(veld_recording_save, recording, file.name());
  CRecording loaded;
  PROBE(veld_recording_load, file.name(), &loaded.handle);
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  PROBE(veld_recording_steps, loaded, &first, &last);
  EXPECT_EQ(first, 2);
  EXPECT_EQ(last, 12);

  CWorld replay;
  PROBE(veld_replay_create, loaded, nullptr, nullptr, 0, &replay.handle);
  ok(veld_recording_destroy(&loaded.handle));
  bool stepped = false;
  for (const std::uint64_t hash : hashes) {
    PROBE(veld_replay_next, replay, &stepped);
    EXPECT_TRUE(stepped);
    EXPECT_EQ(hash_of(replay), hash);
  }
  ok(veld_replay_next(replay, &stepped));
  EXPECT_FALSE(stepped);
  PROBE(veld_replay_seek, replay, 9);
  EXPECT_EQ(hash_of(replay), hashes[6]);
  refused(veld_replay_next(world, &stepped), VELD_BAD_INPUT, "plays no recording");
}

TEST(CSnapshot, UnloadedAgentsComeBackWhereTheyWereInTheShiftedCoordinates) {
  Pair both(
      scene_text("<species name='a'/><spawn species='a' at='10 20'/>"
                 "<spawn species='a' at='90 20'/>"));
  PROBE(veld_world_shift_origin, both.c, veld_vec3{64, 0, 0});
  veld_vec3 origin{};
  PROBE(veld_world_origin, both.c, &origin);
  EXPECT_EQ(origin.x, 64);
  const void* bytes = nullptr;
  std::size_t size = 0;
  const veld_agent_id* ids = nullptr;
  int count = 0;
  PROBE(veld_world_unload_region, both.c, veld_vec3{-64, 0, 0}, veld_vec3{0, 64, 0}, &bytes, &size);
  refused(veld_world_load_agents(both.c, bytes, size - 1, &ids, &count), VELD_BAD_INPUT, "cut off");
  PROBE(veld_world_load_agents, both.c, bytes, size, &ids, &count);
  ASSERT_EQ(count, 1);
  PROBE(veld_world_unload_agents, both.c, ids, 1, &bytes, &size);
  PROBE(veld_world_load_agents, both.c, bytes, size, &ids, &count);

  const auto again = both.cpp.load_agents(both.cpp.unload_region({0, 0}, {64, 64}));
  both.cpp.load_agents(both.cpp.unload_agents(again));
  both.expect_same_after(2);
}

}  // namespace
}  // namespace veld::c_tests
