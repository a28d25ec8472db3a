// A world's description as plain data. Each struct is the scene file's element of the same name,
// and docs/reference.md gives every attribute's meaning, unit and default.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "veld/brain.hpp"
#include "veld/custom_behaviour.hpp"
#include "veld/error.hpp"
#include "veld/tile_map.hpp"
#include "veld/value.hpp"

namespace veld {

struct MeshData;
struct Network;
struct SceneOrigin;

/// The most agents that one world holds.
inline constexpr std::size_t max_agents = 10'000'000;

/// The most young that are born in one step.
inline constexpr std::size_t max_births = 1'000'000;
/// The most signals that agents send in one step are these, and so many more for each agent. Each
/// `breed`, and each var that it gives, counts as a signal too.
inline constexpr std::size_t max_signals = 500'000;
inline constexpr std::size_t max_signals_each = 4;

/// The most species, regions, grids or names of heard signals in a scene, and the most params,
/// vars, traits, looks, senses, memories, spots, networks or states in a species.
inline constexpr std::size_t max_names = 1000;
/// The most ancestors of a species, and the most text that all species together inherit.
inline constexpr std::size_t max_ancestors = 32;
inline constexpr std::size_t max_inherited_bytes = std::size_t{8} << 20U;
inline constexpr std::size_t max_expression_bytes = 65'536;
/// No length, speed or time in a scene is larger, which keeps every square finite.
inline constexpr float largest_number = 1e9F;

/// The most that a sense's `nearest` can be.
inline constexpr std::size_t max_nearest = 32;
/// The most states that one plan chooses among, and the most situations that one search for a plan
/// tries.
inline constexpr std::size_t max_plan_steps = 64;
inline constexpr std::size_t max_plan_nodes = 50'000;
/// The most cells in all the grids of a scene.
inline constexpr std::size_t max_grid_cells = std::size_t{1} << 24U;

struct Body {
  Value kind{};
  Value speed{};
  Value min_speed{};
  Value force{};
  Value response{};
  Value turn{};
  Value radius{};
  Value gravity{};
  Value ghost{};
  Value smoothing{};
  Value bank{};
  Value walks{};
  Value climb{};
  Value min_altitude{};
  Value max_altitude{};
  Value neighbours{};
  Value solid{};
  Value mass{};
  Value inertia{};
  Value thrust{};
  Value side_thrust{};
  Value drag{};
  Value spin_drag{};
  Value fishtails{};
  Value tolerance{};
  Value physics{};
  Value height{};
  Value eye{};
  Value slope{};
  Place place{};
};

struct Sense {
  Value name{};
  Value role{};
  Value range{};
  Value fov{};
  Value every{};
  Value nearest{};
  Value whole{};
  Value sight{};
  Value hears{};
  Value team{};
  Value where{};
  Value prefer{};
  Value stick{};
  Value reaction{};
  Value memory{};
  Value share{};
  Value squad{};
  Place place{};
};

struct Memory {
  Value name{};
  Value seconds{};  ///< The attribute `for`.
  Place place{};
};

/// The `spot` element.
struct SceneSpot {
  Value name{};
  Value around{};
  Value radius{};
  Value spacing{};
  Value points{};
  Value where{};
  Value prefer{};
  Value apart{};
  Value every{};
  Value stick{};
  Place place{};
};

struct Access {
  Value area{};
  Value cost{};
  Value open{};
  Value grid{};
  Value later{};
  Place place{};
};

/// The `offers` element.
struct Offer {
  Value name{};
  Value places{};
  Place place{};
};

struct Detail {
  Value range{};
  Value every{};
  Value role{};
  Place place{};
  Value sleep{};
};

struct Trait {
  Value name{};
  Value value{};
  Value mutation{};
  Value min{};
  Value max{};
  Place place{};
};

/// The `input` element.
struct NetworkInput {
  Value name{};
  Value value{};
  Value sense{};
  Place place{};
};

/// The `output` element.
struct NetworkOutput {
  Value name{};
  Place place{};
};

/// The `network` element. With no `data` its weights are random.
struct SceneNetwork {
  Value name{};
  Value file{};  ///< What `load_scene` makes `data` from.
  Value hidden{};
  Value activation{};
  Value every{};
  Value model_inputs{};  ///< These two choose among the tensors of `file`.
  Value model_outputs{};
  std::vector<NetworkInput> inputs{};
  std::vector<NetworkOutput> outputs{};
  std::shared_ptr<const Network> data{};
  Place place{};
};

struct Species {
  Value name{};
  Value extends{};
  std::vector<Value> roles{};
  Body body{};
  std::vector<Entry> params{};
  std::vector<Entry> vars{};
  std::vector<Entry> look{};
  std::vector<Sense> senses{};
  Brain brain{};
  std::vector<Trait> traits{};
  std::vector<Value> publics{};  ///< The vars and traits that others can read.
  std::vector<SceneNetwork> networks{};
  Value limit{};
  Value at_limit{};
  Detail detail{};
  std::vector<Memory> memories{};
  Value obeys{};
  std::vector<SceneSpot> spots{};
  std::vector<Access> access{};
  std::vector<Offer> offers{};
  Place place{};
};

struct Spawn {
  Value species{};
  Value count{};
  Value at{};
  Value radius{};
  Value velocity{};
  Value pattern{};
  std::vector<Entry> vars{};  ///< In place of the species' values at birth.
  Value heading{};
  Place place{};
};

/// The `area` element.
struct SceneArea {
  Value name{};
  Value cost{};
  Value open{};
  Value walkable{};
  Value from{};
  Value to{};
  Place place{};
};

/// The `link` element.
struct SceneLink {
  Value name{};
  Value from{};
  Value to{};
  Value both_ways{};
  Value cost{};
  Value open{};
  Value duration{};
  Value capacity{};
  Value driven{};
  Place place{};
};

/// The `navmesh` element. It tells `load_scene` how to make `data`, which is all that a world
/// needs.
struct SceneMesh {
  Value file{};
  Value up{};
  Value scale{};
  Value radius{};
  Value height{};
  Value climb{};
  Value slope{};
  Value cell{};
  std::vector<SceneArea> areas{};
  std::vector<SceneLink> links{};
  std::shared_ptr<const MeshData> data{};
  Place place{};
  Value tile{};
  Value drop{};
  Value jump{};
  Value streamed{};
};

/// The `waypoint` element.
struct SceneWaypoint {
  Value name{};
  Value at{};
  Value to{};
  Value one_way{};
  Value cost{};
  Place place{};
};

/// The `world` element.
struct Settings {
  Value space{};
  Value size{};
  Value edges{};
  Value rate{};
  Value seed{};
  Value up{};
  Value heights{};
  Value map{};  ///< This and the next two tell `load_scene` how to make `tiles`.
  Value blocks{};
  Value costs{};
  Value budget{};
  std::shared_ptr<const TileMap> tiles{};
  SceneMesh navmesh{};
  std::vector<SceneWaypoint> waypoints{};
  Value spot_budget{};
  Value kinds{};  ///< As `blocks` and `costs`.
  Value plan_budget{};
  Place place{};
};

struct Path {
  Value name{};
  Value points{};
  Value width{};
  Value loop{};
  Value curve{};
  Place place{};
};

struct Obstacle {
  Value name{};
  Value at{};
  Value radius{};
  Value points{};
  Value size{};
  Value height{};
  Value angle{};
  Value velocity{};
  Place place{};
};

struct Region {
  Value name{};
  Value at{};
  Value radius{};
  Value points{};
  Value size{};
  Value angle{};
  Place place{};
};

/// The `grid` element.
struct SceneGrid {
  Value name{};
  Value cell{};
  Value start{};
  Value spread{};
  Value fade{};
  Value regrow{};
  Value max{};
  Place place{};
};

struct Scene {
  Settings world{};
  std::vector<Species> species{};
  std::vector<Spawn> spawns{};
  std::vector<Path> paths{};
  std::vector<Obstacle> obstacles{};
  std::vector<Region> regions{};
  std::vector<CustomBehaviour> custom_behaviours{};  ///< The game's own. No file holds these.
  std::vector<SceneGrid> grids{};
  std::vector<Routine> routines{};
  /// The `FileSource` that it was loaded from, which a `SceneWatcher` keeps to.
  std::shared_ptr<const SceneOrigin> origin{};
};

/// Every error and warning of a scene, in file order. A scene with no error makes a `World`.
[[nodiscard]] std::vector<Diagnostic> check(const Scene& scene);

/// Gives a new value to a param that the species has or inherits.
/// Throws `Error` if there is no such species or param.
void set_param(Scene& scene, std::string_view species, std::string_view param, Value value);

/// Gives new weights to a network that the species has or inherits, in place of its `file`.
/// Throws `Error` if there is no such species or network.
void set_network(Scene& scene, std::string_view species, std::string_view name, Network weights);

/// Makes the scene start with `count` of a species, shared among its spawns in their present
/// proportions, or over the whole world if it has none. Throws `Error` for an unknown species.
void set_population(Scene& scene, std::string_view species, std::size_t count);

}  // namespace veld
