#include "nav/mesh/recast/samples.hpp"

#include <tuple>

#include "base/jobs.hpp"
#include "nav/mesh/recast/heightfield.hpp"

namespace veld::navmesh {
namespace {

constexpr std::array<std::pair<int, int>, 4> sides{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};
constexpr int open_sky = 1 << 28;
/// In the tiles that are sampled, which bounds a review's time and memory.
constexpr std::size_t most_sampled_cells = std::size_t{40} << 20;

bool within_reach(const Sample& a, const Sample& b, const BuildSettings& config) {
  const int half_height = config.height_layers() / 2;
  return std::max(a.surface, b.surface) != Surface::not_walkable &&
         std::abs(a.floor - b.floor) <= std::max(2 * config.climb_layers(), half_height) &&
         headroom_between(a, b) >= half_height;
}

Vec3 position_of(const Sample& sample, const BuildSettings& config) {
  return {(static_cast<float>(sample.column) + 0.5F) * config.cell,
          static_cast<float>(sample.floor - 1) * config.layer,
          (static_cast<float>(sample.row) + 0.5F) * config.cell};
}

/// All the samples of one tile and its border.
class TileSamples {
 public:
  TileSamples(const TileInput& input, const TileGrid& grid)
      : input_(input),
        config_(input.config),
        first_row_(grid.first_row),
        first_column_(grid.first_column),
        first_layer_(grid.first_layer),
        rows_(grid.rows),
        columns_(grid.columns) {
    RecastLog log;  // the build has told what there is to tell
    const auto ground = grid.find_ground(log);
    const auto solid = grid.rasterize(
        log, [&](const Face& face) { return static_cast<unsigned char>(surface_of(face)); });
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
      box.add(turned(raised(edge.from, 0, mesh.up), mesh.up, Up::y));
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
    return input_.is_walkable(face) ? Surface::ground : Surface::not_walkable;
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
                  .floor = first_layer_ + static_cast<int>(span.smax),
                  .ceiling = span.next != nullptr ? first_layer_ + static_cast<int>(span.next->smin)
                                                  : open_sky,
                  .surface = static_cast<Surface>(span.area)};
    if (in_unwalkable_box(position_of(sample, config_))) sample.surface = Surface::not_walkable;
    for (unsigned i = 0; i < ground.cells[cell].count; ++i) {
      const unsigned index = ground.cells[cell].index + i;
      if (ground.spans[index].y == span.smax) sample.standable = ground.areas[index] != steep_area;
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
      return turned(position_of(sample, config_), Up::y, mesh.up);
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
  int first_layer_;
  int rows_;
  int columns_;
  std::vector<Sample> samples_;
  std::vector<std::size_t> starts_;  // of each cell's, and their end
};

/// The polygons over each square and its border.
std::map<Square, std::vector<Index>> polygons_by_square(const Graph& mesh,
                                                        const BuildSettings& config) {
  const Squares squares{Up::y, config.side()};
  std::map<Square, std::vector<Index>> found;
  for (Index polygon = 0; polygon < mesh.polygons.size(); ++polygon) {
    if (mesh.edges_of(polygon).empty()) continue;
    Box box;
    for (const Edge& edge : mesh.edges_of(polygon))
      box.add(turned(raised(edge.from, 0, mesh.up), mesh.up, Up::y));
    box = box.widened({config.border(), 0, config.border()});
    const Square first = squares.at(box.low);
    const Square last = squares.at(box.high);
    for (std::int32_t row = first.row; row <= last.row; ++row) {
      for (std::int32_t column = first.column; column <= last.column; ++column) {
        found[{column, row}].push_back(polygon);
      }
    }
  }
  return found;
}

/// Whether it is open ground that the mesh has all of.
bool loses_nothing(const TileInput& input, const Graph& mesh, std::span<const Index> polygons) {
  float covered = 0;
  for (const Index polygon : polygons) {
    const Vec3 centre = turned(raised(mesh.polygons[polygon].centre, 0, mesh.up), mesh.up, Up::y);
    if (input.squares().at(centre) == input.square) covered += mesh.polygons[polygon].size;
  }
  const float side = input.config.side();
  return std::abs(covered / (side * side) - 1) < 1e-4F && !open_ground(input).empty();
}

/// Keeps at most so many tiles, first those round each place in turn.
void keep_most_telling(std::vector<const TileInput*>& tiles, std::size_t most,
                       std::span<const Vec3> places) {
  if (tiles.size() <= most) return;
  std::map<Square, std::size_t> ranks;
  for (const Vec3 place : places) {
    const Square middle = tiles[0]->squares().at(place);
    for (int i = 0; i < 9; ++i) {
      ranks.try_emplace({middle.column + i % 3 - 1, middle.row + i / 3 - 1}, ranks.size());
    }
  }
  std::ranges::stable_sort(tiles, {}, [&](const TileInput* tile) {
    const auto found = ranks.find(tile->square);
    return found == ranks.end() ? ranks.size() : found->second;
  });
  tiles.resize(most);
}

}  // namespace

Samples::Samples(const Tiling& tiling, const BuildSettings& config, const Graph& mesh,
                 std::span<const Vec3> places_of_note)
    : config_(config) {
  std::map<Square, std::vector<Index>> polygons = polygons_by_square(mesh, config);
  const std::vector<TileInput> all = tiling.tiles();
  std::vector<const TileInput*> tiles;
  for (const TileInput& input : all) {
    if (!loses_nothing(input, mesh, polygons[input.square])) tiles.push_back(&input);
  }
  const std::size_t wanted = tiles.size();
  keep_most_telling(tiles, most_sampled_cells / config.tile_cells / config.tile_cells,
                    places_of_note);
  examined_ = 1 - static_cast<float>(wanted - tiles.size()) / static_cast<float>(all.size());

  std::vector<std::vector<Sample>> fringes(tiles.size());
  Jobs(threads_for(0, most_build_threads))
      .for_each(tiles.size(), [&](std::size_t i, std::size_t /*thread*/) {
        const TileGrid grid(*tiles[i]);
        if (grid.empty()) return;
        TileSamples tile(*tiles[i], grid);
        for (const Index polygon : polygons.at(tiles[i]->square)) tile.cover(mesh, polygon);
        tile.copy_fringe(fringes[i]);
      });
  for (std::vector<Sample>& fringe : fringes) {
    samples_.insert(samples_.end(), fringe.begin(), fringe.end());
    fringe = std::vector<Sample>();
  }
  std::ranges::sort(samples_, {},
                    [](const Sample& s) { return std::tuple(s.row, s.column, s.floor); });
}

Vec3 Samples::position(Index index) const { return position_of(samples_[index], config_); }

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
