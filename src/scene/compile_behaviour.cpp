#include <algorithm>

#include "scene/attributes.hpp"
#include "scene/compile.hpp"
#include "scene/custom_row.hpp"
#include "space/edges.hpp"

namespace veld {
namespace {

void report_unknown_attribute(const Value& name, const BehaviourRow& row, Scope& scope) {
  Words known = names_of(row.settings);
  known.emplace_back("weight");
  if (takes_priority(row)) known.emplace_back("priority");
  if (takes_target(row)) known.emplace_back("target");
  if (takes_at(row)) known.emplace_back("at");
  scope.error(name.place, "<" + std::string(row.name) + "> has no attribute " +
                              in_quotes(name.text) + did_you_mean(name.text, known));
}

void check_required_settings(const Behaviour& behaviour, const BehaviourRow& row, Scope& scope) {
  for (const Attribute& attribute : row.settings) {
    const Entry* given = find_named(behaviour.settings, attribute.name);
    if (attribute.required && (given == nullptr || given->value.empty())) {
      scope.error(behaviour.place, "<" + behaviour.kind.text + "> needs " +
                                       in_quotes(attribute.name) + ". " +
                                       std::string(attribute.help));
    }
  }
}

void check_attributes(const Behaviour& behaviour, const BehaviourRow& row, Scope& scope) {
  const std::string tag = "<" + std::string(row.name) + ">";
  bool understood = true;
  for (const Entry& setting : behaviour.settings) {
    if (find_named(row.settings, setting.name.text) != nullptr) continue;
    report_unknown_attribute(setting.name, row, scope);
    understood = false;
  }
  report_repeats(behaviour.settings, "setting", scope);

  const bool has_target = !behaviour.target.empty();
  const bool has_at = !behaviour.at.empty();
  if (has_target && !takes_target(row)) {
    scope.error(behaviour.target.place, tag + " takes no \"target\"; remove it");
  } else if (has_at && !takes_at(row)) {
    scope.error(behaviour.at.place, tag + " takes no \"at\"" +
                                        (takes_target(row) ? "; use \"target\"" : "; remove it"));
  } else if (has_target && has_at) {
    scope.error(behaviour.at.place, tag + R"( takes "target" or "at"; remove one of them)");
  } else if (row.kind == BehaviourKind::match_velocity) {
    if (has_target != behaviour.settings.empty() && understood) {
      scope.error(behaviour.place, tag + R"( needs either "target", a sense, or "velocity")");
    }
  } else if (takes_target(row) && !has_target && !has_at && understood) {
    scope.error(behaviour.place, tag + " needs \"target\", the name of a sense" +
                                     (takes_at(row) ? ", or \"at\", a point" : ""));
  }
  if (!behaviour.priority.empty() && !takes_priority(row)) {
    scope.error(behaviour.priority.place,
                tag + R"( acts after the other behaviours and takes no "priority"; remove it)");
  }
  if (row.kind == BehaviourKind::interpose && understood &&
      (find_named(behaviour.settings, "ward") == nullptr) ==
          (find_named(behaviour.settings, "ward-at") == nullptr)) {
    scope.error(behaviour.place, tag + R"( needs either "ward", a sense, or "ward-at", a point)");
  }
  if (understood) check_required_settings(behaviour, row, scope);
}

/// Which path, region, grid or sense a setting names.
float read_name(const Value& value, const Attribute& attribute, const CompiledSettings& settings,
                Scope& scope) {
  std::optional<std::uint32_t> index;
  if (attribute.name == "path" || attribute.name == "region") {
    const Words known =
        attribute.name == "path" ? names_of(settings.paths) : names_of(settings.regions);
    index = index_of(known, value.text);
    const std::string what(attribute.name);
    if (!index && !value.empty()) {
      scope.error(value.place, "no " + what + " " + in_quotes(value.text) +
                                   (known.empty() ? "; add a <" + what + "> to the scene"
                                                  : did_you_mean(value.text, known)));
    }
  } else if (attribute.name == "grid") {
    index = scope.find(value, names_of(settings.grids), "grid");
  } else {
    index = scope.find(value, names_of(scope.species().senses), "sense");
  }
  return index ? to_real(*index) : absent;
}

/// What is not a number goes to `compiled`.
float read_setting(const Behaviour& behaviour, const Attribute& attribute,
                   const CompiledSettings& settings, Scope& scope, CompiledBehaviour& compiled) {
  const Entry* given = find_named(behaviour.settings, attribute.name);
  const Value value = given != nullptr ? given->value : Value{};
  const int dimensions = settings.space.dimensions;
  switch (attribute.kind) {
    case ValueKind::choice:
      return to_real(read_choice(scope, value, attribute));
    case ValueKind::whole:
      return static_cast<float>(read_whole(scope, value, attribute).value_or(0));
    case ValueKind::name:
      return read_name(value, attribute, settings, scope);
    case ValueKind::point:
      compiled.points = {
          to_vec3(read_point(scope, value, attribute, dimensions).value_or(Point{}))};
      return absent;
    case ValueKind::points:
      compiled.points = read_points(scope, value, attribute, dimensions);
      return absent;
    case ValueKind::formula:
      compiled.live_at.push_back(read_formula(scope, value, attribute));
      return absent;
    default:
      return read_number(scope, value, attribute).value_or(absent);
  }
}

void check_formation(const Behaviour& behaviour, CompiledBehaviour& compiled, Scope& scope) {
  const bool has_slots = find_named(behaviour.settings, "slots") != nullptr;
  if (has_slots && find_named(behaviour.settings, "shape") == nullptr) {
    compiled.settings[0] = static_cast<float>(steer::FormationShape::custom);
  }
  if (has_slots != (formation_of(compiled).shape == steer::FormationShape::custom)) {
    scope.error(behaviour.place, R"(shape="custom" needs "slots", and no other shape takes them)");
  }
}

void check_hearing(const Behaviour& behaviour, const CompiledBehaviour& compiled, Scope& scope) {
  if (!compiled.sense || scope.species().senses[*compiled.sense].hears.empty()) return;
  if (compiled.row->reads == Reads::nearest && compiled.row->kind != BehaviourKind::potential)
    return;
  scope.error(behaviour.target.place, "<" + behaviour.kind.text + "> needs agents, and " +
                                          in_quotes(behaviour.target.text) + " finds noises");
}

void check_values(const Behaviour& behaviour, const CompiledBehaviour& compiled,
                  const CompiledSettings& settings, Scope& scope) {
  const BehaviourRow& row = *compiled.row;
  if (!behaviour.at.empty() && row.aim == Aim::reach &&
      settings.minds_tiles(scope.species().body)) {
    const std::string why = why_unfit(compiled.at, settings, true);
    if (!why.empty())
      scope.error(behaviour.at.place, "the goal " + in_quotes(behaviour.at.text) + " " + why);
  }
  const bool walled_in =
      settings.space.edges == Edges::wall && !settings.minds_tiles(scope.species().body);
  if (walled_in && row.aim == Aim::reach &&
      keep_inside(compiled.at, settings.space).parts != compiled.at.parts) {
    scope.warn(behaviour.at.place,
               "the goal " + in_quotes(behaviour.at.text) + " is beyond the world's walls");
  }
  if (row.kind == BehaviourKind::separate && compiled.sense &&
      compiled.settings[0] > scope.species().senses[*compiled.sense].range) {
    scope.warn(behaviour.place, R"("distance" is beyond the "range" of its sense; raise that)");
  }
  if (row.kind == BehaviourKind::avoid_agents && compiled.sense) {
    const CompiledSense& sense = scope.species().senses[*compiled.sense];
    if (sense.half_fov || sense.range <= 2 * scope.species().body.radius) {
      scope.warn(
          behaviour.target.place,
          R"(agents overlap those they cannot sense; give this sense no "fov", and a "range" of several bodies)");
    }
  }
  if (row.kind == BehaviourKind::school && compiled.settings[1] != absent &&
      compiled.settings[1] < compiled.settings[0]) {
    scope.error(behaviour.place, R"("orient" is measured from the agent; raise it to "repel")");
  }
  if (row.kind != BehaviourKind::potential) return;
  const chase::Potential law = potential_of(compiled);
  if (law.attraction > 0 && law.repulsion > 0 && law.repulsion_power <= law.attraction_power) {
    scope.warn(behaviour.place,
               R"(this potential has no distance to rest at; make "repulsion-power" the higher)");
  }
}

}  // namespace

CompiledBehaviour compile_behaviour(const Behaviour& behaviour, const std::string& note_name,
                                    const CompiledSettings& settings, Scope& scope) {
  const CustomBehaviour* custom = find_named(settings.customs, behaviour.kind.text);
  const BehaviourRow* row = custom != nullptr
                                ? &custom_rows[static_cast<std::size_t>(custom->reads)]
                                : find_behaviour(behaviour.kind.text);
  if (row == nullptr) {
    Words known = names_of(behaviour_table);
    for (const CustomBehaviour& one : settings.customs) known.emplace_back(one.name);
    scope.error(behaviour.kind.place, "no behaviour " + in_quotes(behaviour.kind.text) +
                                          did_you_mean(behaviour.kind.text, known));
    return {};
  }
  const CustomRow own(custom);
  const BehaviourRow& written = custom != nullptr ? own.row() : *row;
  check_attributes(behaviour, written, scope);

  const Attributes attributes(behaviour, scope);
  CompiledSpecies& species = scope.species();
  const auto [at, live_at] = attributes.goal(&Behaviour::at, settings.space.dimensions);
  CompiledBehaviour compiled{.row = row,
                             .at = at.value_or(Point{}),
                             .live_at = live_at,
                             .weight = attributes.formula(&Behaviour::weight),
                             .priority = attributes.number(&Behaviour::priority).value_or(0)};
  if (custom != nullptr)
    compiled.number = static_cast<std::uint32_t>(custom - settings.customs.data());
  for (std::size_t i = 0; i < std::min(written.settings.size(), max_settings); ++i) {
    compiled.settings[i] = read_setting(behaviour, written.settings[i], settings, scope, compiled);
  }
  if (takes_target(*row))
    compiled.sense = scope.find(behaviour.target, names_of(species.senses), "sense");
  check_hearing(behaviour, compiled, scope);
  if (row->kind == BehaviourKind::formation) check_formation(behaviour, compiled, scope);
  if (row->kind == BehaviourKind::navigate) compile_navigate(behaviour, compiled, settings, scope);
  if (at || behaviour.at.empty()) check_values(behaviour, compiled, settings, scope);
  if (settings.space.edges == Edges::wrap) compiled.at = keep_inside(compiled.at, settings.space);
  if (species.body.kind == BodyKind::tile) compiled.at = to_point(centre_of(tile_at(compiled.at)));
  if (follows_a_line(compiled, species.body)) compiled.number = species.lines++;
  add_needs(compiled, note_name, settings, species);
  return compiled;
}

}  // namespace veld
