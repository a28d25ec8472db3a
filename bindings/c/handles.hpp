// What the opaque types of veld.h hold.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "conversions.hpp"
#include "guard.hpp"
#include "systems.hpp"

namespace veld::c {

/// The arrays that a world has handed out: one for each function, so that they spoil no others.
struct Answers {
  std::vector<veld_event> events;
  std::vector<DebugLine> lines;
  std::vector<AgentId> group;
  std::vector<AgentId> players;
  std::vector<AgentId> players_within;
  std::vector<veld_given_order> orders;
  std::vector<float> values;
  std::vector<veld_check> checks;
  std::vector<veld_pull> pulls;
  std::vector<veld_species> species;
  std::vector<std::vector<const char*>> species_names;
  std::vector<std::vector<veld_look>> species_looks;
  std::shared_ptr<const Network> network;
  std::vector<veld_network_layer> layers;
  std::vector<Shape> obstacles;
  std::vector<veld_shape> shapes;
  std::vector<veld_grid> grids;
  std::vector<std::byte> unloaded;
  std::vector<AgentId> loaded;
};

template <class C, class Item>
void hand_out(const std::vector<Item>& kept, const C** first, int* count) {
  if constexpr (std::is_same_v<C, Item>) {
    *first = kept.data();
  } else {
    *first = array_to_c<C>(kept.data());
  }
  *count = count_of(kept);
}

/// A snapshot or a recording.
template <class Content>
struct Saved : Guarded {
  Content content;
  std::vector<std::byte> bytes;
};

}  // namespace veld::c

struct veld_world : veld::c::Guarded {
  veld::World& get() { return replay ? replay->world() : *own; }

  [[nodiscard]] const veld::World& get() const { return replay ? replay->world() : *own; }

  /// With a NUL at its end, for as long as this lasts.
  const char* name(std::string_view text) {
    const auto known = names.find(text);
    return (known != names.end() ? known : names.emplace(text).first)->c_str();
  }

  veld_tasks tasks;
  std::optional<veld::World> own;  ///< It has this or the next.
  std::optional<veld::Replay> replay;
  std::set<std::string, std::less<>> names;
  veld::c::Answers answers;
};

struct veld_scene : veld::c::Guarded {
  explicit veld_scene(veld::Scene given) : scene(std::move(given)) {}

  veld::Scene scene;
};

struct veld_watcher : veld::c::Guarded {
  explicit veld_watcher(veld::SceneWatcher given) : watcher(std::move(given)) {}

  veld::SceneWatcher watcher;
  std::string report;
};

struct veld_path : veld::c::Guarded {
  explicit veld_path(veld::steer::PathGuide given) : guide(std::move(given)) {}

  veld::steer::PathGuide guide;
};

struct veld_snapshot : veld::c::Saved<veld::Snapshot> {};
struct veld_recording : veld::c::Saved<veld::Recording> {};
