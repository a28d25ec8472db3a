#include "sim/planning/navigator.hpp"

#include "behaviours/navigate.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/planning/forgetting.hpp"

namespace veld {
namespace {

using behaviours::Navigate, behaviours::navigate_of;

bool is_carved_for(const SpeciesLevel& own) { return own.navigates && !own.level->body().ghost; }

}  // namespace

void Navigator::carve(const CompiledScene& scene, std::span<Herd> herds) {
  is_carved_ = false;
  const Array<Piece> pieces = still_.pieces(scene.settings.space);
  for_each_level([&](nav::Level& level) {
    const auto is_its = [&](const SpeciesLevel& own) {
      return own.uses(&level) && is_carved_for(own);
    };
    if (std::ranges::none_of(levels_, is_its) || !level.carve(pieces)) return;
    for (SharedField* field : fields_) {
      if (field->purpose().level.get() == &level) field->reset();
    }
    group_fields.for_each([&](SharedField& field) {
      if (field.purpose().level.get() == &level) field.reset();
    });
    for (std::uint32_t number = 0; number < levels_.size() && !herds.empty(); ++number) {
      if (!is_its(levels_[number])) continue;
      const std::uint32_t herd = levels_[number].herd;
      planner.forget(number, number);
      forget_plans(scene.species[herd], herds[herd]);
    }
  });
  is_carved_ = true;
}

void Navigator::want_fields(const CompiledSpecies& species, const Herd& herd, SpeciesLevel& own) {
  own.all_have_plans = false;
  const auto rows_end = herd.state.begin() + static_cast<std::ptrdiff_t>(herd.rows);
  for (std::uint32_t state = 0; state < species.states.size(); ++state) {
    const CompiledBehaviour* navigate = navigate_of(species.states[state]);
    if (navigate == nullptr || !own.met_by(species.body_in(state)).has_ways()) continue;
    if (!navigate->as<Navigate>().shares_a_field(herd.alive)) {
      own.all_have_plans = true;
    } else if (own.is_met && std::find(herd.state.begin(), rows_end, state) != rows_end) {
      for (const std::shared_ptr<SharedField>& field : own.fields[state])
        field->add_followers(herd, herd.state, state);
    }
  }
}

void Navigator::take_requests(const CompiledSpecies& species, std::size_t number, Herd& herd,
                              std::size_t& plans_left) {
  const bool for_all = levels_[number].all_have_plans;
  Column<float>& column = herd.blackboard[species.way_key.value_or(0) + behaviours::flags_key];
  for (std::size_t row = 0; row < herd.rows; ++row) {
    if (for_all) planner.take_request(herd.index[row]);
    if (column[row] < to_real(behaviours::has_plan)) continue;
    const std::uint32_t flags = to_word(column[row]);
    if ((flags & behaviours::wants_detour) != 0) detours_.add_request({number, row});
    if ((flags & behaviours::has_plan) != 0) {
      planner.take_request(herd.index[row]);
    } else if ((flags & behaviours::wants_plan) != 0 && plans_left > 0) {
      --plans_left;
      planner.plan_for(herd.index[row]).begin_trip(level_number_of(species, herd, {number, row}));
      column[row] = to_real(flags ^ (behaviours::wants_plan | behaviours::has_plan));
    }
  }
}

void Navigator::begin(const CompiledScene& scene, const Obstacles& obstacles) {
  if (!anyone_navigates()) return;
  still_.renew(obstacles, std::nullopt);
  carve(scene, {});
}

void Navigator::plan(const CompiledScene& scene, std::span<Herd> herds, std::uint64_t step,
                     const Occlusion& occlusion) {
  if (!anyone_navigates()) return;
  const CompiledSettings& settings = scene.settings;
  const bool is_dear = std::ranges::any_of(levels_, [](const SpeciesLevel& own) {
    return is_carved_for(own) && !own.level->carves_locally();
  });
  const bool outdated = still_.are_outdated(occlusion.obstacles, step, settings.rate, is_dear);
  if (outdated) still_.renew(occlusion.obstacles, step);
  if (outdated || !is_carved_) carve(scene, herds);
  is_up_to_date_ = has_carved(occlusion.obstacles);

  // A horde whose field is not ready asks for plans all at once, and would only wait in the queue
  // with them.
  constexpr std::int64_t nodes_a_plan = 64;
  auto plans_left = static_cast<std::size_t>(settings.budget / nodes_a_plan + 1);
  detours_.clear();
  for (SharedField* field : fields_) field->clear_followers();
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    if (!levels_[i].navigates) continue;
    want_fields(scene.species[levels_[i].herd], herds[levels_[i].herd], levels_[i]);
    if (i < herds.size()) take_requests(scene.species[i], i, herds[i], plans_left);
  }
  building_.clear();
  building_.reserve(fields_.size() + GroupFields::most);
  const auto renew = [&](SharedField& field) {
    if (field.renew(herds, step, settings.rate, occlusion.on(*field.purpose().level)))
      building_.push_back(&field);
  };
  for (SharedField* field : fields_) renew(*field);
  group_fields.find_followers(scene, herds);
  group_fields.for_each(renew);

  // What one leaves of its share goes to those after it.
  std::int64_t left = settings.budget;
  auto sharers = static_cast<std::int64_t>(building_.size()) + (planner.busy() ? 1 : 0) +
                 (detours_.busy() ? 1 : 0);
  const auto next_share = [&] { return std::max<std::int64_t>(left / sharers--, 1); };
  if (planner.busy()) left -= planner.work(levels_, occlusion, next_share());
  if (detours_.busy()) left -= detours_.work(scene, herds, *this, occlusion, next_share());
  for (SharedField* field : building_) left -= field->work(next_share());
}

void Navigator::trace(const CompiledScene& scene, std::span<const Herd> herds, Address address,
                      const nav::WayTracer& line) const {
  const CompiledSpecies& species = scene.species[address.herd];
  const Herd& herd = herds[address.herd];
  const SpeciesLevel& own = of(scene, herds, address);
  const nav::Level& met = own.met_by(species.body_in(herd.state[address.row]));
  const std::uint32_t state = steering_state_of(species, herd, address.row);
  const CompiledBehaviour* const navigate = navigate_of(species.steering(state));
  const auto kept = [&](std::optional<std::uint32_t> first, std::uint32_t key) {
    return herd.blackboard[first.value_or(0) + key][address.row];
  };
  const Point position = herd.get(herd.position, address.row);
  const MeshSpot spot = spot_of(met, species, herd, address.row, position);
  const float margin = max(species.body.radius / 4, 0.01F);
  // On open ground, a way is at the height of 0.
  const Point rise = own.kind == LevelKind::open && met.volume() == nullptr
                         ? position - level(position, up_axis(scene.settings.space))
                         : Point{};
  const auto lifted = std::pair(&line, rise);
  const nav::WayTracer raised = [&lifted](Point from, Point to) {
    (*lifted.first)(from + lifted.second, to + lifted.second);
  };

  if ((to_word(kept(species.way_key, behaviours::flags_key)) & behaviours::has_plan) != 0) {
    const nav::Plan& plan = planner.plan(herd.index[address.row]);
    if (own.of_body(plan.body).get() == &met) met.trace(plan, spot, margin, raised);
  } else if (navigate != nullptr && !met.has_ways()) {
    const auto goal = [&](int axis) {
      return kept(species.errand_key, behaviours::goal_key + axis);
    };
    const bool is_fixed = !navigate->sense && navigate->live_at.empty();
    if (!is_fixed && kept(species.way_key, behaviours::trip_key) == 0) return;
    line(position, nearest_image(is_fixed ? navigate->at : Point{{goal(0), goal(1), goal(2)}},
                                 position, scene.settings.space));
  } else if (navigate != nullptr && species.aims_at_order(*navigate)) {
    const SharedField* const field = group_fields.find(
        Ticket{herd.timestamps[species.order_timestamp.value_or(0)][address.row]}, met);
    if (field != nullptr && field->live()) field->get().trace(spot, margin, raised);
  } else if (navigate != nullptr && !own.fields[state].empty()) {
    const SharedField* field =
        field_to(own.fields[state], kept(species.errand_key, behaviours::target_key) - 1);
    if (field == nullptr && own.fields[state][0]->live()) field = own.fields[state][0].get();
    if (field != nullptr) field->get().trace(spot, margin, raised);
  }
}

void Navigator::transfer(Archive& archive, const CompiledScene& scene, const Obstacles& obstacles,
                         std::size_t indices) {
  const bool differs = still_.transfer(archive, obstacles, scene.settings.space);
  if (archive.reads() && (differs || !is_carved_)) carve(scene, {});
  transfer_levels(archive, scene);
  for_each_level([&](nav::Level& level) { level.transfer_version(archive); });
  planner.transfer(archive, levels_, indices);
  const nav::RayCast no_ray_cast;
  Obstacles::Found found;
  const Occlusion occlusion{obstacles, no_ray_cast, found};
  for (SharedField* field : fields_)
    field->transfer(archive, occlusion.on(*field->purpose().level));
  group_fields.transfer(archive, levels_, occlusion);
}

void Navigator::clear(const CompiledScene& scene) {
  levels_.resize(scene.species.size());
  list_fields(levels_, fields_);
  still_ = {};
  carve(scene, {});
  planner.clear();
  group_fields = {};
  for (SharedField* field : fields_) field->reset();
}

}  // namespace veld
