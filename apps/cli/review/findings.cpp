#include "review/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "console.hpp"

namespace veld::cli {
namespace {

constexpr std::size_t most_findings = 6;
/// Of the joined ground. A smaller loss is told only if it is likely to be a mistake.
constexpr float notable_share = 0.03F;

struct CauseWords {
  std::string_view of_obstacle;
  std::string_view of_ground;
};

/// By `LossCause`.
constexpr auto cause_words = std::to_array<CauseWords>({
    {"a passage that is too narrow", "it is too narrow"},
    {"ground that is too steep", "it is too steep"},
    {"a ceiling that is too low", "its ceiling is too low"},
    {"faces that point down", "its faces point down; flip their normals"},
    {"a step that is too high", "a step is too high"},
    {"a gap in the floor", "there is a gap in the floor"},
    {"a hole in the mesh", "Recast made no polygons of it; try another cell"},
});

/// As `veld path` takes it.
std::string place_text(Vec3 place) {
  const auto rounded = [](float number) { return std::round(number * 100.0) / 100 + 0.0; };
  return fmt::format("{},{},{}", rounded(place.x), rounded(place.y), rounded(place.z));
}

std::string area_text(float size) {
  return size < 10 ? fmt::format("{:.2g}", size)
                   : grouped(static_cast<std::uint64_t>(std::llround(size)));
}

Finding finding_of(const CutOffGround& piece) {
  const std::string text =
      fmt::format("an area of {} at {} is cut off", area_text(piece.size), place_text(piece.place));
  if (piece.cause == LossCause::apart) return {piece.size, piece.place, text};
  return {piece.size, piece.obstacle,
          fmt::format("{} by {} at {}", text,
                      cause_words.at(static_cast<std::size_t>(piece.cause)).of_obstacle,
                      place_text(piece.obstacle))};
}

Finding finding_of(const LeftOutGround& patch) {
  return {patch.size, patch.place,
          fmt::format("an area of {} at {} is left out: {}", area_text(patch.size),
                      place_text(patch.place),
                      cause_words.at(static_cast<std::size_t>(patch.cause)).of_ground)};
}

/// Every level has crates to which the step is too high, roofs, banks and low nooks.
bool is_likely_mistake(const CutOffGround& piece) {
  return piece.cause != LossCause::apart && piece.cause != LossCause::step;
}

bool is_likely_mistake(const LeftOutGround& patch) {
  return patch.cause == LossCause::faces_down || patch.cause == LossCause::not_built;
}

struct SortedFindings {
  std::vector<Finding> main;
  std::vector<Finding> rest;
};

SortedFindings sorted_findings(const MeshReview& review) {
  SortedFindings found;
  const auto add = [&](const auto& loss) {
    const bool notable = is_likely_mistake(loss) || loss.size >= notable_share * review.joined_size;
    (notable ? found.main : found.rest).push_back(finding_of(loss));
  };
  std::ranges::for_each(review.cut_off, add);
  std::ranges::for_each(review.left_out, add);
  std::ranges::stable_sort(found.main, std::greater(), &Finding::size);
  for (; found.main.size() > most_findings; found.main.pop_back())
    found.rest.push_back(found.main.back());
  return found;
}

}  // namespace

std::vector<Finding> main_findings(const MeshReview& review) {
  return sorted_findings(review).main;
}

std::string review_as_text(const MeshReview& review, std::string_view scene) {
  const auto [main, rest] = sorted_findings(review);
  float rest_size = 0;
  for (const Finding& finding : rest) rest_size += finding.size;
  const bool whole = review.examined == 1;
  if (whole && main.empty() && review.cut_off.empty() &&
      rest_size < notable_share * review.joined_size)
    return {};

  std::string text = fmt::format("{}: note: the largest piece of its navmesh has an area of {}\n",
                                 scene, area_text(review.joined_size));
  if (!whole) {
    text += fmt::format("  the level is so large that causes were sought in only {:.0f}% of it\n",
                        std::floor(100 * review.examined));
  }
  for (std::size_t i = 0; i < main.size(); ++i)
    text += fmt::format("  {}. {}\n", i + 1, main[i].text);
  if (rest.empty()) return text;
  const std::string largest = std::ranges::max(rest, {}, &Finding::size).text;
  if (rest.size() == 1) return fmt::format("{}  {}\n", text, largest);
  return fmt::format("{}  {} lose {} in all; in the largest, {}\n", text,
                     counted(rest.size(), main.empty() ? "small place" : "more place"),
                     area_text(rest_size), largest);
}

}  // namespace veld::cli
