#include "sim/spots/spot_query.hpp"

#include "base/random.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

std::uint16_t bit_of(std::size_t target) { return static_cast<std::uint16_t>(1U << target); }

}  // namespace

bool SpotQuery::is_seen(const EyePoint& by, Point place) const {
  place = nearest_image(place, by.position, settings.space);
  const auto sees = [&](Point point) { return around.sees(by.position, by.eye, point, asker.eye); };
  if (sees(place)) return true;
  if (margin == 0) return false;
  const Point aside = left_of(place - by.position, up_axis(settings.space)) * margin;
  return sees(place + aside) || sees(place - aside);
}

PlaceTests::PlaceTests(const SpotQuery& query, nav::WayFinder& finder)
    : query_(query),
      space_(query.settings.space),
      finder_(finder),
      position_(to_point(query.asker.spot.position)) {
  for (const Program* program : {&query.rules.where, &query.rules.prefer}) {
    for (const Instruction& instruction : *program) {
      if (instruction.op == Op::pair_sight && query.targets[instruction.index])
        sights_ |= bit_of(instruction.index);
    }
  }
  for_each_term(query.rules.where, [&](Term term) {
    if (term.size() == 2 && term[0].op == Op::pair_sight && term[1].op == Op::logical_not)
      threats_ |= bit_of(term[0].index);
  });
  threats_ &= sights_;
}

std::optional<PlaceFacts> PlaceTests::facts_of(const Bounds& box) const {
  const float distance = distance_from(position_, box).low;
  const bool is_round_self = query_.asker.centre.parts == position_.parts;
  if ((is_round_self ? distance : distance_from(query_.asker.centre, box).low) >
      query_.rules.radius)
    return std::nullopt;
  return PlaceFacts{.box = box, .distance = distance};
}

std::optional<PlaceFacts> PlaceTests::facts_of(Point place) const {
  std::optional<PlaceFacts> facts = facts_of(Bounds{place, place});
  if (facts) facts->is_place = true;
  return facts;
}

std::optional<float> PlaceTests::best_score(const PlaceFacts& facts) const {
  const auto of_facts = [&](const Instruction& instruction) { return read(instruction, facts); };
  const SpotRules& rules = query_.rules;
  if (!rules.where.empty() && !run_on_intervals(rules.where, of_facts).may_be_true())
    return std::nullopt;
  return run_on_intervals(rules.prefer, of_facts).high;
}

Interval PlaceTests::read(const Instruction& instruction, const PlaceFacts& facts) const {
  const std::uint32_t index = instruction.index;
  const auto part = static_cast<int>(instruction.part);
  switch (instruction.op) {
    case Op::var:
      return Interval::of(query_.inputs[index]);
    case Op::sense_fact:
      return facts.walk ? Interval::of(*facts.walk) : Interval{facts.distance, infinity};
    case Op::sense_distance:
      return distance_from(position_, facts.box);
    case Op::pair_distance:
      return query_.targets[index] ? distance_from(query_.targets[index]->position, facts.box)
                                   : Interval::of(infinity);
    case Op::pair_sight:
      if ((sights_ & ~facts.tested & bit_of(index)) != 0) return Interval::true_or_false();
      return Interval::of((facts.seen & bit_of(index)) != 0 ? 1 : 0);
    case Op::sense_place:
      return coordinate(part, facts.box);
    case Op::sense_offset:
      return along(from_local(unit_along(part), query_.asker.heading, up_axis(space_)), facts.box);
    case Op::grid_at:
      return facts.is_place ? Interval::of(query_.grids[instruction.part].value_at(facts.place()))
                            : Interval::any();
    default:
      return draw(index, facts);
  }
}

Interval PlaceTests::distance_from(Point point, const Bounds& box) const {
  const bool wraps = space_.edges == Edges::wrap;
  if (wraps) point = nearest_image(point, lerp(box.low, box.high, 0.5F), space_);
  Interval square{};
  for (int axis = 0; axis < 3; ++axis) {
    const float below = box.low[axis] - point[axis];
    const float above = point[axis] - box.high[axis];
    const float least = max(max(below, above), 0);
    const float most = min(below, above);
    square = {square.low + least * least, square.high + most * most};
  }
  return {sqrt(square.low), sqrt(square.high)};
}

Interval PlaceTests::along(Point axis, const Bounds& box) const {
  if (space_.edges == Edges::wrap) {
    if (box.low.parts != box.high.parts) return Interval::any();
    return Interval::of(dot(offset_between(position_, box.low, space_), axis));
  }
  Interval sum{};
  for (int i = 0; i < 3; ++i) {
    const float first = (box.low[i] - position_[i]) * axis[i];
    const float second = (box.high[i] - position_[i]) * axis[i];
    sum = {sum.low + min(first, second), sum.high + max(first, second)};
  }
  return sum;
}

Interval PlaceTests::coordinate(int axis, const Bounds& box) const {
  const bool is_cut = space_.edges == Edges::wrap && box.low[axis] < box.high[axis] &&
                      (box.low[axis] < 0 || box.high[axis] >= to_point(space_.size)[axis]);
  return is_cut ? Interval::any() : Interval{box.low[axis], box.high[axis]};
}

/// It goes by the place, so it is the same in whatever order those are tried.
Interval PlaceTests::draw(std::uint32_t stream, const PlaceFacts& facts) const {
  if (!facts.is_place) return {0, 1};
  std::uint32_t word = random_word(
      random_key(query_.settings.seed, Stream::chance, stream, query_.step), query_.asker.index);
  for (const float part : facts.place().parts) word = random_word(word, bits_of(part + 0.0F));
  return Interval::of(random_share(word));
}

bool PlaceTests::is_taken(Point place) const {
  return query_.reservations != nullptr &&
         query_.reservations->is_taken(query_.asker.index, place, query_.rules.apart);
}

void PlaceTests::test_sight(std::size_t target, PlaceFacts& facts) const {
  const EyePoint& by = *query_.targets[target];
  const Point place = facts.place();
  const auto cast = [&] { return query_.is_seen(by, place); };
  const bool seen =
      query_.shared == nullptr
          ? cast()
          : query_.shared->sights.get(
                {bits_of(by.position[0]), bits_of(by.position[1]), bits_of(by.position[2]),
                 bits_of(by.eye), bits_of(place[0]), bits_of(place[1]), bits_of(place[2]),
                 bits_of(query_.asker.eye), query_.asker.herd},
                cast);
  facts.tested |= bit_of(target);
  if (seen) facts.seen |= bit_of(target);
}

void PlaceTests::test_open_ground(PlaceFacts& facts) const {
  constexpr std::uint32_t lines_at_stake = 64;
  const Surroundings& around = query_.around;
  if (around.ray_cast || around.ground.exists() || space_.edges == Edges::wrap) return;
  const Point up = unit_along(up_axis(space_));
  for (std::size_t target = 0; target < query_.targets.size(); ++target) {
    if ((threats_ & ~facts.tested & bit_of(target)) == 0) continue;
    const Point eye = query_.targets[target]->position + up * query_.targets[target]->eye;
    const Point rise = up * query_.asker.eye;
    const Point rim = Point{{1, 1, space_.dimensions == 3 ? 1.0F : 0.0F}} * 0.01F;
    Bounds between{eye - rim, eye + rim};
    between.include({facts.box.low + rise, facts.box.high + rise});
    if (!around.level.unfiltered().hides_none(between, lines_at_stake)) continue;
    if (!around.obstacles.empty()) {
      around.obstacles.find(between, around.found);
      if (!around.found.pieces.empty()) continue;
    }
    facts.tested |= bit_of(target);
    facts.seen |= bit_of(target);
  }
}

bool PlaceTests::test_way(PlaceFacts& facts) const {
  const nav::Level& ground = query_.around.level;
  const CompiledBody& body = query_.body;
  facts.walk = facts.distance;
  if (!ground.has_ways() || facts.distance == 0) return true;
  const nav::FollowRules rules{.lines = query_.around,
                               .step = query_.step,
                               .radius = body.radius,
                               .stride = 0,
                               .flow_leg = 0,
                               .within = max(body.radius, 0.01F),
                               .spread = 0,
                               .level_axis = ground.body().level_axis,
                               .on_tiles = body.on_tiles,
                               .has_target = false};
  std::uint32_t polygon = no_index;
  const nav::Follower self{rules,
                           query_.asker.index,
                           position_,
                           query_.asker.spot,
                           nearest_image(facts.place(), position_, space_),
                           polygon};
  if (!query_.measures_walk) return ground.reaches(self, finder_);
  // A search for what is cut off would go through all that is not.
  if (ground.is_cut_off(self) || !ground.find_way(self, finder_)) return false;
  const Point short_by =
      offset_between(keep_wrapped(to_point(finder_.corners.back()), space_), facts.place(), space_);
  if (length(level(short_by, rules.level_axis)) > max(rules.within, body.on_tiles ? 1 : 0))
    return false;
  float walk = 0;
  for (std::size_t i = 1; i < finder_.corners.size(); ++i)
    walk += length(to_point(finder_.corners[i] - finder_.corners[i - 1]));
  facts.walk = max(walk, facts.distance);
  return true;
}

}  // namespace veld
