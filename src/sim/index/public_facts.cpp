#include "sim/index/public_facts.hpp"

#include "scene/values/live_names.hpp"

namespace veld {
namespace {

void copy_fact(const Fact& fact, const CompiledSpecies& species, const Herd& herd,
               float* by_index) {
  const float* var = nullptr;
  Branch state{.depth = 1};
  if (fact.kind == Fact::state) {
    for (const Branch& branch : std::span(species.branches).subspan(1)) {
      if (!names_state(fact.name, branch.name)) continue;
      state.first_state = branch.first_state;
      state.states = branch.states;
      state.track_timestamp = branch.track_timestamp;
    }

  } else if (index_of(species.publics, fact.name)) {
    var = herd.vars[index_of(species.var_names, fact.name).value_or(0)].data();
  }
  for (std::size_t row = 0; row < herd.rows; ++row) {
    if (herd.index[row] == Members::dead) continue;
    by_index[herd.index[row]] = var != nullptr ? var[row] : is_in(state, herd, row) ? 1 : 0;
  }
}

}  // namespace

std::size_t PublicFacts::page_of(std::string_view role, const Fact& fact) const {
  const auto is_it = [&](const Page& page) { return page.role == role && page.fact == fact; };
  return std::find_if(pages_.begin(), pages_.end(), is_it) - pages_.begin();
}

void PublicFacts::want(std::string_view role, const Fact& fact) {
  const std::size_t page = page_of(role, fact);
  if (page == pages_.size()) pages_.push_back({role, fact});
  pages_[page].wanted = true;
}

void PublicFacts::want(const CompiledSense& sense) {
  if (!sense.hears.empty()) return;
  for (const Fact& fact : sense.needs.facts) {
    if (fact.is_of_an_agent()) want(sense.role, fact);
  }
  if (sense.teams != Teams::any) want(sense.role, team_);
}

void PublicFacts::publish(std::span<const CompiledSpecies> species, std::span<const Herd> herds,
                          std::size_t indices) {
  for (Page& page : pages_) {
    if (!std::exchange(page.wanted, false)) continue;
    grow_to(page.by_index, indices);
    for (std::size_t i = 0; i < herds.size(); ++i) {
      if (herds[i].may_play(page.role))
        copy_fact(page.fact, species[i], herds[i], page.by_index.data());
    }
  }
}

const float* PublicFacts::of(std::string_view role, const Fact& fact) const {
  return pages_[page_of(role, fact)].by_index.data();
}

TeamFilter PublicFacts::team_filter(const CompiledSense& sense) const {
  if (sense.teams == Teams::any) return {};
  return {of(sense.role, team_), sense.teams == Teams::own};
}

}  // namespace veld
