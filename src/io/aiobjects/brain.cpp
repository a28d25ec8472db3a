// The rules that the dialect leaves to the game's code, written as an ordinary species.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "io/aiobjects/creature.hpp"

namespace veld::aiobjects {
namespace {

constexpr std::string_view default_animation = "-1";
constexpr std::string_view idle_animation = "0";
constexpr std::string_view hunt_animation = "3";
constexpr std::string_view flee_animation = "6";

/// `min(a, b, c)`, or `a` alone.
std::string fold(std::string_view function, const std::vector<std::string>& terms) {
  return terms.size() == 1 ? terms[0] : fmt::format("{}({})", function, fmt::join(terms, ", "));
}

/// The senses of one kind, one for each role, which the brain treats as one.
struct Senses {
  std::vector<std::string> names;

  [[nodiscard]] bool empty() const { return names.empty(); }

  [[nodiscard]] std::string distance() const {
    std::vector<std::string> distances;
    distances.reserve(names.size());
    for (const std::string& name : names) distances.push_back(name + ".distance");
    return fold("min", distances);
  }

  [[nodiscard]] std::string none() const {
    return fmt::format("{}.count == 0", fmt::join(names, ".count + "));
  }

  /// True, or 1, for the sense that has the nearest of all. Absent if there is only one.
  [[nodiscard]] std::string has_nearest(const std::string& name) const {
    return names.size() == 1 ? "" : fmt::format("{}.distance == {}", name, distance());
  }
};

class Builder {
 public:
  explicit Builder(const Creature& creature) : creature_(creature) {}

  Species build() {
    species_ = {.name = creature_.name,
                .roles = creature_.roles,
                .params = creature_.params,
                .look = creature_.look,
                .place = creature_.place};
    prey_ = add_senses("prey", creature_.prey, "sight_distance");
    danger_ = add_senses("danger", creature_.dangers, "max(run_distance, safe_distance)");
    if (tires()) species_.vars.push_back({written("stamina"), written("energy")});

    Brain& brain = species_.brain;
    if (creature_.hunted) {
      brain.handlers.push_back({written("bite"), {Die{.place = place()}}, place()});
    }
    if (!danger_.empty()) {
      brain.actions.emplace_back(go("flee", danger_.distance() + " below run_distance"));
    }
    brain.states = {idle(), wander()};
    if (!prey_.empty()) brain.states.insert(brain.states.end(), {stalk(), pursue(), attack()});
    if (!danger_.empty()) brain.states.push_back(flee());

    species_.body = {.speed = top_speed(),
                     .force = written("steer_force"),
                     .radius = written("steer_radius"),
                     .place = place()};
    return std::move(species_);
  }

 private:
  State idle() {
    State idle = resting(state("idle", "0", idle_animation));
    idle.actions.emplace_back(go("wander", "timer >= idle_time"));
    return idle;
  }

  State wander() {
    State wander = resting(state("wander", "pai_speed", default_animation));
    // An aim that slides round a circle turns by jitter / radius radians a second.
    wander.behaviours.push_back(
        {.kind = written("wander"),
         .settings = {{written("turn"), written("57.3 * wander_jitter / max(wander_radius, 0.01)")},
                      {written("period"), written("max(pai_straight_time, 0.01)")}},
         .place = place()});
    wander.actions.emplace_back(go("idle", "timer >= pai_time"));
    return wander;
  }

  State stalk() {
    State stalk = state("stalk", "move_speed", default_animation);
    stalk.behaviours = on_nearest("seek", prey_);
    stalk.actions = {go("pursue", prey_.distance() + " below pursuit_distance"),
                     go("wander", prey_.none())};
    return stalk;
  }

  State pursue() {
    State pursue = state("pursue", "pursuit_speed", hunt_animation);
    pursue.behaviours = on_nearest("pursue", prey_);
    pursue.actions = {go("attack", prey_.distance() + " below attack_distance"),
                      end_hunt("timer >= pursuit_time or " + prey_.none())};
    return pursue;
  }

  State attack() {
    State attack = state("attack", "attack_speed", hunt_animation);
    attack.behaviours = on_nearest("intercept", prey_);
    Go bite = end_hunt(prey_.distance() + " below length");
    for (const std::string& sense : prey_.names) {
      bite.effects.emplace_back(Signal{.name = written("bite"),
                                       .target = written(sense),
                                       .when = written(prey_.has_nearest(sense)),
                                       .place = place()});
    }
    attack.actions = {drain(), bite, end_hunt("stamina == 0 or " + prey_.none())};
    return attack;
  }

  State flee() {
    State flee = state("flee", "run_speed * max(stamina > 0, 0.3)", flee_animation);
    flee.behaviours = on_nearest("flee", danger_);
    flee.actions = {drain(), go("wander", danger_.none())};
    return flee;
  }

  /// At rest stamina returns, and a hunter that has all of it looks for prey.
  State resting(State state) {
    if (tires()) {
      state.actions.emplace_back(Change{.var = written("stamina"),
                                        .rate = written("energy / 20"),
                                        .max = written("energy"),
                                        .place = place()});
    }
    if (!prey_.empty()) {
      state.actions.emplace_back(
          go("stalk", "stamina >= energy and " + prey_.distance() + " below sight_distance"));
    }
    return state;
  }

  /// Caught or not, a hunter is spent, so it does not start again at once.
  Go end_hunt(const std::string& when) {
    Go rest = go("idle", when);
    rest.effects = {Change{.var = written("stamina"), .to = written("0"), .place = place()}};
    return rest;
  }

  Change drain() {
    return {.var = written("stamina"),
            .rate = written("-energy_des"),
            .min = written("0"),
            .place = place()};
  }

  Value top_speed() {
    if (creature_.param(*find_param("steer_max_speed"))) return written("steer_max_speed");
    std::vector<std::string> speeds = {"pai_speed"};
    if (!prey_.empty())
      speeds.insert(speeds.end(), {"move_speed", "pursuit_speed", "attack_speed"});
    if (!danger_.empty()) speeds.emplace_back("run_speed");
    add_param("steer_max_speed", fold("max", speeds));
    return written("steer_max_speed");
  }

  Senses add_senses(std::string_view kind, const std::vector<Value>& roles,
                    std::string_view range) {
    Senses senses;
    for (const Value& role : roles) {
      senses.names.push_back(roles.size() == 1
                                 ? std::string(kind)
                                 : fmt::format("{}_{}", kind, senses.names.size() + 1));
      species_.senses.push_back({.name = {senses.names.back(), role.place},
                                 .role = role,
                                 .range = written(range),
                                 .place = role.place});
    }
    return senses;
  }

  std::vector<Behaviour> on_nearest(std::string_view kind, const Senses& senses) {
    std::vector<Behaviour> behaviours;
    behaviours.reserve(senses.names.size());
    for (const std::string& sense : senses.names) {
      behaviours.push_back({.kind = written(kind),
                            .target = written(sense),
                            .weight = written(senses.has_nearest(sense)),
                            .place = place()});
    }
    return behaviours;
  }

  State state(std::string_view name, std::string_view speed, std::string_view animation_id) {
    const auto& animations = creature_.animations;
    auto animation = animations.find(std::string(animation_id));
    if (animation == animations.end()) animation = animations.find(std::string(default_animation));
    return {.name = written(name),
            .speed = written(speed),
            .animation = animation == animations.end() ? Value{} : animation->second,
            .place = place()};
  }

  Go go(std::string_view to, const std::string& when) {
    return {.to = written(to), .when = written(when), .place = place()};
  }

  /// The text with each param spelled as the file spells it, or else added with its default.
  /// It is placed at the last param of the file that it uses, which is what a designer can mend.
  Value written(std::string_view text) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
    Value result("", place());
    while (!text.empty()) {
      const std::string_view word =
          text.substr(0, std::max<std::size_t>(text.find_first_not_of(letters), 1));
      text.remove_prefix(word.size());
      const ParamRow* row = find_param(word);
      const Entry* given = row == nullptr ? nullptr : creature_.param(*row);
      if (row != nullptr && given == nullptr) add_param(row->name, row->fallback);
      if (given != nullptr) result.place = given->value.place;
      result.text += given == nullptr ? word : given->name.text;
    }
    return result;
  }

  void add_param(std::string_view name, std::string_view value) {
    if (!added_.insert(name).second) return;
    Value spelled = written(value);
    species_.params.push_back({{std::string(name), place()}, std::move(spelled)});
  }

  [[nodiscard]] bool tires() const { return !prey_.empty() || !danger_.empty(); }
  [[nodiscard]] const Place& place() const { return creature_.place; }

  const Creature& creature_;
  Species species_;
  Senses prey_;
  Senses danger_;
  std::set<std::string_view> added_;
};

}  // namespace

Species make_species(const Creature& creature) { return Builder(creature).build(); }

}  // namespace veld::aiobjects
