// The candidates of a spot, as a map and as a list of the best.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "brain/explanation.hpp"

namespace veld::cli {
namespace {

using Verdict = Explanation::Spot::Verdict;
using Candidates = std::vector<Explanation::Spot::Candidate>;

/// From 9 for the best to 0 for the worst.
char grade_of(float score, float worst, float best) {
  const float share = (score - worst) / (best - worst);
  if (!std::isfinite(share)) return score == worst && score != best ? '0' : '9';
  return static_cast<char>('0' + std::lround(9 * share));
}

/// Seen from above. Where candidates share a square, it shows the best.
std::string map_of(const Explanation::Spot& spot, Vec3 agent, const Space& space) {
  constexpr float most_squares = 40;
  const bool y_is_up = space.dimensions == 3 && space.up == Up::y;
  const auto in_plan = [&](Vec3 point) { return std::array{point.x, y_is_up ? point.z : point.y}; };
  std::array low = in_plan(spot.candidates[0].position);
  std::array high = low;
  float worst = 0;
  for (const Explanation::Spot::Candidate& candidate : spot.candidates) {
    if (candidate.verdict == Verdict::scored) worst = candidate.score;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      low[axis] = std::min(low[axis], in_plan(candidate.position)[axis]);
      high[axis] = std::max(high[axis], in_plan(candidate.position)[axis]);
    }
  }
  const float span = std::max(high[0] - low[0], high[1] - low[1]);
  const float side = spot.spacing * std::max(std::ceil(span / spot.spacing / most_squares), 1.0F);
  const auto square = [&](std::array<float, 2> point, std::size_t axis) {
    return std::floor(point[axis] / side) - std::floor(low[axis] / side);
  };
  std::vector<std::string> rows(
      static_cast<std::size_t>(square(high, 1)) + 1,
      std::string(2 * static_cast<std::size_t>(square(high, 0)) + 1, ' '));
  const auto put = [&](Vec3 position, char mark) {
    const std::array point = in_plan(position);
    if (square(point, 0) < 0 || square(point, 0) > square(high, 0) || square(point, 1) < 0 ||
        square(point, 1) > square(high, 1))
      return;
    rows[static_cast<std::size_t>(square(point, 1))]
        [2 * static_cast<std::size_t>(square(point, 0))] = mark;
  };
  for (auto one = spot.candidates.rbegin(); one != spot.candidates.rend(); ++one) {
    const std::array marks{grade_of(one->score, worst, spot.candidates[0].score), '.', 't', 'x'};
    put(one->position, marks[static_cast<std::size_t>(one->verdict)]);
  }
  put(agent, '@');
  if (spot.chosen) put(*spot.chosen, '*');

  std::string text = fmt::format(
      "  From x = {:g} across and {} = {:g} down, in squares of {:g}. 9 is the best score and 0 "
      "the "
      "worst;\n  . ruled out, t taken, x no way, @ the agent, * its spot.\n",
      std::floor(low[0] / side) * side, y_is_up ? 'z' : 'y', std::floor(low[1] / side) * side,
      side);
  for (const std::string& row : rows)
    text += "  " + row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
  return text;
}

}  // namespace

std::string candidates_as_text(const Explanation::Spot& spot, Vec3 agent, const Space& space) {
  constexpr std::ptrdiff_t most_listed = 3;
  const Candidates& all = spot.candidates;
  if (all.empty()) {
    return "  It has no candidates: there is no room, its \"around\" is unknown, or a term of its\n"
           "  \"where\" is false for every place.\n";
  }
  const auto count = [&](Verdict verdict) {
    return std::ranges::count(all, verdict, &Explanation::Spot::Candidate::verdict);
  };
  std::string text = fmt::format(
      "  Of {} candidates, \"where\" rules out {}, {} are taken, {} have no way, and {} are "
      "scored.\n",
      all.size(), count(Verdict::ruled_out), count(Verdict::taken), count(Verdict::no_way),
      count(Verdict::scored));
  for (auto one = all.begin(); one != all.begin() + std::min(count(Verdict::scored), most_listed);
       ++one) {
    text += fmt::format("  {} scores {:.4g}, with a walk of {:.4g}\n",
                        vector_as_text(one->position, space), one->score, one->walk);
  }
  return text + map_of(spot, agent, space);
}

}  // namespace veld::cli
