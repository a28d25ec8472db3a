#include "sim/navigation/traveller.hpp"

#include "sim/level/mesh_spots.hpp"

namespace veld {
namespace {

using behaviours::flags_key, behaviours::landing_key, behaviours::polygon_key;

}  // namespace

nav::FollowRules follow_rules_of(const WayJob& job, float within, float spread, bool has_target) {
  const CompiledBody& body = job.body;
  return {.lines = job.around,
          .step = job.step / job.steps,  // so that a far agent has its turn to look, too
          .radius = body.radius,
          .stride = body.speed * job.dt(),
          .flow_leg = max(2, min(body.speed * body.speed / max(body.force, 1e-6F), 1e6F)),
          .within = within,
          .spread = spread,
          .level_axis = job.level_axis(),
          .on_tiles = body.on_tiles,
          .has_target = has_target};
}

Traveller::Traveller(const WayJob& job, std::size_t at)
    : job_(job),
      at_(at),
      index_(job.herd.index[job.first + at]),
      spot_(spot_of(job.around.level, job, at, job.position(at))),
      has_cursor_(job.species.has_way_cursor),
      flags_(to_word(job.way_column(flags_key)[at])) {
  if (has_cursor_) way_polygon_ = to_word(job.way_column(polygon_key)[at]);
}

Traveller::~Traveller() {
  job_.way_column(flags_key)[at_] = to_real(flags_);
  if (has_cursor_) job_.way_column(polygon_key)[at_] = to_real(way_polygon_);
}

nav::WayLeg Traveller::by_plan(const nav::Follower& self) {
  if (!has(behaviours::has_plan)) {
    if (!job_.navigator.of(job_.herd_number).all_have_plans) {
      set(behaviours::wants_plan, true);
      return {};
    }
    plan().begin_trip(job_.herd_number);
    set(behaviours::has_plan, true);
  }
  const SpeciesLevel& own = job_.navigator.of(job_.herd_number);
  if (own.of_body(plan().body) != own.of_body(job_.body.variant)) plan().begin_trip(plan().herd);
  plan().body = job_.body.variant;
  return job_.around.level.follow(self, plan());
}

void Traveller::drop_plan() {
  if (has(behaviours::has_plan)) plan().wanted = plan().improvable = false;
  set(behaviours::has_plan | behaviours::wants_plan, false);
}

nav::WayLeg Traveller::by_field(const nav::Follower& self, const nav::GoalField& field) const {
  std::array<float, 4> words{};  // zeros are a cursor of no field
  const auto kept = [&](std::uint32_t i) -> float& {
    return job_.way_column(behaviours::cursor_key + i)[at_];
  };
  for (std::uint32_t i = 0; i < words.size() && has_cursor_; ++i) words[i] = kept(i);
  auto cursor = std::bit_cast<MeshCursor>(words);
  const nav::WayLeg leg = field.follow(self, cursor);
  words = std::bit_cast<decltype(words)>(cursor);
  for (std::uint32_t i = 0; i < words.size() && has_cursor_; ++i) kept(i) = words[i];
  return leg;
}

bool Traveller::is_crossing() const {
  return job_.species.link_key && link_key(behaviours::crossing_key) > 0;
}

void Traveller::begin_crossing(const nav::WayLeg& leg) const {
  const MeshLink& link = job_.settings.mesh->links()[leg.link];
  const float speed = max(job_.speeds[at_], max(job_.body.speed / 10, 1e-6F));
  link_key(behaviours::crossing_key) = to_real(leg.link + 1);
  link_key(behaviours::time_left_key) =
      link.duration.value_or(length(leg.landing - job_.position(at_)) / speed);
  for (int axis = 0; axis < 3; ++axis) link_key(landing_key + axis) = leg.landing[axis];
  job_.outbox.add({.kind = EventKind::crossing, .name = link.name}, job_, at_);
}

Point Traveller::to_landing() const {
  return Point{{link_key(landing_key), link_key(landing_key + 1), link_key(landing_key + 2)}} -
         job_.position(at_);
}

}  // namespace veld
