#include "nav/mesh/recast/samples.hpp"

#include <tuple>

#include "nav/mesh/recast/heightfield.hpp"

namespace veld::navmesh {
namespace {

constexpr std::array<std::pair<int, int>, 4> sides{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};
constexpr int open_sky = 1 << 16;

bool within_reach(const Sample& a, const Sample& b, const BuildSettings& config) {
  const int half_height = config.height_layers() / 2;
  return std::max(a.surface, b.surface) != Surface::not_walkable &&
         std::abs(a.floor - b.floor) <= std::max(2 * config.climb_layers(), half_height) &&
         headroom_between(a, b) >= half_height;
}

Vec3 position_of(const Sample& sample, Vec3 origin, const BuildSettings& config) {
  return origin + Vec3{(static_cast<float>(sample.column) + 0.5F) * config.cell,
                       static_cast<float>(sample.floor - 1) * config.layer,
                       (static_cast<float>(sample.row) + 0.5F) * config.cell};
}

/// All the samples of one tile and its border.
class TileSamples {
 public:
  explicit TileSamples(const TileInput& input)
      : input_(input),
        config_(input.config),
        first_row_(input.row * tile_cells - config_.border_cells()),
        first_column_(input.column * tile_cells - config_.border_cells()) {
    RecastLog log;  // the build has told what there is to tell
    const auto ground = find_ground(log, input);
    const auto solid = rasterize(
        log, input, [&](const Face& face) { return static_cast<unsigned char>(surface_of(face)); });
    columns_ = solid->width;
    rows_ = solid->height;
    for (int cell = 0; cell < rows_ * columns_; ++cell) {
      starts_.push_back(samples_.size());
      for (const rcSpan* span = solid->spans[cell]; span != nullptr; span = span->next) {
        add(cell, *span, *ground);
      }
    }
    starts_.push_back(samples_.size());
  }

  void cover(const Graph& mesh, Index polygon) {
    const std::span<const Edge> edges = mesh.edges_of(polygon);
    Box box;
    for (const Edge& edge : edges) {
      box.add(turned(raised(edge.from, 0, mesh.up), mesh.up, Up::y) - input_.level.low);
    }
    const auto index = [&](float offset, int first, int count) {
      return static_cast<int>(std::clamp(offset / config_.cell - static_cast<float>(first), 0.0F,
                                         static_cast<float>(count)));
    };
    const int end_row = index(box.high.z + config_.cell, first_row_, rows_);
    const int end_column = index(box.high.x + config_.cell, first_column_, columns_);
    for (int row = index(box.low.z, first_row_, rows_); row < end_row; ++row) {
      for (int column = index(box.low.x, first_column_, columns_); column < end_column; ++column) {
        cover_cell(mesh, polygon, at(row, column));
      }
    }
  }

  void copy_fringe(std::vector<Sample>& fringe) {
    const int border = config_.border_cells();
    for (int row = border; row < rows_ - border; ++row) {
      for (int column = border; column < columns_ - border; ++column) {
        for (const Sample& sample : at(row, column)) {
          if (is_fringe(sample, row, column)) fringe.push_back(sample);
        }
      }
    }
  }

 private:
  [[nodiscard]] Surface surface_of(const Face& face) const {
    if (face.area == steep_area) return face.upside_down ? Surface::upside_down : Surface::steep;
    const bool walkable =
        face.area == ground_area || input_.rules[face.area - first_rule_area].walkable;
    return walkable ? Surface::ground : Surface::not_walkable;
  }

  [[nodiscard]] bool in_unwalkable_box(Vec3 point) const {
    const Vec3 slack{0, config_.layer, 0};
    return std::ranges::any_of(input_.rules, [&](const AreaRule& rule) {
      if (rule.walkable || !rule.box) return false;
      const auto& [a, b] = *rule.box;
      return upper(lower(a, b) - slack, lower(upper(a, b) + slack, point)) == point;
    });
  }

  void add(int cell, const rcSpan& span, const rcCompactHeightfield& ground) {
    Sample sample{.row = first_row_ + cell / columns_,
                  .column = first_column_ + cell % columns_,
                  .floor = static_cast<int>(span.smax),
                  .ceiling = span.next != nullptr ? static_cast<int>(span.next->smin) : open_sky,
                  .surface = static_cast<Surface>(span.area)};
    if (in_unwalkable_box(position_of(sample, input_.level.low, config_)))
      sample.surface = Surface::not_walkable;
    for (unsigned i = 0; i < ground.cells[cell].count; ++i) {
      const unsigned index = ground.cells[cell].index + i;
      if (ground.spans[index].y == sample.floor)
        sample.standable = ground.areas[index] != steep_area;
    }
    samples_.push_back(sample);
  }

  std::span<Sample> at(int row, int column) {
    const std::size_t cell = static_cast<std::size_t>(row) * columns_ + column;
    return std::span(samples_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
  }

  void cover_cell(const Graph& mesh, Index polygon, std::span<Sample> cell) const {
    if (cell.empty()) return;
    const auto place = [&](const Sample& sample) {
      return turned(position_of(sample, input_.level.low, config_), Up::y, mesh.up);
    };
    const Point2 centre = plan_of(place(cell[0]), mesh.up);
    const auto excludes = [&](const Edge& edge) { return edge.beyond(centre) > mesh.tolerance; };
    if (std::ranges::any_of(mesh.edges_of(polygon), excludes)) return;
    const Vec3 spot = spot_at(mesh, polygon, centre).position;
    const auto gap = [&](const Sample& sample) {
      return std::abs(height_of(place(sample) - spot, mesh.up));
    };
    Sample& nearest = *std::ranges::min_element(cell, {}, gap);
    if (gap(nearest) <= config_.height / 2) nearest.polygon = polygon;
  }

  bool is_fringe(const Sample& sample, int row, int column) {
    if (sample.polygon == no_index) return true;
    for (const auto& [down, across] : sides) {
      for (const Sample& next : at(row + down, column + across)) {
        if (next.polygon == no_index && within_reach(sample, next, config_)) return true;
      }
    }
    return false;
  }

  const TileInput& input_;
  const BuildSettings& config_;
  int first_row_;
  int first_column_;
  int rows_ = 0;
  int columns_ = 0;
  std::vector<Sample> samples_;
  std::vector<std::size_t> starts_;  // of each cell's, and their end
};

}  // namespace

Samples::Samples(const Tiling& tiling, const BuildSettings& config, const Graph& mesh)
    : config_(config), origin_(tiling.origin()) {
  for (const TileInput& input : tiling.tiles()) {
    TileSamples tile(input);
    for (Index polygon = 0; polygon < mesh.polygons.size(); ++polygon) tile.cover(mesh, polygon);
    tile.copy_fringe(samples_);
  }
  std::ranges::sort(samples_, {},
                    [](const Sample& s) { return std::tuple(s.row, s.column, s.floor); });
}

Vec3 Samples::position(Index index) const { return position_of(samples_[index], origin_, config_); }

std::span<const Sample> Samples::cell_at(int row, int column) const {
  const auto cell_of = [](const Sample& sample) { return std::pair(sample.row, sample.column); };
  const std::pair cell(row, column);
  return {std::ranges::lower_bound(samples_, cell, {}, cell_of),
          std::ranges::upper_bound(samples_, cell, {}, cell_of)};
}

std::vector<Index> Samples::neighbours(Index index) const {
  const Sample& from = samples_[index];
  std::vector<Index> found;
  for (const auto& [down, across] : sides) {
    for (const Sample& to : cell_at(from.row + down, from.column + across)) {
      if (within_reach(from, to, config_))
        found.push_back(static_cast<Index>(&to - samples_.data()));
    }
  }
  return found;
}

std::vector<Index> Samples::across_gaps(Index index) const {
  const Sample& from = samples_[index];
  std::vector<Index> found;
  // The mesh keeps away from a gap, and a cell that it covers may have no sample here.
  if (from.polygon != no_index || from.standable) return found;
  const auto is_far_below = [&](const Sample& other) {
    return other.floor < from.floor - config_.climb_layers() && headroom_between(from, other) > 0;
  };
  const int widest = std::max(config_.cells_over(2 * config_.radius), 2);
  for (const auto& [down, across] : sides) {
    for (int gap = 0; gap <= widest; ++gap) {
      const auto cell = cell_at(from.row + (gap + 1) * down, from.column + (gap + 1) * across);
      if (cell.empty() || std::ranges::any_of(cell, is_far_below)) continue;
      for (const Sample& to : cell) {
        if (gap > 0 && within_reach(from, to, config_))
          found.push_back(static_cast<Index>(&to - samples_.data()));
      }
      break;
    }
  }
  return found;
}

}  // namespace veld::navmesh
