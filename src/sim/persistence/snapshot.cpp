#include "veld/snapshot.hpp"

#include "base/binary_file.hpp"
#include "base/boxed.hpp"
#include "scene/schema/stored_scene.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/persistence/migration.hpp"
#include "sim/persistence/saved_world.hpp"

namespace veld {
namespace {

constexpr FileFormat snapshot_kind{"VELDSNAP", "snapshot", saved_format_version};

/// The game's own behaviours take the place of any that the snapshot has.
Scene scene_for(const Simulation& simulation, const Scene& saved) {
  Scene scene = saved;
  scene.custom_behaviours = simulation.scene.custom_behaviours;
  add_customs(scene, saved.custom_behaviours);
  return scene;
}

/// An earlier one does not, so it needs navmeshes that have had no other changes.
bool holds_layouts(const SavedWorld& saved) {
  Archive archive(saved.state, saved.origin);
  transfer_version(archive);
  return archive.version() >= 4;
}

}  // namespace

const SavedWorld& filled(const SavedWorld& saved) {
  if (!saved.scene) throw Error("the snapshot is empty; fill it with World::save first");
  return saved;  // NOLINT(bugprone-return-const-ref-from-parameter): a snapshot holds it
}

void SavedWorld::transfer(Archive& archive, const std::shared_ptr<const Scene>& before,
                          std::span<const navmesh::SharedTile> tiles_before) {
  constexpr std::uint8_t has_scene_before = 1;
  constexpr std::uint8_t has_tiles = 2;
  auto form = static_cast<std::uint8_t>((scene == before ? has_scene_before : 0) +
                                        (tiles.empty() ? 0 : has_tiles));
  archive.choice(form, std::uint8_t{has_scene_before + has_tiles});
  const bool as_before = (form & has_scene_before) != 0;
  archive.require(before || !as_before, "a scene");
  Scene copy = archive.reads() || as_before ? Scene{} : *scene;
  if (!as_before) archive(copy);
  archive(step, state);
  if ((form & has_tiles) != 0) transfer_shared_tiles(archive, tiles, tiles_before);
  if (!archive.reads()) return;
  scene = before;
  if (!as_before) scene = std::make_shared<const Scene>(std::move(copy));
  origin = Archive::Origin::foreign;
}

void save_world(Simulation& simulation, SavedWorld& saved, bool with_cache) {
  if (!simulation.saved_scene) {
    simulation.saved_scene = std::make_shared<const Scene>(simulation.scene);
  }
  saved.scene.reset();  // in case memory runs out
  saved.state.clear();
  saved.cache.clear();
  saved.name.clear();
  Archive archive(saved.state);
  Archive cache(saved.cache);
  if (with_cache) archive.set_cache(&cache);
  transfer_state(archive, simulation);
  share_tiles(simulation, saved.tiles);
  saved.step = simulation.step;
  saved.origin = Archive::Origin::own;
  saved.scene = simulation.saved_scene;
}

void restore_world(Simulation& simulation, const SavedWorld& saved) {
  // One that is half filled is thrown away.
  std::unique_ptr<Simulation> other = std::move(simulation.spare);
  about_file(saved.name, [&] {
    if (!other || other->saved_scene != saved.scene || !holds_layouts(saved)) {
      other = make_empty_world(simulation, scene_for(simulation, *saved.scene));
      other->saved_scene = saved.scene;
    }
    other->step = saved.step;
    Archive archive(saved.state, saved.origin);
    Archive cache(saved.cache, Archive::Origin::own);
    if (!saved.cache.empty()) archive.set_cache(&cache);
    other->tiles_being_read = saved.tiles;
    transfer_state(archive, *other);
    other->tiles_being_read = {};
    archive.require(archive.unread().empty(), "a length");
  });
  swap_states(simulation, *other);
  if (other->saved_scene) simulation.spare = std::move(other);
  simulation.events.clear();
  simulation.explanation.reset();
}

bool Snapshot::empty() const { return !saved_->scene; }
std::uint64_t Snapshot::steps() const { return filled(*saved_).step; }
const Scene& Snapshot::scene() const { return *filled(*saved_).scene; }
std::size_t Snapshot::memory() const {
  return filled(*saved_).state.capacity() + saved_->cache.capacity();
}

std::vector<std::byte> Snapshot::to_bytes() const {
  Bytes content;
  Archive archive(content);
  const_cast<SavedWorld&>(filled(*saved_))
      .transfer(archive);  // NOLINT(*-const-cast): it is only read
  return wrap_file(snapshot_kind, content);
}

Snapshot Snapshot::from_bytes(std::span<const std::byte> bytes, std::string_view name) {
  return about_file(name, [&] {
    Archive archive(unwrap_file(snapshot_kind, bytes).content, Archive::Origin::foreign);
    Snapshot snapshot;
    snapshot.saved_->transfer(archive);
    archive.require(archive.unread().empty(), "a length");
    snapshot.saved_->name = name;
    return snapshot;
  });
}

}  // namespace veld

template class veld::Boxed<veld::SavedWorld>;
