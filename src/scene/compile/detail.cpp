#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {

void compile_detail(const Detail& detail, float rate, NamePool& pool, Scope& scope) {
  const bool blank = detail.range.empty() && detail.every.empty() && detail.role.empty();
  if (blank && !detail.place.source) return;
  const Attributes attributes(detail, scope);
  if (split_words(detail.role.text).size() > 1) {
    scope.error(detail.role.place, "cameras play one role; let them all play a common one");
  }
  CompiledSpecies& species = scope.species();
  float longest_range = 0;
  for (CompiledSense& sense : species.senses) {
    // A noise lasts one step, and the whole group is added up once for all.
    if (!sense.hears.empty() || sense.whole || sense.is_stored()) continue;
    sense.look_timestamp =
        add_named_columns(species.timestamps, "look " + std::string(sense.name), 1);
    longest_range = max(longest_range, sense.range);
  }
  for (CompiledNetwork& network : species.networks) {
    network.run_timestamp =
        add_named_columns(species.timestamps, "run " + std::string(network.name), 1);
  }
  // The agents of a vector stand within about a range of each other, so few straddle two bands.
  constexpr float ranges_in_a_band = 4;
  species.detail = {.range = attributes.number(&Detail::range).value_or(0),
                    .every = steps_in(attributes.number(&Detail::every), rate),
                    .role = pool.keep(detail.role.text),
                    .band = longest_range > 0 ? max(longest_range * ranges_in_a_band, 1e-3F) : 1};
}

}  // namespace veld
