#include "sim/traffic/passage_traffic.hpp"

#include "sim/traffic/traffic_job.hpp"

namespace veld {
namespace {

// In radii of a body.
constexpr float mouth_clearance = 4;  // that those who wait leave free
constexpr float gap_in_file = 2.2F;   // between centres, at which one stands still

constexpr float seconds_between_surveys = 0.25F;
constexpr float seconds_between_swaps = 4;
constexpr float shortest_turn = 15;  // seconds

bool takes_turns(const Walker& walker) {
  if (walker.index() == Members::dead || !walker.species().errand_key) return false;
  const CompiledBehaviour* const navigate = behaviours::navigate_of(walker.steering());
  const std::optional<std::uint32_t> key = walker.species().avoidance_key;
  return navigate != nullptr && key && walker.kept(key, give_key) > 0;
}

}  // namespace

void PassageTraffic::begin(const nav::Passage& passage, const TrafficJob& job) {
  passage_ = passage;
  members_.clear();
  direction_ = 1;
  found_at_ = turned_at_ = passed_at_ = job.step;
  survey(job);
  choose_first_direction();
  sort_members(0);
}

Point PassageTraffic::image_of(Point point, const Space& space) const {
  return nearest_image(point, lerp(passage_.bounds().low, passage_.bounds().high, 0.5F), space);
}

/// From a mouth. It grows with the crowd that waits there.
float PassageTraffic::reach() const {
  return passage_.radius() * (10 + 2 * sqrt(static_cast<float>(members_.size())));
}

bool PassageTraffic::covers(Point point, const Space& space) const {
  const float along = passage_.place_of(image_of(point, space)).along;
  const float margin = mouth_clearance * passage_.radius();
  return along > -margin && along < passage_.length() + margin;
}

bool PassageTraffic::is_at_it(const Walker& walker, Point position, Place own) const {
  if (!own.is_inside) return max(-own.along, own.along - passage_.length()) <= reach();
  // It may be behind a thin wall.
  const Point to_line = passage_.point_at(own.along) - position;
  const Point reached = to_point(walker.lines().level.move(walker.spot(), to_line).end.position);
  return length(reached - walker.position() - to_line) <= passage_.radius();
}

float PassageTraffic::direction_of(const Walker& walker, Point position, Place own) const {
  const float radius = passage_.radius();
  const float length = passage_.length();
  const float outside = max(-own.along, own.along - length);

  // Its way is tried at short steps, for a point that is clearly further in or further on.
  const float deep = min(3 * radius, length / 3);
  struct {
    Point shift;
    float left;
    float direction = 0;
  } look{position - walker.position(), 1.5F * max(outside, 0) + 8 * radius};
  const auto try_point = [&](Point point) {
    const auto [along, is_inside] = passage_.place_of(point + look.shift);
    const bool tells = own.is_inside ? abs(along - own.along) > 1.5F * radius
                                     : is_inside && along > deep && along < length - deep;
    if (tells) look.direction = along > own.along ? 1 : -1;
  };
  const auto try_leg = [&](Point from, Point to) {
    auto [onward, size] = split(to - from);
    for (float part = 0; part < size && look.left > 0 && look.direction == 0;) {
      const float stride = min(radius, size - part);
      part += radius;
      look.left -= stride;
      try_point(from + onward * min(part, size));
    }
  };
  walker.trace(std::ref(try_leg));
  return look.direction;
}

float PassageTraffic::enlist(const Walker& walker, Point position, AgentId id) {
  const Place place = passage_.place_of(position);
  const bool has_arrived = walker.has(behaviours::has_arrived);
  const bool rests = walker.kept(walker.species().avoidance_key, rest_key) > 0;
  if ((has_arrived && rests && !place.is_inside) || !is_at_it(walker, position, place))
    return infinity;
  const bool stays = has_arrived && place.is_inside;
  const float direction = stays ? direction_ : direction_of(walker, position, place);
  if (direction == 0) return infinity;
  auto member = std::ranges::find(members_, id, &Member::id);
  if (member == members_.end()) member = members_.insert(member, {id});
  *member = {id, direction, walker.address, position, place.along};
  return stays ? infinity : progress_of(*member);
}

void PassageTraffic::survey(const TrafficJob& job) {
  const Space& space = job.scene.settings.space;
  const Point margin = Point{{1, 1, 1}} * reach();
  const Bounds near{passage_.bounds().low - margin, passage_.bounds().high + margin};
  for (Member& member : members_) member.direction = 0;
  float hindmost = infinity;
  for (std::size_t number = 0; number < job.herds.size(); ++number) {
    const Herd& herd = job.herds[number];
    for (std::size_t row = 0; row < herd.rows && job.may_jam(number); ++row) {
      const Point position = image_of(herd.get(herd.position, row), space);
      const Walker walker = job.walker({number, row});
      if (!near.meets({position, position}) || !takes_turns(walker)) continue;
      hindmost = min(hindmost, enlist(walker, position, job.ids.id(walker.index())));
    }
  }
  // One whose own goal is in the passage goes on through it with those behind, and then comes back.
  std::erase_if(members_, [&](const Member& member) {
    return member.direction == 0 || progress_of(member) < hindmost;
  });
}

void PassageTraffic::locate_members(const TrafficJob& job) {
  for (Member& member : members_) {
    if (!job.ids.alive(member.id)) {
      member.direction = 0;
      continue;
    }
    member.address = job.ids.locate(member.id.index, job.herds);
    const Walker walker = job.walker(member.address);
    member.position = image_of(walker.position(), job.scene.settings.space);
    member.along = passage_.place_of(member.position).along;
    const float left = member.direction > 0 ? passage_.length() - member.along : member.along;
    if (left <= passage_.radius()) passed_at_ = job.step;
    if (left <= 0 || !takes_turns(walker)) member.direction = 0;
  }
  std::erase_if(members_, [](const Member& member) { return member.direction == 0; });
}

/// That for which the others have least far to back out. From a dead end it is outward.
void PassageTraffic::choose_first_direction() {
  float lead = 0;
  for (const Member& member : members_) {
    const float come = member.direction > 0 ? member.along : passage_.length() - member.along;
    lead += member.direction * max(come, 0);
  }
  direction_ = lead >= 0 ? 1 : -1;
  if (!passage_.opens_toward(direction_)) direction_ = -direction_;
}

/// Two who are abreast keep their order, until the second is `slack` ahead.
void PassageTraffic::sort_members(float slack) {
  for (std::size_t next = 1; next < members_.size(); ++next) {
    for (std::size_t i = next;
         i > 0 && progress_of(members_[i]) > progress_of(members_[i - 1]) + slack; --i)
      std::swap(members_[i], members_[i - 1]);
  }
}

bool PassageTraffic::take_turns(const TrafficJob& job) {
  bool is_opposed = false;
  bool is_used = false;
  bool is_wanted = false;
  for (const Member& member : members_) {
    const bool goes = member.direction == direction_;
    is_opposed = is_opposed || !goes;
    is_wanted = is_wanted || goes;
    is_used = is_used || (goes && progress_of(member) > 0);
  }
  const float walk = passage_.length() / max(job.walker(members_[0].address).speed(), tiny);
  const bool is_over = job.step - turned_at_ > job.steps_in(shortest_turn + 2 * walk);
  if (!is_opposed) return true;
  if (is_used || (is_wanted && !is_over)) return !is_over;
  direction_ = -direction_;
  turned_at_ = job.step;
  std::reverse(members_.begin(), members_.end());
  return true;
}

/// Which of two who are abreast in a bend can get out first is not to be told from where they
/// stand, so if neither moves they try the other order.
void PassageTraffic::swap_the_wedged(const TrafficJob& job) {
  const auto is_wedged = [&](const Member& member) {
    const Walker walker = job.walker(member.address);
    return member.along > 0 && member.along < passage_.length() &&
           length(walker.herd().get(walker.herd().velocity, member.address.row)) <
               walker.speed() / 20;
  };
  for (std::size_t i = 1; i < members_.size(); ++i) {
    if (abs(members_[i].along - members_[i - 1].along) < passage_.radius() &&
        is_wedged(members_[i - 1]) && is_wedged(members_[i]))
      return std::swap(members_[i - 1], members_[i]);
  }
}

float PassageTraffic::pace_of(std::size_t place, float pace_ahead, bool admits,
                              const TrafficJob& job) const {
  const Member& member = members_[place];
  const float clearance = mouth_clearance * passage_.radius();
  const float progress = progress_of(member);
  const bool goes = member.direction == direction_;

  float pace = 1;
  if (!goes && progress > passage_.length() + clearance) pace = 0;
  if (goes && progress <= 0 && !admits) pace = -1;
  // Two who are abreast would wedge at the next bend, so one that is too close drops back, and
  // those behind it make room. So do they for one that is held up.
  if (place > 0 && progress_of(members_[place - 1]) < passage_.length()) {
    const Member& ahead = members_[place - 1];
    const float radii =
        (job.herds[member.address.herd].radius + job.herds[ahead.address.herd].radius) / 2;
    const Walker leader = job.walker(ahead.address);
    const float gap =
        gap_in_file + max(-pace_ahead, 0) + leader.kept(leader.species().avoidance_key, waited_key);
    pace = min(pace, (progress_of(ahead) - progress) / radii - gap);
  }
  return max(pace, progress > -clearance ? -1 : 0);
}

Pacing PassageTraffic::pacing_of(const Member& member, const Walker& walker, float pace) const {
  // Inside, all keep to one line, whatever margins their own ways have.
  const float progress = progress_of(member);
  const bool is_inside = progress > 0 && progress < passage_.length() - 3 * passage_.radius();
  const bool wants_through = member.direction == direction_ && !walker.has(behaviours::has_arrived);
  if (wants_through && pace >= 0 && !is_inside) return {pace};
  const float direction = pace < 0 ? -direction_ : direction_;
  const Point way = passage_.way_from(member.position, member.along, direction);
  if (progress <= 0 || progress >= passage_.length() ||
      !walker.lines().walk(walker.spot(), way).blocked)
    return {abs(pace), way};
  // It is behind a corner, and gets back to the line first.
  return {abs(pace),
          passage_.point_at(member.along + direction * passage_.radius() / 4) - member.position};
}

bool PassageTraffic::direct(const TrafficJob& job) {
  locate_members(job);
  if ((job.step - found_at_) % job.steps_in(seconds_between_surveys) == 0) survey(job);
  if (members_.empty()) return false;
  sort_members(passage_.radius());
  if ((job.step - found_at_ + 1) % job.steps_in(seconds_between_swaps) == 0) swap_the_wedged(job);
  const bool admits = take_turns(job);

  float pace = 1;
  for (std::size_t place = 0; place < members_.size(); ++place) {
    const Walker walker = job.walker(members_[place].address);
    pace = pace_of(place, pace, admits, job);
    // One that is in this passage may be waiting at the next.
    const float along = members_[place].along;
    if ((along > 0 && along < passage_.length()) || !job.navigator.pacings.of(walker.index()))
      job.navigator.pacings.set(walker.index(), pacing_of(members_[place], walker, pace));
    // A swerve would only press it against a wall.
    walker.kept(walker.species().avoidance_key, held_key) = 0;
    walker.kept(walker.species().avoidance_key, stalled_key) = 0;
    float& waited = walker.kept(walker.species().avoidance_key, waited_key);
    waited = min(waited, 2);
  }
  // If nobody comes through, something else is in the way.
  const float walk = passage_.length() / max(job.walker(members_[0].address).speed(), tiny);
  return job.step - passed_at_ < job.steps_in(shortest_turn + 4 * walk);
}

void PassageTraffic::transfer(Archive& archive) {
  const auto is_direction = [](float direction) { return abs(direction) == 1; };
  passage_.transfer(archive);
  archive(direction_, found_at_, turned_at_, passed_at_);
  archive.require(is_direction(direction_), "a passage");
  members_.resize(archive.count(members_.size(), sizeof(AgentId)));
  for (Member& member : members_) {
    archive(member.id, member.direction);
    archive.require(is_direction(member.direction), "a passage");
  }
}

}  // namespace veld
