// A crowded patch offers a sample of its agents, so that the cost of sensing stays linear.
#include <tuple>

#include "base/random.hpp"
#include "space/neighbours/grid.hpp"

namespace veld {
namespace {

std::uint64_t patch_of(Point position, float range) {
  std::uint64_t patch = 0;
  for (int i = 0; i < 3; ++i) {
    const Axis axis{.per_unit = (i == 0 ? slices_per_range : 1) / max(range, 1e-6F)};
    patch = scramble(patch + to_word(axis.coordinate(position[i]) + Axis::last_coordinate));
  }
  return patch;
}

/// How many of the `left` agents of a patch the next of its sample stands for. A power of two, so
/// that a weighted sum rounds alike with and without fused instructions.
std::size_t weight_of_next(std::size_t left, std::size_t offered) {
  const std::size_t places = offered < crowd_sample ? crowd_sample - offered : 1;
  return std::min(std::bit_ceil((left + places - 1) / places), std::bit_floor(left));
}

}  // namespace

void Grid::thin(bool keep_sample) {
  if (count_ <= always_exact || order_.fullest_cell <= crowd_sample) return;
  std::uint32_t kept = 0;
  for (std::uint32_t cell = 0, cells = order_.layout.cell_count(), first = 0; cell < cells;
       ++cell) {
    const Run run{first, order_.starts[cell + 1]};
    if (run.end - run.first <= crowd_sample) {
      for (std::uint32_t i = run.first; i < run.end; ++i) neighbours_[kept++] = neighbours_[i];
    } else if (keep_sample) {
      kept = thin_cell(run, kept);
    } else {
      thinned_.insert(thinned_.end(), &neighbours_[run.first], &neighbours_[run.end]);
    }
    order_.starts[cell + 1] = kept;
    first = run.end;
  }
  count_ = kept;
  grow_to(neighbours_, count_ + thinned_.size() + slack);
  std::copy(thinned_.begin(), thinned_.end(), neighbours_.data() + count_);
}

/// A patch's sample is its agents of lowest rank. A rank is a hash of the id, so the sample has no
/// bias of direction and hardly changes from step to step.
std::uint32_t Grid::thin_cell(Run cell, std::uint32_t kept) {
  ranked_.clear();
  for (std::uint32_t i = cell.first; i < cell.end; ++i) {
    const Neighbour& member = neighbours_[i];
    ranked_.push_back(
        {patch_of(member.position, order_.range), random_word(0U, to_word(member.index)), i});
  }
  std::sort(ranked_.begin(), ranked_.end(), [](const Ranked& a, const Ranked& b) {
    return std::tie(a.patch, a.rank) < std::tie(b.patch, b.rank);
  });

  sample_.clear();
  for (std::size_t first = 0, end = 0; first < ranked_.size(); first = end) {
    while (end < ranked_.size() && ranked_[end].patch == ranked_[first].patch) ++end;
    std::size_t offered = 0;
    for (std::size_t left = end - first; left > 0; ++offered) {
      const std::size_t weight = weight_of_next(left, offered);
      const Neighbour& member = neighbours_[ranked_[first + offered].place];
      sample_.emplace_back(member).weight = static_cast<float>(weight);
      if (weight > 1) thinned_.emplace_back(member).weight = 1 - static_cast<float>(weight);
      left -= weight;
    }
    for (std::size_t i = first + offered; i < end; ++i) {
      thinned_.push_back(neighbours_[ranked_[i].place]);
    }
  }
  for (const Neighbour& member : sample_) neighbours_[kept++] = member;
  return kept;
}

}  // namespace veld
