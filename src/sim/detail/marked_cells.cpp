#include "sim/detail/marked_cells.hpp"

#include <bit>

#include "space/edges.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/detail/marked_cells.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// `found` has room for every row, and a vector more. Returns how many there are.
std::size_t find_marked(const std::array<MarkedCells::Side, 2>& given, const std::uint32_t* table,
                        const Herd& herd, std::uint32_t* found) {
  constexpr std::uint32_t words_in_a_line = MarkedCells::most_cells / MarkedCells::word_bits;
  const MarkedCells::Side along = given[0];
  const MarkedCells::Side across = given[1];
  const float* const xs = herd.position[along.axis].data();
  const float* const ys = herd.position[across.axis].data();
  std::size_t count = 0;
  for (std::size_t row = 0, rows = herd.rows; row < rows; row += lane_count) {
    const WordLanes x = to_word(along.cell_at(load(xs + row))) & (along.cells - 1);
    const WordLanes y = to_word(across.cell_at(load(ys + row))) & (across.cells - 1);
    const WordLanes place = y * words_in_a_line + (x >> 5);
    const auto word = hn::GatherIndex(words, table, hn::BitCast(integers, place.raw));
    const WordLanes bit = WordLanes(hn::Shr(word, (x & 31U).raw)) & 1U;
    const Mask is_marked = both(first_lanes(rows - row), bit == 1U);
    if (!any(is_marked)) continue;
    const std::array<float, lane_count> marks = each_of(select_or_zero(is_marked, 1.0F));
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      found[count] = static_cast<std::uint32_t>(row + lane);
      count += marks[lane] != 0 ? 1 : 0;
    }
  }
  return count;
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace veld {

void MarkedCells::reset(const Space& space, float cell) {
  grow_to(words_, most_cells * most_cells / word_bits);
  marked_words_.reserve(words_.size());
  for (const std::uint32_t word : marked_words_) words_[word] = 0;
  marked_words_.clear();
  cell_ = min(cell, farthest);
  sides_ = {Side{0, 1 / cell_}, Side{3 - up_axis(space), 1 / cell_}};
  if (space.edges != Edges::wrap) return;
  for (Side& side : sides_) {  // the table then repeats as the world does
    const float size = to_point(space.size)[side.axis];
    side.cells = std::bit_floor(to_word(clamp(size / cell_, 1.0F, to_real(most_cells))));
    side.per_unit = to_real(side.cells) / size;
    side.slack = size * 1e-5F;
  }
}

void MarkedCells::mark(Point low, Point high, float range) {
  const auto cover = [&](const Side& side) {
    const float reach = range * 1.001F + side.slack;
    const std::uint32_t first = to_word(side.cell_at(low[side.axis] - reach));
    const std::uint32_t last = to_word(side.cell_at(high[side.axis] + reach));
    return std::pair(first, first + std::min(last - first + 1, side.cells));
  };
  const auto [left, right] = cover(sides_[0]);
  const auto [bottom, top] = cover(sides_[1]);
  for (std::uint32_t x = left; x < right;) {
    const std::uint32_t column = x & (sides_[0].cells - 1);
    const std::uint32_t count =
        std::min({right - x, word_bits - column % word_bits, sides_[0].cells - column});
    const std::uint32_t bits = ~0U >> (word_bits - count) << column % word_bits;
    for (std::uint32_t y = bottom; y < top; ++y) {
      const std::uint32_t word = ((y & (sides_[1].cells - 1)) * most_cells + column) / word_bits;
      if (words_[word] == 0) marked_words_.push_back(word);
      words_[word] |= bits;
    }
    x += count;
  }
}

void MarkedCells::mark(const Herd& herd, const RowRun& run, float range) {
  // Neighbours share a box, which may be longer along a band than across it.
  const float longest = 32 * cell_;
  const float widest = 4 * cell_;
  const int across = sides_[1].axis;
  const float* const xs = herd.position[0].data();
  const float* const ys = herd.position[across].data();
  for (std::size_t row = run.first, end = run.first + run.count; row < end;) {
    float left = xs[row];
    float right = left;
    float bottom = ys[row];
    float top = bottom;
    for (++row; row < end; ++row) {
      if (max(right, xs[row]) - min(left, xs[row]) > longest ||
          max(top, ys[row]) - min(bottom, ys[row]) > widest)
        break;
      left = min(left, xs[row]);
      right = max(right, xs[row]);
      bottom = min(bottom, ys[row]);
      top = max(top, ys[row]);
    }
    mark({{left, bottom, bottom}}, {{right, top, top}}, range);
  }
}

std::span<const std::uint32_t> MarkedCells::find(Simd simd, const Herd& herd) {
  if (marked_words_.empty()) return {};
  grow_to(found_, herd.rows + max_lanes);
  return {found_.data(),
          VELD_DISPATCH(simd, find_marked)(sides_, words_.data(), herd, found_.data())};
}

}  // namespace veld
#endif
