#include "picture/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr auto species_colours = std::to_array<std::string_view>(
    {"#e08a2e", "#9c7a4f", "#3f6fb5", "#d957a8", "#5b9a4a", "#7d8590", "#c2a721", "#4aa3b8"});
constexpr auto state_colours = std::to_array<std::string_view>(
    {"#6a3fb5", "#d11f2f", "#222222", "#0a9482", "#7fa800", "#00a0e0", "#8a1c52", "#14532d"});
constexpr auto dash_patterns = std::to_array<std::string_view>({"none", "6 4", "1 4", "9 4 1 4"});

// The pixels of trail that a species shares out, so the numerous get short ones.
constexpr double trail_budget = 5000;
constexpr double shortest_trail = 20;
constexpr std::size_t most_darts = 12'000;
constexpr std::size_t most_dots = 100'000;

bool only_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

/// #rgb, #rrggbb, rgb(...), hsl(...) or a name. None of them can hold markup or an address.
bool is_colour(std::string_view text) {
  if (text.starts_with('#')) {
    return (text.size() == 4 || text.size() == 7) &&
           only_of(text.substr(1), "0123456789abcdefABCDEF");
  }
  if (text.starts_with("rgb(") || text.starts_with("hsl(")) {
    return only_of(text.substr(4), "0123456789.,% )");
  }
  return !text.empty() && only_of(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

Colour colour_of(const SpeciesInfo& species, std::string_view fallback) {
  for (const auto& [name, text] : species.look) {
    if (name == "color" && is_colour(trimmed(text))) return {std::string(trimmed(text)), fallback};
  }
  return {std::string(fallback), fallback};
}

/// Hands out the styles of states, one for each name.
class Accents {
 public:
  StateStyle style_of(std::string_view state, double width) {
    const std::size_t n = numbers_.try_emplace(state, numbers_.size()).first->second;
    const std::string_view colour = state_colours[n % state_colours.size()];
    return {{std::string(colour), colour},
            width,
            dash_patterns[n / state_colours.size() % dash_patterns.size()]};
  }

 private:
  std::map<std::string_view, std::size_t> numbers_;
};

/// The first state that has a fair share of the species' moving.
std::size_t usual_state(const std::vector<double>& activity) {
  const double most = *std::max_element(activity.begin(), activity.end());
  std::size_t state = 0;
  while (activity[state] < most / 4) ++state;
  return state;
}

/// From 0.6 for a small body to 1 for the largest.
double prominence(const SpeciesInfo& species, const std::vector<SpeciesInfo>& all) {
  float largest = 0;
  for (const SpeciesInfo& other : all) largest = std::max(largest, other.radius);
  return largest > 0 ? 0.6 + 0.4 * species.radius / largest : 1;
}

}  // namespace

std::vector<SpeciesStyle> choose_styles(const World& world, const Trails& trails) {
  const std::vector<SpeciesInfo> all = world.species();
  std::vector<SpeciesStyle> styles;
  Accents accents;
  for (const SpeciesInfo& species : all) {
    const Trails::Tally& tally = trails.tally(styles.size());
    const double count = std::max(1.0, static_cast<double>(tally.at_start));
    const double weight = prominence(species, all);
    SpeciesStyle style{
        .colour = colour_of(species, species_colours[styles.size() % species_colours.size()]),
        .marker_size = std::clamp((11 - 1.2 * std::log(count)) * weight, 2.5, 10.0),
        .trail_length = std::max(trail_budget * weight * weight / count, shortest_trail)};
    if (trails.seconds()) style.trail_length = std::numeric_limits<double>::infinity();
    if (tally.samples_kept == 0 && world.population() > most_darts) {
      style.as_dots = true;
      style.one_in = (world.population() + most_dots - 1) / most_dots;
    }

    const double width = std::max(style.marker_size / 4.5, 0.7);
    const std::size_t usual = usual_state(tally.activity);
    for (std::size_t state = 0; state < species.states.size(); ++state) {
      style.states.push_back(state == usual || tally.at_start == 0
                                 ? StateStyle{style.colour, width}
                                 : accents.style_of(species.states[state], width));
    }
    styles.push_back(std::move(style));
  }
  return styles;
}

}  // namespace veld::cli
