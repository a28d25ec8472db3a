#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "expr/program.hpp"
#include "scene/compiled/scene.hpp"
#include "scene/values/live_names.hpp"
#include "scene/values/report.hpp"

namespace veld {

/// The names that a species' expressions can read. It compiles them, notes what they need of each
/// sense, and reports their mistakes at the very word.
class Scope {
 public:
  /// A species without a name stands for the `world` element, which can read nothing.
  /// Without a `world` it knows of no grids and no other species.
  Scope(CompiledSpecies& species, Report& report, const CompiledSettings* world = nullptr)
      : species_(species), report_(report), world_(world) {}

  /// Where the formulas that follow stand.
  FormulaContext context;
  /// What ends each message about a part of a routine: which it is, and who uses it.
  std::string use_note;

  /// Works out the species' params, which may be written in terms of each other.
  void define_params(std::span<const Entry> params, NamePool& pool);
  /// Reports a name that an expression could not read, or that is taken.
  void check_new_name(const Value& name, std::string_view what);

  /// A finite number that depends on params alone. `part` is all of `value.text`, or some of it.
  std::optional<float> constant(const Value& value, std::string_view part);
  /// What each agent works out for itself.
  std::optional<Program> formula(const Value& value);
  /// The names that the last formula read.
  [[nodiscard]] const std::vector<Formula::Term>& terms() const { return terms_; }
  /// Which of `known` a value names. `what` is "state", "sense", "var" or "grid".
  std::optional<std::uint32_t> find(const Value& name, const Words& known, std::string_view what);

  /// The same for a sense, a memory, a spot or `order`.
  std::optional<std::uint32_t> find_target(const Value& name);

  void error(const Place& place, std::string message);
  void warn(const Place& place, std::string message) {
    report_.warn(place, std::move(message) + use_note);
  }
  [[nodiscard]] bool has_errors() const { return report_.has_errors(); }
  [[nodiscard]] CompiledSpecies& species() const { return species_; }

 private:
  enum class Progress { waiting, working, done, broken };

  std::optional<Program> parse(const Value& value, std::string_view part, bool live);
  std::optional<Instruction> resolve(std::string_view name, const Place& place, bool live);
  std::optional<Instruction> roll(Op op, std::string_view name, const Place& place, bool live);
  std::optional<Instruction> relate(Op op, const Value& value, std::string_view call,
                                    std::array<std::string_view, 2> names, bool live);
  std::optional<float> param(std::uint32_t index, const Place& asked_at);
  [[nodiscard]] std::string unknown_name_message(std::string_view name, bool live) const;
  [[nodiscard]] std::string in_species() const;

  CompiledSpecies& species_;
  Report& report_;
  const CompiledSettings* world_;
  std::vector<Formula::Term> terms_;
  std::span<const Entry> written_params_;
  std::vector<Progress> progress_;
  std::vector<std::string_view> taken_;
  int params_under_way_ = 0;
  std::uint32_t random_streams_ = 0;
};

/// Whether expressions already give a word a meaning, so that nothing can be named so.
[[nodiscard]] bool is_reserved(std::string_view name);

/// Where a part of a value's text stands in its file.
[[nodiscard]] Place place_of(const Value& value, std::string_view part);

}  // namespace veld
