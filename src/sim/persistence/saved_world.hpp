#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/archive.hpp"
#include "nav/mesh/tiling/shared_tile.hpp"
#include "sim/state/herd.hpp"
#include "veld/error.hpp"
#include "veld/scene.hpp"

namespace veld {

struct Simulation;

/// What a `Snapshot` holds.
struct SavedWorld {
  std::shared_ptr<const Scene> scene;  // null while it is empty
  std::uint64_t step = 0;
  Bytes state;
  Bytes cache;  // as `Archive::cache`; it may be empty, and no file holds it
  std::vector<navmesh::SharedTile> tiles;  // that the game added to the navmesh
  Archive::Origin origin = Archive::Origin::own;
  std::string name;  // for messages, if it is foreign

  /// A scene that is the one `before` is not stored again, and nor is any of the `tiles_before`.
  void transfer(Archive& archive, const std::shared_ptr<const Scene>& before = nullptr,
                std::span<const navmesh::SharedTile> tiles_before = {});
};

/// With a cache it takes more memory, and less time to restore.
void save_world(Simulation& simulation, SavedWorld& saved, bool with_cache = true);
/// All of it happens, or none.
void restore_world(Simulation& simulation, const SavedWorld& saved);

/// All of a world's state. It is read into a world of the same scene.
void transfer_state(Archive& archive, Simulation& simulation);
/// A digest of the scene and of what a snapshot would hold, so the two cannot drift apart. It
/// allocates nothing.
[[nodiscard]] std::uint64_t hash_state(Simulation& simulation);

/// Throws `Error` if it is empty.
[[nodiscard]] const SavedWorld& filled(const SavedWorld& saved);

/// Runs `work`, and puts the name of the file before any `Error` that it throws about one.
template <class Work>
auto about_file(std::string_view name, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (name.empty() || error.kind() != ErrorKind::bad_input) throw;
    throw Error(std::string(name) + ": " + error.what());
  }
}

/// The game's changes to the level. What is read replaces any earlier state of the same scene.
void transfer_level(Archive& archive, Simulation& simulation);
/// The parts of that for a navmesh: its tiles, areas and links, and the rows that they are in.
void transfer_mesh_edits(Archive& archive, Simulation& simulation);
void transfer_mesh_layout(Archive& archive, navmesh::Graph& graph);
/// Gives the areas and links the costs and doors that they began with.
void undo_mesh_terms(Simulation& simulation);
void share_tiles(const Simulation& simulation, std::vector<navmesh::SharedTile>& tiles);
void transfer_shared_tiles(Archive& archive, std::vector<navmesh::SharedTile>& tiles,
                           std::span<const navmesh::SharedTile> before);
/// The plans and the fields. The herds, the ids, the obstacles and the level come first.
void transfer_ways(Archive& archive, Simulation& simulation);
/// Orders, tasks and controls.
void transfer_commands(Archive& archive, Simulation& simulation);

/// It is read into a herd of the same species. The pool of ids checks its indices afterwards.
void transfer_herd(Archive& archive, Herd& herd, const CompiledSpecies& species, NamePool& names);

void transfer_remainders(Archive& archive, Herd& herd);

/// Whether a position or a velocity is one that a world could have come to.
inline bool is_plausible(Point point) { return length(point) < 1e18F; }

}  // namespace veld
