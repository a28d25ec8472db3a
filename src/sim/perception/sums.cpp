// Readings that are added up from something else than a scan: a list, candidates or a whole role.

#include "sim/perception/looking.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/perception/sums.cpp"
#include <hwy/foreach_target.h>

#include "sim/perception/nearest-inl.hpp"
#include "sim/perception/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
void add_up_nearest_at(const SenseJob& job, std::uint32_t number, std::size_t at) {
  const CompiledSense& sense = job.species.senses[number];
  Reading& reading = job.percepts.readings[number];
  const NearestNeighbours<N> few(job, reading.few, at);
  const View<N> view = view_of<N>(sense, job, at);
  const Vecs<N> none = zero<Lanes, N>();

  Vecs<N> offsets = none;
  Vecs<N> velocities = none;
  rule::Other<Lanes, N> nearest{none, none, 0.0F, 0.0F, 0.0F, 0.0F, first_lanes(0)};
  Lanes least = infinity;
  for (std::size_t slot = 0; slot < few.size(); ++slot) {
    const rule::Other<Lanes, N> other = few[slot];
    offsets = select(other.exists, offsets + other.offset, offsets);
    velocities = select(other.exists, velocities + other.velocity, velocities);
    const Lanes square = dot(other.offset, other.offset);
    const Mask nearer = both(other.exists, is_nearer(square, other.index, least, nearest.index));
    least = select(nearer, square, least);
    nearest.offset = select(nearer, other.offset, nearest.offset);
    nearest.velocity = select(nearer, other.velocity, nearest.velocity);
    nearest.index = select(nearer, other.index, nearest.index);
  }
  const Lanes count = load(&reading.few.count[at]);
  store(count, &reading.count[at]);
  store(offsets * (1.0F / max(count, 1.0F)), reading.to_centre, at);
  store(velocities * (1.0F / max(count, 1.0F)), reading.mean_velocity, at);
  store(sqrt(least), &reading.distance[at]);
  store(nearest.index, &reading.nearest_index[at]);
  store(nearest.offset, reading.to_nearest, at);
  store(nearest.velocity, reading.nearest_velocity, at);

  for (std::size_t i = 0; i < sense.needs.neighbour_sums.size(); ++i) {
    const NeighbourSum& what = sense.needs.neighbour_sums[i];
    const rule::PersonalSpace room(what.distance);
    WeightedSum<N> sums{none, 0.0F};
    for (std::size_t slot = 0; slot < few.size(); ++slot) {
      const rule::Other<Lanes, N> other = few[slot];
      const Lanes index = select(other.exists, other.index, view.index);  // it never sees itself
      sums.add(what, room, view.template see<false>(other.offset, index, 1.0F), other.velocity,
               view.heading);
    }
    store(sums.sum, reading.neighbour_sums[i].sum, at);
    store(sums.total, &reading.neighbour_sums[i].total[at]);
  }
}

template <int N>
void add_up_nearest(const SenseJob& job, std::uint32_t sense) {
  for (std::size_t at = 0; at < job.count; at += lane_count) add_up_nearest_at<N>(job, sense, at);
}

template <int N>
void set_targets(const CompiledSense& sense, const SenseJob& job, const Grid& grid,
                 const std::uint32_t* places, Reading& reading) {
  constexpr std::uint32_t record = sizeof(Neighbour) / sizeof(float);
  const Neighbour* const players = grid.neighbours().data();
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask has_one = !(load(places + at) == KdTree::none);
    store(infinity, &reading.distance[at]);
    if (!any(has_one)) continue;
    const WordLanes field = bits_of(select_or_zero(has_one, from_bits(load(places + at)))) * record;
    Vecs<N> position{};
    for (int axis = 0; axis < N; ++axis) {
      position[axis] = gather(&players->position.parts[axis], field);
      store(gather(&players->velocity.parts[axis], field), &reading.nearest_velocity[axis][at]);
    }
    const Vecs<N> offset =
        offset_between(load<N>(job.herd.position, job.first + at), position, job.settings.space);
    store(offset, reading.to_nearest, at);
    store_where(has_one, length(offset), &reading.distance[at]);
    store(gather(&players->index, field), &reading.nearest_index[at]);
  }
  for (std::size_t i = 0; i < sense.needs.facts.size(); ++i) {
    const float* const facts = job.roles.public_facts.of(sense.role, sense.needs.facts[i]);
    for (std::size_t at = 0; at < job.count; at += lane_count) {
      if (!any(load(&reading.distance[at]) < infinity)) continue;
      store(gather(facts, to_word(load(&reading.nearest_index[at]))), &reading.facts[i][at]);
    }
  }
}

template <int N>
void add_targets(const CompiledSense& sense, const SenseJob& job, const Channel& weights,
                 Reading& reading) {
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Lanes weight = load(&weights[at]);
    const Mask counts = weight > 0.0F;
    if (!any(counts)) continue;
    const auto add = [&](const VecChannel& part, VecChannel& sum) {
      store_where(counts, load<N>(sum, at) + load<N>(part, at) * load(&weights[at]), sum, at);
    };
    add(reading.to_nearest, reading.to_centre);
    add(reading.nearest_velocity, reading.mean_velocity);
    store(load(&reading.count[at]) + weight, &reading.count[at]);
    const View<N> view = view_of<N>(sense, job, at);
    const Sighting<N> sighting = view.template see<false>(load<N>(reading.to_nearest, at),
                                                          load(&reading.nearest_index[at]), weight);
    for (std::size_t i = 0; i < sense.needs.neighbour_sums.size(); ++i) {
      const NeighbourSum& what = sense.needs.neighbour_sums[i];
      SumChannels& result = reading.neighbour_sums[i];
      WeightedSum<N> sums{load<N>(result.sum, at), load(&result.total[at])};
      sums.add(what, rule::PersonalSpace(what.distance), sighting,
               load<N>(reading.nearest_velocity, at), view.heading);
      store_where(counts, sums.sum, result.sum, at);
      store_where(counts, sums.total, &result.total[at]);
    }
  }
}

/// The count and the means of all the players, less the agent itself if it is one.
template <int N>
void add_up_whole(const CompiledSense& sense, const SenseJob& job, Reading& reading) {
  const Herd& herd = job.herd;
  const RoleSummary& summary = job.roles.summary(sense);
  const auto [word, bit] = herd.role_bit(sense.role);
  const Vecs<N> mean = broadcast<Lanes, N>(summary.mean_velocity());
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const std::size_t row = job.first + at;
    const Lanes own = select_or_zero(!((load(&herd.roles[word][row]) & bit) == 0U), 1.0F);
    const Lanes count = summary.count() - own;
    const Lanes own_share = own / max(count, 1.0F);
    const Vecs<N> to_centre = offset_between(
        load<N>(herd.position, row), broadcast<Lanes, N>(summary.centre()), job.settings.space);
    store(count, &reading.count[at]);
    store(to_centre * (1.0F + own_share), reading.to_centre, at);
    store(mean + (mean - load<N>(herd.velocity, row)) * own_share, reading.mean_velocity, at);
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::add_up_nearest(const SenseJob& job, std::uint32_t sense) {
  VELD_DISPATCH_FOR(job, add_up_nearest)(job, sense);
}

void veld::set_targets(const SenseJob& job, std::uint32_t sense, const Grid& grid,
                       const std::uint32_t* places) {
  VELD_DISPATCH_FOR(job, set_targets)
  (job.species.senses[sense], job, grid, places, job.percepts.readings[sense]);
}

void veld::add_targets(const SenseJob& job, std::uint32_t sense, const Channel& weights) {
  VELD_DISPATCH_FOR(job, add_targets)
  (job.species.senses[sense], job, weights, job.percepts.readings[sense]);
}

void veld::add_up_whole(const SenseJob& job, std::uint32_t sense) {
  VELD_DISPATCH_FOR(job, add_up_whole)
  (job.species.senses[sense], job, job.percepts.readings[sense]);
}
#endif
