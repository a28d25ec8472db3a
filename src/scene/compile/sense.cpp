
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

void refuse_with(const Sense& sense, std::string_view kind,
                 std::initializer_list<Value Sense::*> members, Scope& scope) {
  for (const auto& [member, attribute] : schema_of<Sense>().fields) {
    if ((sense.*member).empty() || std::count(members.begin(), members.end(), member) == 0)
      continue;
    scope.error((sense.*member).place, "a sense " + std::string(kind) + " takes no " +
                                           in_quotes(attribute.name) + "; add a second sense");
  }
}

void check_kind(const Sense& sense, bool whole, Scope& scope) {
  if (!sense.hears.empty()) {
    refuse_with(sense, R"(that "hears")",
                {&Sense::role, &Sense::fov, &Sense::every, &Sense::nearest, &Sense::whole,
                 &Sense::team, &Sense::where, &Sense::prefer, &Sense::stick, &Sense::reaction},
                scope);
  } else if (sense.role.empty()) {
    scope.error(sense.place, R"(<sense> needs "role". The role it watches.)");
  } else if (split_words(sense.role.text).size() > 1) {
    scope.error(sense.role.place,
                "a sense watches one role; add a second sense, or let both play a common role");
  }
  if (whole) {
    refuse_with(sense, R"(of the "whole" group)",
                {&Sense::every, &Sense::nearest, &Sense::sight, &Sense::team, &Sense::where,
                 &Sense::reaction},
                scope);
  }
}

void compile_view(const Sense& sense, const Attributes<Sense>& attributes, float rate,
                  CompiledSense& compiled, Scope& scope) {
  compiled.range = attributes.number(&Sense::range).value_or(0);
  const float fov = attributes.number(&Sense::fov).value_or(360);
  if (fov < 360) compiled.half_fov = from_degrees(fov / 2);
  compiled.every = steps_in(attributes.number(&Sense::every), rate);
  compiled.whole = attributes.choice<bool>(&Sense::whole);
  compiled.sight = attributes.choice<bool>(&Sense::sight);
  compiled.teams = attributes.choice<Teams>(&Sense::team);
  check_has_team(compiled.teams, sense.team, scope);

  const std::optional<std::uint64_t> most = attributes.whole(&Sense::nearest);
  if (most && *most == 0)
    scope.error(sense.nearest.place, R"("nearest" is 1 or more; remove it to find all)");
  compiled.most = static_cast<std::uint32_t>(most.value_or(0));
}

bool is_same_for_all_candidates(Term term, std::uint32_t sense) {
  return std::none_of(term.begin(), term.end(), [&](Instruction one) {
    return one.op == Op::chance || one.op == Op::share || reads_target(one, sense);
  });
}

/// How far a watcher need look, going by one term of `where`. Empty if that does not tell.
Program range_by(Term term, std::uint32_t sense) {
  if (is_same_for_all_candidates(term, sense)) {
    Program range(term.begin(), term.end());
    range.insert(range.end(), {{.value = farthest}, {.value = -1}, {.op = Op::pick}});
    return range;
  }
  const Op op = term.back().op;
  if (op < Op::less || op > Op::greater_equal) return {};
  auto [lesser, greater] = operands_of(term);
  if (op >= Op::greater) std::swap(lesser, greater);
  const bool limits_distance = lesser.size() == 1 &&
                               lesser[0] == Instruction{Op::sense_distance, sense} &&
                               is_same_for_all_candidates(greater, sense);
  return limits_distance ? Program(greater.begin(), greater.end()) : Program{};
}

void combine(Program& program, const Program& term, Op op) {
  if (program.empty()) {
    program = term;
  } else if (!term.empty()) {
    append(program, term, op);
  }
}

/// A term of `where` that is the same for every watcher is worked out once for each player, and not
/// for each pair.
void add_to_where(Term term, std::uint32_t number, CompiledSense& sense) {
  const bool of_player = std::all_of(term.begin(), term.end(), [&](Instruction instruction) {
    return operand_count(instruction.op) > 0 || instruction.op == Op::constant ||
           (instruction.op == Op::sense_fact && instruction.index == number);
  });
  combine(of_player ? sense.where_player : sense.where, {term.begin(), term.end()},
          Op::logical_and);
  if (!of_player) combine(sense.own_range, range_by(term, number), Op::min);
}

void compile_attention(const Attributes<Sense>& attributes, std::uint32_t number, Scope& scope) {
  CompiledSpecies& species = scope.species();
  CompiledSense& compiled = species.senses[number];
  scope.context = {.sense = number, .of_candidate = true};
  for_each_term(attributes.formula(&Sense::where),
                [&](Term term) { add_to_where(term, number, compiled); });
  compiled.prefer = attributes.formula(&Sense::prefer);
  scope.context.of_candidate = false;
  compiled.reaction = attributes.formula(&Sense::reaction);
  compiled.memory = attributes.formula(&Sense::memory);
  scope.context = {};

  if (const std::optional<float> stick = attributes.number(&Sense::stick)) {
    compiled.stick = *stick;
    compiled.target_key = species.add_keys("target " + std::string(compiled.name), 1);
    compiled.prefers_nearest = compiled.prefer.empty();
    if (compiled.prefers_nearest) compiled.prefer = {{Op::sense_distance, number}, {Op::negate}};
  }
  if (!compiled.reaction.empty())
    compiled.reaction_key =
        species.add_keys("reaction " + std::string(compiled.name), delay_key + 1);
  if (!compiled.memory.empty())
    compiled.memory_key =
        species.add_keys("memory " + std::string(compiled.name), last_place_key + 3);
  compiled.needs.nearest = compiled.needs.nearest || compiled.has_formulas();
}

void compile_sharing(const Sense& sense, const Attributes<Sense>& attributes,
                     CompiledSense& compiled, Scope& scope) {
  compiled.share = attributes.number(&Sense::share);
  compiled.squad_var = scope.find(sense.squad, scope.species().var_names, "var");
  if (!sense.share.empty() && sense.memory.empty()) {
    scope.error(sense.share.place,
                R"(teammates keep a shared target in their memory; add memory="5" to the sense)");
  } else if (!sense.squad.empty() && sense.share.empty()) {
    scope.error(sense.squad.place, R"("squad" tells whom it shares with; add share="50" too)");
  }
}

}  // namespace

void name_senses(std::span<const Sense> senses, NamePool& pool, CompiledSpecies& species) {
  for (const Sense& sense : senses) {
    CompiledSense compiled{.name = pool.keep(sense.name.text), .role = pool.keep(sense.role.text)};
    for (const std::string_view signal : split_list(sense.hears.text)) {
      compiled.hears.push_back(species.listen_for(pool.keep(signal)));
    }
    species.senses.push_back(std::move(compiled));
  }
}

void compile_senses(std::span<const Sense> senses, float rate, Scope& scope) {
  report_repeats(senses, "sense", scope);
  for (std::uint32_t i = 0; i < senses.size(); ++i) {
    const Attributes attributes(senses[i], scope);
    CompiledSense& compiled = scope.species().senses[i];
    if (!senses[i].name.empty()) scope.check_new_name(senses[i].name, "sense");
    compile_view(senses[i], attributes, rate, compiled, scope);
    check_kind(senses[i], compiled.whole, scope);
    compile_attention(attributes, i, scope);
    compile_sharing(senses[i], attributes, compiled, scope);
  }
}

}  // namespace veld
