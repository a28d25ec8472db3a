#include "sim/lifecycle/herd_refit.hpp"

#include "sim/perception/cached_readings.hpp"

namespace veld {

CachedReadings empty_caches(const CompiledSpecies& species, const Herd& herd) {
  CachedReadings cached_readings;
  for (const CompiledSense& sense : species.senses)
    cached_readings.emplace_back(cache_columns(sense, herd.dimensions),
                                 Column<float>(herd.index.size()));
  return cached_readings;
}

template <class Item>
HerdRefit::Columns<Item>::Columns(const std::vector<NamedColumn>& was,
                                  const std::vector<NamedColumn>& now, std::size_t rows)
    : all(now.size()), origins(now.size()) {
  for (std::size_t i = 0; i < now.size(); ++i) {
    const NamedColumn* const before =
        i < was.size() && was[i].name == now[i].name ? &was[i] : find_named(was, now[i].name);
    if (before != nullptr) origins[i] = before - was.data();
    if (before == nullptr) all[i].assign(rows, 0);
  }
}

template <class Item>
void HerdRefit::Columns<Item>::replace(std::vector<Column<Item>>& old) noexcept {
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const std::optional<std::size_t> origin = origins[i]) all[i].swap(old[*origin]);
  }
  old.swap(all);
}

HerdRefit::HerdRefit(const CompiledSpecies& was, const CompiledSpecies& now, const Herd& herd)
    : blackboard_(was.keys, now.keys, herd.index.size()),
      timestamps_(was.timestamps, now.timestamps, herd.index.size()) {
  if (was.senses != now.senses) caches_ = empty_caches(now, herd);
}

void HerdRefit::apply(const CompiledSpecies& now, Herd& herd, std::uint64_t step) noexcept {
  blackboard_.replace(herd.blackboard);
  timestamps_.replace(herd.timestamps);
  herd.radius = now.body.radius;
  herd.avoidance_key = now.avoidance_key;
  herd.orientation_key = now.orientation_key;
  if (now.detail) herd.detail_key = now.detail->key;
  if (!caches_) return;
  herd.cached_readings = std::move(*caches_);
  herd.redefined_at = step;
}

}  // namespace veld
