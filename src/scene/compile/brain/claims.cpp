#include "base/digest.hpp"
#include "scene/compile/brain/parts.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

/// Whether `places` is one word, and no number or param.
bool names_a_pool(const Value& places, const CompiledSpecies& species) {
  const std::string_view text = places.text;
  return !text.empty() && text.find_first_of(" ()+*/") == std::string_view::npos &&
         text.find_first_of("-.0123456789") != 0 &&
         !index_of(species.param_names, text.substr(0, text.find('-')));
}

void check_is_offered(const Value& places, const CompiledSettings& settings, Scope& scope) {
  Words offered;
  for (const SpeciesNames& species : settings.species_names)
    offered.insert(offered.end(), species.offers.begin(), species.offers.end());
  if (index_of(offered, places.text)) return;
  scope.error(places.place, "no species offers " + in_quotes(places.text) +
                                (offered.empty() ? "; give a number, or add <offers name=" +
                                                       in_quotes(places.text) + "/> to the target's"
                                                 : did_you_mean(places.text, offered)));
}

std::uint32_t number_of_places(const State& state, Scope& scope) {
  const float places = Attributes(state, scope).number(&State::places).value_or(1);
  if (places != floor(places))
    scope.error(state.places.place,
                R"("places" is )" + number_text(places) + ", and must be whole");
  return to_word(places);
}

/// For a `go` of the track that may wait, perhaps as it `answers` a signal. Handlers come first.
void add_waiting_columns(CompiledTrack& track, bool answers, CompiledSpecies& species) {
  const std::string name = column_name(species.branches[track.root], "waiting go");
  if (!track.waiting_timestamp) {
    track.waiting_timestamp = add_named_columns(
        species.timestamps, name, answers ? sender_generation_word + 1 : since_word + 1);
  }
  if (answers && !track.signal_key) track.signal_key = species.add_keys(name, 4);
}

}  // namespace

void compile_offers(std::span<const Offer> offers, NamePool& pool, Scope& scope) {
  report_repeats(offers, "pool", scope);
  for (const Offer& offer : offers) {
    const std::uint64_t places = Attributes(offer, scope).whole(&Offer::places).value_or(0);
    scope.species().offers.push_back(
        {pool.keep(offer.name.text), static_cast<std::uint32_t>(places)});
  }
}

void add_claim(const State& state, std::uint32_t branch, const CompiledSettings& settings,
               NamePool& pool, Scope& scope) {
  CompiledSpecies& species = scope.species();
  const std::optional<std::uint32_t> number = scope.find_target(state.claim);
  if (!number) return;
  CompiledSense& sense = species.senses[*number];
  if (!sense.hears.empty() || sense.source == CompiledSense::spots) {
    return scope.error(state.claim.place, "only an agent has places, and " + in_quotes(sense.name) +
                                              " is never one; claim a sense of a role");
  }
  sense.needs.nearest = true;

  CompiledClaim claim{.sense = *number};
  if (names_a_pool(state.places, species)) {
    check_is_offered(state.places, settings, scope);
    claim.pool = pool.keep(state.places.text);
  } else {
    claim.pool = name_as_written(branch, species);
    claim.places = number_of_places(state, scope);
  }
  const auto is_same = [&](const CompiledClaim& other) {
    return other.sense == claim.sense && other.pool == claim.pool && other.places == claim.places;
  };
  const auto found = std::ranges::find_if(species.claims, is_same) - species.claims.begin();
  if (static_cast<std::size_t>(found) == species.claims.size()) {
    const std::string name = (claim.places ? "claim " : "claim of offered ") +
                             std::string(claim.pool) + " at " + std::string(sense.name);
    claim.key =
        add_named_columns(species.keys, name, 1, static_cast<std::uint32_t>(ClaimStatus::held));
    claim.timestamp = add_named_columns(species.timestamps, name, asked_word + 1);
    species.claims.push_back(claim);
  }
  species.claims[found].branches.push_back(branch);
  species.branches[branch].claim = static_cast<std::uint32_t>(found);
}

Formula lacks_place(const CompiledClaim& claim) {
  const float granted = to_real(static_cast<std::uint32_t>(ClaimStatus::granted));
  return {{{Op::blackboard, claim.key}, {.value = granted}, {Op::less}}, "it has lost its place"};
}

void prepare_waiting(CompiledSpecies& species) {
  // A `go` is known by its words, so that a reload does not take one for another.
  std::map<std::uint64_t, std::uint32_t> namesakes;
  for (std::vector<Rule>* rules : {&species.handlers, &species.transitions}) {
    for (Rule& rule : *rules) {
      const Branch& branch = species.branches[rule.branch];
      for (CompiledAction& go : rule.actions) {
        if (go.kind != ActionKind::go) continue;
        const bool answers = rules == &species.handlers;
        const std::uint64_t words =
            Digest(branch.name, go.label, answers ? species.signals[rule.signal] : "").value();
        go.index = static_cast<std::uint32_t>(Digest(words, namesakes[words]++).value()) | 1U;
        add_waiting_columns(species.tracks[branch.track], answers, species);
      }
    }
  }
}

}  // namespace veld
