// Builds a level's tiles on many threads: all of them, or those round a change.
#include <mutex>

#include "base/float_mode.hpp"
#include "base/jobs.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/recast/links.hpp"
#include "nav/mesh/recast/tiling.hpp"
#include "nav/mesh/tiling/tiles.hpp"
#include "veld/navmesh_streaming.hpp"

namespace veld {
namespace navmesh {
namespace {

/// Of a build's time, roughly.
constexpr float share_of_links = 0.1F;

class TileBuilder {
 public:
  TileBuilder(const Level& level, const MeshSettings& settings, const BuildOptions& options,
              std::optional<SquareRange> within = {})
      : level_(level),
        options_(options),
        config_(settings),
        bake_(empty_mesh(settings, level.up).tiling->bake),
        tiling_(level, settings.areas, config_, within),
        inputs_(tiling_.tiles()),
        tiles_(inputs_.size()),
        flaws_(inputs_.size()),
        jobs_(std::min(threads_for(options.threads, most_build_threads),
                       std::size_t{most_build_threads}),
              options.jobs) {}

  /// Only the tiles that are `wanted` get links, and are returned. None is empty.
  std::vector<MeshTile> build(std::optional<SquareRange> wanted = {}) {
    const auto is_wanted = [&](const MeshTile& tile) {
      return !wanted || wanted->holds({tile.column, tile.row});
    };
    const bool has_links = config_.link_reach() > 0;
    const float first_share = has_links ? 1 - share_of_links : 1;
    for_each_tile(0, first_share,
                  [&](std::size_t i) { tiles_[i] = build_tile(inputs_[i], flaws_[i]); });
    if (has_links) {
      const LinkGenerator generator(config_, level_.up, tiles_);
      for_each_tile(first_share, 1, [&](std::size_t i) {
        if (is_wanted(tiles_[i])) tiles_[i].links = generator.links_from(i);
      });
    }
    std::erase_if(tiles_, [&](const MeshTile& tile) {
      return !is_wanted(tile) || (tile.polygons.empty() && tile.shape.empty());
    });
    return std::move(tiles_);
  }

  [[nodiscard]] MeshTile empty_tile(Square square) const {
    return {tile_name(square), bake_, square.column, square.row};
  }

  /// Empty if there are none.
  [[nodiscard]] std::string flaws_text() const {
    const auto is_flaw = [](const std::optional<Flaw>& flaw) { return flaw.has_value(); };
    const auto first = std::ranges::find_if(flaws_, is_flaw);
    if (first == flaws_.end()) return "";
    Box box;
    box.add(turned((*first)->box.low, Up::y, level_.up));
    box.add(turned((*first)->box.high, Up::y, level_.up));
    return level_.name + ": ground may be missing or cut off between " + point_text(box.low) +
           " and " + point_text(box.high) +
           (std::ranges::count_if(flaws_, is_flaw) > 1 ? ", and elsewhere" : "") +
           ", where Recast says \"" + (*first)->message +
           "\"; veld check tells what is lost, and another cell may mend it";
  }

 private:
  /// The progress runs from `start` to `end`. After a failure no more tiles are begun.
  template <class Work>
  void for_each_tile(float start, float end, const Work& work) {
    std::mutex mutex;
    std::size_t done = 0;
    std::atomic<bool> stopped = false;
    jobs_.for_each(inputs_.size(), [&](std::size_t i, std::size_t /*thread*/) {
      if (stopped) return;
      std::unique_lock lock(mutex, std::defer_lock);
      try {
        work(i);
        lock.lock();
        const float share = static_cast<float>(++done) / static_cast<float>(inputs_.size());
        if (!stopped && options_.progress && !options_.progress(start + (end - start) * share)) {
          throw BuildCancelled();
        }
      } catch (...) {
        stopped = true;
        throw;
      }
    });
  }

  [[nodiscard]] MeshTile build_tile(const TileInput& input, std::optional<Flaw>& flaw) const {
    const Square square = turned(input.square, level_.up);
    MeshTile tile = empty_tile(square);
    try {
      tile.polygons = build_polygons(input, flaw);
    } catch (const Error& error) {
      throw Error(level_.name + ": " + error.what());
    }
    for (MeshPolygon& polygon : tile.polygons) {
      if (is_level(polygon, Up::y)) polygon.surface = std::vector<Corners>();
      for (Vec3& corner : polygon.corners) corner = turned(corner, Up::y, level_.up);
      for (Corners& triangle : polygon.surface) {
        for (Vec3& corner : triangle) corner = turned(corner, Up::y, level_.up);
      }
    }
    const Squares squares{level_.up, config_.side()};
    for (const Face* face : input.faces) {
      const LevelTriangle& triangle = level_.triangles[tiling_.number_of(*face)];
      const auto& [a, b, c] = triangle.corners;
      squares.add_to_shape({a, b, c}, square, tile.shape);
      if (triangle.double_sided) squares.add_to_shape({a, c, b}, square, tile.shape);
    }
    return tile;
  }

  const Level& level_;
  const BuildOptions& options_;
  BuildSettings config_;
  std::uint64_t bake_;
  Tiling tiling_;
  std::vector<TileInput> inputs_;
  std::vector<MeshTile> tiles_;             // for each input
  std::vector<std::optional<Flaw>> flaws_;  // likewise
  Jobs jobs_;
};

/// The squares whose polygons or links a change can affect.
SquareRange squares_affected(const BuildSettings& config, Up up, const MeshRegion& changed) {
  if (!in_range(changed[0]) || !in_range(changed[1])) {
    throw Error("a corner of the region to rebuild is not a number, or is beyond 1e9");
  }
  const float reach = config.border() + config.cell + config.link_reach();
  const Box box = box_round(changed).widened({reach, reach, reach});
  const Squares squares{up, config.side()};
  const SquareRange range{squares.at(box.low), squares.at(box.high)};
  if ((range.last.column - range.first.column + 1.0) * (range.last.row - range.first.row + 1.0) >
      max_rebuilt_tiles) {
    throw Error("the region to rebuild covers more than " + std::to_string(max_rebuilt_tiles) +
                " tiles; rebuild it in parts");
  }
  return range;
}

/// Links need the ground on which they land.
SquareRange squares_to_build(const BuildSettings& config, SquareRange affected) {
  const int ring = config.link_reach() > 0 ? 1 : 0;
  return {{affected.first.column - ring, affected.first.row - ring},
          {affected.last.column + ring, affected.last.row + ring}};
}

}  // namespace
}  // namespace navmesh

MeshData build_navmesh(const Level& level, const MeshSettings& settings,
                       std::vector<Diagnostic>* warnings, const BuildOptions& options) {
  using namespace navmesh;
  const StandardFloatMode mode;
  const BuildSettings config(settings);
  const Survey survey(level, config);
  survey.check_whole();
  check_names(level, settings.areas);
  TileBuilder builder(level, settings, options);
  MeshData mesh = join_tiles(empty_mesh(settings, level.up), builder.build());
  if (mesh.polygons.empty()) throw Error(survey.why_no_ground());
  if (warnings == nullptr) return mesh;
  warnings->insert(warnings->end(), level.warnings.begin(), level.warnings.end());
  for (const std::string& text :
       {survey.axis_warning(), survey.scale_warning(), builder.flaws_text()}) {
    if (text.empty()) continue;
    warnings->emplace_back().severity = Severity::warning;
    warnings->back().message = text;
  }
  return mesh;
}

MeshRegion region_to_supply(const MeshSettings& settings, Up up, const MeshRegion& changed) {
  using namespace navmesh;
  const StandardFloatMode mode;
  const BuildSettings config(settings);
  const SquareRange range = squares_to_build(config, squares_affected(config, up, changed));
  const Squares squares{up, config.side()};
  const Point2 border = Point2{1, 1} * (config.border() + 2 * config.cell);
  return {raised(squares.low(range.first) - border, -farthest, up),
          raised(squares.high(range.last) + border, farthest, up)};
}

std::vector<MeshTile> build_tiles(const Level& level, const MeshSettings& settings,
                                  const MeshRegion& changed, const BuildOptions& options) {
  using namespace navmesh;
  const StandardFloatMode mode;
  const BuildSettings config(settings);
  const SquareRange affected = squares_affected(config, level.up, changed);
  static_cast<void>(Survey(level, config));
  TileBuilder builder(level, settings, options, squares_to_build(config, affected));
  std::map<Square, MeshTile> built;
  for (MeshTile& tile : builder.build(affected)) built[{tile.column, tile.row}] = std::move(tile);
  std::vector<MeshTile> tiles;
  for (std::int32_t row = affected.first.row; row <= affected.last.row; ++row) {
    for (std::int32_t column = affected.first.column; column <= affected.last.column; ++column) {
      const auto found = built.find({column, row});
      tiles.push_back(found == built.end() ? builder.empty_tile({column, row})
                                           : std::move(found->second));
    }
  }
  return tiles;
}

}  // namespace veld
