#include "sim/steering/formations.hpp"

#include "behaviours/formation.hpp"

namespace veld {

using behaviours::leader_key, behaviours::members_key, behaviours::slot_key;

float& FormationSlots::Member::kept(std::uint32_t key) const {
  return herd->blackboard[behaviour->key + key][row];
}

void FormationSlots::add_members(const behaviours::Formation& behaviour,
                                 const CompiledSpecies& species, std::uint32_t state, Herd& herd,
                                 const RoleSummary& leaders) {
  constexpr auto shapes = static_cast<std::uint32_t>(steer::FormationShape::custom) + 1;
  const auto shape = static_cast<std::uint32_t>(behaviour.shape);
  for (std::size_t row = 0; row < herd.rows; ++row) {
    Member member{0, static_cast<std::uint32_t>(members_.size()), &behaviour, nullptr, &herd, row};
    const std::uint32_t leader = to_word(member.kept(leader_key)) - 1;
    member.leader = steering_state_of(species, herd, row) == state ? leaders.find(leader) : nullptr;
    if (member.leader == nullptr) {
      member.kept(leader_key) = member.kept(slot_key) = 0;
      continue;
    }
    member.formation = leader * shapes + shape;
    grow_to(tallies_, std::size_t{member.formation} + 1);
    members_.push_back(member);
    ++tallies_[member.formation].members;
  }
}

void FormationSlots::assign(std::span<const Member> members, const Space& space) {
  const RoleSummary::Player& leader = *members[0].leader;
  const Frame frame{{}, to_vec3(leader.facing), to_vec3(unit_along(up_axis(space)))};
  requests_.clear();
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Herd& herd = *members[i].herd;
    const Point offset =
        offset_between(leader.position, herd.get(herd.position, members[i].row), space);
    requests_.push_back(
        {to_word(members[i].kept(slot_key)) - 1, to_point(to_local(to_vec3(offset), frame)), i});
  }
  rule::assign_slots(members[0].behaviour->layout(), requests_);
  for (const rule::SlotRequest& request : requests_) {
    members[request.owner].kept(slot_key) = to_real(request.slot + 1);
    members[request.owner].kept(members_key) = static_cast<float>(members.size() + 1);
  }
}

void FormationSlots::update(const CompiledScene& scene, std::span<Herd> herds,
                            const RoleIndex& roles) {
  for (const Member& member : members_) tallies_[member.formation] = {};
  members_.clear();
  for (std::size_t i = 0; i < herds.size(); ++i) {
    const CompiledSpecies& species = scene.species[i];
    for (std::uint32_t state = 0; state < species.states.size() && !species.keys.empty(); ++state) {
      for (const CompiledBehaviour& behaviour : species.states[state].behaviours) {
        if (!behaviour.is<behaviours::Formation>()) continue;
        add_members(behaviour.as<behaviours::Formation>(), species, state, herds[i],
                    roles.summary(species.senses[behaviour.sense.value_or(0)]));
      }
    }
  }

  // Only the formations that have gained or lost a member are looked at again.
  for (const Member& member : members_) {
    Tally& tally = tallies_[member.formation];
    tally.changed = tally.changed || member.kept(slot_key) == 0 ||
                    member.kept(members_key) != to_real(tally.members + 1);
  }
  const auto unchanged =
      std::partition(members_.begin(), members_.end(),
                     [&](const Member& member) { return tallies_[member.formation].changed; });
  std::sort(members_.begin(), unchanged, [](const Member& a, const Member& b) {
    return std::tie(a.formation, a.order) < std::tie(b.formation, b.order);
  });
  for (auto first = members_.begin(); first != unchanged;
       first += tallies_[first->formation].members) {
    assign({&*first, tallies_[first->formation].members}, scene.settings.space);
  }
}

}  // namespace veld
