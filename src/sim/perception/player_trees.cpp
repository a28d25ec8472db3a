#include "sim/perception/player_trees.hpp"

#include "expr/operators.hpp"

namespace veld {

static_assert(max_nearest < TreeSearch::most_kept);

const KdTree& PlayerTrees::fetch(bool by_team) const {
  const std::uint32_t part =
      2 * static_cast<std::uint32_t>(players_) + (sense_.teams != Teams::any ? 1 : 0);
  const void* const filter = sense_.where_player.empty() ? nullptr : &sense_;
  const TreeCache::Key key{&grid_,
                           places_ != nullptr ? &places_->claim() : filter,
                           part,
                           {by_team ? KdTree::every_team : std::uint8_t{0}}};
  return job_.roles.trees.get(key, job_.settings.space, [&](KdTree& tree) { fill(tree); });
}

void PlayerTrees::fill(KdTree& tree) const {
  const PublicFacts& public_facts = job_.roles.public_facts;
  Array<const float*>& facts = job_.buffers.fact_pages;
  facts.clear();
  for (const Fact& fact : sense_.needs.facts) facts.push_back(public_facts.of(sense_.role, fact));
  const float* const teams = public_facts.team_filter(sense_).teams;

  const Traits* const traits = grid_.traits();

  const auto in_cells = static_cast<std::uint32_t>(grid_.neighbours().size());
  const std::size_t end = in_cells + grid_.thinned().size();
  for (std::uint32_t place = players_ == Players::thinned ? in_cells : 0; place < end; ++place) {
    const Neighbour& player = grid_.at(place);
    if (players_ == Players::all && player.weight > 1) continue;  // it is among the thinned too
    const std::uint32_t index = to_word(player.index);
    if (places_ != nullptr && !places_->has_vacancy(index)) continue;
    const auto read = [&](Instruction fact) { return facts[fact.part][index]; };
    if (!sense_.where_player.empty() && run_alone(sense_.where_player, read) == 0) continue;
    tree.add({.position = player.position,
              .team = teams != nullptr ? teams[index] : 0,
              .data = {.size = traits != nullptr ? traits[place].radius : 0,

                       .index = index,
                       .place = place},
              .weight = players_ == Players::all ? 1 : player.weight});
  }
}

Viewpoint viewpoint_of(const CompiledSense& sense, const SenseJob& job, std::size_t at) {
  const Herd& herd = job.herd;
  const std::size_t row = job.first + at;
  return {.position = herd.get(herd.position, row),
          .heading = herd.get(herd.heading, row),
          .half_fov = sense.half_fov,
          .range = sense.range,
          .index = herd.index[row],
          .team = team_of(job.species, herd, row),
          .own_team = sense.teams != Teams::other,
          .other_teams = sense.teams != Teams::own};
}

Viewpoint viewpoint_of(const CompiledSense& sense, const SenseJob& job, std::size_t at,
                       Ranking ranking) {
  Viewpoint view = viewpoint_of(sense, job, at);
  view.ranking = ranking;
  view.radius = job.species.body.radius;
  view.least_radius = job.roles.grids_of_nearest(sense).least_radius;
  return view;
}

void write_list(std::span<const TreeSearch::Find> finds, NeighbourList& list, std::size_t at) {
  std::size_t slot = 0;
  for (const TreeSearch::Find& find : finds) list.places[slot++][at] = find.member->data.place;
  list.count[at] = static_cast<float>(slot);
}

}  // namespace veld
