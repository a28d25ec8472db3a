#include "scene/compile/behaviour.hpp"

#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

/// Returns whether all are known.
bool check_setting_names(const Behaviour& behaviour, const BehaviourType& type, Scope& scope) {
  Words known = names_of(type.settings);
  known.emplace_back("weight");
  if (type.takes_priority()) known.emplace_back("priority");
  if (type.takes_target()) known.emplace_back("target");
  if (type.takes_at()) known.emplace_back("at");
  bool understood = true;
  for (const Entry& setting : behaviour.settings) {
    const std::string& name = setting.name.text;
    if (find_named(type.settings, name) != nullptr) continue;
    scope.error(setting.name.place, "<" + behaviour.kind.text + "> has no attribute " +
                                        in_quotes(name) + did_you_mean(name, known));
    understood = false;
  }
  report_repeats(behaviour.settings, "setting", scope);
  return understood;
}

void check_required_settings(const BehaviourCompiler& compiler) {
  for (const Attribute& attribute : compiler.type.settings) {
    const Entry* given = find_named(compiler.written.settings, attribute.name);
    if (!attribute.required || (given != nullptr && !given->value.empty())) continue;
    compiler.error("<" + compiler.written.kind.text + "> needs " + in_quotes(attribute.name) +
                   ". " + std::string(attribute.help));
  }
}

void check_common_attributes(const BehaviourCompiler& compiler) {
  const Behaviour& behaviour = compiler.written;
  const BehaviourType& type = compiler.type;
  Scope& scope = compiler.scope;
  const std::string tag = "<" + behaviour.kind.text + ">";
  const bool has_target = !behaviour.target.empty();
  const bool has_at = !behaviour.at.empty();
  if (has_target && !type.takes_target()) {
    scope.error(behaviour.target.place, tag + " takes no \"target\"; remove it");
  } else if (has_at && !type.takes_at()) {
    scope.error(behaviour.at.place, tag + " takes no \"at\"" +
                                        (type.takes_target() ? "; use \"target\"" : "; remove it"));
  } else if (has_target && has_at) {
    scope.error(behaviour.at.place, tag + R"( takes "target" or "at"; remove one of them)");
  } else if (type.takes_target() && type.needs_target && !has_target && !has_at &&
             compiler.understood) {
    compiler.error(tag + " needs \"target\", the name of a sense" +
                   (type.takes_at() ? ", or \"at\", a point" : ""));
  }
  if (!behaviour.priority.empty() && !type.takes_priority()) {
    scope.error(behaviour.priority.place,
                tag + R"( acts after the other behaviours and takes no "priority"; remove it)");
  }
}

void refuse_stored_target(const BehaviourCompiler& compiler, const CompiledSense& target) {
  compiler.error("<" + compiler.written.kind.text + "> works on all whom a sense finds, and " +
                 in_quotes(target.name) + " is one target; name a sense");
}

void use_sense(const BehaviourCompiler& compiler, CompiledSense& sense) {
  const Reads reads = compiler.type.reads;
  sense.needs.nearest |= reads == Reads::nearest || reads == Reads::leader;
  sense.needs.means |= reads == Reads::means;
  sense.needs.few |= reads == Reads::few;
  sense.needs.bodies |= reads == Reads::bodies;
  sense.needs.leaders |= reads == Reads::leader;
  if (sense.is_stored() && reads != Reads::nearest && reads != Reads::leader)
    refuse_stored_target(compiler, sense);
  if (sense.hears.empty() || (reads == Reads::nearest && !compiler.type.needs_agents)) return;
  const Behaviour& behaviour = compiler.written;
  compiler.scope.error(behaviour.target.place, "<" + behaviour.kind.text + "> needs agents, and " +
                                                   in_quotes(behaviour.target.text) +
                                                   " finds noises");
}

void check_goal(const Value& at, Point goal, const CompiledSettings& world, Scope& scope) {
  if (world.minds_tiles(scope.species().body)) {
    const std::string why = why_unfit(goal, world, true);
    if (!why.empty()) scope.error(at.place, "the goal " + in_quotes(at.text) + " " + why);
  } else if (world.space.edges == Edges::wall &&
             keep_inside(goal, world.space).parts != goal.parts) {
    scope.warn(at.place, "the goal " + in_quotes(at.text) + " is beyond the world's walls");
  }
}

std::optional<std::uint32_t> find_in_scene(const Value& name, const Words& known,
                                           const std::string& what, Scope& scope) {
  const std::optional<std::uint32_t> index = index_of(known, name.text);
  if (index || name.empty()) return index;
  scope.error(name.place, "no " + what + " " + in_quotes(name.text) +
                              (known.empty() ? "; add a <" + what + "> to the scene"
                                             : did_you_mean(name.text, known)));
  return std::nullopt;
}

}  // namespace

Value BehaviourCompiler::value_of(const Attribute& attribute) const {
  const Entry* given = find_named(written.settings, attribute.name);
  return given != nullptr ? given->value : Value{};
}

bool BehaviourCompiler::has(std::string_view setting) const {
  return find_named(written.settings, setting) != nullptr;
}

std::uint32_t BehaviourCompiler::choice_of(const Attribute& attribute) const {
  return read_choice(scope, value_of(attribute), attribute);
}

void BehaviourCompiler::read(const Attribute& attribute, float& number) const {
  number = read_number(scope, value_of(attribute), attribute).value_or(0);
}

void BehaviourCompiler::read(const Attribute& attribute, std::optional<float>& number) const {
  number = read_number(scope, value_of(attribute), attribute);
}

void BehaviourCompiler::read(const Attribute& attribute, int& whole) const {
  whole = static_cast<int>(read_whole(scope, value_of(attribute), attribute).value_or(0));
}

void BehaviourCompiler::read(const Attribute& attribute, Point& point) const {
  point =
      read_point(scope, value_of(attribute), attribute, world.space.dimensions).value_or(Point{});
}

void BehaviourCompiler::read(const Attribute& attribute, std::vector<Vec3>& points) const {
  points = read_points(scope, value_of(attribute), attribute, world.space.dimensions);
}

void BehaviourCompiler::read(const Attribute& attribute, Program& formula) const {
  formula = read_formula(scope, value_of(attribute), attribute);
}

void BehaviourCompiler::read(const Attribute& attribute, SenseName& sense) const {
  sense = {scope.find_target(value_of(attribute))};
}

void BehaviourCompiler::read(const Attribute& attribute, PathName& path) const {
  path = {find_in_scene(value_of(attribute), names_of(world.paths), "path", scope)};
}

void BehaviourCompiler::read(const Attribute& attribute, RegionName& region) const {
  region = {find_in_scene(value_of(attribute), names_of(world.regions), "region", scope)};
}

void BehaviourCompiler::read(const Attribute& attribute, GridName& grid) const {
  grid = {scope.find(value_of(attribute), names_of(world.grids), "grid")};
}

float BehaviourCompiler::range_of(std::optional<std::uint32_t> sense) const {
  return sense ? species().senses[*sense].range : 0;
}

SumId BehaviourCompiler::sum_over(std::optional<std::uint32_t> sense,
                                  const NeighbourSum& sum) const {
  if (!sense) return {};
  if (species().senses[*sense].is_stored() && type.reads == Reads::nearest)
    refuse_stored_target(*this, species().senses[*sense]);
  std::vector<NeighbourSum>& all = species().senses[*sense].needs.neighbour_sums;
  const auto number = static_cast<std::uint32_t>(std::ranges::find(all, sum) - all.begin());
  if (number == all.size()) all.push_back(sum);
  return {*sense, number};
}

void BehaviourCompiler::need_target_of(std::optional<std::uint32_t> sense) const {
  if (sense) species().senses[*sense].needs.nearest = true;
}

std::uint32_t BehaviourCompiler::add_keys(std::uint32_t count,
                                          std::optional<std::uint32_t> most) const {
  return add_named_columns(species().keys, key_name, count, most);
}

std::optional<CompiledBehaviour> compile_behaviour(const Behaviour& behaviour,
                                                   const std::string& key_name,
                                                   const CompiledSettings& world, NamePool& pool,
                                                   Scope& scope) {
  const CustomBehaviour* custom = find_named(world.customs, behaviour.kind.text);
  const BehaviourType* found =
      custom != nullptr ? &custom_behaviour_type() : find_behaviour(behaviour.kind.text);
  if (found == nullptr) {
    Words known = names_of(behaviour_types());
    for (const CustomBehaviour& one : world.customs) known.emplace_back(one.name);
    scope.error(behaviour.kind.place, "no behaviour " + in_quotes(behaviour.kind.text) +
                                          did_you_mean(behaviour.kind.text, known));
    return std::nullopt;
  }
  const BehaviourType type = custom != nullptr ? type_of(*custom, pool) : *found;
  CompiledBehaviour compiled{type, found};
  const BehaviourCompiler compiler{behaviour,
                                   type,
                                   key_name,
                                   world,
                                   scope,
                                   compiled,
                                   check_setting_names(behaviour, type, scope)};
  check_common_attributes(compiler);
  if (compiler.understood) check_required_settings(compiler);

  const Attributes attributes(behaviour, scope);
  CompiledSpecies& species = scope.species();
  const auto [at, live_at] = attributes.goal(&Behaviour::at, world.space.dimensions);
  compiled.at = at.value_or(Point{});
  compiled.live_at = live_at;
  compiled.weight = attributes.formula(&Behaviour::weight);
  compiled.priority = attributes.number(&Behaviour::priority).value_or(0);
  if (type.takes_target()) compiled.sense = scope.find_target(behaviour.target);
  if (compiled.sense) use_sense(compiler, species.senses[*compiled.sense]);
  compiled.settings = type.compile(compiler);

  if (at && type.aim == Aim::reach) check_goal(behaviour.at, *at, world, scope);
  if (world.space.edges == Edges::wrap) compiled.at = keep_inside(compiled.at, world.space);
  if (species.body.on_tiles) compiled.at = to_point(centre_of(tile_at(compiled.at)));
  return compiled;
}

}  // namespace veld
