#include "sim/player_trees.hpp"

#include "expr/operators.hpp"
#include "sim/role_index.hpp"

namespace veld {

static_assert(max_nearest < TreeSearch::most_kept);

const KdTree& PlayerTrees::fetch(bool by_team) const {
  const std::uint32_t part = 4 * static_cast<std::uint32_t>(players_) +
                             (sense_.teams != Teams::any ? 2 : 0) + (marks_off_mesh() ? 1 : 0);
  const TreeCache::Key key{&grid_,
                           sense_.where_player.empty() ? nullptr : &sense_,
                           part,
                           {by_team ? KdTree::every_team : std::uint8_t{0}}};
  return block_.roles.trees.get(key, block_.settings.space, [&](KdTree& tree) { fill(tree); });
}

void PlayerTrees::fill(KdTree& tree) const {
  const Dossiers& dossiers = block_.roles.dossiers;
  Array<const float*>& facts = block_.scratch.fact_pages;
  facts.clear();
  for (const Fact& fact : sense_.needs.facts) facts.push_back(dossiers.of(sense_.role, fact));
  const float* const teams = dossiers.team_filter(sense_).teams;
  const float* const polygons = marks_off_mesh() ? dossiers.polygons(sense_.role) : nullptr;
  const Traits* const traits = grid_.traits();

  const auto in_cells = static_cast<std::uint32_t>(grid_.neighbours().size());
  const std::size_t end = in_cells + grid_.thinned().size();
  for (std::uint32_t place = players_ == Players::thinned ? in_cells : 0; place < end; ++place) {
    const Neighbour& player = grid_.at(place);
    if (players_ == Players::all && player.weight > 1) continue;  // it is among the thinned too
    const std::uint32_t index = to_word(player.index);
    const auto read = [&](Instruction fact) { return facts[fact.part][index]; };
    if (!sense_.where_player.empty() && run_alone(sense_.where_player, read) == 0) continue;
    tree.add({.position = player.position,
              .team = teams != nullptr ? teams[index] : 0,
              .merits = {.size = traits != nullptr ? traits[place].radius : 0,
                         .value = polygons != nullptr && polygons[index] == 0 ? 1.0F : 0.0F,
                         .index = index,
                         .place = place},
              .weight = players_ == Players::all ? 1 : player.weight});
  }
}

Viewpoint viewpoint_of(const CompiledSense& sense, const Block& block, std::size_t at) {
  const Herd& herd = block.herd;
  const std::size_t row = block.first + at;
  return {.position = herd.get(herd.position, row),
          .heading = herd.get(herd.heading, row),
          .half_fov = sense.half_fov,
          .range = sense.range,
          .index = herd.index[row],
          .team = team_of(block.species, herd, row),
          .own_team = sense.teams != Teams::other,
          .other_teams = sense.teams != Teams::own};
}

Viewpoint viewpoint_of(const CompiledSense& sense, const Block& block, std::size_t at,
                       Ranking ranking) {
  Viewpoint view = viewpoint_of(sense, block, at);
  view.ranking = ranking;
  view.radius = block.species.body.radius;
  view.least_radius = block.roles.grids_of_few(sense).least_radius;
  return view;
}

void write_list(std::span<const TreeSearch::Find> finds, FewList& list, std::size_t at) {
  std::size_t slot = 0;
  for (const TreeSearch::Find& find : finds) list.places[slot++][at] = find.member->merits.place;
  list.count[at] = static_cast<float>(slot);
}

}  // namespace veld
