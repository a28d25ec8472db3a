#include "sim/lifecycle/links/crossings.hpp"

#include "behaviours/ways.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/lifecycle/commit.hpp"
#include "sim/lifecycle/links/handover.hpp"

namespace veld {
namespace {

/// Gathers where those near a point stand, or will land, as discs that a body's centre has to keep
/// off.
void find_those_near(Simulation& simulation, Address own, Point point, float reach) {
  const CompiledBody& body = simulation.compiled.species[own.herd].body;
  const int up = up_axis(simulation.settings().space);
  simulation.near_landing.clear();
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) {
    const Herd& herd = simulation.herds[number];
    const std::optional<std::uint32_t> key = simulation.compiled.species[number].link_key;
    for (std::size_t row = 0; row < herd.rows; ++row) {
      Point place = herd.get(herd.position, row);
      if (key && herd.blackboard[*key + behaviours::crossing_key][row] > 0) {
        for (int axis = 0; axis < 3; ++axis)
          place[axis] = herd.blackboard[*key + behaviours::landing_key + axis][row];
      }
      if (abs(place[0] - point[0]) > reach + herd.radius ||
          abs(place[up] - point[up]) > body.height)
        continue;
      if (herd.index[row] == Members::dead || (number == own.herd && row == own.row)) continue;
      if (length(place - point) <= reach + herd.radius)
        simulation.near_landing.push_back({place, herd.radius + body.radius});
    }
  }
}

/// The nearest spot that a walk from the point gets to, and where it touches nobody. The point
/// itself if there is none.
MeshSpot free_spot_near(Simulation& simulation, Address own, Point point) {
  constexpr int most_tries = 256;
  const float radius = simulation.compiled.species[own.herd].body.radius;
  const int up = up_axis(simulation.settings().space);
  find_those_near(simulation, own, point, 14 * radius);
  const Surroundings around = simulation.refreshed_surroundings(
      own.herd, simulation.compiled.species[own.herd].body_on_ways());
  const MeshSpot centre = around.level.nearest(point);
  for (int tries = 0; tries < most_tries; ++tries) {
    const auto [cos, sin] = from_degrees(137.5F * static_cast<float>(tries));
    const Point offset = (unit_along(0) * cos + unit_along(3 - up) * sin) *
                         (0.8F * radius * sqrt(static_cast<float>(tries)));
    const MeshSpot spot = around.walk(centre, offset).end;
    const auto touches = [&](const nav::Disc& other) {
      return length(level(other.centre - to_point(spot.position), up)) < other.radius;
    };
    if (std::ranges::none_of(simulation.near_landing, touches)) return spot;
  }
  return centre;
}

void find_room_to_land(Simulation& simulation, Address address) {
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  Herd& herd = simulation.herds[address.herd];
  if (!species.link_key || !species.avoidance_key || herd.index[address.row] == Members::dead)
    return;

  const auto kept = [&](std::uint32_t key) -> float& {
    return herd.blackboard[*species.link_key + key][address.row];
  };
  if (kept(behaviours::crossing_key) == 0) {
    return put_on_spot(species, herd, address.row,
                       free_spot_near(simulation, address, herd.get(herd.position, address.row)));
  }
  constexpr std::uint32_t first = behaviours::landing_key;
  const MeshSpot landing =
      free_spot_near(simulation, address, {{kept(first), kept(first + 1), kept(first + 2)}});
  for (int axis = 0; axis < 3; ++axis) kept(first + axis) = to_point(landing.position)[axis];
}

/// Null if it is on none, or on one that is gone.
const MeshLink* link_under(const Simulation& simulation, Address address) {
  const std::optional<std::uint32_t> key = simulation.compiled.species[address.herd].link_key;
  if (!key) return nullptr;
  const std::span<const MeshLink> links = simulation.settings().mesh->links();
  const std::uint32_t number = to_word(
      simulation.herds[address.herd].blackboard[*key + behaviours::crossing_key][address.row]);
  return number > 0 && number <= links.size() ? &links[number - 1] : nullptr;
}

/// The keys of its link, if it is crossing one.
std::span<Column<float>> crossing_of(Simulation& simulation, Address address) {
  const std::optional<std::uint32_t> key = simulation.compiled.species[address.herd].link_key;
  const std::span columns(simulation.herds[address.herd].blackboard);
  if (!key || columns[*key + behaviours::crossing_key][address.row] == 0) return {};
  return columns.subspan(*key, behaviours::link_keys);
}

}  // namespace

void commit_crossing(Simulation& simulation, ActionRecord record) {
  const Address address{record.herd, record.row};
  find_room_to_land(simulation, address);
  // The game may remove the link while it reads the event.
  record.name = simulation.game->names.keep(record.name);
  commit_event(simulation, record);
  const MeshLink* const link = link_under(simulation, address);
  if (link != nullptr && link->driven &&
      simulation.herds[address.herd].index[address.row] != Members::dead)
    hand_to_game(simulation, address);
}

bool land_at_once(Simulation& simulation, Address address) {
  const std::span<Column<float>> kept = crossing_of(simulation, address);
  if (kept.empty()) return false;
  find_room_to_land(simulation, address);
  Point landing{};
  for (int axis = 0; axis < 3; ++axis)
    landing[axis] = kept[behaviours::landing_key + axis][address.row];
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  Herd& herd = simulation.herds[address.herd];
  herd.teleport(address.row, landing);
  herd.set(herd.velocity, address.row, {});
  if (species.spot_key) herd.blackboard[*species.spot_key][address.row] = 0;
  return true;
}

void end_crossing(Simulation& simulation, Address address) {
  const std::span<Column<float>> kept = crossing_of(simulation, address);
  if (kept.empty()) return;
  const MeshLink* const link = link_under(simulation, address);
  ActionRecord record{.kind = EventKind::crossed,
                      .name = link != nullptr ? simulation.game->names.keep(link->name) : ""};
  record.herd = static_cast<decltype(record.herd)>(address.herd);
  record.row = static_cast<std::uint32_t>(address.row);
  commit_event(simulation, record);
  for (Column<float>& column : kept) column[address.row] = 0;
}

}  // namespace veld
