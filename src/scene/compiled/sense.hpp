#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/angle.hpp"
#include "scene/compiled/brain.hpp"
#include "steer/neighbour_sum.hpp"

namespace veld {

/// How many neighbours a behaviour takes one by one, unless its sense has a `nearest`.
inline constexpr std::uint32_t usual_few = 10;

/// The role that every agent plays. It is two words, so no scene can name it.
inline constexpr std::string_view everyone = "every agent";
/// The target that is the first of an agent's orders.
inline constexpr std::string_view order_name = "order";

/// Something that is read of a sense's target.
struct Fact {
  /// `value` is that of a noise or of an order, and `walk` is to a spot.
  enum Kind { var, state, value, kind_of_order, walk };

  Kind kind = var;
  std::string name{};

  [[nodiscard]] bool is_of_an_agent() const { return kind <= state; }
  friend bool operator==(const Fact&, const Fact&) = default;
};

/// What a brain reads of a sense. Nothing else is worked out.
struct Needs {
  bool count = false;
  bool nearest = false;
  bool means = false;  // the centre and the mean velocity
  std::vector<NeighbourSum> neighbour_sums{};
  bool few = false;      // the nearest few, one by one
  bool bodies = false;   // the same, by the gap between bodies
  bool leaders = false;  // where each player stands and faces, by its id
  std::vector<Fact> facts{};

  /// Whether it needs any of what a sense with `every` remembers.
  [[nodiscard]] bool sums() const { return count || nearest || steering_sums(); }
  /// These alone may come from a sample of a crowd.
  [[nodiscard]] bool steering_sums() const { return means || !neighbour_sums.empty(); }
  [[nodiscard]] bool any() const { return sums() || few || bodies; }
  friend bool operator==(const Needs&, const Needs&) = default;
};

/// A sense, or another target that is read as one.
struct CompiledSense {
  enum Source { surroundings, memories, orders, spots };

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
  std::optional<std::uint32_t> target_key{};      // 1 more than the index of the one it sticks to
  std::optional<std::uint32_t> reaction_key{};    // the first `ReactionKey`
  std::optional<std::uint32_t> memory_key{};      // the first `MemoryKey`
  std::optional<std::uint32_t> look_timestamp{};  // of its last look, if it may miss one
  std::optional<float> share{};                   // how far it tells of its target
  std::optional<std::uint32_t> squad_var{};

  Source source = surroundings;
  std::uint32_t agent_timestamp =
      0;  // of a memory: 1 more than its agent's index or else 0, and then the generation

  /// Whether its target is put there, and not found.
  [[nodiscard]] bool is_stored() const { return source != surroundings; }
  /// Whether its target may be another than the nearest.
  [[nodiscard]] bool chooses() const { return !prefer.empty(); }
  [[nodiscard]] bool has_where() const { return !where.empty() || !where_player.empty(); }
  [[nodiscard]] bool has_formulas() const {
    return chooses() || has_where() || reaction_key || memory_key;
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
    return !adds_up_few() && hears.empty() && !is_stored() &&
           (whole ? needs.nearest || !needs.neighbour_sums.empty() : needs.sums());
  }

  friend bool operator==(const CompiledSense&, const CompiledSense&) = default;
};

/// A sense's reaction: for how many steps it has had someone to notice, and the seconds it takes.
enum ReactionKey : std::uint32_t { watched_key, delay_key };
/// Its memory: 1 more than the steps since it last found its target, or else 0; the seconds that
/// it lasts; and where that was.
enum MemoryKey : std::uint32_t { age_key, span_key, last_place_key };

}  // namespace veld
