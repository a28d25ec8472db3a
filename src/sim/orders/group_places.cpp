#include "sim/orders/group_places.hpp"

#include "sim/level/standing.hpp"

namespace veld {
namespace {

/// The seeds of a sunflower are at least 1.6 of these apart, which leaves bodies a little room.
constexpr float spacing_in_radii = 1.6F;

float radius_of(const Simulation& simulation, const GroupMember& member) {
  const CompiledBody& body = simulation.compiled.species[member.address.herd].body;
  return body.on_tiles ? 0.5F : max(body.radius, 0.01F);
}

/// The goal, as one agent meets it.
class Site {
 public:
  Site(Simulation& simulation, Address agent, Point goal)
      : body_(simulation.compiled.species[agent.herd].body_on_ways()),
        settings_(simulation.settings()),
        around_(simulation.refreshed_surroundings(agent, body_)),
        centre_(around_.level.nearest(standing_place(goal, body_, settings_, around_))) {}

  /// As far as a straight walk from the goal gets.
  [[nodiscard]] nav::Walk walk(Point offset) const {
    nav::Walk walked = around_.walk(centre_, offset);
    walked.end.position = to_vec3(keep_wrapped(to_point(walked.end.position), settings_.space));
    return walked;
  }

 private:
  const CompiledBody& body_;
  const CompiledSettings& settings_;
  Surroundings around_;
  MeshSpot centre_;
};

/// Into rows from the front to the back, and each row from side to side. Two lists in that order
/// pair up with few crossings.
template <class Item, class Offset>
void sort_into_rows(std::span<Item> items, Point ahead, Point aside, const Offset& offset_of) {
  const auto along = [&](Point axis) {
    return [&offset_of, axis](const Item& a, const Item& b) {
      return std::pair(dot(offset_of(a), axis), a.index) <
             std::pair(dot(offset_of(b), axis), b.index);
    };
  };
  std::ranges::sort(items, along(ahead));
  const auto width =
      static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(items.size()))));
  for (std::size_t first = 0; first < items.size(); first += width) {
    const std::span<Item> row = items.subspan(first, std::min(width, items.size() - first));
    std::ranges::sort(row, along(aside));
  }
}

/// For some of one herd, outside a ring of radius `inner`. Returns their own outer radius. Those
/// for whom there is no room go for the goal itself.
float pack(Simulation& simulation, std::span<GroupMember> members, Point goal, Point from,
           float inner) {
  const Space& space = simulation.settings().space;
  const int up = up_axis(space);
  const Site site(simulation, members[0].address, goal);
  const float spacing = spacing_in_radii * radius_of(simulation, members[0]);
  const float first = inner > 0 ? inner + spacing : 0;
  Array<GroupMember> places(members.size(), {.place = goal});
  std::size_t found = 0;
  float outer = first;
  for (std::uint32_t seed = 0; found < members.size() && seed < 64 + 16 * members.size(); ++seed) {
    const auto [cos, sin] = from_degrees(static_cast<float>(std::fmod(137.50776 * seed, 360)));
    const float distance = sqrt(first * first + spacing * spacing * (to_real(seed) + 0.5F));
    const Point offset = (unit_along(0) * cos + unit_along(3 - up) * sin) * distance;
    const nav::Walk walk = site.walk(offset);
    if (walk.blocked) continue;
    places[found++] = {.index = seed, .start = offset, .place = to_point(walk.end.position)};
    outer = distance;
  }

  const Point ahead = heading_of(to_vec3(level(offset_between(from, goal, space), up)));
  const Point aside = left_of(ahead, up);
  sort_into_rows<GroupMember>(places, ahead, aside,
                              [](const GroupMember& place) { return place.start; });
  sort_into_rows(members, ahead, aside, [&](const GroupMember& member) {
    return offset_between(from, member.start, space);
  });
  for (std::size_t i = 0; i < members.size(); ++i) members[i].place = places[i].place;
  return outer + spacing;
}

void keep_shape_of(Simulation& simulation, std::span<GroupMember> members, Point goal, Point from) {
  const Space& space = simulation.settings().space;
  const std::size_t herd = members[0].address.herd;
  const Site site(simulation, members[0].address, goal);
  const int level_axis =
      simulation.compiled.species[herd].body_on_ways().walks ? up_axis(space) : 0;
  for (GroupMember& member : members)
    member.place = to_point(
        site.walk(level(offset_between(from, member.start, space), level_axis)).end.position);
}

}  // namespace

void find_places(Simulation& simulation, std::span<GroupMember> members, Point goal,
                 bool keep_shape) {
  const auto rank = [&](const GroupMember& member) {
    return std::tuple(-radius_of(simulation, member), member.address.herd, member.index);
  };
  std::ranges::sort(members, {}, rank);
  Point sum{};
  for (const GroupMember& member : members)
    sum = sum + offset_between(members[0].start, member.start, simulation.settings().space);
  const Point middle = members[0].start + sum * (1 / static_cast<float>(members.size()));

  float inner = 0;
  for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
    while (end < members.size() && members[end].address.herd == members[first].address.herd) ++end;
    const std::span<GroupMember> of_herd = members.subspan(first, end - first);
    if (keep_shape) {
      keep_shape_of(simulation, of_herd, goal, middle);
    } else {
      inner = pack(simulation, of_herd, goal, middle, inner);
    }
  }
}

float radius_of_pack(const Simulation& simulation, std::span<const GroupMember> members) {
  float squares = 0;
  for (const GroupMember& member : members)
    squares += radius_of(simulation, member) * radius_of(simulation, member);
  return spacing_in_radii * sqrt(squares);
}

}  // namespace veld
