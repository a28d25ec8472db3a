#include "space/obstacles/obstacles.hpp"

#include <tuple>

#include "space/remainders.hpp"

namespace veld {
namespace {

std::uint32_t number_of(ObstacleId id) { return static_cast<std::uint32_t>(id); }

template <class DynamicObstacle>
auto first_from(DynamicObstacle& dynamic, ObstacleId id) {
  return std::partition_point(dynamic.begin(), dynamic.end(),
                              [id](const auto& one) { return one.id < id; });
}

/// Calls `visit` with each whole number of worlds that a wrapped world's obstacles repeat at.
template <class Visit>
void for_each_image(const Space& space, const Visit& visit) {
  const int images = space.edges != Edges::wrap ? 1 : space.dimensions == 2 ? 9 : 27;
  constexpr std::array<float, 3> worlds = {0, -1, 1};
  for (int i = 0; i < images; ++i) {
    visit(Point{{space.size.x * worlds[i % 3], space.size.y * worlds[i / 3 % 3],
                 space.size.z * worlds[i / 9]}});
  }
}

}  // namespace

void Obstacles::reserve(std::size_t more) {
  reserve_more(ids_, more);
  reserve_more(shapes_, more);
  reserve_more(changed_, more);
}

ObstacleId Obstacles::add(Shape shape, Point velocity) {
  reserve(1);
  const ObstacleId id{next_id_++};
  ids_.push_back(id);
  shapes_.push_back(std::move(shape));
  changed_.push_back(id);
  stale_ = true;
  ++still_version_;
  if (velocity.parts != Point{}.parts) make_dynamic(id).velocity = velocity;
  return id;
}

void Obstacles::remove(ObstacleId id) {
  make_dynamic(id);
  dynamic_.erase(first_from(dynamic_, id));
  const auto place = static_cast<std::ptrdiff_t>(place_of(id));
  shapes_.erase(shapes_.begin() + place);
  ids_.erase(ids_.begin() + place);
  ++still_version_;
  stale_ = true;
}

void Obstacles::move(ObstacleId id, Point position) {
  DynamicObstacle& dynamic = make_dynamic(id);
  if (dynamic.velocity.parts != Point{}.parts) disturb(dynamic);
  dynamic.velocity = dynamic.remainder = {};
  dynamic.goal = position;
}

void Obstacles::turn(ObstacleId id, float degrees) {
  DynamicObstacle& dynamic = make_dynamic(id);
  changed_.push_back(id);
  if (std::exchange(shapes_[place_of(id)].angle, degrees) != degrees) disturb(dynamic);
  stale_ = true;
}

void Obstacles::replace(ObstacleId id, Shape shape, Point velocity) {
  make_dynamic(id);
  dynamic_.erase(first_from(dynamic_, id));
  shapes_[place_of(id)] = std::move(shape);
  make_dynamic(id).velocity = velocity;
  changed_.push_back(id);
  ++still_version_;
}

void Obstacles::disturb(DynamicObstacle& dynamic) {
  constexpr float seconds_to_settle = 0.5F;
  if (dynamic.stands_still()) ++still_version_;
  dynamic.restless = seconds_to_settle;
}

bool Obstacles::stands_still(ObstacleId id) const {
  return !is_dynamic(id) || first_from(dynamic_, id)->stands_still();
}

Point Obstacles::velocity(ObstacleId id) const {
  return is_dynamic(id) ? first_from(dynamic_, id)->velocity : Point{};
}

bool Obstacles::is_dynamic(ObstacleId id) const {
  const auto found = first_from(dynamic_, id);
  return found != dynamic_.end() && found->id == id;
}

bool Obstacles::has(ObstacleId id) const {
  return std::binary_search(ids_.begin(), ids_.end(), id);
}

std::size_t Obstacles::place_of(ObstacleId id) const {
  return std::lower_bound(ids_.begin(), ids_.end(), id) - ids_.begin();
}

Obstacles::DynamicObstacle& Obstacles::make_dynamic(ObstacleId id) {
  if (is_dynamic(id)) return *first_from(dynamic_, id);
  std::vector<Vec3> outline = shapes_[place_of(id)].points;
  const Vec3 first = outline[0];
  for (Vec3& point : outline) point = point - first;
  reserve_more(dynamic_, 1);
  outdate(id);
  return *dynamic_.insert(first_from(dynamic_, id), {id, std::move(outline)});
}

void Obstacles::outdate(ObstacleId id) {
  const auto place = std::lower_bound(outdated_.begin(), outdated_.end(), id);
  if (number_of(id) < fixed_below_ && (place == outdated_.end() || *place != id)) {
    outdated_.insert(place, id);
  }
  stale_ = true;
}

void Obstacles::forget_index() {
  fixed_tree_.clear();
  fixed_tree_.build();
  fixed_below_ = 0;
  outdated_.clear();
  stale_ = true;
}

void Obstacles::build_nodes(PieceTree& tree, std::size_t place, Point shift) {
  figure_.cut(shapes_[place], space_);
  const Bounds all = figure_.bounds();
  for (Piece& piece : figure_.pieces) {
    piece.owner = number_of(ids_[place]);
    piece.shift = shift;
    tree.add(piece);
  }
  if (figure_.corners.empty()) return;
  tree.add({.centre = lerp(all.low, all.high, 0.5F),
            .half = (all.high - all.low) * 0.5F,
            .form = Piece::Form::interior,
            .owner = number_of(ids_[place])});
}

void Obstacles::rebuild_fixed() {
  forget_index();
  auto dynamic = dynamic_.begin();
  for (std::size_t place = 0; place < ids_.size(); ++place) {
    if (dynamic != dynamic_.end() && dynamic->id == ids_[place]) {
      ++dynamic;
    } else {
      build_nodes(fixed_tree_, place, {});
    }
  }
  fixed_tree_.build();
  fixed_below_ = next_id_;
  outdated_.clear();
}

/// The order of rows hangs on this, so it must not depend on which tree holds what.
bool Obstacles::has_many_pieces() {
  constexpr std::size_t few_pieces = 16;
  std::size_t pieces = 0;
  for (std::size_t place = 0; place < shapes_.size() && pieces <= few_pieces; ++place) {
    figure_.cut(shapes_[place], space_);
    pieces += figure_.pieces.size() + (figure_.corners.empty() ? 0 : 1);
  }
  return pieces > few_pieces;
}

void Obstacles::refresh(const Space& space) {
  if (!stale_) return;
  space_ = space;
  if (outdated_.size() + (next_id_ - fixed_below_) > 16 + ids_.size() / 64) rebuild_fixed();

  dynamic_tree_.clear();
  for (const DynamicObstacle& dynamic : dynamic_) {
    if (number_of(dynamic.id) < fixed_below_)
      build_nodes(dynamic_tree_, place_of(dynamic.id), dynamic.shift);
  }
  for (std::size_t place = place_of(ObstacleId{fixed_below_}); place < ids_.size(); ++place) {
    const ObstacleId id = ids_[place];
    build_nodes(dynamic_tree_, place, is_dynamic(id) ? first_from(dynamic_, id)->shift : Point{});
  }
  dynamic_tree_.build();

  for (const ObstacleId id : changed_) {
    if (!has(id)) continue;
    figure_.cut(shapes_[place_of(id)], space_);
    const Bounds all = figure_.bounds();
    if (!disturbed_) disturbed_ = all;
    disturbed_->include(all);
  }
  changed_.clear();

  const bool many = has_many_pieces();
  stale_ = false;
  const PieceTree& larger = fixed_tree_.size() > dynamic_tree_.size() ? fixed_tree_ : dynamic_tree_;
  spacing_ = infinity;
  if (!many) return;
  const Point sides = level(larger.bounds().high - larger.bounds().low, up_axis(space));
  spacing_ = length(sides) / sqrt(static_cast<float>(larger.size()));
}

void Obstacles::begin_step(const Space& space, float dt, int steps) {
  longest_shift_ = 0;
  for (DynamicObstacle& dynamic : dynamic_) {
    dynamic.shift = dynamic.velocity * dt;
    if (dynamic.goal) {
      const Point position = to_point(shapes_[place_of(dynamic.id)].points[0]);
      dynamic.shift =
          offset_between(position, *dynamic.goal, space) * (1 / static_cast<float>(steps));
    }
    if (steps == 1) dynamic.goal.reset();
    if (dynamic.shift.parts != Point{}.parts) {
      disturb(dynamic);
    } else if (dynamic.restless > 0) {
      dynamic.restless = max(dynamic.restless - dt, 0);
      if (dynamic.stands_still()) ++still_version_;
    }
    longest_shift_ = max(longest_shift_, length(dynamic.shift));
  }
  stale_ = stale_ || longest_shift_ > 0;
  refresh(space);
}

void Obstacles::end_step() {
  reserve_more(changed_, dynamic_.size());
  disturbed_.reset();
  for (DynamicObstacle& dynamic : dynamic_) {
    if (dynamic.shift.parts == Point{}.parts) continue;
    std::vector<Vec3>& points = shapes_[place_of(dynamic.id)].points;
    Space open = space_;  // an obstacle passes through the world's walls
    if (open.edges == Edges::wall) open.edges = Edges::open;
    const Point start = to_point(points[0]);
    const Point end = keep_inside(start + (dynamic.shift + dynamic.remainder), open);
    if (dynamic.velocity.parts != Point{}.parts)
      dynamic.remainder = remainder_after(dynamic.remainder, dynamic.shift, start, end, open);
    const Vec3 first = to_vec3(end);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = first + dynamic.outline[i];
    dynamic.shift = {};
    changed_.push_back(dynamic.id);  // it may have run over an agent that had nowhere to go
    stale_ = true;
  }
}

bool Obstacles::may_cover(Point point) const {
  return disturbed_ && (space_.edges == Edges::wrap || disturbed_->meets({point, point}));
}

void Obstacles::collect(const Bounds& box, Array<Piece>& pieces) const {
  pieces.clear();
  for_each_image(space_, [&](Point image) {
    const std::size_t first = pieces.size();
    const auto keep = [&](const Piece& piece) {
      pieces.push_back(piece);
      pieces.back().centre = piece.centre + image;
    };
    const Bounds seen{box.low - image, box.high - image};
    if (!dynamic_tree_.meets(seen) && !fixed_tree_.meets(seen)) return;
    dynamic_tree_.find(seen, keep);
    fixed_tree_.find(seen, [&](const Piece& piece) {
      if (!std::binary_search(outdated_.begin(), outdated_.end(), ObstacleId{piece.owner})) {
        keep(piece);
      }
    });
    std::ranges::sort(std::span(pieces).subspan(first), [](const Piece& a, const Piece& b) {
      return std::tie(a.owner, a.number, a.form) < std::tie(b.owner, b.number, b.form);
    });
  });
}

void Obstacles::find(const Bounds& box, Found& found) const {
  collect(box, found.pieces);
  std::erase_if(found.pieces,
                [](const Piece& piece) { return piece.form == Piece::Form::interior; });
}

std::optional<Point> Obstacles::way_out(Point point, float radius, float slack, bool flat,
                                        Found& found) const {
  const Point reach = Point{{1, 1, 1}} * max(slack, 0);
  collect({point - reach, point + reach}, found.pieces);
  Split<float, 3> deepest{{}, slack};
  for (const Piece& piece : found.pieces) {
    if (piece.form == Piece::Form::edge) continue;
    Split<float, 3> way{};
    if (piece.form == Piece::Form::interior) {
      const Shape& shape = shapes_[place_of(ObstacleId{piece.owner})];
      found.figure.cut(shape, space_);
      const Bounds all = found.figure.bounds();
      way = clearance(point - (piece.centre - lerp(all.low, all.high, 0.5F)), found.figure);
    } else {
      Piece tall = piece;
      if (from_core(piece, point - piece.centre).length - piece.radius >= slack) continue;
      if (flat || space_.dimensions == 2) tall.half[2] = endless;
      way = from_core(tall, point - piece.centre);
      way.length -= piece.radius;
    }
    if (way.length < deepest.length) deepest = way;
  }
  if (deepest.length >= slack) return std::nullopt;
  return deepest.direction * (radius - deepest.length + (length(point) + radius + 1) * 0x1p-16F);
}

}  // namespace veld
