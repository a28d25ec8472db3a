// Who hunts whom.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/aiobjects/creature.hpp"
#include "io/text/encoding.hpp"

namespace veld::aiobjects {
namespace {

/// Which kinds of params a creature has, or all the players of a role have.
struct Traits {
  bool hunts = true;
  bool flees = true;

  /// `Shows::nothing` for both, or neither.
  [[nodiscard]] Shows only() const {
    if (hunts == flees) return Shows::nothing;
    return hunts ? Shows::hunter : Shows::prey;
  }
};

Traits traits_of(const Creature& creature) {
  const auto shows = [&](Shows kind) {
    return std::any_of(param_table.begin(), param_table.end(), [&](const ParamRow& row) {
      return row.shows == kind && creature.param(row) != nullptr;
    });
  };
  return {shows(Shows::hunter), shows(Shows::prey)};
}

Shows shown_by_name(std::string_view role) {
  const std::string name = lower_case(role);
  if (name == "tracer" || name == "hunter" || name == "predator") return Shows::hunter;
  return name == "betracer" || name == "prey" ? Shows::prey : Shows::nothing;
}

/// What the players of a role are to one who watches it.
Shows judge(Traits watcher, Traits players, std::string_view role) {
  if (watcher.only() == Shows::hunter) return Shows::prey;
  if (watcher.only() == Shows::prey) return Shows::hunter;
  return players.only() != Shows::nothing ? players.only() : shown_by_name(role);
}

void sort_watched(Creature& creature, std::map<std::string, Traits>& players, Report& report) {
  const Traits traits = traits_of(creature);
  std::vector<Value> unclear;
  for (const Value& role : creature.watched) {
    const Shows seen = judge(traits, players[role.text], role.text);
    if (seen == Shows::prey) creature.prey.push_back(role);
    if (seen == Shows::hunter) creature.dangers.push_back(role);
    if (seen == Shows::nothing) unclear.push_back(role);
  }
  // In the middle of a food chain, the last role left is the kind that the creature still lacks.
  if (traits.hunts && unclear.size() == 1 && creature.prey.empty() != creature.dangers.empty()) {
    (creature.prey.empty() ? creature.prey : creature.dangers).push_back(unclear[0]);
    return;
  }
  for (const Value& role : unclear) {
    creature.dangers.push_back(role);
    report.warn(role.place,
                fmt::format("cannot tell if {} hunts or flees {}, so it flees; give a hunter a "
                            "\"sight_distance\" and its prey a \"run_distance\"",
                            in_quotes(creature.name.text), in_quotes(role.text)));
  }
}

}  // namespace

void relate(std::vector<Creature>& creatures, Report& report) {
  std::map<std::string, Traits> players;
  for (const Creature& creature : creatures) {
    const Traits traits = traits_of(creature);
    for (const Value& role : creature.roles) {
      Traits& all = players[role.text];
      all = {all.hunts && traits.hunts, all.flees && traits.flees};
    }
  }
  std::set<std::string> hunted;
  for (Creature& creature : creatures) {
    sort_watched(creature, players, report);
    for (const Value& role : creature.prey) hunted.insert(role.text);
  }
  for (Creature& creature : creatures) {
    creature.hunted = !creature.dangers.empty() ||
                      std::any_of(creature.roles.begin(), creature.roles.end(),
                                  [&](const Value& role) { return hunted.contains(role.text); });
  }
}

}  // namespace veld::aiobjects
