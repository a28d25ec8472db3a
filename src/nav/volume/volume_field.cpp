// The ways from all round to some goals, or away from them, through a volume.
#include "base/digest.hpp"
#include "nav/stored.hpp"
#include "nav/volume/volume_level.hpp"
#include "nav/volume/wave.hpp"

namespace veld::nav {
namespace {

/// Its wave spreads until each follower sees a vertex. One that later sees none gets no leg.
class VolumeField final : public GoalField {
 public:
  VolumeField(const Airspace& air, std::optional<float> away) : air_(air), away_(away) {}

  void start(std::span<const Vec3> goals, const Sightlines& /*lines*/) override {
    goals_.assign(goals.begin(), goals.end());
    followers_.clear();
    stage_ = Stage::starting;
  }
  [[nodiscard]] bool needs_followers() const override { return !away_; }
  void add_follower(Point position) override {
    followers_.push_back(to_vec3(beside_goals(position)));
  }
  [[nodiscard]] bool is_whole() const override { return away_.has_value(); }
  [[nodiscard]] bool leaves_out(Point position) const override {
    return !covered_.meets({beside_goals(position), beside_goals(position)});
  }

  std::int64_t run(std::int64_t budget) override {
    std::int64_t spent = 0;
    while (!done() && spent < budget) spent += advance();
    return spent;
  }
  [[nodiscard]] bool done() const override { return stage_ == Stage::done; }

  [[nodiscard]] WayLeg follow(const Follower& agent, MeshCursor& cursor) const override {
    // In a wrapped world it goes as if beside its goal, where that is in the world.
    Follower self = agent;
    self.goal = keep_wrapped(agent.goal, air_.space());
    self.position = agent.position + (self.goal - agent.goal);
    const Lookout lookout(air_, self);
    const bool is_new = std::exchange(cursor.stamp, stamp_) != stamp_;
    const bool looks = is_new || lookout.is_due();
    if (away_) return flee(self, looks, cursor.node);
    if (air_.is_level()) return {};

    if (looks || cursor.node == straight) {
      const VolumeGoal goal(air_, self);
      if (!goal.is_off && (!looks || lookout.has_room_to(goal.place))) {
        cursor.node = straight;
        return goal.leg_from(self);
      }
    }
    const ThetaStar& search = shown_.search;
    if (looks && (is_new || !search.is_settled(cursor.node) ||
                  !lookout.can_get_to(vertex(cursor.node).position)))
      cursor.node = shown_.entry_for(air_, self.position);
    if (!search.is_settled(cursor.node)) return {};
    for (int turn = 0; turn < most_turns && vertex(cursor.node).parent != cursor.node; ++turn) {
      const ThetaStar::Vertex& corner = vertex(cursor.node);
      if (!lookout.may_go_on(corner.position, vertex(corner.parent).position, looks)) break;
      cursor.node = corner.parent;
    }
    const Point offset = vertex(cursor.node).position - self.position;
    if (vertex(cursor.node).parent != cursor.node)
      return {LegKind::corner, offset, WayLeg::Outlook::reaches};
    // It has not arrived where the goal only was.
    const bool is_there = length(self.position + offset - self.goal) <= 3 * air_.radius();
    return {LegKind::end, offset, is_there ? WayLeg::Outlook::reaches : WayLeg::Outlook::unknown};
  }

  void trace(const MeshSpot& from, float /*margin*/, const WayTracer& line) const override {
    Point last = to_point(from.position);
    Node node = shown_.entry_for(air_, last);
    for (int leg = 0; leg < most_traced_legs && node != no_node; ++leg) {
      line(std::exchange(last, vertex(node).position), vertex(node).position);
      node = vertex(node).parent == node ? no_node : vertex(node).parent;
    }
  }

  /// The game's own ground may differ by the time that it is read, so it is never made again.
  [[nodiscard]] bool stores_inputs() const override { return true; }
  void transfer(Archive& archive, bool shown, bool under_way) override {
    archive(goals_);
    if (shown) {
      archive(covered_, stamp_);
      shown_.transfer(archive);
    }
    if (archive.reads()) stage_ = Stage::done;
    if (under_way) {
      archive(followers_);
      archive.choice(stage_, Stage::spreading);
    }
    if (under_way && stage_ == Stage::spreading) {
      archive(to_cover_);
      next_.transfer(archive);
    }
    archive.require(away_ || !next_.search.flees(), "a field");
    archive.require(!goals_.empty() && std::ranges::all_of(goals_, is_sound) &&
                        std::ranges::all_of(followers_, is_sound),
                    "a field's goal");
  }

 private:
  enum class Stage : std::uint8_t { starting, spreading, done };

  static constexpr Node straight = 1U << 30U;  // in a cursor
  static constexpr int most_turns = 3;         // in one step

  [[nodiscard]] const ThetaStar::Vertex& vertex(Node node) const { return shown_.vertex(node); }
  [[nodiscard]] Point beside_goals(Point point) const {
    return nearest_image(point, to_point(goals_[0]), air_.space());
  }

  std::int64_t begin() {
    to_cover_ = box_round_points(followers_.empty() ? goals_ : followers_);
    next_.start(air_, goals_, to_cover_, away_);
    stage_ = Stage::spreading;
    return effort::fit * static_cast<std::int64_t>(goals_.size());
  }

  /// Drops the last follower if it has a way, and else spreads a little.
  std::int64_t spread() {
    constexpr int vertices_between_looks = 8;
    std::int64_t spent = 2 * effort::line;
    const Point follower = air_.confined(to_point(followers_.back()));
    if (air_.is_clear(follower, next_.vertex(0).position) ||
        next_.entry_for(air_, follower) != no_node) {
      followers_.pop_back();
      return spent;
    }
    for (int count = 0; count < vertices_between_looks && !next_.search.is_exhausted(); ++count)
      spent += next_.search.expand(air_, next_.tree);
    return spent;
  }

  std::int64_t finish() {
    covered_ = to_cover_;
    for (const ThetaStar::Vertex& one : next_.search.vertices())
      covered_.include({one.position, one.position});
    const Point margin =
        Point{{1, 1, 1}} * (length(covered_.high - covered_.low) / 8 + air_.radius());
    covered_ = {covered_.low - margin, covered_.high + margin};
    followers_.clear();
    Digest digest(next_.search.settled_count());
    digest.add_bytes(std::as_bytes(next_.search.vertices()));
    stamp_ = static_cast<std::uint32_t>(digest.value() >> 40U) + 1;
    std::swap(shown_, next_);
    stage_ = Stage::done;
    return 1 + static_cast<std::int64_t>(shown_.search.vertices().size()) / 16;
  }

  std::int64_t advance() {
    // A follower that has no way would have it spread through the whole world.
    constexpr std::uint32_t most_vertices = 1U << 16U;
    if (stage_ == Stage::starting) return begin();
    ThetaStar& search = next_.search;
    if (!away_) {
      const bool goes_on =
          !search.is_exhausted() && !followers_.empty() && search.settled_count() < most_vertices;
      return goes_on ? spread() : finish();
    }
    if (!search.is_exhausted())
      return search.flees() ? search.expand_fleeing(air_, next_.tree)
                            : search.expand(air_, next_.tree);
    if (search.flees() || search.vertices().empty()) return finish();
    search.begin_fleeing();
    return static_cast<std::int64_t>(search.vertices().size());
  }

  [[nodiscard]] WayLeg flee(const Follower& self, bool looks, Node& node) const {
    if (looks)
      node = shown_.is_beyond(air_, self.position, away_.value_or(0))
                 ? no_node
                 : shown_.entry_for(air_, self.position);
    if (!shown_.search.is_settled(node)) return {LegKind::end, {}, WayLeg::Outlook::reaches};
    const Node next = vertex(node).parent;
    if (next != node &&
        Lookout(air_, self).may_go_on(vertex(node).position, vertex(next).position, false))
      node = next;
    return {vertex(node).parent == node ? LegKind::end : LegKind::corner,
            vertex(node).position - self.position, WayLeg::Outlook::reaches};
  }

  const Airspace& air_;
  std::optional<float> away_;
  Array<Vec3> goals_;
  Wave shown_;
  Bounds covered_;           // by that
  std::uint32_t stamp_ = 0;  // tells it from others, and is never 0

  Stage stage_ = Stage::done;  // of the next
  Wave next_;
  Array<Vec3> followers_;  // that it has yet to come to
  Bounds to_cover_;
};

}  // namespace

std::unique_ptr<GoalField> VolumeLevel::make_field(std::optional<float> away) const {
  return std::make_unique<VolumeField>(air_, away);
}

void VolumeLevel::trace_cells(std::span<const Vec3> points, const WayTracer& line) const {
  constexpr std::uint32_t most_vertices = 2048;
  const Bounds bounds = air_.bounds_round(box_round_points(points));
  Wave wave;
  wave.start(air_, points, bounds, std::nullopt);
  wave.tree.reset(air_, bounds, {bounds, bounds, length(bounds.high - bounds.low) / 3});
  while (!wave.search.is_exhausted() && wave.search.settled_count() < most_vertices)
    wave.search.expand(air_, wave.tree);
  const Octree& tree = wave.tree;
  const std::array all{tree.box_round(bounds.low)[0], tree.box_round(bounds.high)[1]};
  tree.for_each_leaf(all, [&](const Octree::Leaf& leaf) {
    const auto was_reached = [&](unsigned which) {
      return wave.search.is_settled(wave.search.find(leaf.corner(which)));
    };
    for (unsigned which = 0; which < 8 && leaf.is_open; ++which) {
      for (const unsigned axis : {1U, 2U, 4U}) {
        if ((which & axis) == 0 && was_reached(which) && was_reached(which | axis))
          line(tree.position(leaf.corner(which)), tree.position(leaf.corner(which | axis)));
      }
    }
  });
}

}  // namespace veld::nav
