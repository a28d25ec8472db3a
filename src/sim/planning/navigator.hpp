#pragma once

#include <span>
#include <vector>

#include "sim/planning/detours.hpp"
#include "sim/planning/group_fields.hpp"
#include "sim/planning/level_changes.hpp"
#include "sim/planning/pacing.hpp"
#include "sim/planning/planner.hpp"
#include "sim/planning/shared_field.hpp"
#include "sim/planning/still_obstacles.hpp"

namespace veld {

struct SpeciesLevels {
  std::vector<SpeciesLevel> levels;
  std::vector<SharedField*> fields;  // each once
};

/// One of its own, out of which nothing is carved yet.
[[nodiscard]] std::shared_ptr<nav::Level> make_level_with_ways(const CompiledBody& body,
                                                               const CompiledSpecies& species,
                                                               const CompiledSettings& world);

/// All that a world keeps of its level: how each species meets it, and the ways on it.
class Navigator {
 public:
  /// One for each species. They take over the levels and fields that still serve.
  [[nodiscard]] SpeciesLevels levels_for(const CompiledScene& scene) const;
  /// The agents of a species that has another level now forget the last.
  void adopt(SpeciesLevels levels, const CompiledScene& scene, std::span<Herd> herds) noexcept;
  [[nodiscard]] const SpeciesLevel& of(std::size_t herd) const { return levels_[herd]; }
  [[nodiscard]] std::span<const SpeciesLevel> levels() const { return levels_; }

  /// Calls `visit` once for each level.
  template <class Visit>
  void for_each_level(const Visit& visit) const {
    for (auto own = levels_.begin(); own != levels_.end(); ++own) {
      const auto is_new = [&](const std::shared_ptr<nav::Level>& level) {
        return std::none_of(levels_.begin(), own,
                            [&](const SpeciesLevel& other) { return other.uses(level.get()); });
      };
      if (is_new(own->level)) visit(*own->level);
      for (auto air = own->in_the_air.begin(); air != own->in_the_air.end(); ++air) {
        if (*air && *air != own->level && is_new(*air) &&
            std::find(own->in_the_air.begin(), air, *air) == air)
          visit(**air);
      }
    }
  }

  /// For a new world, so that its first step need not carve.
  void begin(const CompiledScene& scene, const Obstacles& obstacles);
  /// Carves the obstacles that stand still out of the levels, if those have changed. Then it shares
  /// the step's budget evenly among the planner, the detours and the fields that are being built.
  void plan(const CompiledScene& scene, std::span<Herd> herds, std::uint64_t step,
            const Occlusion& occlusion);
  /// Gives `line` the way ahead of an agent that navigates.
  void trace(const CompiledScene& scene, std::span<const Herd> herds, Address address,
             const nav::WayTracer& line) const;

  /// The carving, the plans and the fields. The herds and the obstacles come first.
  void transfer(Archive& archive, const CompiledScene& scene, const Obstacles& obstacles,
                std::size_t indices);
  /// Leaves it as in a world that has taken no step.
  void clear(const CompiledScene& scene);

  /// Whether the ways of this step go round just those obstacles that stand still.
  [[nodiscard]] bool is_up_to_date() const { return is_up_to_date_; }
  /// The same between steps.
  [[nodiscard]] bool has_carved(const Obstacles& obstacles) const {
    return is_carved_ && still_.are_current(obstacles);
  }

  Planner planner;
  GroupFields group_fields;
  LevelChanges changes;
  nav::DetourSearch detour_search;
  Pacings pacings;

 private:
  [[nodiscard]] bool anyone_navigates() const {
    return std::ranges::any_of(levels_, [](const SpeciesLevel& one) { return one.navigates; });
  }
  /// With `herds`, their agents forget the plans that are void.
  void carve(const CompiledScene& scene, std::span<Herd> herds);
  static void want_fields(const CompiledSpecies& species, const Herd& herd, SpeciesLevel& own);
  void take_requests(const CompiledSpecies& species, std::size_t number, Herd& herd,
                     std::size_t& plans_left);

  std::vector<SpeciesLevel> levels_;
  std::vector<SharedField*> fields_;  // each once
  Array<SharedField*> building_;
  StillObstacles still_;
  bool is_carved_ = true;  // or else that was cut short
  bool is_up_to_date_ = true;
  Detours detours_;
};

}  // namespace veld
