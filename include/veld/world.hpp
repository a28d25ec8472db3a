#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veld/agent.hpp"
#include "veld/arrays.hpp"
#include "veld/debug_lines.hpp"
#include "veld/event.hpp"
#include "veld/explanation.hpp"
#include "veld/navmesh_tile.hpp"
#include "veld/network.hpp"
#include "veld/overseer.hpp"
#include "veld/recording.hpp"
#include "veld/scene.hpp"
#include "veld/snapshot.hpp"
#include "veld/space.hpp"
#include "veld/systems.hpp"
#include "veld/vec3.hpp"

namespace veld {

class NavMesh;
struct MeshLink;

/// The most threads that one world uses.
inline constexpr int max_threads = 256;

/// How a world runs. Nothing here changes its results.
struct WorldOptions {
  int threads = 0;        ///< The caller's included; 0 is one a core. A small world starts none.
  std::string simd{};     ///< One of `simd_targets()`; the fastest if empty.
  JobSystem jobs{};       ///< With it, the world starts no thread, and makes up to `threads` tasks.
  Allocator allocator{};  ///< For all that grows with the agents. It must outlive the world.
  LogSink log{};
};

/// What a species is, with all that it inherits. The names last as long as the world.
struct SpeciesInfo {
  struct Look {
    std::string_view name{};
    std::string_view text{};
  };

  std::string_view name{};
  std::vector<std::string_view> roles{};
  std::vector<std::string_view> states{};  ///< Those that hold no others.
  std::vector<std::string_view> vars{};    ///< The traits first.
  std::vector<Look> look{};
  float radius = 0;
};

/// A species' network. The names last as long as the world.
struct NetworkInfo {
  struct Input {
    std::string_view name{};
    std::string formula{};
  };

  std::shared_ptr<const Network> weights{};
  std::vector<Input> inputs{};
  std::vector<std::string_view> outputs{};
};

/// A grid, which covers the ground from 0 to the world's size. A square that walls divide shows the
/// sum of its parts.
struct GridView {
  std::string_view name{};
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::span<const float> values{};  ///< In rows along x. Valid until the next step.
};

/// A signal for all within `range` of a position.
struct Noise {
  std::string_view name{};
  Vec3 position{};
  float range = 0;
  float value = 0;
  std::string_view role{};  ///< Of those who get it; any if empty.
  AgentId sender{};         ///< Who does not get it.
};

/// How one agent starts.
struct Birth {
  Vec3 position{};
  std::optional<Vec3> velocity{};  ///< The body's `min-speed` in a random direction if absent.
  std::uint64_t user_data = 0;
  std::optional<Vec3> heading{};  ///< That of its velocity if absent, or else at random.
};

/// A living scene. Worlds share nothing, and each is for one calling thread at a time, but for its
/// queries.
///
/// An unknown species, state, param or var, a stale id, a number that is not finite and a call
/// from inside a callback all throw `Error`, and leave the world as it was. What a callback throws
/// comes out once the step is finished. With no memory to be had, a call throws `std::bad_alloc`
/// or `Error`, and the world still runs.
class World {
 public:
  /// Throws `Error` with every mistake of the scene.
  explicit World(Scene scene, const WorldOptions& options = {});
  /// `customs` are for a snapshot from bytes, if its scene names behaviours of the game's own.
  [[nodiscard]] static World from_snapshot(const Snapshot& snapshot,
                                           const WorldOptions& options = {},
                                           std::span<const CustomBehaviour> customs = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  // Time

  /// Runs one step of 1 / `rate()` seconds. If a species would breed past its `limit`, this and
  /// `advance` finish that step without those young, and then throw `Error`.
  void step();
  /// Runs the steps that `seconds` of game time hold, keeps the rest for the next call, and
  /// returns how many it ran. After a stall, time beyond `max_steps` is dropped.
  int advance(double seconds, int max_steps = 240);
  /// What happened in the last `step` or `advance`, after the game's own spawns and despawns
  /// before it. Valid until the next `step` or `advance`.
  [[nodiscard]] std::span<const Event> events() const;
  /// The same one by one, which spares the 72 bytes for each of the births of a great spawn.
  /// Like any callback, `visit` cannot use the world.
  void for_each_event(const std::function<void(const Event&)>& visit) const;
  [[nodiscard]] std::uint64_t steps() const;
  /// Seconds stepped so far.
  [[nodiscard]] double time() const;
  /// Steps a second.
  [[nodiscard]] float rate() const;

  // Agents

  AgentId spawn(SpeciesHandle species, const Birth& birth);
  /// Spawns a group, as the scene's `spawn` element does.
  std::vector<AgentId> spawn(const Spawn& group);
  void despawn(AgentId id);
  [[nodiscard]] bool alive(AgentId id) const;
  [[nodiscard]] Agent agent(AgentId id) const;
  [[nodiscard]] AgentRange agents(std::string_view species) const;
  /// How many are alive, of all species.
  [[nodiscard]] std::size_t population() const;

  /// Puts an agent somewhere. A host body's velocity is derived from one `place` to the next, and
  /// is zero once a `place` is overdue. Any other body keeps its velocity, and cannot be put in a
  /// wall, nor a solid one on a tile that is taken. From inside an obstacle it is put just outside.
  /// A body with `physics` may be anywhere, and keeps its heading.
  void place(AgentId id, Vec3 position);
  void place(AgentId id, Vec3 position, Vec3 velocity);
  void set_var(AgentId id, VarHandle var, float value);
  /// A number of the game's own, such as an entity's handle. It is saved, but is not in `hash`.
  void set_user_data(AgentId id, std::uint64_t user_data);

  /// Writes up to `capacity` agents of a species, in the order of `agents`, and returns how many.
  std::size_t read(std::string_view species, const AgentArrays& arrays, std::size_t capacity) const;
  /// As `place` for each. If one is refused, none is moved.
  void place_all(const Placements& placements);
  /// One var of each of some agents, who may be of several species. If one is refused, nothing is
  /// written.
  void read_vars(std::span<const AgentId> ids, VarHandle var, std::span<float> values) const;
  void set_vars(std::span<const AgentId> ids, VarHandle var, std::span<const float> values);
  /// Species with a `detail` take longer steps far from these, and from the players of its role.
  void set_cameras(std::span<const Vec3> positions);

  // Handles. Each throws `Error` for a name that is unknown, or a signal that nobody hears.

  [[nodiscard]] SpeciesHandle species_handle(std::string_view name) const;
  [[nodiscard]] VarHandle var_handle(SpeciesHandle species, std::string_view name) const;
  [[nodiscard]] StateHandle state_handle(SpeciesHandle species, std::string_view name) const;
  [[nodiscard]] SignalHandle signal_handle(std::string_view name) const;

  // Orders and tasks

  /// A species obeys by itself, unless its brain reads `order`. If one agent is refused, none gets
  /// it.
  Ticket order(std::span<const AgentId> ids, const Order& order);
  Ticket order(AgentId id, const Order& order);
  /// All of those agents' orders.
  void cancel_orders(std::span<const AgentId> ids);
  /// That order, for all who still have it.
  void cancel_order(Ticket ticket);
  /// The state that gave the `task` event succeeds or fails in the next step. A stale ticket is
  /// ignored.
  void finish_task(Ticket ticket, bool success);

  // Control

  /// Adds a velocity to the agent's own, from the next step. No limit clamps it, walls stop it, and
  /// it fades by the body's `force`. It does nothing to a body that the game moves. Throws `Error`
  /// for a tile body.
  void push(AgentId id, Vec3 velocity);
  /// At once. One that is moving turns back to where it goes, within its `turn`.
  void set_heading(AgentId id, Vec3 heading);
  /// It is a host body until it is released: `place` puts it anywhere, and others avoid it. Its
  /// brain goes on, and its orders wait.
  void take_control(AgentId id);
  /// It goes on from the nearest place where it can stand.
  void release_control(AgentId id);
  /// Puts it at the far end of the link that it is crossing, if any. From the `crossing` event of a
  /// `driven` link until this call, the game has control of it.
  void finish_crossing(AgentId id);
  /// At once, whatever the state's `if`. What happens on leaving and entering happens in the next
  /// step.
  void set_state(AgentId id, StateHandle state);
  /// Puts an agent or a point in one of its memories, or with nothing makes it forget.
  void set_target(AgentId id, std::string_view memory, const std::optional<Target>& target);

  // Queries. Any number of threads may call these, `players_within` and `nearest_player` while no
  // other call is under way. They do not change how the world goes on, and once warm they allocate
  // nothing.

  /// Writes as many corners of the way as fit, for a body of that species.
  WayInfo find_way(SpeciesHandle species, Vec3 from, Vec3 to, std::span<Vec3> corners = {}) const;
  [[nodiscard]] bool can_reach(SpeciesHandle species, Vec3 from, Vec3 to) const;
  /// Whether such a body, which can get from one place to the other now, could not once `shape`
  /// were an obstacle. It changes nothing. Throws `Error` for a shape that `add_obstacle` refuses.
  [[nodiscard]] bool would_cut_off(SpeciesHandle species, const Shape& shape, Vec3 from,
                                   Vec3 to) const;
  /// The same if a rectangle of tiles, with both of those corners, were walls. Throws `Error` for a
  /// corner that is off the map.
  [[nodiscard]] bool tiles_would_cut_off(SpeciesHandle species, Tile corner, Tile opposite,
                                         Vec3 from, Vec3 to) const;
  /// The nearest place where such a body can stand.
  [[nodiscard]] Vec3 nearest_ground(SpeciesHandle species, Vec3 point) const;
  /// One within `radius` that it can reach. One seed gives one place. Nothing if 256 tries find
  /// none.
  [[nodiscard]] std::optional<Vec3> random_place(SpeciesHandle species, Vec3 from, float radius,
                                                 std::uint32_t seed) const;
  /// Whether one that stood at `from` would see another at `to`, with no range or field of view.
  [[nodiscard]] bool sees(SpeciesHandle species, Vec3 from, Vec3 to) const;
  [[nodiscard]] Cast cast(SpeciesHandle species, Vec3 from, Vec3 to) const;
  /// The players whose bodies touch a volume, the nearest to its origin first. It writes as many as
  /// fit, and returns how many there are.
  std::size_t find_players(std::string_view role, const Volume& volume,
                           std::span<AgentId> ids) const;

  // Brains

  /// Sends a signal, which arrives in the next step. An agent with no `on` for it ignores it.
  void signal(AgentId receiver, SignalHandle name, AgentId sender = {}, float value = 0);
  void make_noise(const Noise& noise);
  /// The value of an expression for each of `agents(species)`, in that order, with senses taken
  /// afresh. It does not change how the world goes on.
  [[nodiscard]] std::vector<float> evaluate(std::string_view species,
                                            std::string_view expression) const;
  /// The same for several, which sense once between them: all of one agent's, then the next's.
  [[nodiscard]] std::vector<float> evaluate_all(std::string_view species,
                                                std::span<const std::string> expressions) const;
  /// Has each step from now on explain what this agent does; an empty id ends that. It does not
  /// change how the world goes on.
  void explain(AgentId id);
  /// Of the last step that this agent took since then.
  [[nodiscard]] const std::optional<Explanation>& explanation() const;

  // Grids

  [[nodiscard]] std::vector<GridView> grids() const;
  [[nodiscard]] float grid_value(std::string_view grid, Vec3 point) const;
  void deposit(std::string_view grid, Vec3 point, float amount);

  // Roles. A role that nobody plays is no error: it has no players.

  void add_role(AgentId id, std::string_view role);
  void remove_role(AgentId id, std::string_view role);
  /// In order of id.
  [[nodiscard]] std::vector<AgentId> players(std::string_view role) const;
  /// The nearest first, measured across wrapped edges. Ties go to the lower index.
  [[nodiscard]] std::vector<AgentId> players_within(std::string_view role, Vec3 centre,
                                                    float radius) const;
  [[nodiscard]] std::optional<AgentId> nearest_player(std::string_view role, Vec3 point) const;

  // Species. A change shows in the very next step.

  /// Adds a species, which may extend one that the world has.
  void add_species(Species species);
  /// Adds all that another scene holds, but for its `world` element and map.
  void add(const Scene& scene);
  /// Swaps the rules and the level for those of a changed scene. Agents keep their ids and
  /// positions, and their vars and states by name. Throws `Error` with every mistake of the scene,
  /// and then the old rules go on.
  void reload(Scene scene);
  /// In the order they were added.
  [[nodiscard]] std::vector<SpeciesInfo> species() const;
  [[nodiscard]] float param(std::string_view species, std::string_view name) const;
  /// Whatever is written in terms of the param follows, as do species that inherit it.
  void set_param(std::string_view species, std::string_view name, float value);
  /// Sets the weight of a state's behaviours of one kind, to a number or an expression.
  void set_weight(std::string_view species, std::string_view state, std::string_view behaviour,
                  const Value& weight);
  [[nodiscard]] NetworkInfo network(std::string_view species, std::string_view name) const;
  void set_network(std::string_view species, std::string_view name, Network weights);

  // Obstacles. One that is added, or turned, on top of an agent pushes it out in the next step.

  ObstacleId add_obstacle(const Shape& shape);
  void remove_obstacle(ObstacleId id);
  /// The scene's obstacle of that name.
  [[nodiscard]] ObstacleId obstacle(std::string_view name) const;
  /// Its first point glides to `position` during the next `step` or `advance`, and it pushes
  /// whoever is in its way. This ends any `velocity` that the scene gave it.
  void move_obstacle(ObstacleId id, Vec3 position);
  /// Sets its `angle`, at once.
  void turn_obstacle(ObstacleId id, float degrees);
  /// As they now stand, the oldest first. Valid until one is added or removed.
  [[nodiscard]] std::span<const Shape> obstacles() const;

  // The ground of a 3D world

  /// Uses the game's own terrain in place of the scene's `heights`; an empty one undoes that.
  /// `height` gives the ground's height under or over a point, or NaN if it has none. It is called
  /// from several threads at once. The world refuses its calls, and `step` rethrows its errors.
  void set_ground(std::function<float(Vec3)> height);
  [[nodiscard]] float ground_height(Vec3 point) const;

  // The level. Those who `navigate` plan again after a change. `scene` keeps the level as it began.

  /// Sets the cost of a tile of the map. With `TileMap::wall` it is closed, and whoever stands on
  /// it is put on the nearest open one.
  void set_tile(Tile tile, float cost);
  /// The same for a rectangle of tiles with both of those corners, at once. Whoever is in new walls
  /// steps out of them by the shortest way. Throws `Error` for a corner that is off the map.
  void set_tiles(Tile corner, Tile opposite, float cost);
  /// Sets the cost of the links between two waypoints, or closes them with `TileMap::wall`.
  void set_link(std::string_view waypoint, std::string_view other, float cost);
  /// These two change each area and link of the navmesh that has that name.
  void set_open(std::string_view name, bool open);
  void set_cost(std::string_view name, float cost);
  /// Makes the navmesh's ground in a box an area of its own, from the box's lowest corner to its
  /// highest. Where two overlap, the later wins. Throws `Error` in a world with no navmesh.
  void add_area(std::string_view name, Vec3 low, Vec3 high, float cost = 1, bool open = true);
  /// Adds an off-mesh link to the navmesh. Throws `Error` if an end is off it.
  void add_link(const MeshLink& link);
  /// Removes each link of that name, but for the generated ones. Whoever is on one gets across.
  void remove_link(std::string_view name);
  /// Puts a tile into the navmesh at once, in the place of any that is there. Throws `Error` with
  /// its name if it is damaged or of another bake. docs/living-levels.md has more.
  void add_mesh_tile(const MeshTile& tile);
  /// All of them or none, as one change.
  void add_mesh_tiles(std::span<const MeshTile> tiles);
  /// Does nothing if none is there. Each walker on it gives the event `ground_lost`, and waits.
  void remove_mesh_tile(std::int32_t column, std::int32_t row);
  [[nodiscard]] bool has_mesh_tile(std::int32_t column, std::int32_t row) const;
  /// As it now stands, or null if there is none.
  [[nodiscard]] const NavMesh* navmesh() const;

  /// Lets the game say what is in sight, in place of the map, the obstacles and the navmesh; an
  /// empty one undoes that. `is_clear` tells whether nothing is between two points. It is called
  /// from several threads at once. The world refuses its calls, and `step` rethrows its errors.
  void set_ray_cast(std::function<bool(Vec3 from, Vec3 to)> is_clear);

  // Open worlds

  /// Makes that point the origin: every position that the world takes or gives from now on is less
  /// by so much, in callbacks too. It changes nothing that happens, and not the `hash`. A scene and
  /// its formulas, tiles, grids and `navmesh` keep the scene's coordinates.
  void shift_origin(Vec3 new_origin);
  /// Where the origin now lies in the scene.
  [[nodiscard]] Vec3 origin() const;
  /// Takes agents out of the world, and returns all their state as bytes, which a game may keep on
  /// disk. Each gives a `died` event with the name "unloaded". Its orders go with it.
  [[nodiscard]] std::vector<std::byte> unload_agents(std::span<const AgentId> ids);
  /// The same for all who are from `low` to below `high` along the ground, at any height, but for
  /// host bodies and those whom the game has taken control of.
  [[nodiscard]] std::vector<std::byte> unload_region(Vec3 low, Vec3 high);
  /// Brings them back as they left, into this world or another, by the names that a `reload` goes
  /// by. Each has a new id, and gives a `spawned` event. Returns the ids, in the order that they
  /// were unloaded in. Throws `Error` for damaged bytes, and then nothing has changed.
  std::vector<AgentId> load_agents(std::span<const std::byte> bytes);

  // Snapshots and recordings

  [[nodiscard]] Snapshot save() const;
  /// The same, into the memory that a snapshot already has.
  void save(Snapshot& snapshot) const;
  /// Makes this the world that was saved, which then goes on with the same bits. It keeps its
  /// options, ground, ray cast and custom behaviours.
  void restore(const Snapshot& snapshot);
  /// Notes every call that changes the world, and a key frame every so many steps.
  void start_recording(std::uint64_t key_frame_steps = 600);
  /// Throws `Error` if none was started.
  [[nodiscard]] Recording stop_recording();

  // For tools

  /// The world keeps it until it is given another, or null.
  void set_overseer(std::shared_ptr<Overseer> overseer);
  /// Grows whenever the rules or the level may have changed, or an obstacle has come or gone.
  [[nodiscard]] std::uint64_t revision() const;
  /// While on, steps add to `phase_times`. It does not change how the world goes on.
  void time_phases(bool on);
  [[nodiscard]] std::vector<PhaseTime> phase_times() const;
  [[nodiscard]] std::vector<FieldView> flow_fields() const;

  // The whole

  /// Replaces `lines`. It does not change how the world goes on.
  void draw(std::vector<DebugLine>& lines, const DebugView& view = {}) const;
  /// Hands a message to the world's `LogSink`, if it has one.
  void log(const Diagnostic& diagnostic) const;
  /// True inside a callback, where every other call is refused.
  [[nodiscard]] bool busy() const;

  /// The scene with every species, param and weight as it now stands, ready for `save_scene`. Its
  /// obstacles are as they were written, without the game's changes.
  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] Space space() const;
  /// Null if it has none. This and the next two last until a species is added or changed.
  [[nodiscard]] const TileMap* map() const;
  [[nodiscard]] std::span<const Route> paths() const;
  [[nodiscard]] std::span<const Area> regions() const;
  /// A digest of all that can change what happens next: the rules, the level and every agent. One
  /// scene, seed and list of calls give one hash on any machine.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace veld
