// libFuzzer's targets, of which VELD_FUZZ names one. Any outcome but an `Error` is a find.
#include <cmath>
#include <cstdlib>
#include <map>

#include "base/binary_file.hpp"
#include "io/files/reading.hpp"
#include "veld/veld.hpp"

namespace veld::fuzz {
namespace {

constexpr std::size_t most_agents = 3000;

/// A world's arrays may ask for any amount, and must then be refused cleanly.
const WorldOptions frugal{
    .threads = 1,
    .allocator = {[](void*, std::size_t bytes, std::size_t alignment) -> void* {
                    if (bytes > (1U << 20U)) return nullptr;
                    return ::operator new (bytes, std::align_val_t{alignment});
                  },
                  [](void*, void* memory, std::size_t, std::size_t alignment) {
                    ::operator delete (memory, std::align_val_t{alignment});
                  }}};

void require(bool truth) {
  if (!truth) std::abort();
}

void run_a_little(World& world) {
  for (int i = 0; i < 4 && world.population() <= most_agents; ++i) world.step();
  for (const SpeciesInfo& species : world.species()) {
    for (const Agent agent : world.agents(species.name)) {
      const Vec3 sum = agent.position() + agent.velocity();
      require(std::isfinite(sum.x + sum.y + sum.z));
    }
  }
}

/// With a checksum that fits, so that the readers behind it are reached.
Bytes resealed(std::string_view file, std::string_view magic) {
  constexpr std::size_t header = 20;
  constexpr std::size_t checksum = 8;
  if (file.size() < header + checksum) throw Error("too short");
  return wrap_file({magic, "file"},
                   std::as_bytes(std::span(file)).subspan(header, file.size() - header - checksum));
}

/// Has `load` find the bytes in any file named "input", and the others among the shipped scenes.
template <class Load>
auto loading(std::string_view bytes, const Load& load) {
  const ReadGuard given([&](const std::filesystem::path& path, SizeLimit) {
    return path.stem() == "input" ? std::optional(std::string(bytes)) : std::nullopt;
  });
  const ReadGuard confined(guard_for({VELD_SOURCE_DIR "/scenes"}, {}));
  return load();
}

Scene scene_in(std::string_view bytes) {
  return loading(bytes, [] { return load_scene(VELD_SOURCE_DIR "/scenes/input.xml"); });
}

void read_scene(std::string_view bytes) { static_cast<void>(to_xml(scene_in(bytes))); }

void step_scene(std::string_view bytes) {
  World world(scene_in(bytes), frugal);
  run_a_little(world);
  const Bytes saved = world.save().to_bytes();
  try {
    require(World::from_snapshot(Snapshot::from_bytes(saved), frugal).hash() == world.hash());
  } catch (const Error& error) {
    require(error.kind() == ErrorKind::out_of_memory);
  }
}

void read_map(std::string_view bytes) {
  const auto load = [&](const MapOptions& options) {
    loading(bytes, [&] { return load_map(VELD_SOURCE_DIR "/scenes/maps/input.map", options); });
  };
  load({});
  load({.blocks = "walls", .costs = "cost"});  // without these, a Tiled map paints nothing
  load({.blocks = "collision shapes"});
}

void read_mesh(std::string_view bytes) {
  if (!bytes.starts_with("VELDMESH")) {
    loading(bytes, [] { return load_level("input.obj"); });
    return;
  }
  const Bytes sealed = resealed(bytes, "VELDMESH");
  const NavMesh mesh(loading({reinterpret_cast<const char*>(sealed.data()), sealed.size()},
                             [] { return load_navmesh("input.navmesh"); }));
  static_cast<void>(mesh.nearest({1, 2, 3}));
}

void read_table(std::string_view bytes) {
  loading(bytes, [] { return load_examples("input.csv", {.label = "state"}); });
}

void read_network(std::string_view bytes) {
  const Network network = loading(bytes, [] { return load_network("input.onnx"); });
  for (const float output : evaluate(network, std::vector<float>(network.inputs(), 1))) {
    require(std::isfinite(output));
  }
}

void read_saved(std::string_view bytes) {
  if (bytes.starts_with("VELDTAPE")) {
    Replay replay(Recording::from_bytes(resealed(bytes, "VELDTAPE")), frugal);
    for (int calls = 0; calls < 10 && replay.world().population() <= most_agents; ++calls)
      replay.next();
    return;
  }
  World world = World::from_snapshot(Snapshot::from_bytes(resealed(bytes, "VELDSNAP")), frugal);
  run_a_little(world);
}

using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string_view, Target> targets = {
      {"scene", read_scene}, {"steps", step_scene},     {"map", read_map},    {"mesh", read_mesh},
      {"table", read_table}, {"network", read_network}, {"saved", read_saved}};
  const char* const name = std::getenv("VELD_FUZZ");
  return targets.at(name != nullptr ? name : "scene");
}

}  // namespace
}  // namespace veld::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const veld::fuzz::Target target = veld::fuzz::chosen_target();
  try {
    target({reinterpret_cast<const char*>(bytes), size});
  } catch (const veld::Error&) {
    return 0;
  } catch (const std::bad_alloc&) {
    return 0;  // from the frugal allocator
  }
  return 0;
}
