#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "scene/compiled/behaviour.hpp"
#include "scene/compiled/body.hpp"
#include "scene/compiled/names.hpp"
#include "scene/compiled/plan.hpp"
#include "scene/compiled/sense.hpp"
#include "scene/compiled/spot.hpp"

namespace veld {

/// A state that holds no others, with all that it has from those round it.
struct CompiledState {
  std::string_view name{};
  std::string_view animation{};
  std::uint32_t branch = 0;
  Program speed{};
  bool by_context = false;
  bool obeys = true;
  bool holds_ground = false;
  std::vector<CompiledBehaviour> behaviours{};   // the highest priority first
  std::vector<CompiledBehaviour> constraints{};  // in the order that they act
};

/// How one that obeys by itself is steered. All but the first are among its `order_states`.
enum class Obedience : std::uint32_t { by_its_brain, travels, waits, holds };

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
  std::uint32_t key = 0;                         // of its first output
  std::uint32_t every = 1;                       // in steps
  std::optional<std::uint32_t> run_timestamp{};  // of its last run, if it may miss one
};

/// For an area or the like, or else for a grid.
struct CompiledAccess {
  std::string_view area{};
  std::optional<std::uint32_t> grid{};
  Program cost{};  // empty for the world's
  Program open{};
  std::string_view cost_text{};
  std::string_view open_text{};
};

struct CompiledDetail {
  float range = 0;
  float sleep = infinity;
  std::uint32_t every = 1;  // the steps that a long one stands for
  std::string_view role{};
  float band = 1;               // the width of the strips of the world that take turns
  std::uint32_t key = 0;        // the first `DetailKey`
  std::uint32_t timestamp = 0;  // the first `DetailTimestamp`
};

/// All of these and of the timestamps are 0 for one that takes every step.
enum DetailKey : std::uint32_t {
  skipped_key,    // the steps that it sat out before the one that it last took
  long_step_key,  // the steps that its last move stood for, if more than one
  long_move_key,  // that move, with a key for each axis, and then the way that it faced before
};
enum DetailTimestamp : std::uint32_t { turn_timestamp, stepped_timestamp, detail_timestamps };

/// What a `deposit` or a `harvest` asks of a grid. It is settled when the step is committed.
struct GridTransfer {
  std::uint32_t grid = 0;
  std::uint32_t key = 0;  // of the amount
  bool takes = false;
  std::optional<std::uint32_t> var{};
};

struct CompiledSpecies {
  std::string_view name{};
  Words roles{};
  CompiledBody body{};
  std::vector<BodyVariant> bodies{};  // that one, and then those that its states have
  std::uint32_t way_body = 0;         // the one that its ways are for
  std::uint32_t landing_body = 0;     // if it has a `landed_key`
  Words param_names{};
  std::vector<float> params{};
  Words var_names{};  // the traits first
  std::vector<Program> var_starts{};
  std::vector<std::optional<std::uint32_t>> remainder_keys{};  // of each var that is added to
  std::vector<CompiledTrait> traits{};
  Words publics{};
  std::optional<std::uint32_t> team_var{};
  std::size_t limit = 0;
  bool skips_at_limit = false;
  Words look_names{};
  Words look{};
  std::vector<CompiledSense>
      senses{};  // then its memories, spots and order, and a sense of whom it avoids as it obeys
  std::vector<CompiledSpot> spots{};
  std::vector<CompiledNetwork> networks{};
  std::vector<CompiledAccess> access{};
  std::optional<CompiledDetail> detail{};
  std::vector<CompiledState> states{};
  std::vector<CompiledState>
      order_states{};              // which steer in place of those, if it obeys by itself
  std::vector<Branch> branches{};  // the brain, then each state before those inside it
  std::vector<CompiledTrack> tracks{{}};
  std::vector<CompiledClaim> claims{};
  std::vector<CompiledOffer> offers{};
  std::vector<CompiledPlan> plans{};
  std::vector<GridTransfer> grid_transfers{};
  std::uint32_t lines = 0;           // how many of its behaviours follow one across tiles
  std::uint32_t random_streams = 0;  // how many of them draw random numbers
  bool has_constraints = false;
  bool takes_lines_of_sight = false;
  bool has_way_cursor = false;  // its ways are on a mesh or in a volume, so it has every `WayKey`
  // The blackboard is what an agent keeps from step to step for its body, senses and behaviours.
  std::vector<NamedColumn> keys{};
  std::optional<std::uint32_t> avoidance_key{};    // a `rule::AvoidanceState`, if it avoids agents
  std::optional<std::uint32_t> orientation_key{};  // a `rule::Orientation`, if it smooths or banks
  std::optional<std::uint32_t> spot_key{};         // its polygon and hint, if it is on a navmesh
  std::optional<std::uint32_t> way_key{};          // the first `WayKey`, if it finds ways
  std::optional<std::uint32_t> errand_key{};       // the first `ErrandKey`, if it navigates
  std::optional<std::uint32_t> link_key{};         // the first `LinkKey`, if it may cross links
  std::optional<std::uint32_t> access_key{};       // its level, if its agents may differ in that
  std::optional<std::uint32_t> physics_key{};      // the first `PhysicsKey`
  std::optional<std::uint32_t> started_key{};      // 0 until it has entered its first state
  std::optional<std::uint32_t> landed_key{};       // 1 on the ground, if it both walks and flies
  std::optional<std::uint32_t> obedience_key{};    // an `Obedience`, if it obeys by itself
  std::optional<std::uint32_t>
      order_timestamp{};  // the ticket of the order that it has begun, if it takes orders
  // For each depth of nesting, and at each for each track: the state that it was in before it
  // entered the one at that depth.
  std::optional<std::uint32_t> previous_key{};
  // A timestamp is 1 more than the step in which something last happened to an agent, or else 0.
  std::vector<NamedColumn> timestamps{};
  Words signals{};  // those it has a handler for, or hears
  // Each of these is in the order it runs, and they run in this order.
  std::vector<Rule> handlers{};
  std::vector<Rule> step_rules{};
  std::vector<Rule> transitions{};

  /// Steering numbers the `order_states` on from the brain's.
  [[nodiscard]] std::uint32_t steering_states() const {
    return static_cast<std::uint32_t>(states.size() + order_states.size());
  }
  [[nodiscard]] const CompiledState& steering(std::uint32_t state) const {
    return state < states.size() ? states[state] : order_states[state - states.size()];
  }
  [[nodiscard]] std::uint32_t previous_key_of(const Branch& branch) const {
    return previous_key.value_or(0) +
           (branch.depth - 1) * static_cast<std::uint32_t>(tracks.size()) + branch.track;
  }
  /// Whether a `go` may have to wait for a place or a plan.
  [[nodiscard]] bool may_wait() const { return !claims.empty() || !plans.empty(); }
  [[nodiscard]] const CompiledBody& body_on_ways() const { return bodies[way_body].body; }
  [[nodiscard]] const CompiledBody& body_in(std::size_t state) const {
    return bodies[branches[states[state].branch].body].body;
  }
  [[nodiscard]] bool has_stored_targets() const {
    return std::any_of(senses.begin(), senses.end(),
                       [](const CompiledSense& sense) { return sense.is_stored(); });
  }
  [[nodiscard]] bool aims_at_order(const CompiledBehaviour& behaviour) const {
    return behaviour.sense && senses[*behaviour.sense].source == CompiledSense::orders;
  }
  [[nodiscard]] bool handles(std::uint32_t signal) const {
    return std::any_of(handlers.begin(), handlers.end(),
                       [&](const Rule& rule) { return rule.signal == signal; });
  }
  std::uint32_t add_keys(const std::string& what, std::uint32_t count) {
    return add_named_columns(keys, what, count);
  }
  /// The number of a signal, which it gets from now on. The name must outlive the species.
  std::uint32_t listen_for(std::string_view signal) {
    const auto number = std::find(signals.begin(), signals.end(), signal) - signals.begin();
    if (static_cast<std::size_t>(number) == signals.size()) signals.push_back(signal);
    return static_cast<std::uint32_t>(number);
  }
};

}  // namespace veld
