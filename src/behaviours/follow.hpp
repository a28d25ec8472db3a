#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/follow.hpp"

namespace veld::behaviours {

struct Follow {
  PathName path{};
  steer::PathDirection direction{};
  steer::PathEnd end{};
  SenseName crowd{};
  std::optional<float> distance{};
  std::shared_ptr<const PathLegs> legs{};
  SumId crowding{};
  std::uint32_t leg_key = 0;  // 1 more than the leg that it is on

  static constexpr BehaviourDescription description{
      "follow", "Goes along a path, and corrects only when it is about to leave its width.",
      Reads::nothing};
  static constexpr std::tuple settings{
      setting(&Follow::path, name("path", "The path to follow.")),
      setting(&Follow::direction,
              choice("direction", "forward backward", "From its first point, or from its last.")),
      setting(&Follow::end, choice("end", "stop turn-back restart",
                                   "What it does at the end. It does not stop on a loop.")),
      setting(
          &Follow::crowd,
          optional_name("crowd", "A sense of others to keep apart from, within the path's width.")),
      setting(&Follow::distance,
              number("distance", "",
                     "The room it wants from them; half that sense's range if absent."))};

  void prepare(const BehaviourCompiler& compiler) {
    crowding =
        compiler.sum_over(crowd, {.distance = distance.value_or(compiler.range_of(crowd) / 2)});
    if (!path || compiler.world.paths[*path].points.empty()) return;  // that is reported
    Route walked = compiler.world.paths[*path];
    const CompiledBody& body = compiler.body();
    // Its moves stray from a line by up to a tile, and must not count as leaving the path.
    if (body.on_tiles) walked.width = max(walked.width, 2 + 2.3F * body.radius);
    for (Vec3& corner : walked.points) {
      if (body.on_tiles) corner = centre_of(tile_at(corner));
      if (body.walks) corner = to_vec3(level(to_point(corner), up_axis(compiler.world.space)));
    }
    legs = std::make_shared<PathLegs>(walked, direction, end);
    leg_key = compiler.add_keys(1, static_cast<std::uint32_t>(legs->legs.size()));
  }

  /// An agent joins the path anew whenever it enters the state.
  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const Space& space = agents.world().space;
    rule::Mover<Real, N> self = agents.mover();
    self.position = agents.levelled(self.position);

    const Real kept = select_or_zero(agents.active, agents.recall(leg_key));
    Real leg = max(kept - 1.0F, 0.0F);
    if (const auto joins = both(agents.active, either(kept == 0.0F, agents.entering()));
        any(joins)) {
      leg = select(joins, rule::join(*legs, self.position, leg, space), leg);
    }
    const auto on = rule::advance(*legs, leg, self, space, agents.active);
    agents.remember(leg_key, on.number + 1.0F, agents.active);
    if (any(on.ended))
      agents.emit(on.ended, EventKind::arrived, agents.world().paths[path.value_or(0)].name);

    // On the way, its goal is far along the leg, which tells obstacles which way round is forward.
    const Vec<Real, N> to_end = rule::to_end(on, self);
    agents.set_goal(
        select(on.rests, to_end, on.leg.along * (agents.speed * 10.0F + self.radius * 10)),
        either(on.rests, on.leg.half > 0.0F));
    const auto [asked, urgency] =
        rule::follow(*legs, on, self, crowd ? agents.push(crowding) : zero<Real, N>());
    return rule::Desired<Real, N>{
        select(on.rests, agents.within_body_limits(asked, to_end, zero<Real, N>()), asked),
        urgency};
  }
};

}  // namespace veld::behaviours
