#include "arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>

#include "veld/network.hpp"
#include "veld/simd.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

template <class Number>
Number read(std::string_view option, std::string_view kind, std::string_view text, Number least,
            Number most) {
  const std::optional<Number> number = to_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  const bool bounded = most < std::numeric_limits<Number>::max();
  throw UsageError(fmt::format("{} takes {} from {} {}, not {}", option, kind, least,
                               bounded ? fmt::format("to {}", most) : "up", in_quotes(text)));
}

}  // namespace

std::uint64_t read_whole(std::string_view option, std::string_view text, std::uint64_t least,
                         std::uint64_t most) {
  return read(option, "a whole number", text, least, most);
}

double read_number(std::string_view option, std::string_view text, double least, double most) {
  return read(option, "a number", text, least, most);
}

Tile read_tile(std::string_view option, std::string_view text, int most) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) {
    throw UsageError(fmt::format("{} takes X,Y, as in 1,0, not {}", option, in_quotes(text)));
  }
  const auto part = [&](std::string_view digits) {
    return read(option, "two whole numbers", trimmed(digits), -most, most);
  };
  return {part(text.substr(0, comma)), part(text.substr(comma + 1))};
}

std::size_t read_choice(std::string_view option, std::string_view text,
                        std::span<const std::string_view> choices) {
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found != choices.end()) return found - choices.begin();
  throw UsageError(
      fmt::format("{} takes one of {}, not {}", option, fmt::join(choices, ", "), in_quotes(text)));
}

std::string read_simd(std::string_view option, std::string_view text) {
  const std::vector<std::string_view> targets = simd_targets();
  if (std::find(targets.begin(), targets.end(), text) != targets.end()) return std::string(text);
  throw UsageError(fmt::format("{} takes one of {} on this processor, not {}", option,
                               fmt::join(targets, ", "), in_quotes(text)));
}

float read_step(std::string_view option, std::string_view text) {
  return static_cast<float>(read_number(option, text, 1e-9, max_network_number));
}

std::vector<std::uint32_t> read_widths(std::string_view option, std::string_view text) {
  std::vector<std::uint32_t> widths;
  if (text == "none") return widths;
  for (const std::string_view word : split_list(text)) {
    widths.push_back(read<std::uint32_t>(option, "whole numbers", word, 1, max_layer_width));
  }
  return widths;
}

std::vector<ParamArgument> read_params(const std::vector<std::string>& texts) {
  std::vector<ParamArgument> params;
  for (const std::string& text : texts) {
    const std::size_t equals = text.find('=');
    const std::size_t dot = text.rfind('.', equals);
    if (equals == std::string::npos || dot == std::string::npos || dot == 0 || dot + 1 == equals ||
        trimmed(text.substr(equals + 1)).empty()) {
      throw UsageError(in_quotes(text) + " is not SPECIES.PARAM=V, as in tiger.sight=120");
    }
    params.push_back(
        {text.substr(0, dot), text.substr(dot + 1, equals - dot - 1), text.substr(equals + 1)});
  }
  return params;
}

std::vector<PopulationArgument> read_populations(const std::vector<std::string>& texts) {
  std::vector<PopulationArgument> populations;
  for (const std::string& text : texts) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0) {
      throw UsageError(in_quotes(text) + " is not SPECIES=COUNT, as in deer=500");
    }
    const std::uint64_t count = read_whole("--spawn", text.substr(equals + 1), 0, max_agents);
    populations.push_back({text.substr(0, equals), static_cast<std::size_t>(count)});
  }
  return populations;
}

void require_distinct(const std::vector<std::string>& outputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const auto repeats = [&](const std::string& other) {
      return same_file(path_from(*output), path_from(other));
    };
    if (std::any_of(outputs.begin(), output, repeats)) {
      throw UsageError(fmt::format("two outputs would both be written to \"{}\"", *output));
    }
  }
}

}  // namespace veld::cli
