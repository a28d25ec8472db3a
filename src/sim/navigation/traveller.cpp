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
    plan().begin_trip(job_.level_number);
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

bool Traveller::is_kept_from_link(const nav::WayLeg& leg) const {
  const std::optional<std::uint32_t> key = job_.species.avoidance_key;
  if (!key || job_.blackboard(*key + blocked_key)[at_] == 0) return false;
  const float riders = to_real(job_.settings.mesh->links()[leg.link_ahead].capacity);
  return length(leg.offset) < (4 + sqrt(riders)) * job_.body.radius;
}

bool Traveller::queue_for(const nav::WayLeg& leg) const {
  if (!job_.species.link_key) return false;
  float& queue = link_key(behaviours::queue_key);
  if (leg.link_ahead == no_index && queue == 0) return false;
  // It keeps its place while it crosses, and while it plans again.
  if (is_crossing()) return false;
  const std::span<const MeshLink> links = job_.settings.mesh->links();
  const std::uint32_t link = leg.link_ahead;
  if (link == no_index && leg.kind == nav::LegKind::none) return true;

  const CompiledBody& body = job_.body;
  const bool is_held_up = job_.species.avoidance_key &&
                          job_.blackboard(*job_.species.avoidance_key + waited_key)[at_] > 0.5F;
  const float near =
      8 * body.radius + body.speed * (job_.dt() + body.speed / max(body.force, tiny));
  const float was = std::exchange(queue, 0.0F);
  if (link == no_index || links[link].capacity == 0) return false;
  if (was != to_real(link + 1)) {
    if (!is_held_up && length(leg.offset) > near) return false;
    go_to_back_of_queue();
  }
  queue = to_real(link + 1);
  return true;
}

void Traveller::begin_crossing(const nav::WayLeg& leg) const {
  const MeshLink& link = job_.settings.mesh->links()[leg.link];
  const float speed = max(job_.speeds[at_], max(job_.body.speed / 10, 1e-6F));
  link_key(behaviours::crossing_key) = to_real(leg.link + 1);
  link_key(behaviours::time_left_key) =
      link.driven ? largest_number
                  : link.duration.value_or(length(leg.landing - job_.position(at_)) / speed);
  for (int axis = 0; axis < 3; ++axis) link_key(landing_key + axis) = leg.landing[axis];
  job_.outbox.add({.kind = EventKind::crossing, .name = link.name}, job_, at_);
}

Point Traveller::to_landing() const {
  return Point{{link_key(landing_key), link_key(landing_key + 1), link_key(landing_key + 2)}} -
         job_.position(at_);
}

}  // namespace veld
