#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

/// A sense or a network with an `every` may be due in a step that the agent sits out.
void add_timestamps_of_the_slow(CompiledSpecies& species) {
  for (CompiledSense& sense : species.senses) {
    if (sense.every == 1 || !sense.hears.empty() || sense.is_stored()) continue;
    sense.look_timestamp =
        add_named_columns(species.timestamps, "look " + std::string(sense.name), 1);
  }
  for (CompiledNetwork& network : species.networks) {
    if (network.every == 1) continue;
    network.run_timestamp =
        add_named_columns(species.timestamps, "run " + std::string(network.name), 1);
  }
}

/// Those whom a band's agents sense beyond its edges are indexed too, so it is some ranges wide.
/// The shortest range counts, as a long one is mostly for a role with few players.
float band_of(const CompiledSpecies& species) {
  constexpr float ranges_in_a_band = 4;
  float shortest = infinity;
  for (const CompiledSense& sense : species.senses) {
    if (sense.hears.empty() && !sense.is_stored()) shortest = min(shortest, sense.range);
  }
  const float least = max(2 * species.body.radius, 1e-3F);
  return ranges_in_a_band * (shortest < infinity ? max(shortest, least) : 4 * least);
}

/// A tile body begins at most one move in a step.
std::uint32_t longest_step(const CompiledSpecies& species, float rate) {
  float steps = 1e9F;
  for (const BodyVariant& variant : species.bodies) {
    if (variant.body.on_tiles) steps = min(steps, rate / max(variant.body.speed, 1e-6F));
  }
  return to_word(max(steps, 1));
}

}  // namespace

void compile_detail(const Detail& detail, const CompiledSettings& settings, NamePool& pool,
                    Scope& scope) {
  const bool blank =
      detail.range.empty() && detail.every.empty() && detail.sleep.empty() && detail.role.empty();
  if (blank && !detail.place.source) return;
  const Attributes attributes(detail, scope);
  if (split_words(detail.role.text).size() > 1) {
    scope.error(detail.role.place, "cameras play one role; let them all play a common one");
  }
  const float range = attributes.number(&Detail::range).value_or(0);
  float sleep = attributes.number(&Detail::sleep).value_or(infinity);
  if (sleep < range) scope.error(detail.sleep.place, R"("sleep" is below "range"; swap them)");
  CompiledSpecies& species = scope.species();
  if (species.body.physics && sleep < infinity) {
    scope.warn(detail.sleep.place, R"("sleep" does nothing here, as the game moves this body)");
    sleep = infinity;
  }
  add_timestamps_of_the_slow(species);
  species.detail = {
      .range = range,
      .sleep = sleep,
      .every = std::min(steps_in(attributes.number(&Detail::every), settings.rate),
                        longest_step(species, settings.rate)),
      .role = pool.keep(detail.role.text),
      .band = band_of(species),
      .key = species.add_keys("detail", long_move_key + 2 * settings.space.dimensions),
      .timestamp = add_named_columns(species.timestamps, "detail", detail_timestamps)};
}

}  // namespace veld
