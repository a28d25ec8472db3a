#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/array.hpp"
#include "scene/compiled/scene.hpp"
#include "sim/index/public_facts.hpp"
#include "sim/index/role_summary.hpp"
#include "sim/index/row_copy.hpp"
#include "sim/state/id_pool.hpp"
#include "space/neighbours/cell_sort.hpp"
#include "space/neighbours/grid.hpp"
#include "space/neighbours/tree_cache.hpp"

namespace veld {

/// Lists, herd by herd, who plays a role. Where a herd has one of the `parts`, that stands for it.
void find_players(std::span<const Herd> herds, std::string_view role, Array<Members>& players,
                  std::span<const RowCopy* const> parts = {});

/// Where to find the nearest few players of a role.
struct NearestGrids {
  /// Those of much the same size. Each class is searched only as far as its own size calls for.
  struct SizeClass {
    const Grid* grid = nullptr;
    std::uint32_t first_place = 0;  // in `all`
    float largest_radius = 0;
  };

  const Grid* all = nullptr;
  Array<SizeClass> classes;
  float least_radius = 0;
  float largest_radius = 0;

  /// Whether the gaps to a body of that radius give another list than the centres do.
  [[nodiscard]] bool sizes_matter(float radius) const {
    return largest_radius > min(least_radius, radius);
  }
};

/// What senses look in: grids, which those of one role and much the same range share, and what is
/// known of each role as a whole.
class RoleIndex {
 public:
  RoleIndex() = default;
  explicit RoleIndex(std::span<const CompiledSpecies> species);

  /// Asks for what the sense needs to be made by the next `build`. If it only remembers in this
  /// step, that is less.
  void want(const CompiledSense& sense, bool looks);
  /// Every index of an id is below `indices`. A grid may adopt the `order` of a herd that has just
  /// been `sorted`.
  void build(const CompiledScene& scene, std::span<const Herd> herds, std::size_t indices,
             CellSort& sort, std::span<Herd> sorted = {},
             std::span<const RowCopy* const> in_range = {});
  /// Both of those, for all the senses that look in a step, once the herds are sorted. `in_range`
  /// has, for each herd, all of it that those can find; or null for the whole.
  void update(const CompiledScene& scene, std::span<Herd> herds,
              std::span<const RowCopy* const> in_range, std::size_t indices, std::uint64_t step,
              CellSort& sort);

  /// What the grid that a sense looks in is sorted for.
  [[nodiscard]] Search search_of(const CompiledSense& sense) const;

  /// For adding up all in range.
  [[nodiscard]] const Grid& grid(const CompiledSense& sense) const;
  /// For finding the nearest few.
  [[nodiscard]] const NearestGrids& grids_of_nearest(const CompiledSense& sense) const;
  [[nodiscard]] const RoleSummary& summary(const CompiledSense& sense) const;

  /// Takes over the memory of an index that it replaces.
  void recycle(RoleIndex& old) noexcept;

  PublicFacts public_facts;
  TreeCache trees;  // of the players in the grids

 private:
  struct Entry {
    std::string_view role{};
    Search search{};
    bool by_size = false;  // some sense lists them by the gap between bodies
    bool wanted = false;
    bool sample_wanted = false;
    Grid grid{};
    Array<Grid> size_grids{};  // that it joins, if the players are of several classes
    NearestGrids few{};
    std::size_t served_by = 0;      // the entry whose grid it uses: most often itself
    const Herd* adopted = nullptr;  // during a build, the herd whose order its grid has
  };
  struct Whole {
    std::string_view name{};
    bool totals_wanted = false;
    bool leaders_wanted = false;
    RoleSummary summary{};
  };

  [[nodiscard]] std::size_t entry_for(const CompiledSense& sense, std::uint32_t few) const;
  void build_grid(std::size_t number, const Space& space, CellSort& sort, std::span<Herd> sorted);
  void build_or_share(std::size_t number, const Space& space, CellSort& sort,
                      std::span<Herd> sorted);
  void build_by_size(Entry& entry, const Space& space, CellSort& sort);

  Array<Entry> entries_;  // the longest range first
  std::vector<Whole> wholes_;
  Array<Members> players_;
};

/// Puts agents that are near each other in rows that are, and drops the rows of the dead. Of a
/// herd that takes turns it sorts each run by itself.
void sort_herds(const CompiledScene& scene, const RoleIndex& roles, bool among_many_obstacles,
                CellSort& sort, RowCopy& scratch, IdPool& ids, std::span<Herd> herds);

}  // namespace veld
