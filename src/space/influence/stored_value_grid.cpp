// A grid of values in a snapshot. How its squares are cut follows from the map.

#include "space/influence/value_grid.hpp"

namespace veld {
namespace {

void transfer_numbers(Archive& archive, float* first, std::size_t count) {
  archive.items(first, count);
  for (std::size_t i = 0; i < count && archive.validates(); ++i)
    archive.require(!std::isnan(first[i]), "a grid");
}

}  // namespace

void ValueGrid::transfer(Archive& archive) {
  const std::size_t count = squares_.count();
  transfer_numbers(archive, values_.data(), count);
  if (archive.digests()) return;
  if (archive.reads() && squares_.can_be_cut()) return archive.skip(count * sizeof(float));
  const std::span<float> open = squares_.open().first(count);
  archive.items(open.data(), count);
  for (std::size_t square = 0; square < count && archive.validates(); ++square)
    archive.require(open[square] == 0 || open[square] == 1, "a grid");
}

void ValueGrid::transfer_parts(Archive& archive) {
  bool has_remainders = has_remainders_;
  archive(has_remainders);
  if (has_remainders) keep_remainders();
  has_remainders_ = has_remainders;
  if (has_remainders) transfer_numbers(archive, remainders_.data(), squares_.count());
  for (const auto& [square, cut] : squares_.cuts()) {
    for (const std::uint32_t slot : cut.slots) {
      transfer_numbers(archive, &values_[slot], 1);
      if (has_remainders) transfer_numbers(archive, &remainders_[slot], 1);
    }
  }
}

void ValueGrid::restore_without_parts() {
  has_remainders_ = false;
  for (const auto& [square, cut] : squares_.cuts()) {
    for (const std::uint32_t slot : cut.slots) values_[slot] = 0;
    const std::optional<Squares::Spot> centre = squares_.spot_at(squares_.centre(square));
    if (centre) values_[centre->slot] = values_[square];
  }
}

}  // namespace veld
