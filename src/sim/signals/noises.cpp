#include "sim/signals/noises.hpp"

namespace veld {

static_assert(Noises::most_heard <= TreeSearch::most_kept);

void Noises::add(const PendingNoise& noise) {
  const auto key = [](const auto& one) { return std::tie(one.name, one.role, one.teams); };
  auto kind = std::partition_point(kinds_.begin(), kinds_.end(),
                                   [&](const Kind& one) { return key(one) < key(noise); });
  if (kind == kinds_.end() || key(*kind) != key(noise)) {
    kind = kinds_.insert(kind, {noise.name, noise.role, noise.teams});
  }
  reserve_more(pending_, 1);
  kind->places.push_back(static_cast<std::uint32_t>(pending_.size()));
  pending_.push_back(noise);
  trees_.outdate();
}

void Noises::clear() {
  for (Kind& kind : kinds_) kind.places.clear();
  pending_.clear();
}

void Noises::find_sources(const Block& block, std::uint32_t signal,
                          Array<NoiseSource>& sources) const {
  const std::string_view name = block.species.signals[signal];
  auto kind = std::partition_point(kinds_.begin(), kinds_.end(),
                                   [&](const Kind& one) { return one.name < name; });
  for (; kind != kinds_.end() && kind->name == name; ++kind) {
    const RoleBit role = block.herd.role_bit(kind->role);
    if (kind->places.empty() || (!role && !kind->role.empty())) continue;
    sources.emplace_back(*this, block, static_cast<std::uint32_t>(kind - kinds_.begin()),
                         block.herd.members(role));
  }
}

void Noises::deliver(const Block& block, std::uint32_t signal, std::size_t first, std::size_t end,
                     Array<NoiseSource>& sources, Array<PendingSignal>& delivered) const {
  sources.clear();
  find_sources(block, signal, sources);
  if (sources.empty()) return;
  TreeSearch search;
  for (auto source = sources.begin(); source != sources.end();) {
    const auto others = std::find_if(source, sources.end(), [&](const NoiseSource& one) {
      return one.role() != source->role();
    });
    for (std::size_t at = first; at < end; ++at) {
      if (!source->reaches(at)) continue;
      search.start({}, most_heard);
      for (auto one = source; one != others; ++one) {
        search.view = one->viewpoint(at, infinity);
        search.run(one->suited_to(search.view));
      }
      for (const auto& [rank, member] : search.kept()) {
        const PendingNoise& noise = pending_[member->data.place];
        delivered.push_back({.sender = noise.sender,
                             .signal = signal,
                             .value = noise.value,
                             .origin = noise.origin,
                             .herd = block.herd_number,
                             .row = static_cast<std::uint32_t>(block.first + at)});
      }
    }
    source = others;
  }
}

bool NoiseSource::reaches(std::size_t at) const { return listeners_.has(block_->first + at); }

std::string_view NoiseSource::role() const { return noises_->kinds_[kind_].role; }

Viewpoint NoiseSource::viewpoint(std::size_t at, float range) const {
  const std::size_t row = block_->first + at;
  const Teams teams = noises_->kinds_[kind_].teams;
  return {.position = block_->position(at),
          .range = range,
          .index = block_->herd.index[row],
          .team = team_of(block_->species, block_->herd, row),
          .own_team = teams != Teams::other,
          .other_teams = teams != Teams::own,
          .ranking = Ranking::loudest};
}

const KdTree& NoiseSource::fetch(bool by_team) const {
  const Noises& noises = *noises_;
  const auto fill = [&](KdTree& tree) {
    for (const std::uint32_t place : noises.kinds_[kind_].places) {
      const PendingNoise& noise = noises.pending_[place];
      tree.add({noise.origin, noise.team, {noise.range, noise.value, noise.sender.index, place}});
    }
  };
  // The listener's own side, or noises of a short range, must not vouch for a node's value.
  const std::uint8_t few_teams = noises.kinds_[kind_].teams == Teams::other ? 4 : 0;
  const KdTree::Splits splits{by_team ? KdTree::every_team : few_teams, true};
  return noises.trees_.get({.part = kind_, .splits = splits}, block_->settings.space, fill);
}

}  // namespace veld
