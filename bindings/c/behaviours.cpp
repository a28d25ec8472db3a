#include "behaviours.hpp"

#include "conversions.hpp"

namespace veld::c {
namespace {

veld_situation situation_to_c(const Situation& at) {
  return {.index = at.index,
          .self = to_c<veld_motion>(at.self),
          .heading = to_c(at.heading),
          .speed = at.speed,
          .dt = at.dt,
          .time = at.time,
          .targets = array_to_c<veld_motion>(at.targets.data()),
          .settings = at.settings.data(),
          .target_count = count_of(at.targets),
          .setting_count = count_of(at.settings)};
}

}  // namespace

std::vector<CustomBehaviour> customs_of(Items<veld_behaviour> behaviours) {
  std::vector<CustomBehaviour> customs;
  for (const veld_behaviour& given : std::span(behaviours.first, behaviours.count)) {
    CustomBehaviour& custom = customs.emplace_back();
    custom.name = given.name;
    custom.reads = static_cast<CustomBehaviour::Reads>(given.reads);
    for (const veld_setting& setting : std::span(given.settings, given.setting_count)) {
      custom.settings.push_back({setting.name, setting.fallback});
    }
    custom.rule = [rule = given.rule, user = given.user](const Situation& at) {
      const veld_situation situation = situation_to_c(at);
      veld_vec3 velocity{};
      const bool speaks = rule(user, &situation, &velocity);
      return speaks ? std::optional(from_c(velocity)) : std::nullopt;
    };
  }
  return customs;
}

}  // namespace veld::c
