#include "files/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "files/line_diff.hpp"
#include "files/page_text.hpp"

namespace veld::studio {
namespace {

using LineList = std::vector<std::string_view>;

/// The last is what follows the last \n, so that adding to the end of a text changes no line.
LineList split_lines(std::string_view text) {
  LineList lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

void append_lines(LineList& lines, LineSpan more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

/// The lines of the base from `from` up to `to`, and each side's hunks in them.
struct Overlap {
  std::size_t from = 0;
  std::size_t to = 0;
  std::vector<Hunk> ours{};
  std::vector<Hunk> theirs{};

  [[nodiscard]] LineList with(const std::vector<Hunk>& hunks, LineSpan base) const {
    LineList lines;
    std::size_t at = from;
    for (const Hunk& hunk : hunks) {
      append_lines(lines, base.subspan(at, hunk.from - at));
      append_lines(lines, hunk.lines);
      at = hunk.to;
    }
    append_lines(lines, base.subspan(at, to - at));
    return lines;
  }
};

std::vector<Overlap> overlaps_of(const std::vector<Hunk>& ours, const std::vector<Hunk>& theirs) {
  const auto place = [](const Hunk& hunk) { return std::pair(hunk.from, hunk.to); };
  std::vector<Overlap> all;
  auto our = ours.begin();
  auto their = theirs.begin();
  while (our != ours.end() || their != theirs.end()) {
    const bool is_ours =
        their == theirs.end() || (our != ours.end() && place(*our) < place(*their));
    const Hunk& hunk = is_ours ? *our++ : *their++;
    const bool joins = !all.empty() && (hunk.from < all.back().to || hunk.to == all.back().from);
    if (!joins) all.push_back({.from = hunk.from});
    all.back().to = std::max(all.back().to, hunk.to);
    (is_ours ? all.back().ours : all.back().theirs).push_back(hunk);
  }
  return all;
}

/// What both have added in one place. If one side added all that the other did, that comes once.
LineList both_insertions(const LineList& ours, LineList theirs) {
  const auto holds = [](const LineList& whole, const LineList& part) {
    return std::search(whole.begin(), whole.end(), part.begin(), part.end()) != whole.end();
  };
  if (holds(ours, theirs)) return ours;
  if (!holds(theirs, ours)) append_lines(theirs, ours);
  return theirs;
}

}  // namespace

Merged merge(std::string_view base, std::string_view ours, std::string_view theirs, Winner winner) {
  const std::string base_text = for_page(base);
  const std::string our_text = for_page(ours);
  const std::string their_text = for_page(theirs);
  const LineList old = split_lines(base_text);
  const LineList our_lines = split_lines(our_text);
  const LineList their_lines = split_lines(their_text);

  Merged merged;
  LineList lines;
  LineList losing;
  std::size_t at = 0;
  for (const Overlap& part :
       overlaps_of(diff_lines(old, our_lines), diff_lines(old, their_lines))) {
    append_lines(lines, LineSpan(old).subspan(at, part.from - at));
    at = part.to;
    const LineList our = part.with(part.ours, old);
    const LineList their = part.with(part.theirs, old);
    if (part.ours.empty() || part.theirs.empty() || our == their) {
      append_lines(lines, part.ours.empty() ? their : our);
    } else if (part.from == part.to) {
      append_lines(lines, both_insertions(our, their));
    } else {
      merged.conflict = true;
      append_lines(lines, winner == Winner::ours ? our : their);
      append_lines(losing, winner == Winner::ours ? their : our);
    }
  }
  append_lines(lines, LineSpan(old).subspan(at));
  merged.text = from_page(theirs, fmt::to_string(fmt::join(lines, "\n")));
  merged.losing_lines = fmt::to_string(fmt::join(losing, "\n"));
  return merged;
}

}  // namespace veld::studio
