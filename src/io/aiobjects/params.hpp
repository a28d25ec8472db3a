// The numeric params of the aiobjects dialect that Veld understands.
#pragma once

#include <array>
#include <string_view>

namespace veld::aiobjects {

/// What having a param says about a creature.
enum class Shows { nothing, hunter, prey };

struct ParamRow {
  std::string_view name;
  std::string_view also;      // how the dialect's files usually spell it
  std::string_view fallback;  // may name other params
  Shows shows;
  std::string_view help;
};

inline constexpr auto param_table = std::to_array<ParamRow>({
    {"idle_time", "", "3", Shows::nothing, "Seconds in `idle`."},
    {"pai_time", "", "10", Shows::nothing, "Seconds in `wander`."},
    {"pai_speed", "", "20", Shows::nothing, "The speed of `wander`."},
    {"pai_straight_time", "", "2", Shows::nothing, "Seconds from one course to the next."},
    {"wander_jitter", "wandre_jitter", "50", Shows::nothing,
     "How fast the aim slides round the wander circle; more turns harder."},
    {"wander_radius", "wandre_raduis", "50", Shows::nothing,
     "The radius of that circle; more turns more gently."},
    {"sight_distance", "", "1000", Shows::hunter, "It stalks prey within this."},
    {"move_speed", "", "pai_speed * 2", Shows::nothing, "The speed of `stalk`."},
    {"pursuit_distance", "", "sight_distance * 0.6", Shows::hunter, "It pursues prey within this."},
    {"pursuit_speed", "", "pai_speed * 5", Shows::hunter, "The speed of `pursue`."},
    {"pursuit_time", "", "15", Shows::hunter, "Seconds before it gives up a pursuit."},
    {"attack_distance", "", "pursuit_distance / 4", Shows::hunter, "It attacks prey within this."},
    {"attack_speed", "", "pursuit_speed * 1.2", Shows::hunter, "The speed of `attack`."},
    {"length", "", "30", Shows::nothing, "It bites prey within this."},
    {"run_distance", "", "400", Shows::prey, "It flees a hunter within this."},
    {"safe_distance", "", "run_distance * 1.5", Shows::prey, "It stops fleeing beyond this."},
    {"run_speed", "", "pai_speed * 5", Shows::prey, "The speed of `flee`."},
    {"energy", "", "100", Shows::nothing, "Its stamina when rested."},
    {"energy_des", "", "energy / 5", Shows::nothing,
     "Stamina spent a second in `attack` and `flee`."},
    {"steer_force", "", "pai_speed * 10", Shows::nothing, "The body's greatest acceleration."},
    {"steer_max_speed", "", "", Shows::nothing,
     "The body's top speed; that of its fastest state if absent."},
    {"steer_radius", "steer_raduis", "length / 2", Shows::nothing, "The body's size."},
});

/// The row for either spelling, in lower case. Null if the param is the game's own.
constexpr const ParamRow* find_param(std::string_view name) {
  for (const ParamRow& row : param_table) {
    if (row.name == name || (!name.empty() && row.also == name)) return &row;
  }
  return nullptr;
}

}  // namespace veld::aiobjects
