// What each behaviour needs of its species: sums from its senses, notes for each agent, and the
// path or region that it works on.
#include <algorithm>
#include <memory>

#include "scene/compile.hpp"
#include "steer/surround.hpp"

namespace veld {
namespace {

class Needy {
 public:
  Needy(CompiledBehaviour& behaviour, const std::string& note_name, CompiledSpecies& species)
      : behaviour_(behaviour),
        note_name_(note_name),
        species_(species),
        settings_(behaviour.settings) {}

  void ask_of_target(std::uint32_t index) {
    CompiledSense& sense = species_.senses[index];
    const Reads reads = behaviour_.row->reads;
    sense.needs.nearest |= reads == Reads::nearest || reads == Reads::leader;
    const bool custom = behaviour_.row->kind == BehaviourKind::custom;
    (custom ? sense.needs.few : sense.needs.bodies) |= reads == Reads::few;
    sense.needs.leaders |= reads == Reads::leader;
    switch (behaviour_.row->kind) {
      case BehaviourKind::separate:
        if (settings_[0] == absent) settings_[0] = sense.range / 2;
        if (settings_[1] == 0) return feel(index, {.distance = settings_[0]});
        sense.needs.nearest = true;
        return;
      case BehaviourKind::potential:
        return feel(index, {.kind = Influence::potential, .law = potential_of(behaviour_)});
      case BehaviourKind::evade:
        return feel(
            index,
            {.kind = Influence::fear, .speed = species_.body.speed, .lookahead = settings_[0]});
      case BehaviourKind::school:
        if (settings_[1] == absent) settings_[1] = sense.range;
        feel(index, {Influence::bearings, settings_[0]});
        feel(index, {Influence::courses, settings_[1], settings_[0]});
        return feel(index, {Influence::bearings, infinity, settings_[1]});
      default:
        sense.needs.means |= reads == Reads::neighbours;
    }
  }

  void ask_of_the_rest(const CompiledSettings& world) {
    switch (behaviour_.row->kind) {
      case BehaviourKind::surround:
        if (settings_[1] == absent) return;  // that is reported
        return feel(to_word(settings_[1]),
                    {.distance = min(settings_[0] * rule::pack_reach, largest_number)});
      case BehaviourKind::follow:
        return lay_track(world);
      case BehaviourKind::contain:
        return build_fence(world);
      case BehaviourKind::interpose:
        if (settings_[0] != absent) species_.senses[to_word(settings_[0])].needs.nearest = true;
        return;
      case BehaviourKind::follow_leader:
      case BehaviourKind::offset_pursuit:
        behaviour_.note = add_keepsakes(species_.notes, note_name_, leader_note + 1, max_agents);
        return;
      case BehaviourKind::formation:
        behaviour_.note =
            add_keepsakes(species_.notes, note_name_, members_note + 1, max_agents + 1);
        return;
      case BehaviourKind::avoid_agents:
        if (!species_.temper_note)
          species_.temper_note = species_.add_notes("temper", stalled_note + 1);
        return;
      case BehaviourKind::climb:
        for (int axis = 0; axis < world.space.dimensions && settings_[0] != absent; ++axis) {
          behaviour_.live_at.push_back(
              {{Op::grid_way, to_word(settings_[0]), static_cast<std::uint32_t>(axis),
                settings_[1] == 0 ? 1.0F : -1.0F}});
        }
        return;
      case BehaviourKind::avoid_obstacles:
        behaviour_.note = species_.add_notes(note_name_, world.space.dimensions);
        return;
      default:
        return;
    }
  }

 private:
  void feel(std::uint32_t sense, const Influence& influence) {
    std::vector<Influence>& all = species_.senses[sense].needs.influences;
    const auto number =
        static_cast<std::uint32_t>(std::find(all.begin(), all.end(), influence) - all.begin());
    if (number == all.size()) all.push_back(influence);
    behaviour_.influence_sense = sense;
    behaviour_.influences[felt_++] = number;
  }

  void lay_track(const CompiledSettings& world) {
    behaviour_.note = species_.add_notes(note_name_, 1);
    if (settings_[3] != absent) {
      const std::uint32_t crowd = to_word(settings_[3]);
      if (settings_[4] == absent) settings_[4] = species_.senses[crowd].range / 2;
      feel(crowd, {.distance = settings_[4]});
    }
    if (settings_[0] == absent) return;
    Route route = world.paths[to_word(settings_[0])];
    if (route.points.empty()) return;
    const bool on_tiles = species_.body.kind == BodyKind::tile;
    // Its moves stray from a line by up to a tile, and must not count as leaving the path.
    if (on_tiles) route.width = max(route.width, 2 + 2.3F * species_.body.radius);
    for (Vec3& point : route.points) {
      if (on_tiles) point = centre_of(tile_at(point));
      if (species_.body.walks) point = to_vec3(level(to_point(point), up_axis(world.space)));
    }
    behaviour_.track =
        std::make_shared<Track>(route, static_cast<steer::PathDirection>(to_word(settings_[1])),
                                static_cast<steer::PathEnd>(to_word(settings_[2])));
    species_.notes.back().most = static_cast<std::uint32_t>(behaviour_.track->legs.size());
  }

  void build_fence(const CompiledSettings& world) {
    const Space& space = world.space;
    const Shape shape = settings_[0] == absent
                            ? Shape{.points = {space.size * 0.5F}, .size = space.size}
                            : world.regions[to_word(settings_[0])].shape;
    if (shape.points.empty()) return;
    Figure region(shape, space);
    if (species_.body.walks && region.corners.empty()) {  // the ground decides its height
      for (Piece& piece : region.pieces) piece.half[2] = endless;
    }
    behaviour_.fence = std::make_shared<Fence>(region);
  }

  CompiledBehaviour& behaviour_;
  const std::string& note_name_;
  CompiledSpecies& species_;
  std::array<float, max_settings>& settings_;
  std::size_t felt_ = 0;
};

}  // namespace

void add_needs(CompiledBehaviour& behaviour, const std::string& note_name,
               const CompiledSettings& settings, CompiledSpecies& species) {
  Needy needy(behaviour, note_name, species);
  if (behaviour.sense) needy.ask_of_target(*behaviour.sense);
  needy.ask_of_the_rest(settings);
}

}  // namespace veld
