#include "veld/combine.hpp"

#include <algorithm>

#include "steer/combine.hpp"
#include "steer/mover.hpp"

namespace veld::steer {

Vec3 combine(const Mover& self, std::span<const Wish> wishes) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  const float gain = mover.dt / max(self.response, tiny);
  const float most = self.force * mover.dt;
  std::vector<Wish> sorted(wishes.begin(), wishes.end());
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Wish& a, const Wish& b) { return a.priority > b.priority; });

  rule::Demand<float, 3> all{};
  rule::Demand<float, 3> group{};
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const float weight = clamp(sorted[i].weight, 0.0F, rule::greatest_weight);
    group = {group.pull + to_point(sorted[i].velocity - self.velocity) * weight,
             group.weight + weight};
    if (i + 1 < sorted.size() && sorted[i + 1].priority == sorted[i].priority) continue;
    all = rule::add_lower(all, group, gain, most);
    group = {};
  }
  return self.velocity + to_vec3(rule::respond(all.pull, all.weight, gain, most));
}

Vec3 choose_by_context(const Mover& self, std::span<const Wish> interests,
                       std::span<const Wish> dangers) {
  const rule::Mover<float, 3> mover = rule::mover_of(self);
  std::vector<rule::ContextInput<float, 3>> inputs;
  for (const Wish& wish : interests) {
    const auto [way, speed] = split(to_point(wish.velocity));
    inputs.push_back({way, speed, wish.weight, 0});
  }
  for (const Wish& wish : dangers) {
    const auto [way, speed] = split(to_point(wish.velocity));
    inputs.push_back({way, speed, 0, wish.weight});
  }
  if (inputs.empty()) return self.velocity;
  return to_vec3(rule::choose_by_context(
      inputs, inputs.size(), mover.heading,
      self.dimensions == 2 ? rule::level_directions : rule::all_directions, mover.up));
}

}  // namespace veld::steer
