#include "sim/tactics/tactics.hpp"

#include "sim/commands/memory.hpp"
#include "sim/world/for_each_block.hpp"

namespace veld {
namespace {

using Queued = SpotChooser::Queued;

class SpotChoices {
 public:
  explicit SpotChoices(Simulation& world) : world_(world), memory_(world.spot_chooser) {
    memory_.places_in_use = 0;
    memory_.shared.clear();
    for (const CompiledSpecies& species : world.compiled.species)
      most_spots_ = std::max(most_spots_, species.spots.size());
    memory_.renewals.assign(most_spots_ * world.herds.size(), 0);
  }

  /// The choice that spends the last of the budget is finished.
  void serve() {
    std::int64_t left = world_.settings().spot_budget;
    for (const Queued& queued : memory_.queue) {
      const SpotRequest& request = *queued.request;
      if (request.is_explained) explain(queued);
      if (left > 0 && request.is_due && (request.is_urgent || take_turn(request)))
        left -= choose(queued);
    }
  }

 private:
  [[nodiscard]] const CompiledSpecies& species_of(const SpotRequest& request) const {
    return world_.compiled.species[request.asker.herd];
  }

  /// Those who chose in one step are all due in one step again. This spreads them over `every`, and
  /// leaves a squad together.
  bool take_turn(const SpotRequest& request) {
    constexpr std::size_t squad = 16;
    const std::size_t alive = world_.herds[request.asker.herd].alive;
    const std::size_t even_share =
        (alive + alive / 32) / species_of(request).spots[request.spot].every + 1;
    return ++memory_.renewals[request.asker.herd * most_spots_ + request.spot] <=
           std::max(even_share, squad);
  }

  /// Calls `visit(herd, spot, its target)` for each spot of that name.
  template <class Visit>
  void for_each_spot(std::string_view name, const Visit& visit) {
    for (std::size_t herd = 0; herd < world_.herds.size(); ++herd) {
      const CompiledSpecies& species = world_.compiled.species[herd];
      for (const CompiledSpot& spot : species.spots) {
        const CompiledSense& target = species.senses[spot.target];
        if (target.name == name) visit(world_.herds[herd], spot, target);
      }
    }
  }

  void reserve_held_places(SpotChooser::Places& places) {
    float widest = 0;
    std::size_t holders = 0;
    for_each_spot(places.name, [&](Herd& herd, const CompiledSpot& spot, const CompiledSense&) {
      widest = max(widest, spot.apart);
      holders += herd.rows;
    });
    places.is_kept_apart = widest > 0;
    if (!places.is_kept_apart) return;
    places.reservations.reset(world_.settings().space, widest, holders);
    for_each_spot(places.name,
                  [&](Herd& herd, const CompiledSpot& spot, const CompiledSense& target) {
                    for (std::size_t row = 0; row < herd.rows; ++row) {
                      const AgentMemory held(target, herd, row);
                      if (held.age() > 0 && herd.index[row] != Members::dead)
                        places.reservations.add(herd.index[row], held.place(), spot.apart);
                    }
                  });
  }

  /// Null if no spot of that name keeps others away.
  Reservations* reservations_for(std::string_view name) {
    const auto in_use = std::span(memory_.places).first(memory_.places_in_use);
    SpotChooser::Places* places = find_named(in_use, name);
    if (places == nullptr) {
      grow_to(memory_.places, memory_.places_in_use + 1);
      places = &memory_.places[memory_.places_in_use++];
      places->name = name;
      reserve_held_places(*places);
    }
    return places->is_kept_apart ? &places->reservations : nullptr;
  }

  [[nodiscard]] Surroundings surroundings_of(const SpotRequest& request) const {
    const Address asker = world_.ids.locate(request.asker.index, world_.herds);
    return world_.surroundings(*world_.navigator.of(world_.compiled, world_.herds, asker).level,
                               world_.near_obstacles);
  }

  SpotQuery query_of(const Queued& queued, const Surroundings& around) {
    const SpotRequest& request = *queued.request;
    const CompiledSpecies& species = species_of(request);
    const CompiledSpot& spot = species.spots[request.spot];
    return {
        .rules = spot,
        .settings = world_.settings(),
        .body = species.body_on_ways(),
        .around = around,
        .step = world_.step,
        .asker = request.asker,
        .targets =
            std::span(queued.of_thread->targets).subspan(request.first_target, spot.targets.size()),
        .inputs =
            std::span(queued.of_thread->inputs).subspan(request.first_input, spot.inputs.size()),
        .grids = world_.grids,
        .reservations = reservations_for(species.senses[spot.target].name),
        .shared = &memory_.shared,
        .lattice = static_cast<std::uint32_t>(request.asker.herd * most_spots_ + request.spot)};
  }

  /// Returns the tests that it spent.
  std::int64_t choose(const Queued& queued) {
    const SpotRequest& request = *queued.request;
    const SpotAsker& asker = request.asker;
    const CompiledSpot& spot = species_of(request).spots[request.spot];
    const CompiledSense& target = species_of(request).senses[spot.target];
    const Surroundings around = surroundings_of(request);
    const auto [best, tests] = memory_.search.find(query_of(queued, around));

    Herd& herd = world_.herds[asker.herd];
    herd.timestamps[spot.timestamp][request.row] = static_cast<std::uint32_t>(world_.step + 1);
    herd.blackboard[spot.key + situation_key][request.row] = request.situation;
    herd.blackboard[spot.key + winding_key][request.row] =
        best && best->distance > tiny ? best->walk.value_or(0) / best->distance : 1;
    const AgentMemory chosen(target, herd, request.row);
    best ? chosen.hold({}, best->place()) : chosen.forget();

    if (best && asker.present && best->place().parts == asker.present->parts) return tests;
    if (Reservations* const reservations = reservations_for(target.name)) {
      if (asker.present) reservations->remove(asker.index, *asker.present);
      if (best) reservations->add(asker.index, best->place(), spot.apart);
    }
    return tests;
  }

  void explain(const Queued& queued) {
    const Surroundings around = surroundings_of(*queued.request);
    world_.explanation->spots[queued.request->spot].candidates =
        memory_.search.survey(query_of(queued, around));
  }

  Simulation& world_;
  SpotChooser& memory_;
  std::size_t most_spots_ = 0;
};

void serve_spot_requests(Simulation& world) {
  Array<Queued>& queue = world.spot_chooser.queue;
  queue.clear();
  for (const Workspace& own : world.workspaces) {
    for (const SpotRequest& request : own.spot_requests.all)
      queue.push_back({&request, &own.spot_requests});
  }
  if (queue.empty()) return;
  std::sort(queue.begin(), queue.end(), [](const Queued& first, const Queued& second) {
    const SpotRequest& a = *first.request;
    const SpotRequest& b = *second.request;
    return std::tie(b.overdue, a.asker.herd, a.row, a.spot) <
           std::tie(a.overdue, b.asker.herd, b.row, b.spot);
  });
  SpotChoices(world).serve();
}

}  // namespace

void phase::share_sightings(Simulation& world) {
  if (!world.sightings.gather(world.compiled, world.herds, world.step)) return;
  for_each_block(world,
                 [&](const Block& block, Workspace& /*own*/) { world.sightings.tell(block); });
}

void phase::choose_spots(Simulation& world, bool is_explaining) {
  if (!is_explaining) return serve_spot_requests(world);
  const Address subject = world.locate(world.subject);
  const CompiledSpecies& species = world.compiled.species[subject.herd];
  std::vector<Explanation::Spot>& told = world.explanation->spots;
  told.resize(species.spots.size());
  serve_spot_requests(world);
  for (std::size_t i = 0; i < told.size(); ++i) {
    const CompiledSense& target = species.senses[species.spots[i].target];
    const AgentMemory chosen(target, world.herds[subject.herd], subject.row);
    told[i].name = target.name;
    told[i].spacing = species.spots[i].spacing;
    if (chosen.age() > 0) told[i].chosen = to_vec3(chosen.place());
  }
}

}  // namespace veld
