// Readings that are added up from something else than a scan: a list, candidates or a whole role.
#include <cstddef>

#include "sim/looking.hpp"
#include "sim/role_index.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sums.cpp"
#include <hwy/foreach_target.h>

#include "sim/eyes-inl.hpp"
#include "sim/few-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
void add_up_few_at(const Block& block, std::uint32_t number, std::size_t at) {
  const CompiledSense& sense = block.species.senses[number];
  Reading& reading = block.scratch.readings[number];
  const Few<N> few(block, reading.few, at);
  const Eyes<N> eyes = eyes_of<N>(sense, block, at);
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

  for (std::size_t i = 0; i < sense.needs.influences.size(); ++i) {
    const Influence& influence = sense.needs.influences[i];
    const rule::Room room(influence.distance);
    Weighted<N> sums{none, 0.0F};
    for (std::size_t slot = 0; slot < few.size(); ++slot) {
      const rule::Other<Lanes, N> other = few[slot];
      const Lanes index = select(other.exists, other.index, eyes.index);  // it never sees itself
      feel(influence, room, eyes.template see<false>(other.offset, index, 1.0F), other.velocity,
           eyes.heading, sums);
    }
    store(sums.sum, reading.influences[i].sum, at);
    store(sums.total, &reading.influences[i].total[at]);
  }
}

void add_up_few(const Block& block, std::uint32_t sense) {
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    (block.herd.dimensions == 2 ? add_up_few_at<2> : add_up_few_at<3>)(block, sense, at);
  }
}

template <int N>
void set_targets_in(const CompiledSense& sense, const Block& block, const Grid& grid,
                    const std::uint32_t* places, Reading& reading) {
  constexpr std::uint32_t record = sizeof(Neighbour) / sizeof(float);
  const Neighbour* const players = grid.neighbours().data();
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Mask has_one = !(load(places + at) == KdTree::none);
    store(infinity, &reading.distance[at]);
    if (!any(has_one)) continue;
    const WordLanes field = bits_of(select_or_zero(has_one, from_bits(load(places + at)))) * record;
    Vecs<N> position{};
    for (int axis = 0; axis < N; ++axis) {
      position[axis] = gather(&players->position.parts[axis], field);
      store(gather(&players->velocity.parts[axis], field), &reading.nearest_velocity[axis][at]);
    }
    const Vecs<N> offset = offset_between(load<N>(block.herd.position, block.first + at), position,
                                          block.settings.space);
    store(offset, reading.to_nearest, at);
    store_where(has_one, length(offset), &reading.distance[at]);
    store(gather(&players->index, field), &reading.nearest_index[at]);
  }
  for (std::size_t i = 0; i < sense.needs.facts.size(); ++i) {
    const float* const facts = block.roles.dossiers.of(sense.role, sense.needs.facts[i]);
    for (std::size_t at = 0; at < block.count; at += lane_count) {
      if (!any(load(&reading.distance[at]) < infinity)) continue;
      store(gather(facts, to_word(load(&reading.nearest_index[at]))), &reading.facts[i][at]);
    }
  }
}

void set_targets(const CompiledSense& sense, const Block& block, const Grid& grid,
                 const std::uint32_t* places, Reading& reading) {
  (block.herd.dimensions == 2 ? set_targets_in<2> : set_targets_in<3>)(sense, block, grid, places,
                                                                       reading);
}

template <int N>
void add_targets_in(const CompiledSense& sense, const Block& block, const Channel& weights,
                    Reading& reading) {
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Lanes weight = load(&weights[at]);
    const Mask counts = weight > 0.0F;
    if (!any(counts)) continue;
    const auto add = [&](const VecChannel& part, VecChannel& sum) {
      store_where(counts, load<N>(sum, at) + load<N>(part, at) * load(&weights[at]), sum, at);
    };
    add(reading.to_nearest, reading.to_centre);
    add(reading.nearest_velocity, reading.mean_velocity);
    store(load(&reading.count[at]) + weight, &reading.count[at]);
    const Eyes<N> eyes = eyes_of<N>(sense, block, at);
    const Sighting<N> sighting = eyes.template see<false>(load<N>(reading.to_nearest, at),
                                                          load(&reading.nearest_index[at]), weight);
    for (std::size_t i = 0; i < sense.needs.influences.size(); ++i) {
      const Influence& influence = sense.needs.influences[i];
      InfluenceSum& result = reading.influences[i];
      Weighted<N> sums{load<N>(result.sum, at), load(&result.total[at])};
      feel(influence, rule::Room(influence.distance), sighting,
           load<N>(reading.nearest_velocity, at), eyes.heading, sums);
      store_where(counts, sums.sum, result.sum, at);
      store_where(counts, sums.total, &result.total[at]);
    }
  }
}

void add_targets(const CompiledSense& sense, const Block& block, const Channel& weights,
                 Reading& reading) {
  (block.herd.dimensions == 2 ? add_targets_in<2> : add_targets_in<3>)(sense, block, weights,
                                                                       reading);
}

/// The count and the means of all the players, less the agent itself if it is one.
template <int N>
void take_whole_in(const CompiledSense& sense, const Block& block, Reading& reading) {
  const Herd& herd = block.herd;
  const Troop& troop = block.roles.troop(sense);
  const auto [word, bit] = herd.role_bit(sense.role);
  const Vecs<N> mean = broadcast<Lanes, N>(troop.mean_velocity());
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Lanes own = select_or_zero(!((load(&herd.roles[word][row]) & bit) == 0U), 1.0F);
    const Lanes count = troop.count() - own;
    const Lanes own_share = own / max(count, 1.0F);
    const Vecs<N> to_centre = offset_between(
        load<N>(herd.position, row), broadcast<Lanes, N>(troop.centre()), block.settings.space);
    store(count, &reading.count[at]);
    store(to_centre * (1.0F + own_share), reading.to_centre, at);
    store(mean + (mean - load<N>(herd.velocity, row)) * own_share, reading.mean_velocity, at);
  }
}

void take_whole(const CompiledSense& sense, const Block& block, Reading& reading) {
  (block.herd.dimensions == 2 ? take_whole_in<2> : take_whole_in<3>)(sense, block, reading);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::add_up_few(const Block& block, std::uint32_t sense) {
  VELD_DISPATCH(block.simd, add_up_few)(block, sense);
}

void veld::set_targets(const Block& block, std::uint32_t sense, const Grid& grid,
                       const std::uint32_t* places) {
  VELD_DISPATCH(block.simd, set_targets)
  (block.species.senses[sense], block, grid, places, block.scratch.readings[sense]);
}

void veld::add_targets(const Block& block, std::uint32_t sense, const Channel& weights) {
  VELD_DISPATCH(block.simd, add_targets)
  (block.species.senses[sense], block, weights, block.scratch.readings[sense]);
}

void veld::take_whole(const Block& block, std::uint32_t sense) {
  VELD_DISPATCH(block.simd, take_whole)
  (block.species.senses[sense], block, block.scratch.readings[sense]);
}
#endif
