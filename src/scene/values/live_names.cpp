#include "scene/values/live_names.hpp"

namespace veld {
namespace {

struct NamedRead {
  std::string_view name;
  Op op;
  std::uint32_t part = 0;
};

constexpr auto builtins = std::to_array<NamedRead>({
    {"speed", Op::speed},
    {"x", Op::position, 0},
    {"y", Op::position, 1},
    {"z", Op::position, 2},
    {"time", Op::time},
    {"timer", Op::timer},
    {"population", Op::population},
});

constexpr auto sense_parts = std::to_array<NamedRead>({
    {"count", Op::sense_count},
    {"distance", Op::sense_distance},
    {"visible", Op::sense_visible},
    {"known", Op::sense_known},
    {"near", Op::sense_near},
    {"age", Op::sense_age},
    {"speed", Op::sense_speed},
    {"x", Op::sense_place, 0},
    {"y", Op::sense_place, 1},
    {"z", Op::sense_place, 2},
    {"ahead", Op::sense_offset, 0},
    {"left", Op::sense_offset, 1},
    {"up", Op::sense_offset, 2},
    {"going_ahead", Op::sense_motion, 0},
    {"going_left", Op::sense_motion, 1},
    {"going_up", Op::sense_motion, 2},
});

constexpr auto letter_parts = std::to_array<NamedRead>({
    {"value", Op::signal_value},
    {"distance", Op::signal_distance},
    {"x", Op::signal_place, 0},
    {"y", Op::signal_place, 1},
    {"z", Op::signal_place, 2},
});

constexpr auto grid_parts = std::to_array<NamedRead>({
    {"here", Op::grid_value},
    {"ahead", Op::grid_slope, 0},
    {"left", Op::grid_slope, 1},
});

LiveName mistaken(std::string why) { return {.mistake = std::move(why)}; }

/// A name with a dot, such as `prey.distance`.
class DottedName {
 public:
  DottedName(std::string_view name, const FormulaContext& context, CompiledSpecies& species,
             const CompiledSettings* world)
      : name_(name),
        stem_(name.substr(0, name.find('.'))),
        part_(name.substr(std::min(stem_.size() + 1, name.size()))),
        standpoint_(context),
        species_(species),
        world_(world) {}

  LiveName look_up() {
    if (const auto sense = index_of(names_of(species_.senses), stem_)) return of_sense(*sense);
    if (const auto* network = find_named(species_.networks, stem_)) return of_network(*network);
    if (const auto grid =
            world_ != nullptr ? index_of(names_of(world_->grids), stem_) : std::nullopt) {
      return one_of(grid_parts, *grid, "a grid's here, ahead or left");
    }
    if (stem_ == "state") return of_own_state();
    if (stem_ != "signal") return {};
    if (!standpoint_.in_handler) return mistaken(in_quotes(name_) + " can be read only in an <on>");
    return one_of(letter_parts, 0, "a signal's value, distance, x, y or z");
  }

 private:
  [[nodiscard]] LiveName unknown_part(std::string_view what, const Words& known) const {
    std::string_view meant = closest_word(part_, known);
    for (const std::string_view word : known) {
      if (meant.empty() && !part_.empty() && word.starts_with(part_[0])) meant = word;
    }
    if (meant.empty() && !known.empty()) meant = known[0];
    std::string advice = std::string(stem_) + "." + std::string(meant);
    std::replace(advice.begin(), advice.end(), '-', '_');
    return mistaken(in_quotes(name_) + " is not " + std::string(what) + "; did you mean " +
                    in_quotes(advice) + "?");
  }

  [[nodiscard]] LiveName one_of(std::span<const NamedRead> parts, std::uint32_t index,
                                std::string_view what) const {
    const NamedRead* part = find_named(parts, part_);
    if (part == nullptr) return unknown_part(what, names_of(parts));
    return {Instruction{part->op, index, part->part}};
  }

  [[nodiscard]] LiveName of_network(const CompiledNetwork& network) const {
    const auto output = index_of(network.outputs, part_);
    if (!output) return unknown_part("an output of that network", network.outputs);
    return {Instruction{Op::blackboard, network.key + *output}};
  }

  [[nodiscard]] LiveName of_own_state() const {
    const auto states = std::span(species_.branches).subspan(species_.branches.empty() ? 0 : 1);
    for (const Branch& branch : states) {
      if (names_state(part_, branch.name)) return {branch.is_in()};
    }
    return unknown_part("one of its states", names_of(states));
  }

  LiveName of_sense(std::uint32_t number) {
    if (standpoint_.sense && number > *standpoint_.sense && !species_.senses[number].is_stored()) {
      return mistaken("senses look in the file's order; move " + in_quotes(stem_) +
                      " above this one");
    }
    const NamedRead* part = find_named(sense_parts, part_);
    if (part == nullptr) return of_target(number);
    const bool of_all = part->op == Op::sense_count || part->op == Op::sense_age;
    if (of_all && standpoint_.of_candidate && number == standpoint_.sense) {
      return mistaken("this is worked out for one agent at a time, so it has no " +
                      in_quotes(name_));
    }
    Needs& needs = species_.senses[number].needs;
    (part->op == Op::sense_count ? needs.count : needs.nearest) = true;
    if (part->op == Op::sense_visible) species_.takes_lines_of_sight = true;
    return {Instruction{part->op, number, part->part}};
  }

  LiveName of_target(std::uint32_t number) {
    if (species_.senses[number].source == CompiledSense::spots) return of_spot(number);
    if (!species_.senses[number].hears.empty()) {
      if (part_ == "value") return fact(number, {Fact::value});
      return unknown_part("known of a noise", with_sense_parts({"value"}));
    }
    if (species_.senses[number].source == CompiledSense::orders) {
      constexpr std::string_view kind = "is.";
      if (part_ == "value") return fact(number, {Fact::value});
      if (part_.starts_with(kind))
        return fact(number, {Fact::kind_of_order, std::string(part_.substr(kind.size()))});
    }
    constexpr std::string_view state = "state.";
    if (part_.starts_with(state)) {
      const std::string_view asked = part_.substr(state.size());
      const Words states = of_all_species(&SpeciesNames::states);
      const auto is_meant = [&](std::string_view one) { return names_state(asked, one); };
      if (std::any_of(states.begin(), states.end(), is_meant)) {
        return fact(number, {Fact::state, std::string(asked)});
      }
      return mistaken("no species has a state " + in_quotes(asked) + did_you_mean(asked, states));
    }
    const Words publics = of_all_species(&SpeciesNames::publics);
    const std::string_view role = species_.senses[number].role;
    const bool hidden = index_of(of_all_species(&SpeciesNames::vars, role), part_) &&
                        !index_of(of_all_species(&SpeciesNames::publics, role), part_);
    if (index_of(publics, part_) && !hidden) return fact(number, {Fact::var, std::string(part_)});
    if (index_of(of_all_species(&SpeciesNames::vars), part_)) {
      return mistaken("the var " + in_quotes(part_) +
                      " is private; give its species public=" + in_quotes(part_));
    }
    if (part_ == "state")
      return mistaken("ask for one state, as in " + in_quotes(std::string(name_) + ".flee"));
    return unknown_part("a sense's count, distance or the like, nor a public var",
                        with_sense_parts(publics));
  }

  LiveName of_spot(std::uint32_t number) {
    if (part_ == "walk") return fact(number, {Fact::walk});
    Words more = world_ != nullptr ? names_of(world_->grids) : Words{};
    if (const auto grid = index_of(more, part_)) return {Instruction{Op::grid_at, number, *grid}};
    more.emplace_back("walk");
    return unknown_part("a spot's walk, distance or the like, nor a grid", with_sense_parts(more));
  }

  LiveName fact(std::uint32_t sense, const Fact& asked) {
    Needs& needs = species_.senses[sense].needs;
    needs.nearest = true;
    const auto number =
        std::find(needs.facts.begin(), needs.facts.end(), asked) - needs.facts.begin();
    if (static_cast<std::size_t>(number) == needs.facts.size()) needs.facts.push_back(asked);
    return {Instruction{Op::sense_fact, sense, static_cast<std::uint32_t>(number)}};
  }

  static Words with_sense_parts(const Words& more) {
    Words known = names_of(sense_parts);
    known.insert(known.end(), more.begin(), more.end());
    return known;
  }

  /// Any species may come to play a role later, so a `role` is only given to sharpen an error.
  [[nodiscard]] Words of_all_species(Words SpeciesNames::*list, std::string_view role = {}) const {
    Words all;
    if (world_ == nullptr) return all;
    for (const SpeciesNames& outline : world_->species_names) {
      if (!role.empty() && !index_of(outline.roles, role)) continue;
      all.insert(all.end(), (outline.*list).begin(), (outline.*list).end());
    }
    return all;
  }

  std::string_view name_;
  std::string_view stem_;
  std::string_view part_;
  const FormulaContext& standpoint_;
  CompiledSpecies& species_;
  const CompiledSettings* world_;
};

LiveName look_up_anywhere(std::string_view name, const FormulaContext& context,
                          CompiledSpecies& species, const CompiledSettings* world) {
  if (name == "timer") return {context.timer};
  if (const NamedRead* builtin = find_named(builtins, name)) {
    return {Instruction{builtin->op, builtin->part}};
  }
  if (const auto var = index_of(species.var_names, name)) return {Instruction{Op::var, *var}};
  if (name == "state" || name == "signal") return {};
  return DottedName(name, context, species, world).look_up();
}

}  // namespace

LiveName look_up(std::string_view name, const FormulaContext& context, CompiledSpecies& species,
                 const CompiledSettings* world) {
  LiveName found = look_up_anywhere(name, context, species, world);
  if (!found.read || !context.vars_at_birth) return found;
  const auto [op, index, part, value] = *found.read;
  if (op == Op::position || op == Op::time) return found;
  if (op == Op::var && index < *context.vars_at_birth) return found;
  return mistaken(in_quotes(name) +
                  " has no value yet; at birth there are params, x, y, z, time, and the traits and "
                  "vars before this one");
}

Words builtin_names() { return names_of(builtins); }
Words sense_part_names() { return names_of(sense_parts); }

bool is_sense_part(std::string_view name) {
  return name == "state" || find_named(sense_parts, name) != nullptr;
}

Words dotted_names(const CompiledSpecies& species, const CompiledSettings* world) {
  Words names = names_of(species.senses);
  for (const CompiledNetwork& network : species.networks) names.push_back(network.name);
  if (world == nullptr) return names;
  for (const GridPlan& grid : world->grids) names.push_back(grid.name);
  return names;
}

bool names_state(std::string_view written, std::string_view state) {
  return std::equal(written.begin(), written.end(), state.begin(), state.end(),
                    [](char a, char b) { return a == b || (a == '_' && b == '-'); });
}

}  // namespace veld
