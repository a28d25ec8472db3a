#include "sim/detail/row_groups.hpp"

#include <tuple>

namespace veld {

bool RowGroups::all_are_in(std::uint32_t group) const {
  return std::ranges::all_of(pieces_, [&](const Stretch& piece) { return piece.group == group; });
}

void RowGroups::reserve(std::size_t rows) {
  for (Array<Stretch>* list : {&pieces_, &wholes_}) {
    if (list->capacity() < rows) list->reserve(rows + rows / 8);
  }
  for (Array<std::uint32_t>* list : {&from_, &to_}) {
    if (list->capacity() < rows) list->reserve(rows + rows / 8);
  }
  grow_to(spare_words_, rows);
}

/// The group's rows outside its stretch go to the gaps between those inside.
void RowGroups::find_moves(std::span<const Stretch> pieces, const Stretch& whole) {
  const auto list = [](Array<std::uint32_t>& rows, std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t row = first; row < end; ++row) rows.push_back(row);
  };
  std::uint32_t gap = whole.first;
  for (const Stretch& piece : pieces) {
    list(from_, piece.first, std::min(piece.end, whole.first));
    list(from_, std::max(piece.first, whole.end), piece.end);
    list(to_, gap, std::min(piece.first, whole.end));
    gap = std::max(gap, piece.end);
  }
  list(to_, gap, whole.end);
}

std::span<const RowGroups::Stretch> RowGroups::arrange(Herd& herd, IdPool& ids) {
  std::ranges::sort(pieces_, [](const Stretch& a, const Stretch& b) {
    return std::tie(a.group, a.first) < std::tie(b.group, b.first);
  });
  wholes_.clear();
  from_.clear();
  to_.clear();
  std::uint32_t rows = 0;
  for (std::size_t first = 0, end = 0; first < pieces_.size(); first = end) {
    Stretch whole{pieces_[first].group, rows, rows};
    for (; end < pieces_.size() && pieces_[end].group == whole.group; ++end)
      whole.end += pieces_[end].end - pieces_[end].first;
    find_moves(std::span(pieces_).subspan(first, end - first), whole);
    wholes_.push_back(whole);
    rows = whole.end;
  }

  const std::tuple spares(herd.spare.data(), spare_words_.data());
  const std::span<const std::uint32_t> from = from_;
  const std::span<const std::uint32_t> to = to_;
  for_each_column(herd, [&](auto& column) {
    auto* const values = column.data();
    auto* const spare = std::get<decltype(column.data())>(spares);
    for (std::size_t i = 0; i < from.size(); ++i) spare[i] = values[from[i]];
    for (std::size_t i = 0; i < to.size(); ++i) values[to[i]] = spare[i];
  });
  herd.rows = rows;
  for (const std::uint32_t row : to) ids.note_row(herd, row);
  return wholes_;
}

}  // namespace veld
