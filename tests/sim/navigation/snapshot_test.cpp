// The level and the ways on it, through snapshots, reloads and a lack of memory.
#include <array>
#include <cstring>
#include <new>

#include "base/binary_file.hpp"
#include "sim/navigation/changing_levels.hpp"

namespace veld::worlds {
namespace {

using SavedWays = OnEachLevel;

/// Searches take several steps at the first, and fields at the second.
TEST_P(SavedWays, GoOnWithTheSameBitsFromEveryStep) {
  constexpr std::size_t steps = 70;
  constexpr std::size_t ahead = 4;
  for (const int budget : {14, 150}) {
    const Scene scene = scene_of(busy_rooms(), budget);
    World world(scene);
    std::vector<Snapshot> saved;
    std::vector<std::uint64_t> hashes;
    for (std::size_t step = 0; step < steps + ahead; ++step) {
      saved.push_back(world.save());
      play(world, 1);
      hashes.push_back(world.hash());
    }

    World other(scene);
    for (std::size_t turn = 0; turn < steps; ++turn) {
      const std::size_t from = turn * 29 % steps;
      SCOPED_TRACE("budget " + std::to_string(budget) + ", from step " + std::to_string(from));
      other.restore(turn % 3 == 0 ? Snapshot::from_bytes(saved[from].to_bytes()) : saved[from]);
      for (std::size_t step = from; step < from + ahead; ++step) {
        play(other, 1);
        ASSERT_EQ(other.hash(), hashes[step]);
      }
      // So work that nobody has seen yet is the same too.
      ASSERT_TRUE(other.save().to_bytes() == saved[from + ahead].to_bytes());
      set_door(other, "south", turn % 2 == 0 ? 7 : TileMap::wall);
      other.step();
    }
  }
}

TEST_P(SavedWays, AWorldThatIsLoadedAnewAtEveryStepKeepsUp) {
  World world(scene_of(busy_rooms(), 40));
  World copy = World::from_snapshot(world.save());
  for (int step = 0; step < 60; ++step) {
    play(world, 2);
    play(copy, 2);
    ASSERT_EQ(copy.hash(), world.hash()) << step;
    copy = World::from_snapshot(Snapshot::from_bytes(copy.save().to_bytes()));
  }
}

/// The level's part comes last. At the start it has under 600 bytes, and nothing before it grows
/// much.
TEST_P(SavedWays, DamagedOnesAreRefusedOrRun) {
  constexpr FileFormat kind{"VELDSNAP", "snapshot", saved_format_version};
  constexpr std::array<std::uint32_t, 10> words{
      0, 1, 2, 15, 0xFFFFFFFF, 0xFFFFFFF1, 0x7F800000, 0x7FC00000, 0x7F7FFFFF, 0xBF800000};
  World world(scene_of(busy_rooms(), 40));
  const std::size_t start = unwrap_file(kind, world.save().to_bytes()).content.size() - 600;
  World victim = World::from_snapshot(world.save());
  Random random(3);
  int refused = 0;
  int accepted = 0;
  for (int round = 0; round < 150; ++round) {
    play(world, 3);
    const Bytes whole = world.save().to_bytes();
    const std::span<const std::byte> content = unwrap_file(kind, whole).content;
    Bytes bytes(content.begin(), content.end());
    for (std::size_t left = 1 + random.below(3); left > 0; --left) {
      std::byte* const place = &bytes[start + random.below(bytes.size() - start - 3)];
      if (random.below(2) == 0) {
        *place ^= static_cast<std::byte>(1U << random.below(8));
      } else {
        std::memcpy(place, &words[random.below(words.size())], 4);
      }
    }
    try {
      victim.restore(Snapshot::from_bytes(wrap_file(kind, bytes)));
    } catch (const Error&) {
      ++refused;
      continue;
    }
    ++accepted;
    for (int step = 0; step < 5; ++step) play(victim, 3);
    for (const Agent agent : victim.agents("scout")) ASSERT_LT(norm(agent.position()), 50) << round;
  }
  EXPECT_GT(refused, 10);
  EXPECT_GT(accepted, 10);
}

TEST(SavedLevel, TakesRoomOnlyForWhatHasChanged) {
  const auto growth = [](std::size_t side) {
    World world =
        world_of(level_of(std::vector(side, std::string(side, '.'))) +
                 species("a", "<navigate at='9 9'/>", runner_body) + spawn_at("a", "1 1"));
    const std::size_t before = world.save().to_bytes().size();
    world.set_tile({5, 5}, TileMap::wall);
    run(world, 5);
    return world.save().to_bytes().size() - before;
  };
  EXPECT_EQ(growth(100), growth(12));
}

TEST(SavedLevel, ASearchIsDroppedWithTheGridThatItWasOn) {
  World world =
      world_of(two_rooms("budget='1'") +
               species("a", "<navigate at='12.5 3.5'/>", "<params r='0.3'/><body radius='r'/>") +
               spawn_at("a", "1.5 4.5"));
  run(world, 4);
  world.set_param("a", "r", 0.8F);
  World copy = World::from_snapshot(world.save());
  run(world, 200);
  run(copy, 200);
  EXPECT_GT(place_of(world).x, 3);
  EXPECT_EQ(copy.hash(), world.hash());
}

class Errand : public OnEachLevel {
 protected:
  /// From beside the north door to the other room, with a field if there can be one.
  static Scene errand(const std::string& way, int budget = 1000) {
    const std::string chosen = has_fields() ? way : "own";
    return scene_of(
        species("a", "<navigate way='" + chosen + "' at='" + at({9, 1}) + "'/>", body()) +
            spawn_at("a", at({2, 1})),
        budget);
  }

  static bool goes_by_the_south_door(World& world) {
    while (place_of(world).x < 5.5F && world.steps() < 100) world.step();
    return distance(place_of(world), point({5, 5})) < 1;
  }
};

using ReloadedWays = Errand;

TEST_P(ReloadedWays, ADoorThatTheGameShutStaysShut) {
  World world(errand("own"));
  set_door(world, "north", TileMap::wall);
  run(world, 3);
  world.reload(errand("shared"));
  world.reload(errand("own"));
  EXPECT_TRUE(goes_by_the_south_door(world));
  EXPECT_EQ(count_events(world, 60, EventKind::arrived), 1);
}

TEST_P(ReloadedWays, NobodyArrivesTwice) {
  for (const char* const way : {"own", "shared"}) {
    World world(errand(way));
    int arrivals = 0;
    for (int round = 0; round < 8; ++round) {
      arrivals += count_events(world, 10, EventKind::arrived);
      world.reload(errand(way));
    }
    EXPECT_EQ(arrivals, 1) << way;
  }
}

TEST_P(ReloadedWays, AChangeThatHasNoPlaceIsDropped) {
  World world(scene_of("", 1));
  set_door(world, "south", TileMap::wall);
  Scene scene = parse_scene("<scene version='1'><world rate='10'/></scene>");
  if (on_tiles()) {
    scene.world.tiles = std::make_shared<const TileMap>(3, 3);
  } else if (on_mesh()) {
    scene.world.space = "3d";
    scene.world.navmesh.data = std::make_shared<const MeshData>(
        MeshData{.polygons = {{.corners = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}}}});
  } else {
    scene.world.waypoints = {{.name = "w5_5", .at = "0 0"}};
  }
  world.reload(scene);
  world.reload(errand("own"));
  set_door(world, "north", TileMap::wall);
  EXPECT_TRUE(goes_by_the_south_door(world));
}

/// Fails one allocation.
struct Miser {
  long before_failing = -1;

  [[nodiscard]] WorldOptions options() {
    const auto allocate = [](void* user, std::size_t bytes, std::size_t alignment) -> void* {
      if (static_cast<Miser*>(user)->before_failing-- == 0) return nullptr;
      return ::operator new (bytes, std::align_val_t{alignment});
    };
    const auto release = [](void*, void* memory, std::size_t, std::size_t alignment) {
      ::operator delete (memory, std::align_val_t{alignment});
    };
    return {.threads = 1, .allocator = {allocate, release, this}};
  }
};

using WaysWithoutMemory = Errand;

TEST_P(WaysWithoutMemory, AnyAllocationMayFailAndTheAgentArrives) {
  for (const char* const way : {"own", "shared"}) {
    const Scene scene = errand(way, 100);
    long failures = 0;
    for (long n = 0; n == failures; ++n) {
      SCOPED_TRACE(std::string(way) + ", allocation " + std::to_string(n));
      Miser miser;
      World world(scene, miser.options());
      miser.before_failing = n;
      bool told = false;
      while (world.steps() < 70) {
        try {
          if (world.steps() == 1) set_door(world, "north", TileMap::wall);
          told = count_events(world, 1, EventKind::arrived) > 0 || told;
        } catch (const std::bad_alloc&) {
          ++failures;
          const Snapshot saved = Snapshot::from_bytes(world.save().to_bytes());
          EXPECT_EQ(World::from_snapshot(saved).hash(), world.hash());
        }
      }
      ASSERT_THAT(place_of(world), is_near(point({9, 1}), 0.5));
      ASSERT_TRUE(told);
    }
    EXPECT_GT(failures, 10);
  }
}

TEST_P(WaysWithoutMemory, AWarmRollBackNeedsNone) {
  Miser miser;
  World world(scene_of(busy_rooms(), 150), miser.options());
  run(world, 5);
  const Snapshot start = world.save();
  Snapshot later;
  const auto roll_back = [&] {
    world.restore(start);
    set_door(world, "north", 2);
    set_door(world, "south", TileMap::wall);
    run(world, 3);
    world.save(later);
    world.restore(start);
    world.restore(later);
  };
  // The world and its spare take turns, and so do the two halves of each field.
  for (int round = 0; round < 8; ++round) roll_back();
  miser.before_failing = 0;
  EXPECT_NO_THROW(roll_back());
}

const auto each_level = testing::Values("tiles", "waypoints", "mesh");
const auto level_name = [](const auto& level) { return level.param; };
INSTANTIATE_TEST_SUITE_P(Levels, SavedWays, each_level, level_name);
INSTANTIATE_TEST_SUITE_P(Levels, ReloadedWays, each_level, level_name);
INSTANTIATE_TEST_SUITE_P(Levels, WaysWithoutMemory, each_level, level_name);

}  // namespace
}  // namespace veld::worlds
