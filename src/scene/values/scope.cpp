#include "scene/values/scope.hpp"

#include "expr/lexer.hpp"
#include "expr/parser.hpp"

namespace veld {
namespace {

/// Each link of a chain of params is a recursive call.
constexpr int longest_param_chain = 64;

bool spells_no_number(std::string_view name) {
  return typing_distance(name, "nan") == 0 || typing_distance(name, "inf") == 0 ||
         typing_distance(name, "infinity") == 0;
}

}  // namespace

bool is_reserved(std::string_view name) {
  return index_of(keywords(), name) || index_of(builtin_names(), name);
}

Place place_of(const Value& value, std::string_view part) {
  const Place& whole = value.place;
  if (!whole.source || part.empty() || whole.offset > whole.source->text.size()) return whole;
  // An entity such as &lt; pushes the rest along, so the part is at its own offset or later.
  const std::string_view written =
      std::string_view(whole.source->text).substr(whole.offset, whole.length);
  const std::size_t at = written.find(part, part.data() - value.text.data());
  if (at == std::string_view::npos) return whole;
  return {whole.source, whole.offset + at, part.size()};
}

void Scope::define_params(std::span<const Entry> params, NamePool& pool) {
  written_params_ = params;
  progress_.assign(params.size(), Progress::waiting);
  species_.params.assign(params.size(), 0);
  for (const Entry& entry : params) {
    check_new_name(entry.name, "param");
    species_.param_names.push_back(pool.keep(entry.name.text));
  }
  for (std::uint32_t i = 0; i < params.size(); ++i) param(i, params[i].name.place);
}

void Scope::check_new_name(const Value& name, std::string_view what) {
  const std::string subject = std::string(what) + " " + in_quotes(name.text);
  if (!is_identifier(name.text)) {
    error(name.place, "expressions could not read the " + subject +
                          "; use letters, digits and underscores, and start with a letter");
  } else if (what != "output" && is_reserved(name.text)) {
    error(name.place, "the " + subject + " takes a word that expressions already use; try " +
                          in_quotes("my_" + name.text));
  } else if (what == "param" || what == "var" || what == "trait") {  // the rest take a dot
    if (index_of(taken_, name.text)) {
      error(name.place,
            "the " + subject + " repeats a param or var" + in_species() + "; rename one of them");
    }
    taken_.push_back(name.text);
  }
}

std::optional<float> Scope::param(std::uint32_t index, const Place& asked_at) {
  if (index >= progress_.size()) return species_.params[index];  // compiled before this scope
  const Entry& entry = written_params_[index];
  if (progress_[index] == Progress::working) {
    error(asked_at, "the param " + in_quotes(entry.name.text) +
                        " is written in terms of itself; give one param of the cycle a number");
  } else if (progress_[index] == Progress::waiting && params_under_way_ == longest_param_chain) {
    error(asked_at, "over " + std::to_string(longest_param_chain) +
                        " params wait on each other; write each below those that it reads");
  } else if (progress_[index] == Progress::waiting) {
    progress_[index] = Progress::working;
    ++params_under_way_;
    const std::optional<float> value = constant(entry.value, entry.value.text);
    --params_under_way_;
    progress_[index] = value ? Progress::done : Progress::broken;
    species_.params[index] = value.value_or(0);
  }
  if (progress_[index] != Progress::done) return std::nullopt;
  return species_.params[index];
}

std::optional<float> Scope::constant(const Value& value, std::string_view part) {
  const std::optional<Program> program = parse(value, part, false);
  if (!program) return std::nullopt;
  if (!std::isfinite(program->front().value)) {
    error(place_of(value, part), in_quotes(part) + " is too large for a number");
    return std::nullopt;
  }
  return program->front().value;
}

std::optional<Program> Scope::formula(const Value& value) { return parse(value, value.text, true); }

std::optional<Program> Scope::parse(const Value& value, std::string_view part, bool live) {
  terms_.clear();
  const ParserContext hooks{
      .resolve = [&](std::string_view name) { return resolve(name, place_of(value, name), live); },
      .roll = [&](Op op,
                  std::string_view name) { return roll(op, name, place_of(value, name), live); },
      .complain =
          [&](std::string_view where, std::string message) {
            if (!value.place.source) message = "in " + in_quotes(value.text) + ": " + message;
            error(place_of(value, where), std::move(message));
          },
      .relate =
          [&](Op op, std::string_view call, std::string_view first, std::string_view second) {
            return relate(op, value, call, {first, second}, live);
          },
      .refuse_division_by_zero = !live,
      .fuzzy = context.fuzzy,
  };
  return parse_expression(part, hooks);
}

std::optional<Instruction> Scope::resolve(std::string_view name, const Place& place, bool live) {
  std::optional<Instruction> instruction;
  if (const auto index = index_of(species_.param_names, name)) {
    if (const std::optional<float> value = param(*index, place)) instruction = {.value = *value};
  } else if (LiveName found = look_up(name, context, species_, world_); !live && found.read) {
    error(place, in_quotes(name) +
                     " changes as the world runs, and this number is fixed; only params can stand "
                     "here");
  } else if (!found.read) {
    const bool explained = live && !found.mistake.empty();
    error(place, explained ? std::move(found.mistake) : unknown_name_message(name, live));
  } else {
    instruction = found.read;
  }
  if (instruction && find_named(terms_, name) == nullptr) {
    terms_.push_back({std::string(name), *instruction});
  }
  return instruction;
}

std::optional<Instruction> Scope::roll(Op op, std::string_view name, const Place& place,
                                       bool live) {
  if (!live) {
    error(place, in_quotes(name) +
                     " changes as the world runs, and this number is fixed; what differs from "
                     "agent to agent is a <trait> or a var");
  } else if (op == Op::chance && context.vars_at_birth) {
    error(place, R"("chance" counts times a second; at birth write "random(0, 1) below 0.3")");
  } else {
    return Instruction{op, random_streams_++};
  }
  return std::nullopt;
}

std::optional<Instruction> Scope::relate(Op op, const Value& value, std::string_view call,
                                         std::array<std::string_view, 2> names, bool live) {
  if (!live || context.vars_at_birth) {
    error(place_of(value, call), in_quotes(call) + " changes as the world runs, so it cannot " +
                                     (live ? "be read at birth" : "be a fixed number"));
    return std::nullopt;
  }
  Words known = names_of(species_.senses);
  known.emplace_back("self");
  std::array<std::uint32_t, 2> targets{self_target, self_target};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Place place = place_of(value, names[i]);
    const auto number = find({std::string(names[i]), place}, known, "target");
    if (!number) return std::nullopt;
    if (*number + 1 == known.size()) continue;
    LiveName found = look_up(std::string(names[i]) + ".known", context, species_, world_);
    if (!found.read) {
      error(place, std::move(found.mistake));
      return std::nullopt;
    }
    targets[i] = *number;
  }
  if (op == Op::pair_sight) species_.takes_lines_of_sight = true;
  const Instruction instruction{op, targets[0], targets[1]};
  if (find_named(terms_, call) == nullptr) terms_.push_back({std::string(call), instruction});
  return instruction;
}

std::string Scope::unknown_name_message(std::string_view name, bool live) const {
  if (spells_no_number(name)) return in_quotes(name) + " is not a number; write a finite one";
  if (const std::string_view usage = usage_of(name); !usage.empty()) {
    return in_quotes(name) + " is written " + std::string(usage);
  }
  if (!live) {
    return in_quotes(name) + " is neither a number nor a param" + in_species() +
           did_you_mean(name, species_.param_names);
  }
  if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
    const std::string_view stem = name.substr(0, dot);
    return "no sense " + in_quotes(stem) + in_species() +
           did_you_mean(stem, dotted_names(species_, world_));
  }
  Words known = species_.param_names;
  known.insert(known.end(), species_.var_names.begin(), species_.var_names.end());
  for (const std::string_view builtin : builtin_names()) known.push_back(builtin);
  return "no param or var " + in_quotes(name) + in_species() + did_you_mean(name, known);
}

std::optional<std::uint32_t> Scope::find(const Value& name, const Words& known,
                                         std::string_view what) {
  if (name.empty()) return std::nullopt;
  const auto index = index_of(known, name.text);
  if (index) return index;
  std::string advice = did_you_mean(name.text, known);
  if (what == "var" && index_of(species_.param_names, name.text)) {
    advice = "; it is a param, which all agents share, so move it to <vars>";
  } else if (known.empty()) {
    advice = what == "var" ? "; declare it in <vars>" : "; add a <" + std::string(what) + ">";
  }
  error(name.place, "no " + std::string(what) + " " + in_quotes(name.text) + in_species() + advice);
  return std::nullopt;
}

std::optional<std::uint32_t> Scope::find_target(const Value& name) {
  Words known = names_of(species_.senses);
  const bool only_order = known.size() == 1 && species_.senses[0].source == CompiledSense::orders;
  if (only_order && typo_for(name.text, known).empty()) known.clear();
  return find(name, known, "sense");
}

void Scope::error(const Place& place, std::string message) {
  // With no file to point at, the species is the only way to tell where.
  if (!place.source && !species_.name.empty() && message.find(in_species()) == std::string::npos) {
    message = "species " + in_quotes(species_.name) + ": " + message;
  }
  report_.error(place, std::move(message) + use_note);
}

std::string Scope::in_species() const {
  return species_.name.empty() ? "" : " in species " + in_quotes(species_.name);
}

}  // namespace veld
