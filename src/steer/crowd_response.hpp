// What a crowd needs beside ORCA, which alone deadlocks in a jam and never comes to rest.
#pragma once

#include <cmath>

#include "base/angle.hpp"
#include "steer/mover.hpp"
#include "steer/other.hpp"

namespace veld::rule {

/// One that has settled makes way this many times as readily.
inline constexpr float resting_give = 16;

/// One that has got nowhere for so long is in a deadlock.
inline constexpr float deadlock_seconds = 10;

inline float give_of(float priority) { return 1 / (1 + priority); }

/// What an agent carries from step to step.
template <class Real>
struct AvoidanceState {
  Real give;  // this and the next are as in `Traits`
  Real rest;
  Real held;     // how far right it bears for having been held up, in quarter turns
  Real waited;   // seconds that it has spent in this jam
  Real stalled;  // seconds of that in which it has got nowhere
  Real blocked;  // seconds that one who stands, and makes no way, has held it up
};

template <class Real, int N>
struct Destination {
  Vec<Real, N> to_goal;  // the point that it now makes for
  Real distance;         // to that; infinite if it has none
  Vec<Real, N> to_end;   // of its whole way
};

/// The direction that has right of way in a deadlock. It turns once a minute, so each side gets its
/// turn, and a whole file agrees on it with no word between them. It tilts for those who fly.
inline Point right_of_way_at(double seconds, int up) {
  const auto [cos, sin] = from_degrees(static_cast<float>(std::fmod(seconds, 60) * 6));
  return unit_along(0) * cos + unit_along(3 - up) * sin + unit_along(up) * (0.5F * sin);
}

struct OrcaRules {
  float horizon = 2;
  float priority = 0;
  float swerve = 1;
  float top_speed = 0;
  float force = 0;
  int level = 0;  // the axis that it cannot move along, or 0 if there is none
  Point right_of_way{};
  bool nimble = true;   // it can stop or step aside at once, if it must
  bool drifts = false;  // it can stop in the end, but goes no way but ahead
};

/// The most speed that another agent denies one, on the way that it would go with no swerve.
template <class Real>
struct SpeedLoss {
  Real by_anyone;
  Real by_the_firm;  // which counts each for as little as it makes way
};

/// How one agent takes the crowd in one step: whether it has settled, how far it swerves, how it is
/// jostled, and how readily it gives way.
template <class Real, int N>
class CrowdResponse {
 public:
  VELD_INLINE CrowdResponse(const Mover<Real, N>& self, const OrcaRules& rules, Real index,
                            AvoidanceState<Real> state, const Destination<Real, N>& goal)
      : self_(self),
        rules_(rules),
        state_(state),
        to_goal_(goal.to_goal),
        goal_distance_(goal.distance),
        to_end_(goal.to_end),
        end_distance_(select(goal.distance < infinity, length(goal.to_end), goal.distance)),
        nature_(random_share(random_word(decltype(to_word(index))(0U), to_word(index)))),
        settled_(goal.distance <= self.radius),
        // Milling round a pack for a while first is what makes it round.
        may_join_(both(
            goal.distance < infinity,
            either(state.rest > 0.0F,
                   state.waited * self.speed >= end_distance_ * (rules.drifts ? 6.0F : 2.5F)))),
        blocked_(goal.distance < 0.0F),
        stays_put_(blocked_),
        opposed_(blocked_),
        by_a_pack_(blocked_) {}

  /// It keeps near the speed of its state. One that is to stand still has to be able to make way.
  [[nodiscard]] VELD_INLINE Real fastest() const {
    const float least = min(rules_.top_speed / 4, 2 * self_.radius);
    return select(self_.speed > 0.0F,
                  clamp(self_.speed * 1.15F, Real(least), Real(rules_.top_speed)),
                  Real(rules_.top_speed / 2));
  }

  /// It heeds no collision that would come after it has stopped.
  [[nodiscard]] VELD_INLINE Real horizon() const {
    const Real way = select(state_.rest > 0.0F, Real(0.0F), goal_distance_) + self_.radius;
    return max(min(way / max(self_.speed, Real(tiny)), Real(rules_.horizon)), Real(self_.dt));
  }

  /// In a throng every velocity leads to a touch before long, and to heed them all is to creep. So
  /// one that is kept waiting looks less far ahead, though far enough to stop.
  [[nodiscard]] VELD_INLINE Real horizon_in_throng() const {
    if (!rules_.nimble) return horizon();
    const float stopping = max(rules_.top_speed / max(rules_.force, tiny), self_.dt);
    return min(horizon(), max(rules_.horizon / (1.0F + impatience() * 8.0F), Real(stopping)));
  }

  /// `share` is its own part of keeping the two apart.
  VELD_INLINE void notice(const Other<Real, N>& other, Vec<Real, N> toward, Real gap, Real radii,
                          Real share) {
    const auto avoids = other.give > 0.0F;
    const auto stays = either(other.rest > 0.0F, !avoids);
    const auto comes = dot(other.velocity, to_goal_) < goal_distance_ * self_.speed * -0.2F;
    opposed_ = either(opposed_,
                      both(both(other.exists, dot(toward, to_goal_) > 0.0F), either(stays, comes)));
    by_a_pack_ = either(by_a_pack_, both(other.exists, other.rest > 0.0F));
    crowding_ = crowding_ + select(both(other.exists, gap < radii * 2.0F), Real(1.0F), Real(0.0F));
    const auto close = both(other.exists, gap < radii);
    if (!any(close)) return;

    // ORCA moves nobody for one that stands and waits, so that one has to use its elbows.
    const Real depth = clamp(1.0F - gap / max(radii * 0.5F, Real(tiny)), Real(0.0F), Real(1.0F));
    const Real nearness = select(both(close, avoids), depth, Real(0.0F));
    const Real presses = max(0.0F - other.rest, Real(0.0F));
    const Real yields = max(share * 2.0F - 1.0F, Real(0.0F));
    jostle_ = jostle_ - toward * (nearness * (presses * share * 3.6F + yields));
    most_jostled_ = max(most_jostled_, nearness * max(presses, yields));

    // One that is pushed pushes on, a third as hard, so that a whole row makes way.
    const auto pushes = both(close, both(avoids, gap < radii * 0.3F));
    most_give_ = select(pushes, min(most_give_, other.give * 3.0F), most_give_);

    // One that drifts would never close a gap without overshooting, so it stays settled while its
    // goal does not move.
    if (rules_.drifts) {
      const Real moved =
          length(self_.velocity) * (1.1F * self_.dt) + (end_distance_ + 1.0F) * 1e-5F;
      stays_put_ = either(
          stays_put_,
          both(close, both(state_.rest > 0.0F, abs(end_distance_ + 1.0F - state_.rest) <= moved)));
      settled_ = either(settled_, stays_put_);
    }

    // It has got as far as it can once it is up against one that rests nearer the same goal.
    const auto rests = both(close, stays);
    if (!any(rests)) return;
    const Real from_end = length(to_end_ - other.offset);
    const auto same_goal =
        abs(from_end - max(other.rest - 1.0F, Real(0.0F))) < select(avoids, radii * 0.25F, radii);
    const auto ahead = both(rests, length(to_goal_ - other.offset) < goal_distance_ - radii * 0.1F);
    settled_ = either(settled_, both(both(ahead, may_join_), same_goal));
    const auto stands =
        dot(other.velocity, other.velocity) <= self_.speed * self_.speed * (0.1F * 0.1F);
    blocked_ = either(blocked_, both(both(ahead, stands), both(!avoids, !same_goal)));
  }

  /// Those who are held up bear right, so a symmetric jam turns into a roundabout. Those who only
  /// queue for a corner do not, or a throng at a door would drift away along the wall.
  [[nodiscard]] VELD_INLINE Vec<Real, N> swerved(Vec<Real, N> wanted) const {
    const Real far = min(goal_distance_ * (1 / (self_.radius * 6 + 1e-6F)), Real(1.0F));
    const Vec<Real, N> beyond = to_end_ - to_goal_;
    const auto to_corner =
        both(goal_distance_<infinity, dot(beyond, beyond)> self_.radius * self_.radius);
    // A few who stand face to face look like a queue too, so it takes a throng.
    const auto queues =
        both(both(to_corner, crowding_ > 4.5F), both(!opposed_, state_.held < 1.0F));
    const Real quarters = select(either(settled_, queues), Real(0.0F), state_.held * far);
    const auto [ahead, pace] = split(wanted);
    const Vec<Real, 2> turn = from_radians(select(quarters > 2.0F, quarters - 4.0F, quarters) *
                                           (90 * radians_per_degree));
    return wanted * turn[0] + passing_side(ahead, self_.up) * (turn[1] * pace);
  }

  /// What it tries for as others jostle it. One that is at home, or defers, lets go meanwhile.
  [[nodiscard]] VELD_INLINE Vec<Real, N> jostled(Vec<Real, N> wanted, Vec<Real, N> course) const {
    if (rules_.drifts) course = select(stays_put_, zero<Real, N>(), course);
    const Real hold = 1.0F - most_jostled_ * 3.5F;
    const auto gives_in = defers(wanted);
    // A file that is wedged in a bend cannot be pushed out, so in the end it walks out.
    const auto backs_out = both(gives_in, state_.stalled > 3 * deadlock_seconds);
    const Real kept = select(either(at_home(), gives_in), max(hold, Real(0.0F)), Real(1.0F));
    return select(backs_out, wanted * max(hold, Real(-1.0F)), course * kept) +
           jostle_ * max(self_.speed, Real(rules_.top_speed * 0.25F));
  }

  /// In a pack it does not creep.
  [[nodiscard]] VELD_INLINE Vec<Real, N> stilled(Vec<Real, N> best, Vec<Real, N> course) const {
    const auto creeps = dot(best, best) < dot(course, course) * (0.25F * 0.25F);
    const Vec<Real, N> in_pack = select(both(in_a_pack(), creeps), zero<Real, N>(), best);
    if (!rules_.drifts) return in_pack;
    const auto slight = dot(best, best) < self_.radius * self_.radius;
    return select(stays_put_, select(slight, zero<Real, N>(), limit(best, 1.5F * self_.radius)),
                  in_pack);
  }

  /// Its state, once it has swerved from `wanted` to `course`, and been allowed `best`.
  [[nodiscard]] VELD_INLINE AvoidanceState<Real> after(Vec<Real, N> wanted, Vec<Real, N> course,
                                                       Vec<Real, N> best,
                                                       SpeedLoss<Real> speed_loss) const {
    constexpr float longest_wait = 1e4F;
    const Real square = dot(course, course);
    const auto rests = either(settled_, square <= self_.speed * self_.speed * (0.05F * 0.05F));
    const Real pace = max(sqrt(square), Real(tiny));
    const Real per_pace = 1.0F / pace;
    const Real made = select(rests, pace, dot(best, course) * per_pace);
    const Real progress = max(made, pace - speed_loss.by_the_firm * 2.0F) * per_pace;
    const auto held_up = max(made, pace - speed_loss.by_anyone * 2.0F) < pace * 0.85F;
    const Real waiting = select(held_up, Real(min(rules_.swerve, 1)), Real(-1.0F));
    const Real headway = dot(self_.velocity, wanted) * per_pace * per_pace;
    // A jam that it has left must not count as milling round the pack that it comes to next.
    const Real forgotten =
        select(both(headway > 0.6F, !by_a_pack_),
               max(state_.waited - 1.0F, Real(0.0F)) * min(self_.dt * 2, 1), Real(0.0F));
    const Real waited =
        clamp(state_.waited + waiting * self_.dt - forgotten, Real(0.0F), Real(longest_wait));
    // A tenth of its pace is enough to be getting somewhere.
    const Real stalled = state_.stalled + (waiting - headway * 10.0F) * self_.dt;

    // The longer it waits the harder it pushes, each at a rate of its own.
    const auto gives_in = defers(wanted);
    const Real give = select(either(rests, gives_in), Real(resting_give),
                             1.0F / (1.0F + min(state_.waited, Real(30.0F)) * nature_ * 0.3F));
    // One that holds back, as in a queue, has no use for its elbows.
    const Real haste = min(pace / max(self_.speed, Real(tiny)), Real(1.0F));
    const Real presses = select(either(rests, at_home()), Real(0.0F),
                                select(gives_in, most_jostled_, impatience() * haste));
    return {min(give * give_of(rules_.priority), most_give_),
            select(settled_, end_distance_ + 1.0F, 0.0F - presses),
            next_held(clamp(progress, Real(0.0F), Real(1.0F)),
                      dot(best, best) < square * (0.12F * 0.12F)),
            select(in_a_pack(), state_.waited, waited),
            select(either(rests, waited == 0.0F), Real(0.0F),
                   clamp(stalled, Real(0.0F), Real(4 * deadlock_seconds))),
            clamp(state_.blocked + select(both(blocked_, both(held_up, !rests)), Real(self_.dt),
                                          Real(-self_.dt)),
                  Real(0.0F), Real(1.0F))};
  }

 private:
  /// From 0 to 1, which it reaches after a second's wait.
  [[nodiscard]] VELD_INLINE Real impatience() const { return min(state_.waited, Real(1.0F)); }

  /// Where two files meet with no room to pass, the one that goes against the right of way is
  /// pushed back.
  /// That is judged by the end of its way, on which a file agrees even round a bend.
  [[nodiscard]] VELD_INLINE Condition<Real> defers(Vec<Real, N> wanted) const {
    return both(state_.stalled > deadlock_seconds,
                dot(select(goal_distance_ < infinity, to_end_, wanted),
                    broadcast<Real, N>(rules_.right_of_way)) < 0.0F);
  }

  /// Settled, or no farther from its goal than one who passes would push it.
  [[nodiscard]] VELD_INLINE Condition<Real> at_home() const {
    return either(settled_, goal_distance_ < self_.radius * 3.75F);
  }

  [[nodiscard]] VELD_INLINE Condition<Real> in_a_pack() const {
    return both(settled_, goal_distance_ > self_.radius);
  }

  /// It swerves back as far as it gets on. One that is quite stuck keeps turning, slowly, until it
  /// finds a way out, even if that is backward.
  [[nodiscard]] VELD_INLINE Real next_held(Real progress, Condition<Real> stuck) const {
    constexpr float usual_most = 0.95F;
    const Real held = state_.held;
    const Real drift = select(stuck, nature_ * 0.06F + 0.02F, Real(-1.0F));
    const Real urge = (1.0F - progress) * rules_.swerve * max(usual_most - held, drift);
    const Real next = held + (urge - held * progress * 0.7F) * min(self_.dt * 2, 1);
    return select(both(next > 1e-6F, next < 3.5F), next, Real(0.0F));
  }

  const Mover<Real, N>& self_;
  const OrcaRules& rules_;
  AvoidanceState<Real> state_;
  Vec<Real, N> to_goal_;
  Real goal_distance_;
  Vec<Real, N> to_end_;
  Real end_distance_;
  Real nature_;  // from 0 to 1, and its own
  Real most_give_ = infinity;
  Vec<Real, N> jostle_ = zero<Real, N>();  // as a share of its speed
  Real most_jostled_ = 0.0F;
  Real crowding_ = 0.0F;  // how many are within two bodies of it
  Condition<Real> settled_;
  Condition<Real> may_join_;
  Condition<Real> blocked_;
  Condition<Real> stays_put_;  // it drifts, and has settled beside another
  Condition<Real> opposed_;    // by one ahead that comes toward it, or stays where it is
  Condition<Real> by_a_pack_;  // one of its neighbours has settled
};

}  // namespace veld::rule
