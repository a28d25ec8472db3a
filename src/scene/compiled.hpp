// A scene as the simulation runs it: inheritance resolved, names turned into indices, numbers
// worked out and expressions compiled.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "expr/program.hpp"
#include "expr/spelling.hpp"
#include "math/angle.hpp"
#include "math/vec.hpp"
#include "scene/behaviour_table.hpp"
#include "scene/compiled_brain.hpp"
#include "space/figure.hpp"
#include "space/ground.hpp"
#include "space/terrain.hpp"
#include "space/track.hpp"
#include "space/value_grid.hpp"
#include "veld/chase.hpp"
#include "veld/group.hpp"
#include "veld/ship.hpp"
#include "veld/space.hpp"

namespace veld {

class NavMesh;
struct Waypoints;

/// Owns every name that compiled species and events point at, for the life of a world.
class NamePool {
 public:
  std::string_view keep(std::string_view name) {
    const auto kept = names_.find(name);
    return kept != names_.end() ? *kept : *names_.emplace(name).first;
  }

 private:
  std::set<std::string, std::less<>> names_;
};

/// Among the agents of one species. Each takes a bit of every agent.
inline constexpr std::size_t max_roles = 4096;

enum class BodyKind { point, thruster, tile, host };

struct CompiledBody {
  BodyKind kind = BodyKind::point;
  float speed = 0;
  float min_speed = 0;
  float force = 0;
  float gain = 0;               // the share of what is asked that one step takes up, at weight 1
  std::optional<Angle> turn{};  // in one step
  float turn_rate = 0;          // in radians a second, if it has a turning circle
  float wall_margin = 0;        // from how far it heeds a wall when it flees
  float radius = 0;
  Point gravity{};
  bool ghost = false;
  bool physics = false;
  bool walks = false;
  std::optional<Angle> climb{};
  float min_altitude = -infinity;
  float max_altitude = infinity;
  float smoothing = 0;
  float most_lean = 0;  // the tangent of its `bank`
  bool diagonals = true;
  bool solid = false;
  chase::ShipDesign ship{};

  [[nodiscard]] bool has_band() const {
    return min_altitude > -infinity || max_altitude < infinity;
  }
  /// A body slides along a wall, unless it cannot slow down.
  [[nodiscard]] bool bounces() const { return kind == BodyKind::point && min_speed > 0; }
};

/// What one species' expressions and actions can name of another.
struct Outline {
  std::string_view name{};
  Words roles{};
  Words vars{};
  Words publics{};
  Words states{};
};

struct CompiledSettings {
  Space space{};
  float rate = 60;
  std::uint64_t seed = 0;
  std::shared_ptr<const TileMap> map{};
  HeightField heights{};
  std::vector<Route> paths{};
  std::vector<Area> regions{};
  std::vector<CustomBehaviour> customs{};
  std::vector<GridPlan> grids{};
  std::vector<Outline> outlines{};
  // A world keeps these two for life, and the game changes them in place.
  std::shared_ptr<NavMesh> mesh{};
  std::shared_ptr<Waypoints> waypoints{};
  std::int64_t budget = 0;

  [[nodiscard]] float step_seconds() const { return 1 / rate; }
  [[nodiscard]] float time_at(std::uint64_t step) const {
    return static_cast<float>(static_cast<double>(step) / rate);
  }
  [[nodiscard]] Terrain terrain() const { return {space, map.get()}; }
  [[nodiscard]] bool has_walls() const { return map || space.edges == Edges::wall; }
  [[nodiscard]] bool on_mesh(const CompiledBody& body) const {
    return mesh && body.walks && body.kind != BodyKind::host;
  }
  /// Whether there are tiles that such a body cannot be on.
  [[nodiscard]] bool minds_tiles(const CompiledBody& body) const {
    return body.kind == BodyKind::tile || (map && body.kind != BodyKind::host);
  }
};

/// A sum over a sense's neighbours that a behaviour's settings shape.
struct Influence {
  /// The last two add up unit vectors over a zone: the ways to neighbours, and their headings.
  enum Kind { push, potential, fear, bearings, courses };

  Kind kind = push;
  float distance = 0;      // of a push, or of a zone's outer edge
  float inner = -1;        // of a zone
  chase::Potential law{};  // of a potential
  float speed = 0;         // this and the next are a fear's
  float lookahead = 0;

  friend bool operator==(const Influence&, const Influence&) = default;
};

/// Something that is read of a sense's target.
struct Fact {
  /// `value` is that of a noise. `polygon` is 1 more than the one it stands on, or else 0.
  enum Kind { var, state, value, polygon };

  Kind kind = var;
  std::string name{};

  friend bool operator==(const Fact&, const Fact&) = default;
};

/// What a brain reads of a sense. Nothing else is worked out.
struct Needs {
  bool count = false;
  bool nearest = false;
  bool means = false;  // the centre and the mean velocity
  std::vector<Influence> influences{};
  bool few = false;      // the nearest few, one by one
  bool bodies = false;   // the same, by the gap between bodies
  bool leaders = false;  // where each player stands and faces, by its id
  std::vector<Fact> facts{};

  /// Whether it needs any of what a sense with `every` remembers.
  [[nodiscard]] bool sums() const { return count || nearest || steering_sums(); }
  /// These alone may come from a sample of a crowd.
  [[nodiscard]] bool steering_sums() const { return means || !influences.empty(); }
  [[nodiscard]] bool any() const { return sums() || few || bodies; }
  friend bool operator==(const Needs&, const Needs&) = default;
};

struct CompiledSense {
  std::string_view name{};
  std::string_view role{};
  float range = 0;
  std::optional<Angle> half_fov{};
  std::uint32_t every = 1;  // in steps
  std::uint32_t most = 0;   // that it finds; 0 for all
  bool whole = false;
  bool sight = false;
  Needs needs{};
  Teams teams = Teams::any;
  std::vector<std::uint32_t> hears{};  // among the species' `signals`; it then has no role
  // The terms of its `where` that read only a player's own facts, and then the rest.
  Program where_player{};
  Program where{};
  Program own_range{};  // beyond which that is false for a watcher; below 0 if it always is
  Program prefer{};
  bool prefers_nearest = false;  // that formula only serves `stick`
  float stick = 0;
  Program reaction{};
  Program memory{};
  std::optional<std::uint32_t> target_note{};  // 1 more than the index of the one it sticks to
  std::optional<std::uint32_t> alert_note{};   // the first `AlertNote`
  std::optional<std::uint32_t> trace_note{};   // the first `TraceNote`
  std::optional<std::uint32_t> look_stamp{};   // of its last look, if `detail` slows it

  /// Whether its target may be another than the nearest.
  [[nodiscard]] bool chooses() const { return !prefer.empty(); }
  [[nodiscard]] bool has_where() const { return !where.empty() || !where_player.empty(); }
  [[nodiscard]] bool has_formulas() const {
    return chooses() || has_where() || alert_note || trace_note;
  }
  /// Whether its reading is that of a list of the nearest `most`. One that has to test each in turn
  /// and is asked only for the nearest can stop at the first instead.
  [[nodiscard]] bool adds_up_few() const {
    return most > 0 && (needs.count || needs.steering_sums() || chooses() ||
                        (needs.nearest && !sight && !has_where()));
  }
  /// How long its lists of the nearest are.
  [[nodiscard]] std::uint32_t few() const {
    if (!needs.few && !needs.bodies && !adds_up_few()) return 0;
    return most > 0 ? most : usual_few;
  }
  /// Whether it makes such a list in a step in which it `looks`, or only remembers.
  [[nodiscard]] bool lists(bool looks) const {
    return needs.few || needs.bodies || (looks && adds_up_few());
  }
  /// Whether its reading is of all who are in range.
  [[nodiscard]] bool scans() const {
    return !adds_up_few() && hears.empty() &&
           (whole ? needs.nearest || !needs.influences.empty() : needs.sums());
  }

  friend bool operator==(const CompiledSense&, const CompiledSense&) = default;
};

/// A sense's reaction: for how many steps it has had someone to notice, and the seconds it takes.
enum AlertNote : std::uint32_t { watched_note, delay_note };
/// Its memory: 1 more than the steps since it last found its target, or else 0; the seconds that
/// it lasts; and where that was.
enum TraceNote : std::uint32_t { age_note, span_note, last_place_note };

/// A setting that has no value. No setting of Veld's own is negative.
inline constexpr float absent = -1;

struct CompiledBehaviour {
  const BehaviourRow* row = nullptr;
  std::optional<std::uint32_t> sense{};
  Point at{};                      // if it has no sense,
  std::vector<Program> live_at{};  // unless it has one of these for each axis
  Program weight{};
  float priority = 0;
  std::array<float, max_settings> settings{};  // in the order of the row's
  std::vector<Vec3> points{};                  // of its setting that holds one or more
  std::uint32_t influence_sense = 0;           // the sense whose influences it reads
  std::array<std::uint32_t, 3> influences{};
  std::uint32_t number = 0;  // which of its species' dice or lines, or of the custom behaviours
  std::uint32_t note = 0;    // the first of those that it keeps for each agent
  std::shared_ptr<const Track> track{};
  std::shared_ptr<const Fence> fence{};
};

/// The notes that hold a `rule::Temper`.
enum TemperNote : std::uint32_t { give_note, rest_note, held_note, waited_note, stalled_note };

/// The notes of a behaviour that has a leader. Each is 0 while it has no value, and else 1 more.
enum LeaderNote : std::uint32_t { leader_note, slot_note, members_note };

inline steer::Formation formation_of(const CompiledBehaviour& behaviour) {
  return {static_cast<steer::FormationShape>(to_word(behaviour.settings[0])), behaviour.settings[1],
          behaviour.points};
}

inline bool follows_a_line(const CompiledBehaviour& behaviour, const CompiledBody& body) {
  const BehaviourKind kind = behaviour.row->kind;
  return body.kind == BodyKind::tile &&
         (kind == BehaviourKind::chase || kind == BehaviourKind::escape);
}

inline chase::Potential potential_of(const CompiledBehaviour& behaviour) {
  const auto& settings = behaviour.settings;
  return {settings[0], settings[1], static_cast<int>(settings[2]), static_cast<int>(settings[3])};
}

/// A state that holds no others, with all that it has from those round it.
struct CompiledState {
  std::string_view name{};
  std::string_view animation{};
  std::uint32_t branch = 0;
  Program speed{};
  bool by_context = false;
  std::vector<CompiledBehaviour> behaviours{};  // the highest priority first
  std::vector<CompiledBehaviour> amendments{};  // in the order that they act
};

struct CompiledTrait {
  float mutation = 0;
  float least = -infinity;
  float most = infinity;
};

struct CompiledNetwork {
  std::string_view name{};
  std::shared_ptr<const Network> weights{};
  std::vector<Formula> inputs{};
  Words input_names{};
  Words outputs{};
  std::uint32_t note = 0;                    // of its first output
  std::uint32_t every = 1;                   // in steps
  std::optional<std::uint32_t> run_stamp{};  // of its last run, if `detail` slows it
};

struct CompiledDetail {
  float range = 0;
  std::uint32_t every = 1;  // in steps
  std::string_view role{};
  float band = 1;  // the width of the strips of the world that take turns
};

/// The notes of a body with `physics`. Each of the last three is one for each of three axes.
enum PhysicsNote : std::uint32_t {
  placed_note,    // 1 once the game has placed it
  stepped_note,   // 1 once it has taken a step
  unplaced_note,  // the steps since it was last placed
  given_position_note,
  wanted_velocity_note = given_position_note + 3,
  wanted_force_note = wanted_velocity_note + 3,
  physics_notes = wanted_force_note + 3,
};

/// What a `deposit` or a `harvest` asks of a grid. It is settled when the step is committed.
struct Dealing {
  std::uint32_t grid = 0;
  std::uint32_t note = 0;  // of the amount
  bool takes = false;
  std::optional<std::uint32_t> var{};
};

/// A note or a stamp. Snapshots and reloads know it by its name, so a name is never changed.
struct Keepsake {
  std::string name{};
  std::optional<std::uint32_t> most{};  // if it counts among some things

  friend bool operator==(const Keepsake&, const Keepsake&) = default;
};

/// The name of the notes that hold 1 more than a state.
inline constexpr std::string_view previous_notes = "previous";

/// Adds `count` of them, numbered on from any of that name, and returns the place of the first.
std::uint32_t add_keepsakes(std::vector<Keepsake>& all, const std::string& name,
                            std::uint32_t count, std::optional<std::uint32_t> most = {});

struct CompiledSpecies {
  std::string_view name{};
  Words roles{};
  CompiledBody body{};
  Words param_names{};
  std::vector<float> params{};
  Words var_names{};  // the traits first
  std::vector<Program> var_starts{};
  std::vector<std::optional<std::uint32_t>> remainder_notes{};  // of each var that is added to
  std::vector<CompiledTrait> traits{};
  Words publics{};
  std::optional<std::uint32_t> team_var{};
  std::size_t limit = 0;
  bool skips_at_limit = false;
  Words look_names{};
  Words look{};
  std::vector<CompiledSense> senses{};
  std::vector<CompiledNetwork> networks{};
  std::optional<CompiledDetail> detail{};
  std::vector<CompiledState> states{};
  std::vector<Branch> branches{};  // the brain, then each state before those inside it
  std::vector<Dealing> dealings{};
  std::uint32_t lines = 0;  // how many of its behaviours follow one across tiles
  bool amends = false;
  // Notes are numbers that an agent keeps from step to step for its body and its behaviours.
  std::vector<Keepsake> notes{};
  std::optional<std::uint32_t> temper_note{};   // a `rule::Temper`, if it avoids agents
  std::optional<std::uint32_t> bearing_note{};  // a `rule::Bearing`, if it smooths or banks
  std::optional<std::uint32_t> spot_note{};     // its polygon and hint, if it is on a navmesh
  std::optional<std::uint32_t> journey_note{};  // the first `JourneyNote`, if it navigates
  std::optional<std::uint32_t> physics_note{};  // the first `PhysicsNote`
  std::optional<std::uint32_t> started_note{};  // 0 until it has entered its first state
  // For each depth of nesting: the state that it was in before it entered the one at that depth.
  std::optional<std::uint32_t> previous_note{};
  // A stamp is 1 more than the step in which something last happened to an agent, or else 0.
  std::vector<Keepsake> stamps{};
  Words signals{};  // those it has a handler for, or hears
  // Each of these is in the order it runs, and they run in this order.
  std::vector<Rule> handlers{};
  std::vector<Rule> routines{};
  std::vector<Rule> transitions{};

  [[nodiscard]] bool handles(std::uint32_t signal) const {
    return std::any_of(handlers.begin(), handlers.end(),
                       [&](const Rule& rule) { return rule.signal == signal; });
  }
  std::uint32_t add_notes(const std::string& what, std::uint32_t count) {
    return add_keepsakes(notes, what, count);
  }
  /// The number of a signal, which it gets from now on. The name must outlive the species.
  std::uint32_t listen_for(std::string_view signal) {
    const auto number = std::find(signals.begin(), signals.end(), signal) - signals.begin();
    if (static_cast<std::size_t>(number) == signals.size()) signals.push_back(signal);
    return static_cast<std::uint32_t>(number);
  }
};

enum class Pattern { scatter, ring, grid };

struct CompiledSpawn {
  std::size_t species = 0;
  std::size_t count = 1;
  std::optional<Point> at{};
  float radius = 0;
  std::optional<Point> velocity{};
  Pattern pattern = Pattern::scatter;
  std::vector<Program> vars{};  // if it has any: for each of the species', a start or nothing
  Place place{};                // to blame if there is no room
};

struct CompiledObstacle {
  std::string_view name{};
  Shape shape{};
  Point velocity{};
};

/// The signal that an agent gets from itself at the end of a path.
inline constexpr std::string_view arrived_signal = "arrived";
/// It gets that and these two from `navigate`.
inline constexpr std::string_view stuck_signal = "stuck";
inline constexpr std::string_view no_way_signal = "no-way";

struct CompiledScene {
  CompiledSettings settings{};
  std::vector<CompiledSpecies> species{};
  std::vector<CompiledSpawn> spawns{};
  std::vector<CompiledObstacle> obstacles{};
};

inline std::optional<std::uint32_t> index_of(const Words& names, std::string_view name) {
  for (std::uint32_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return i;
  }
  return std::nullopt;
}

inline std::string_view text_of(std::string_view name) { return name; }
inline std::string_view text_of(const std::string& name) { return name; }
inline std::string_view text_of(const Value& name) { return name.text; }

/// The `name` of each of some species, senses, states or entries, written or compiled.
template <class Items>
Words names_of(const Items& items) {
  Words names;
  for (const auto& item : items) names.push_back(text_of(item.name));
  return names;
}

/// The first of them with that `name`, or null.
template <class Items>
auto* find_named(Items& items, std::string_view name) {
  for (auto& item : items) {
    if (text_of(item.name) == name) return &item;
  }
  return static_cast<decltype(items.data())>(nullptr);
}

}  // namespace veld
