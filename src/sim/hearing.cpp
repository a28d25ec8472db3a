// A sense that `hears` finds the signals that were sent to its agent, and the noises round it.
#include <algorithm>
#include <optional>

#include "sim/looking.hpp"
#include "sim/navigation/sight.hpp"
#include "sim/noises.hpp"

namespace veld {
namespace {

class Ears {
 public:
  Ears(const Block& block, std::uint32_t sense)
      : block_(block),
        sense_(block.species.senses[sense]),
        heeds_walls_(sense_.sight && LinesOfSight::can_be_blocked(block)),
        letters_(letters_to(block)),
        sources_(block.scratch.noise_sources) {
    sources_.clear();
    for (std::uint32_t signal = 0; signal < block.species.signals.size(); ++signal) {
      if (listens_for(signal)) block.noises.find_sources(block, signal, sources_);
    }
  }

  [[nodiscard]] bool hear_nothing() const { return letters_.empty() && sources_.empty(); }

  [[nodiscard]] float count(std::size_t at) {
    float count = 0;
    for_each_letter(at, [&](const Letter& /*letter*/, Point /*offset*/) { ++count; });
    for (NoiseSource& source : sources_) {
      if (source.reaches(at))
        count += source.count(source.viewpoint(at, sense_.range), walls_of(at));
    }
    return count;
  }

  /// Makes the greatest one the target, or of those the nearest. Returns its value.
  std::optional<float> aim(Reading& reading, std::size_t at) {
    Rank best;
    std::optional<float> greatest;
    const auto take = [&](Rank rank, float value, Point offset) {
      best = rank;
      greatest = value;
      set_target(reading, at, offset, {}, 0);
    };
    for_each_letter(at, [&](const Letter& letter, Point offset) {
      const Rank rank = Rank::of_noise(letter.value, dot(offset, offset), letter.sender.index);
      if (rank < best) take(rank, letter.value, offset);
    });
    for (NoiseSource& source : sources_) {
      if (!source.reaches(at)) continue;
      search_.start(source.viewpoint(at, sense_.range), 1, best);
      search_.run(source.suited_to(search_.view), walls_of(at));
      for (const auto& [rank, noise] : search_.kept()) {
        take(rank, noise->merits.value, offset_to(noise->position, at));
      }
    }
    return greatest;
  }

 private:
  [[nodiscard]] bool listens_for(std::uint32_t signal) const {
    return std::find(sense_.hears.begin(), sense_.hears.end(), signal) != sense_.hears.end();
  }

  [[nodiscard]] Point offset_to(Point origin, std::size_t at) const {
    return offset_between(block_.position(at), origin, block_.settings.space);
  }

  [[nodiscard]] Occluders* walls_of(std::size_t at) {
    return heeds_walls_ ? &sight_.emplace(block_, at) : nullptr;
  }

  template <class Visit>
  void for_each_letter(std::size_t at, const Visit& visit) {
    const std::size_t row = block_.first + at;
    auto letter = std::partition_point(letters_.begin(), letters_.end(),
                                       [&](const Letter& one) { return one.row < row; });
    for (; letter != letters_.end() && letter->row == row; ++letter) {
      const Point offset = offset_to(letter->origin, at);
      if (!listens_for(letter->signal) || length(offset) > sense_.range) continue;
      if (!heeds_walls_ || !walls_of(at)->hide(letter->sender.index, offset))
        visit(*letter, offset);
    }
  }

  const Block& block_;
  const CompiledSense& sense_;
  bool heeds_walls_;
  std::span<const Letter> letters_;
  Array<NoiseSource>& sources_;
  std::optional<LinesOfSight> sight_;
  TreeSearch search_;
};

}  // namespace

void hear(const Block& block, std::uint32_t sense) {
  const Needs& needs = block.species.senses[sense].needs;
  Reading& reading = block.scratch.readings[sense];
  Ears ears(block, sense);
  for (std::size_t at = 0; at < block.count; ++at) {
    set_no_target(reading, at);
    set_no_sums(reading, needs, at);
    const std::optional<float> value = ears.hear_nothing() ? std::nullopt : ears.aim(reading, at);
    reading.count[at] = !value ? 0 : needs.count ? ears.count(at) : 1;
    if (!needs.facts.empty()) reading.facts[0][at] = value.value_or(0);
  }
}

float count_heard(const Block& block, std::uint32_t sense, std::size_t at) {
  return Ears(block, sense).count(at);
}

}  // namespace veld
