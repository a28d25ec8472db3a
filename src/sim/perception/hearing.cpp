// A sense that `hears` finds the signals that were sent to its agent, and the noises round it.

#include "sim/level/sight.hpp"
#include "sim/perception/looking.hpp"

namespace veld {
namespace {

class Hearing {
 public:
  Hearing(const SenseJob& job, std::uint32_t sense)
      : job_(job),
        sense_(job.species.senses[sense]),
        heeds_walls_(sense_.sight && job.around.can_hide()),
        signals_(job.incoming.signals),
        sources_(job.incoming.sources) {
    sources_.clear();
    for (std::uint32_t signal = 0; signal < job.species.signals.size(); ++signal) {
      if (listens_for(signal)) job.incoming.noises.find_sources(job, signal, sources_);
    }
  }

  [[nodiscard]] bool hear_nothing() const { return signals_.empty() && sources_.empty(); }

  [[nodiscard]] float count(std::size_t at) {
    float count = 0;
    for_each_signal(at, [&](const PendingSignal& /*pending*/, Point /*offset*/) { ++count; });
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
    for_each_signal(at, [&](const PendingSignal& pending, Point offset) {
      const Rank rank = Rank::of_noise(pending.value, dot(offset, offset), pending.sender.index);
      if (rank < best) take(rank, pending.value, offset);
    });
    for (NoiseSource& source : sources_) {
      if (!source.reaches(at)) continue;
      search_.start(source.viewpoint(at, sense_.range), 1, best);
      search_.run(source.suited_to(search_.view), walls_of(at));
      for (const auto& [rank, noise] : search_.kept()) {
        take(rank, noise->data.value, offset_to(noise->position, at));
      }
    }
    return greatest;
  }

 private:
  [[nodiscard]] bool listens_for(std::uint32_t signal) const {
    return std::find(sense_.hears.begin(), sense_.hears.end(), signal) != sense_.hears.end();
  }

  [[nodiscard]] Point offset_to(Point origin, std::size_t at) const {
    return offset_between(job_.position(at), origin, job_.settings.space);
  }

  [[nodiscard]] Occluders* walls_of(std::size_t at) {
    return heeds_walls_ ? &sight_.emplace(job_, job_.around, at) : nullptr;
  }

  template <class Visit>
  void for_each_signal(std::size_t at, const Visit& visit) {
    const std::size_t row = job_.first + at;
    auto pending = std::partition_point(signals_.begin(), signals_.end(),
                                        [&](const PendingSignal& one) { return one.row < row; });
    for (; pending != signals_.end() && pending->row == row; ++pending) {
      const Point offset = offset_to(pending->origin, at);
      if (!listens_for(pending->signal) || length(offset) > sense_.range) continue;
      if (!heeds_walls_ || !walls_of(at)->hide(pending->sender.index, offset))
        visit(*pending, offset);
    }
  }

  const SenseJob& job_;
  const CompiledSense& sense_;
  bool heeds_walls_;
  std::span<const PendingSignal> signals_;
  Array<NoiseSource>& sources_;
  std::optional<LinesOfSight> sight_;
  TreeSearch search_;
};

}  // namespace

void hear(const SenseJob& job, std::uint32_t sense) {
  const Needs& needs = job.species.senses[sense].needs;
  Reading& reading = job.percepts.readings[sense];
  Hearing hearing(job, sense);
  for (std::size_t at = 0; at < job.count; ++at) {
    set_no_target(reading, at);
    set_no_sums(reading, needs, at);
    const std::optional<float> value =
        hearing.hear_nothing() ? std::nullopt : hearing.aim(reading, at);
    reading.count[at] = !value ? 0 : needs.count ? hearing.count(at) : 1;
    if (!needs.facts.empty()) reading.facts[0][at] = value.value_or(0);
  }
}

float count_heard(const SenseJob& job, std::uint32_t sense, std::size_t at) {
  return Hearing(job, sense).count(at);
}

}  // namespace veld
