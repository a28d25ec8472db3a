#include "scene/compile/brain/parts.hpp"
#include "scene/schema/schema.hpp"

namespace veld {

void begin_track(const State& state, Branch& branch, CompiledSpecies& species) {
  branch.track = static_cast<std::uint32_t>(species.tracks.size());
  branch.track_timestamp = add_named_columns(species.timestamps, state.name.text + "/track", 2);
  species.tracks.push_back({.root = static_cast<std::uint32_t>(species.branches.size())});
}

void add_track_ends(std::uint32_t branch, CompiledSpecies& species) {
  Branch& holder = species.branches[branch];
  for (const std::uint32_t child : holder.children) {
    const std::uint32_t track = species.branches[child].track;
    if (track != holder.track)
      holder.on_leave.push_back({.kind = ActionKind::end_track, .index = track});
  }
}

void refuse_steering(const State& state, Scope& scope) {
  constexpr std::array of_steering{&State::speed,        &State::animation, &State::combine,
                                   &State::obeys,        &State::holds,     &State::min_speed,
                                   &State::force,        &State::turn,      &State::min_altitude,
                                   &State::max_altitude, &State::walks};
  const auto refuse = [&](const Place& place, const std::string& what) {
    scope.error(place, "of parallel states only the first steers, so " +
                           in_quotes(state.name.text) + " cannot have " + what +
                           "; move that into the first");
  };
  for (const Behaviour& behaviour : state.behaviours)
    refuse(behaviour.place, "<" + behaviour.kind.text + ">");
  for (const auto& [member, attribute] : schema_of<State>().fields) {
    if (!(state.*member).empty() && std::count(of_steering.begin(), of_steering.end(), member) > 0)
      refuse((state.*member).place, in_quotes(attribute.name));
  }
}

}  // namespace veld
