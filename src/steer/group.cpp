
#include <algorithm>

#include "steer/flock.hpp"
#include "steer/formation.hpp"
#include "steer/group.hpp"
#include "steer/wander.hpp"

namespace veld::steer {
namespace {

rule::Leader<float, 3> leader_of(const Mover& leader, const Mover& self) {
  return {to_point(leader.position - self.position), to_point(leader.velocity),
          rule::mover_of(leader).heading};
}

}  // namespace

std::vector<Motion> nearest(Vec3 position, std::span<const Motion> others, std::size_t count) {
  const auto square = [position](const Motion& other) {
    return dot(to_point(other.position - position), to_point(other.position - position));
  };
  std::vector<Motion> found(others.begin(), others.end());
  std::stable_sort(found.begin(), found.end(),
                   [&](const Motion& a, const Motion& b) { return square(a) < square(b); });
  found.resize(std::min(count, found.size()));
  return found;
}

Motion average(std::span<const Motion> group) {
  if (group.empty()) return {};
  const Vec3 origin = group[0].position;  // so that a group far away loses no digits
  Motion sum;
  for (const Motion& member : group) {
    sum = {sum.position + (member.position - origin), sum.velocity + member.velocity};
  }
  const float share = 1 / static_cast<float>(group.size());
  return {origin + sum.position * share, sum.velocity * share};
}

Vec3 school(const Mover& self, std::span<const Motion> neighbours, float repel, float orient) {
  std::array<Point, 3> zones{};
  for (const Motion& other : neighbours) {
    const auto [toward, distance] = split(to_point(other.position - self.position));
    const std::size_t zone = distance <= repel ? 0 : distance <= orient ? 1 : 2;
    zones[zone] = zones[zone] + (zone == 1 ? direction(to_point(other.velocity)) : toward);
  }
  return to_vec3(
      rule::school(rule::mover_of(self).heading, zones[0], zones[1], zones[2], self.speed));
}

Vec3 jitter(Vec3 wanted, float degrees, std::uint32_t key, int dimensions) {
  return to_vec3(
      rule::jitter(to_point(wanted), random_word(random_key(0, Stream::jitter, 0, 0), key),
                   clamp(degrees, 0.0F, 180.0F) * radians_per_degree, dimensions == 2 ? 2 : 0));
}

Vec3 match_velocity(const Mover& self, Vec3 velocity) {
  return to_vec3(limit(to_point(velocity), self.speed));
}

Vec3 offset_pursuit(const Mover& self, const Mover& leader, Vec3 offset) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const rule::Leader<float, 3> lead = leader_of(leader, self);
  return to_vec3(
      rule::keep_station(mover, rule::to_place(lead, to_point(offset), mover.up), lead.velocity));
}

Vec3 follow_leader(const Mover& self, const Mover& leader, float distance) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const rule::Leader<float, 3> lead = leader_of(leader, self);
  return to_vec3(rule::keep_station(mover, rule::to_wake(lead, distance, mover.up), lead.velocity));
}

Vec3 interpose(const Mover& self, Motion threat, Motion ward, float share) {
  return to_vec3(
      rule::keep_station(rule::mover_of(self),
                         lerp(to_point(ward.position - self.position),
                              to_point(threat.position - self.position), share),
                         lerp(to_point(ward.velocity), to_point(threat.velocity), share)));
}

Vec3 orbit(const Mover& self, Motion centre, float radius, bool clockwise) {
  return to_vec3(rule::orbit(rule::mover_of(self), to_point(centre.position - self.position),
                             to_point(centre.velocity), radius, clockwise ? -1.0F : 1.0F));
}

Vec3 slot_offset(const Formation& formation, std::size_t slot, std::size_t members) {
  return to_vec3(rule::slot_offset(formation, static_cast<std::uint32_t>(slot),
                                   static_cast<std::uint32_t>(members)));
}

void assign_slots(const Formation& formation, const Frame& leader, std::span<Member> members) {
  std::vector<rule::SlotRequest> requests;
  requests.reserve(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    requests.push_back({members[i].slot, to_point(to_local(members[i].position, leader)), i});
  }
  rule::assign_slots(formation, requests);
  for (const rule::SlotRequest& request : requests) members[request.owner].slot = request.slot;
}

}  // namespace veld::steer
