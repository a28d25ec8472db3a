#include "sim/planning/forgetting.hpp"

#include "behaviours/ways.hpp"

namespace veld {
namespace {

void clear_keys(Herd& herd, std::uint32_t first, std::uint32_t count) {
  for (std::uint32_t key = first; key < first + count; ++key)
    std::fill_n(herd.blackboard[key].begin(), herd.rows, 0.0F);
}

}  // namespace

void forget_plan(const CompiledSpecies& species, Herd& herd, std::size_t row) {
  if (!species.way_key) return;
  constexpr std::uint32_t told =
      behaviours::has_arrived | behaviours::is_stuck | behaviours::has_no_way;
  const std::uint32_t first = *species.way_key;
  for (std::uint32_t key = behaviours::cursor_key;
       species.has_way_cursor && key <= behaviours::polygon_key; ++key)
    herd.blackboard[first + key][row] = 0;
  float& flags = herd.blackboard[first + behaviours::flags_key][row];
  flags = to_real(to_word(clamp(flags, 0.0F, to_real(behaviours::all_way_flags))) & told);
}

void forget_plans(const CompiledSpecies& species, Herd& herd) {
  for (std::size_t row = 0; row < herd.rows; ++row) forget_plan(species, herd, row);
}

void forget_ways(const CompiledSpecies& species, Herd& herd) {
  if (species.spot_key) clear_keys(herd, *species.spot_key, 2);
  if (species.access_key) clear_keys(herd, *species.access_key, 1);
  if (species.way_key) clear_keys(herd, *species.way_key + behaviours::idle_key, 1);
  forget_plans(species, herd);
}

}  // namespace veld
