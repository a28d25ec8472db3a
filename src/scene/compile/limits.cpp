
#include "scene/compile/compile.hpp"

namespace veld {
namespace {

template <class Items>
bool within_limit(const Items& items, std::string_view what, Report& report) {
  if (items.size() <= max_names) return true;
  report.error(items[max_names].name.place, "there are over " + std::to_string(max_names) + " " +
                                                std::string(what) + ", which is the limit");
  return false;
}

bool few_signals_heard(const Scene& scene, Report& report) {
  std::set<std::string_view> heard;
  const auto hear = [&](std::string_view name, const Place& place) {
    if (!heard.insert(name).second || heard.size() != max_names + 1) return;
    report.error(place, "over " + std::to_string(max_names) +
                            " different signals are heard, which is the limit");
  };
  for (const Species& species : scene.species) for_each_heard(species, hear);
  return heard.size() <= max_names;
}

}  // namespace

bool within_limits(const Species& species, Report& report) {
  if (species.access.size() > max_names) {
    report.error(species.access[max_names].place,
                 "a species has at most " + std::to_string(max_names) + " <access> elements");
    return false;
  }
  return within_limit(species.params, "params", report) &&
         within_limit(species.vars, "vars", report) &&
         within_limit(species.look, "looks", report) &&
         within_limit(species.senses, "senses", report) &&
         within_limit(species.memories, "memories", report) &&
         within_limit(species.spots, "spots", report) &&
         within_limit(species.offers, "offers", report) &&
         within_limit(species.traits, "traits", report) &&
         within_limit(species.networks, "networks", report) &&
         within_limit(all_states(species.brain), "states", report);
}

bool within_limits(const Scene& scene, Report& report) {
  const auto fits = [&](const Species& species) { return within_limits(species, report); };
  return within_limit(scene.species, "species", report) &&
         within_limit(scene.regions, "regions", report) &&
         within_limit(scene.grids, "grids", report) &&
         std::all_of(scene.species.begin(), scene.species.end(), fits) &&
         few_signals_heard(scene, report);
}

}  // namespace veld
