#include "files/line_diff.hpp"

#include <algorithm>
#include <unordered_map>

namespace veld::studio {
namespace {

/// Where one line is in the two texts.
struct Match {
  std::size_t old = 0;
  std::size_t fresh = 0;
};

/// The lines that each text has exactly once, in the old one's order.
std::vector<Match> unique_matches(LineSpan old, LineSpan fresh) {
  struct Count {
    std::size_t in_old = 0;
    std::size_t in_fresh = 0;
    std::size_t place = 0;
  };
  std::unordered_map<std::string_view, Count> counts;
  for (const std::string_view line : old) ++counts[line].in_old;
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    Count& count = counts[fresh[i]];
    ++count.in_fresh;
    count.place = i;
  }
  std::vector<Match> matches;
  for (std::size_t i = 0; i < old.size(); ++i) {
    const Count& count = counts[old[i]];
    if (count.in_old == 1 && count.in_fresh == 1) matches.push_back({i, count.place});
  }
  return matches;
}

/// The most of them that are in order in both texts, by patience sorting.
std::vector<Match> longest_in_order(const std::vector<Match>& matches) {
  std::vector<std::size_t> tops;  // of the piles
  std::vector<std::size_t> previous(matches.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const auto pile = std::partition_point(tops.begin(), tops.end(), [&](std::size_t top) {
      return matches[top].fresh < matches[i].fresh;
    });
    if (pile != tops.begin()) previous[i] = *(pile - 1);
    if (pile == tops.end()) {
      tops.push_back(i);
    } else {
      *pile = i;
    }
  }
  std::vector<Match> longest(tops.size());
  std::size_t last = tops.empty() ? 0 : tops.back();
  for (auto match = longest.rbegin(); match != longest.rend(); ++match, last = previous[last]) {
    *match = matches[last];
  }
  return longest;
}

/// `old` starts at the line `start` of its text.
void add_hunks(std::size_t start, LineSpan old, LineSpan fresh, std::vector<Hunk>& hunks) {
  for (; !old.empty() && !fresh.empty() && old.front() == fresh.front(); ++start) {
    old = old.subspan(1);
    fresh = fresh.subspan(1);
  }
  while (!old.empty() && !fresh.empty() && old.back() == fresh.back()) {
    old = old.first(old.size() - 1);
    fresh = fresh.first(fresh.size() - 1);
  }
  if (old.empty() && fresh.empty()) return;

  if (std::vector<Match> anchors = longest_in_order(unique_matches(old, fresh)); !anchors.empty()) {
    anchors.push_back({old.size(), fresh.size()});
    Match from;
    for (const Match to : anchors) {
      add_hunks(start + from.old, old.subspan(from.old, to.old - from.old),
                fresh.subspan(from.fresh, to.fresh - from.fresh), hunks);
      from = {to.old + 1, to.fresh + 1};
    }
  } else if (old.size() != fresh.size()) {
    hunks.push_back({start, start + old.size(), fresh});
  } else {
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (old[i] != fresh[i]) hunks.push_back({start + i, start + i + 1, fresh.subspan(i, 1)});
    }
  }
}

}  // namespace

std::vector<Hunk> diff_lines(LineSpan old, LineSpan fresh) {
  std::vector<Hunk> hunks;
  add_hunks(0, old, fresh, hunks);
  return hunks;
}

}  // namespace veld::studio
