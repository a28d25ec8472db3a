#include "sim/perception/cached_readings.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/perception/cached_readings.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// Copies the numbers of the agents whose mark in `due` is `mark`.
void copy_marked(const float* from, float* to, const SenseJob& job, float mark) {
  const Channel& marks = job.buffers.due;
  for (std::size_t at = 0, count = job.count; at < count; at += lane_count) {
    store_where(load(&marks[at]) == mark, load(from + at), to + at);
  }
}

/// Takes what each agent has moved since it looked off the offsets that it recalls.
template <int N>
void catch_up(const SenseJob& job, std::uint32_t sense, Due due) {
  const Space space = job.settings.space;
  const Needs& needs = job.species.senses[sense].needs;
  Reading& reading = job.percepts.readings[sense];
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask recalls =
        due == Due::none ? first_lanes(lane_count) : load(&job.buffers.due[at]) == 0.0F;
    const Mask found =
        both(both(recalls, first_lanes(job.count - at)), load(&reading.count[at]) != 0.0F);
    store_where(recalls, infinity, &reading.distance[at]);
    if (!any(found)) continue;
    const std::size_t row = job.first + at;
    const Vecs<N> moved = offset_between(load<N>(job.herd.cached_readings[sense], row),
                                         load<N>(job.herd.position, row), space);
    if (needs.nearest) {
      const Vecs<N> offset = offset_between(moved, load<N>(reading.to_nearest, at), space);
      store_where(found, offset, reading.to_nearest, at);
      store_where(found, length(offset), &reading.distance[at]);
    }
    if (needs.means) {
      const Vecs<N> offset = offset_between(moved, load<N>(reading.to_centre, at), space);
      store_where(found, offset, reading.to_centre, at);
    }
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace veld {
namespace {

/// Calls `visit` with the channels that are kept: the count first, then whatever is needed.
template <class Visit>
void for_each_kept(Reading& reading, const Needs& needs, int dimensions, const Visit& visit) {
  visit(reading.count);
  if (needs.nearest) visit(reading.nearest_index);
  for (int axis = 0; axis < dimensions; ++axis) {
    if (needs.nearest) visit(reading.to_nearest[axis]);
    if (needs.nearest) visit(reading.nearest_velocity[axis]);
    if (needs.means) visit(reading.to_centre[axis]);
    if (needs.means) visit(reading.mean_velocity[axis]);
    for (std::size_t i = 0; i < needs.neighbour_sums.size(); ++i)
      visit(reading.neighbour_sums[i].sum[axis]);
  }
  for (std::size_t i = 0; i < needs.neighbour_sums.size(); ++i)
    visit(reading.neighbour_sums[i].total);
  for (std::size_t i = 0; i < needs.facts.size(); ++i) visit(reading.facts[i]);
}

bool has_cache(const CompiledSense& sense) { return sense.every > 1 && sense.needs.sums(); }

/// For the agents whose mark is `mark`, which is all of them unless only some are due.
void copy_for(const float* from, float* to, const SenseJob& job, Due due, float mark) {
  if (due == Due::some) return VELD_DISPATCH(job.simd, copy_marked)(from, to, job, mark);
  std::copy_n(from, job.count, to);
}

}  // namespace

std::size_t cache_columns(const CompiledSense& sense, int dimensions) {
  if (!has_cache(sense)) return 0;
  Reading reading{};
  reading.neighbour_sums.resize(sense.needs.neighbour_sums.size());
  reading.facts.resize(sense.needs.facts.size());
  std::size_t columns = dimensions;  // for where the agent stood, which come first
  for_each_kept(reading, sense.needs, dimensions, [&](const Channel& /*channel*/) { ++columns; });
  return columns;
}

bool is_valid_cache(const CompiledSense& sense, std::span<const Column<float>> cache,
                    const Herd& herd, std::size_t indices) {
  if (!has_cache(sense) || !sense.needs.nearest) return true;
  const Column<float>& count = cache[herd.dimensions];
  const Column<float>& nearest = cache[herd.dimensions + 1];
  for (std::size_t row = 0; row < herd.rows; ++row) {
    if (count[row] != 0 && !(nearest[row] < static_cast<float>(indices))) return false;
  }
  return true;
}

void cache_reading(const SenseJob& job, std::uint32_t sense, Due due) {
  if (due == Due::none || !has_cache(job.species.senses[sense])) return;
  Herd& herd = job.herd;
  auto column = herd.cached_readings[sense].begin();
  const auto keep = [&](const float* from) {
    copy_for(from, &(*column++)[job.first], job, due, 1);
  };
  for (int axis = 0; axis < herd.dimensions; ++axis) keep(&herd.position[axis][job.first]);
  for_each_kept(job.percepts.readings[sense], job.species.senses[sense].needs, herd.dimensions,
                [&](const Channel& channel) { keep(channel.data()); });
}

void restore_reading(const SenseJob& job, std::uint32_t sense, Due due) {
  if (due == Due::all || !has_cache(job.species.senses[sense])) return;
  const Herd& herd = job.herd;
  auto column = herd.cached_readings[sense].begin() + herd.dimensions;
  for_each_kept(
      job.percepts.readings[sense], job.species.senses[sense].needs, herd.dimensions,
      [&](Channel& channel) { copy_for(&(*column++)[job.first], channel.data(), job, due, 0); });
  VELD_DISPATCH_FOR(job, catch_up)(job, sense, due);
}

}  // namespace veld
#endif
