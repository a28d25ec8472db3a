// `avoid-agents`: ORCA has the last word on what an agent asks for.
#include "sim/navigation/footing.hpp"
#include "sim/phases.hpp"
#include "steer/orca.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/avoid.cpp"
#include <hwy/foreach_target.h>

#include "sim/few-inl.hpp"
#include "sim/inputs-inl.hpp"
#include "sim/pieces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
void add_mesh_edges(const Inputs<N>& in, rule::Orca<Lanes, N>& orca) {
  static_assert(NearEdges::most == rule::Orca<Lanes, N>::most_edges);
  NearEdges edges{};
  const float reach = orca.reach_to_pieces() - in.body().radius;
  for_each_lane(in.speaks, [&](std::size_t lane) { edges.find(in.block, in.at, lane, reach); });
  for (std::size_t i = 0; i < edges.count; ++i) {
    orca.add_edge(load<N>(edges.normals[i], 0), load(edges.gaps[i].data()));
  }
}

/// The new give of those who avoid goes to `gives`, and the rest of their temper to their notes.
template <int N>
void avoid_agents(const Inputs<N>& in, const rule::OrcaRules& rules, std::uint32_t note,
                  Channel& gives) {
  const Block& block = in.block;
  const std::size_t at = in.at;
  const rule::Mover<Lanes, N> self = in.mover();
  const auto kept = [&](TemperNote which) { return block.note(note + which) + at; };
  const rule::Temper<Lanes> temper{load(kept(give_note)), load(kept(rest_note)),
                                   load(kept(held_note)), load(kept(waited_note)),
                                   load(kept(stalled_note))};
  rule::Orca<Lanes, N> orca(self, to_real(in.index()), rules, temper, in.to_goal(),
                            in.goal_distance());
  if (!in.body().ghost) {
    const float reach = orca.reach_to_pieces() * 1.01F;
    const float searched = block.settings.map ? min(reach, farthest_wall + self.radius) : reach;
    for (NearPieces<N> near(block, self.position, searched, in.speaks, self.radius); near.next();) {
      orca.add_pieces(near.pieces(), near.group(), searched / 1.01F);
    }
  }
  if (block.species.spot_note) add_mesh_edges(in, orca);
  const Few<N> few(block, in.reading().bodies, at);
  for (std::size_t slot = 0; slot < few.size(); ++slot) orca.add(few.met(slot));

  // A point body gets the very change that was chosen. The others make what they can of it.
  Scratch& scratch = block.scratch;
  const bool is_point = in.body().kind == BodyKind::point;
  const Lanes total = load(&scratch.total_weight[at]);
  const Lanes gain = is_point ? select(total > 0.0F, total, 1.0F) * in.body().gain : Lanes(1.0F);
  const auto [change, shove, next] = orca.choose(in.wanted(), min(gain, 1.0F));
  const float at_once = is_point ? 1 / min(in.body().gain, 1) : 1;
  store_where(in.speaks, change * at_once, scratch.pull, at);
  store_where(in.speaks, at_once, &scratch.total_weight[at]);
  store_where(in.speaks, shove, scratch.shove, at);
  store_where(in.speaks, next.give, &gives[at]);
  store_where(in.speaks, next.rest, kept(rest_note));
  store_where(in.speaks, next.held, kept(held_note));
  store_where(in.speaks, next.waited, kept(waited_note));
  store_where(in.speaks, next.stalled, kept(stalled_note));
}

template <int N>
void avoid_in(const Block& block, std::uint32_t note) {
  const CompiledBody& body = block.species.body;
  const Point tide =
      rule::tide_at(static_cast<double>(block.step) / block.settings.rate, block.up());
  Channel gives{};
  for (std::uint32_t state = 0; state < block.species.states.size(); ++state) {
    const std::vector<CompiledBehaviour>& amendments = block.species.states[state].amendments;
    if (amendments.empty() || amendments.back().row->kind != BehaviourKind::avoid_agents) continue;
    const CompiledBehaviour& behaviour = amendments.back();
    const rule::OrcaRules rules{max(behaviour.settings[0], block.settings.step_seconds()),
                                behaviour.priority,
                                behaviour.settings[1],
                                body.speed,
                                body.kind == BodyKind::point ? body.force : largest_number,
                                block.level_axis(),
                                tide,
                                body.kind == BodyKind::point && !body.turn && body.min_speed == 0};
    for (Inputs<N> in(behaviour, state, block); in.next();) avoid_agents(in, rules, note, gives);
  }
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Lanes give = load(&gives[at]);
    store(give, block.note(note + give_note) + at);
    for (const TemperNote which : {rest_note, held_note, waited_note, stalled_note})
      store_where(give == 0.0F, 0.0F, block.note(note + which) + at);
  }
}

void avoid(const Block& block, std::uint32_t note) {
  (block.herd.dimensions == 2 ? avoid_in<2> : avoid_in<3>)(block, note);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::avoid(const Block& block) {
  if (const auto note = block.species.temper_note) VELD_DISPATCH(block.simd, avoid)(block, *note);
}
#endif
