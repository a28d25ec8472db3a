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

/// One of its own, out of which nothing is carved yet. It has the costs and gates of `like`.
[[nodiscard]] std::shared_ptr<nav::Level> make_level_with_ways(const CompiledBody& body,
                                                               const CompiledSpecies& species,
                                                               const CompiledSettings& world,
                                                               const nav::Level& like);

using KnownLevels = std::initializer_list<const std::vector<SpeciesLevel>*>;
/// For those of a herd who have that `access`. It shares the levels and fields that are `known`.
[[nodiscard]] SpeciesLevel species_level(const CompiledScene& scene, std::size_t herd,
                                         nav::AccessRules access, KnownLevels known,
                                         const StillObstacles& still);
/// It keeps the place of one that nobody meets any more.
[[nodiscard]] SpeciesLevel vacant_beside(const SpeciesLevel& of_species);
/// Each once.
void list_fields(std::span<const SpeciesLevel> levels, std::vector<SharedField*>& fields);
/// Brings some tiles of a level that has `access` up to date with the world's map.
void take_own_tiles(nav::Level& level, nav::Access::Patch patch);

/// All that a world keeps of its level: how each species meets it, and the ways on it.
class Navigator {
 public:
  /// One for each species. They take over the levels and fields that still serve.
  [[nodiscard]] SpeciesLevels levels_for(const CompiledScene& scene) const;
  /// The agents of a species that has another level now forget the last.
  void adopt(SpeciesLevels levels, const CompiledScene& scene, std::span<Herd> herds) noexcept;
  [[nodiscard]] const SpeciesLevel& of(std::size_t herd) const { return levels_[herd]; }
  [[nodiscard]] const SpeciesLevel& of(const CompiledScene& scene, std::span<const Herd> herds,
                                       Address agent) const {
    return levels_[level_number_of(scene.species[agent.herd], herds[agent.herd], agent)];
  }
  [[nodiscard]] std::span<const SpeciesLevel> levels() const { return levels_; }

  /// Calls `visit` once for each level, and for a filtered one after its source.
  template <class Visit>
  void for_each_level(const Visit& visit) const {
    for (auto own = levels_.begin(); own != levels_.end(); ++own) {
      const auto is_new = [&](const std::shared_ptr<nav::Level>& level) {
        return std::none_of(levels_.begin(), own,
                            [&](const SpeciesLevel& other) { return other.uses(level.get()); });
      };
      if (own->level->source() && is_new(own->level->source())) visit(*own->level->source());
      if (is_new(own->level)) visit(*own->level);
      for (auto air = own->in_the_air.begin(); air != own->in_the_air.end(); ++air) {
        if (*air && *air != own->level && is_new(*air) &&
            std::find(own->in_the_air.begin(), air, *air) == air)
          visit(**air);
      }
    }
  }

  /// Gives each agent the level for its own costs and gates, and those the costs of the influence
  /// maps.
  void renew_levels(const CompiledScene& scene, std::span<Herd> herds,
                    std::span<const ValueGrid> grids, std::uint64_t step);
  /// The first of that for one agent.
  void renew_level(const CompiledScene& scene, Herd& herd, Address address, std::uint64_t step);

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
  [[nodiscard]] bool has_access() const {
    return std::ranges::any_of(
        levels_, [](const SpeciesLevel& one) { return one.level->access() != nullptr; });
  }
  /// Its number. It is made if there is none.
  std::uint32_t level_with(const CompiledScene& scene, std::size_t herd, nav::AccessRules rules);
  void vacate(std::uint32_t number);
  void transfer_levels(Archive& archive, const CompiledScene& scene);
  /// With `herds`, their agents forget the plans that are void.
  void carve(const CompiledScene& scene, std::span<Herd> herds);
  static void want_fields(const CompiledSpecies& species, const Herd& herd, SpeciesLevel& own);
  void take_requests(const CompiledSpecies& species, std::size_t number, Herd& herd,
                     std::size_t& plans_left);

  std::vector<SpeciesLevel> levels_;
  std::vector<SharedField*> fields_;  // each once
  Array<SharedField*> building_;
  Array<nav::AccessRule> rules_;  // memory to work in
  StillObstacles still_;
  bool is_carved_ = true;  // or else that was cut short
  bool is_up_to_date_ = true;
  Detours detours_;
};

}  // namespace veld
