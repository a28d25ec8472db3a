#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "expr/lexer.hpp"
#include "expr/parser.hpp"
#include "veld/experiment.hpp"

namespace veld {
namespace {

constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

float statistic_of(std::string_view name, std::span<const float> values) {
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  if (name == "sum") return static_cast<float>(sum);
  if (values.empty()) return no_value;
  if (name == "mean") return static_cast<float>(sum / static_cast<double>(values.size()));
  return name == "min" ? *std::min_element(values.begin(), values.end())
                       : *std::max_element(values.begin(), values.end());
}

/// Takes a bracket and all up to its partner off the start of `rest`, and returns what they hold.
std::string_view take_bracketed(std::string_view& rest) {
  int depth = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    depth += rest[at] == '(' ? 1 : rest[at] == ')' ? -1 : 0;
    if (depth > 0) continue;
    const std::string_view inside = rest.substr(1, at - 1);
    rest.remove_prefix(at + 1);
    return inside;
  }
  throw Error(R"x(a "(" has no ")")x");
}

/// The numbers of the world that a measure names. A statistic is given a name of its own, so that
/// what is left is a plain expression.
class Readings {
 public:
  explicit Readings(const World& world) : world_(world) {
    values_["time"] = static_cast<float>(world.time());
    for (const SpeciesInfo& species : world.species()) {
      values_[std::string(species.name) + ".alive"] =
          static_cast<float>(world.agents(species.name).size());
    }
    for (const GridView& grid : world.grids()) {
      values_[std::string(grid.name) + ".total"] = statistic_of("sum", grid.values);
    }
  }

  std::string without_statistics(std::string_view rest) {
    std::string plain;
    for (Token token = first_token(rest); token.kind != TokenKind::end; token = first_token(rest)) {
      rest = trimmed(trimmed(rest).substr(token.text.size()));
      const bool is_call = token.kind == TokenKind::name && rest.starts_with('(') &&
                           token.text.find('.') != std::string_view::npos;
      plain += is_call ? take_statistic(token.text, take_bracketed(rest)) : std::string(token.text);
      plain += ' ';
    }
    return plain;
  }

  [[nodiscard]] float value_of(std::string_view name) const {
    if (const auto found = values_.find(name); found != values_.end()) return found->second;
    Words known;
    for (const auto& [other, value] : values_) {
      if (!other.starts_with('_')) known.emplace_back(other);
    }
    const std::size_t dot = name.rfind('.');
    const std::string owner(name.substr(0, dot));
    if (dot != std::string_view::npos && values_.contains(owner + ".alive") &&
        closest_word(name, known).empty()) {
      throw Error("each agent has its own; write " + owner + ".mean(" +
                  std::string(name.substr(dot + 1)) + "), or sum, min or max");
    }
    throw_unknown("name", name, known);
  }

  [[nodiscard]] bool lacks_one() const { return lacks_one_; }

 private:
  std::string take_statistic(std::string_view call, std::string_view expression) {
    const std::size_t dot = call.rfind('.');
    const std::string_view statistic = call.substr(dot + 1);
    const Words statistics = {"sum", "mean", "min", "max"};
    if (std::ranges::find(statistics, statistic) == statistics.end())
      throw_unknown("statistic", statistic, statistics);
    const float value = statistic_of(statistic, world_.evaluate(call.substr(0, dot), expression));
    lacks_one_ = lacks_one_ || std::isnan(value);
    std::string name = "_" + std::to_string(values_.size());
    values_[name] = value;
    return name;
  }

  const World& world_;
  std::map<std::string, float, std::less<>> values_;
  bool lacks_one_ = false;
};

float evaluate_measure(const World& world, std::string_view expression) {
  Readings readings(world);
  const ParserContext context{
      .resolve =
          [&](std::string_view name) { return Instruction{.value = readings.value_of(name)}; },
      .roll = [](Op, std::string_view) -> std::optional<Instruction> {
        throw Error("nothing in it can be random");
      },
      .complain = [](std::string_view, const std::string& message) { throw Error(message); }};
  const Program program =
      parse_expression(readings.without_statistics(expression), context).value_or(Program{});
  return readings.lacks_one() || !is_constant(program) ? no_value : program[0].value;
}

}  // namespace

float measure(const World& world, std::string_view expression) {
  try {
    return evaluate_measure(world, expression);
  } catch (const Error& error) {
    throw Error("the measure " + in_quotes(expression) + ": " + error.diagnostics().front().message,
                error.kind());
  }
}

}  // namespace veld
