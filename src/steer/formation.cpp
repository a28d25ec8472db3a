#include "steer/formation.hpp"

#include <algorithm>
#include <tuple>

#include "base/angle.hpp"

namespace veld::rule {
namespace {

using steer::FormationShape;

/// Past the slots that were given, their pattern repeats behind itself.
Point custom_offset(const steer::Formation& formation, std::uint32_t slot) {
  const std::span<const Vec3> slots = formation.slots;
  if (slots.empty()) return {};
  const std::size_t repeats = slot / slots.size();
  Point offset = to_point(slots[slot % slots.size()]);
  if (repeats == 0) return offset;
  const auto [back, front] =
      std::minmax_element(slots.begin(), slots.end(), [](Vec3 a, Vec3 b) { return a.x < b.x; });
  offset[0] -= (front->x - back->x + formation.spacing) * static_cast<float>(repeats);
  return offset;
}

}  // namespace

Point slot_offset(const steer::Formation& formation, std::uint32_t slot, std::uint32_t members) {
  const std::uint32_t pair = slot / 2 + 1;
  const float out = to_real(pair) * formation.spacing;
  const float aside = slot % 2 == 0 ? out : -out;
  switch (formation.shape) {
    case FormationShape::line:
      return {{0, aside, 0}};
    case FormationShape::column:
      return {{-to_real(slot + 1) * formation.spacing, 0, 0}};
    case FormationShape::wedge:
      return Point{{-out, aside, 0}} * sqrt(0.5F);
    case FormationShape::circle: {
      const float degrees = 360 / to_real(std::max(members, 1U));
      const float radius =
          formation.spacing / (members > 6 ? 2 * from_degrees(degrees / 2).sin : 1);
      const auto [cos, sin] = from_degrees(degrees * to_real(slot));
      return Point{{cos, sin, 0}} * radius;
    }
    case FormationShape::custom:
      break;
  }
  return custom_offset(formation, slot);
}

void assign_slots(const steer::Formation& formation, std::span<SlotRequest> requests) {
  constexpr std::size_t most_compared = 256;  // so that a huge formation costs linear time
  const auto count = static_cast<std::uint32_t>(requests.size());
  const auto by_slot = [](const SlotRequest& a, const SlotRequest& b) {
    return std::tie(a.slot, a.owner) < std::tie(b.slot, b.owner);
  };
  std::ranges::sort(requests, by_slot);

  const bool closes_up =
      formation.shape == FormationShape::column || formation.shape == FormationShape::circle;
  std::uint32_t last = no_slot;
  for (std::uint32_t i = 0; i < count; ++i) {
    std::uint32_t& slot = requests[i].slot;
    if (slot == no_slot) break;
    const bool repeated = std::exchange(last, slot) == slot;
    if (closes_up) {
      slot = i;
    } else if (repeated || slot >= count) {
      slot = no_slot;
    }
  }
  std::ranges::sort(requests, by_slot);

  const auto has_slot = [](const SlotRequest& request) { return request.slot != no_slot; };
  const auto first_free = std::partition_point(requests.begin(), requests.end(), has_slot);
  auto keeper = requests.begin();
  auto next = first_free;
  for (std::uint32_t slot = 0; next != requests.end(); ++slot) {
    if (keeper != first_free && keeper->slot == slot) {
      ++keeper;
      continue;
    }
    const Point place = slot_offset(formation, slot, count);
    const auto nearer = [place](const SlotRequest& a, const SlotRequest& b) {
      return dot(a.place - place, a.place - place) < dot(b.place - place, b.place - place);
    };
    const auto end = next + std::min<std::ptrdiff_t>(requests.end() - next, most_compared);
    std::iter_swap(next, std::min_element(next, end, nearer));
    (next++)->slot = slot;
  }
  std::ranges::sort(requests, by_slot);
}

}  // namespace veld::rule
