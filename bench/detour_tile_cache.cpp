#include "detour_tile_cache.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <vector>

#include "veld/error.hpp"

namespace veld::bench {
namespace {

constexpr int tile_cells = 48;

void require(bool done) {
  if (!done) throw Error("DetourTileCache failed");
}

struct Uncompressed : dtTileCacheCompressor {
  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char* from, int size, unsigned char* to, int /*room*/,
                    int* written) override {
    std::memcpy(to, from, static_cast<std::size_t>(size));
    *written = size;
    return DT_SUCCESS;
  }
  dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                      int* written) override {
    return compress(from, size, to, room, written);
  }
};

struct AllWalkable : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams* params, unsigned char* /*areas*/,
               unsigned short* flags) override {
    std::fill_n(flags, params->polyCount, 1);
  }
};

struct Triangles {
  std::vector<float> corners;
  std::vector<int> indices;
  std::vector<unsigned char> areas;
};

dtTileCacheLayerHeader header_of(const rcHeightfieldLayer& layer, int column, int row, int number) {
  const auto byte = [](int value) { return static_cast<unsigned char>(value); };
  dtTileCacheLayerHeader header{};
  header.magic = DT_TILECACHE_MAGIC;
  header.version = DT_TILECACHE_VERSION;
  header.tx = column;
  header.ty = row;
  header.tlayer = number;
  rcVcopy(header.bmin, layer.bmin);
  rcVcopy(header.bmax, layer.bmax);
  header.width = byte(layer.width);
  header.height = byte(layer.height);
  header.minx = byte(layer.minx);
  header.maxx = byte(layer.maxx);
  header.miny = byte(layer.miny);
  header.maxy = byte(layer.maxy);
  header.hmin = static_cast<unsigned short>(layer.hmin);
  header.hmax = static_cast<unsigned short>(layer.hmax);
  return header;
}

void add_layers(dtTileCache& cache, const Triangles& level, float top, int column, int row) {
  const dtTileCacheParams& params = *cache.getParams();
  const int radius = static_cast<int>(std::ceil(params.walkableRadius / params.cs));
  const int height = static_cast<int>(std::ceil(params.walkableHeight / params.ch));
  const int climb = static_cast<int>(params.walkableClimb / params.ch);
  const int border = radius + 3;
  const auto at = [&](int axis, int cells) {
    return params.orig[axis] + static_cast<float>(cells) * params.cs;
  };
  const std::array low{at(0, column * tile_cells - border), params.orig[1],
                       at(2, row * tile_cells - border)};
  const std::array high{at(0, (column + 1) * tile_cells + border), top,
                        at(2, (row + 1) * tile_cells + border)};
  rcContext context(false);
  const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> solid(rcAllocHeightfield(),
                                                                       rcFreeHeightField);
  const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> open(
      rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const std::unique_ptr<rcHeightfieldLayerSet, void (*)(rcHeightfieldLayerSet*)> layers(
      rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
  const int side = tile_cells + 2 * border;
  require(rcCreateHeightfield(&context, *solid, side, side, low.data(), high.data(), params.cs,
                              params.ch));
  require(rcRasterizeTriangles(&context, level.corners.data(),
                               static_cast<int>(level.corners.size() / 3), level.indices.data(),
                               level.areas.data(), static_cast<int>(level.areas.size()), *solid,
                               climb));
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open));
  require(rcErodeWalkableArea(&context, radius, *open));
  require(rcBuildHeightfieldLayers(&context, *open, border, height, *layers));
  for (int i = 0; i < layers->nlayers; ++i) {
    const rcHeightfieldLayer& layer = layers->layers[i];
    dtTileCacheLayerHeader header = header_of(layer, column, row, i);
    unsigned char* data = nullptr;
    int size = 0;
    require(dtStatusSucceed(dtBuildTileCacheLayer(cache.getCompressor(), &header, layer.heights,
                                                  layer.areas, layer.cons, &data, &size)));
    require(dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)));
  }
}

}  // namespace

struct DetourTileCache::State {
  dtTileCacheAlloc memory;
  Uncompressed compressor;
  AllWalkable process;
  dtTileCache cache;
  dtNavMesh mesh;
  dtNavMeshQuery query;

  void catch_up() {
    for (bool is_up_to_date = false; !is_up_to_date;)
      require(dtStatusSucceed(cache.update(0, &mesh, &is_up_to_date)));
  }
};

DetourTileCache::DetourTileCache(const Level& level, const MeshSettings& settings, float cell)
    : state_(std::make_unique<State>()) {
  Triangles triangles;
  for (const LevelTriangle& triangle : level.triangles) {
    for (const Vec3 corner : triangle.corners) {
      triangles.corners.insert(triangles.corners.end(), {corner.x, corner.y, corner.z});
      triangles.indices.push_back(static_cast<int>(triangles.indices.size()));
    }
  }
  triangles.areas.resize(level.triangles.size());
  const auto vertices = static_cast<int>(triangles.indices.size());
  rcContext context(false);
  rcMarkWalkableTriangles(&context, settings.slope, triangles.corners.data(), vertices,
                          triangles.indices.data(), static_cast<int>(triangles.areas.size()),
                          triangles.areas.data());

  dtTileCacheParams params{};
  std::array<float, 3> high{};
  rcCalcBounds(triangles.corners.data(), vertices, params.orig, high.data());
  const float side = cell * tile_cells;
  const int columns = static_cast<int>((high[0] - params.orig[0]) / side) + 1;
  const int rows = static_cast<int>((high[2] - params.orig[2]) / side) + 1;
  params.cs = cell;
  params.ch = 0.2F;
  params.width = params.height = tile_cells;
  params.walkableHeight = settings.height;
  params.walkableRadius = settings.radius;
  params.walkableClimb = settings.climb.value_or(settings.height / 4);
  params.maxSimplificationError = 1.3F;
  params.maxTiles = 4 * columns * rows;
  params.maxObstacles = 256;
  State& state = *state_;
  require(
      dtStatusSucceed(state.cache.init(&params, &state.memory, &state.compressor, &state.process)));
  dtNavMeshParams mesh{};
  rcVcopy(mesh.orig, params.orig);
  mesh.tileWidth = mesh.tileHeight = side;
  mesh.maxTiles = params.maxTiles;
  mesh.maxPolys = 256;
  require(dtStatusSucceed(state.mesh.init(&mesh)));
  require(dtStatusSucceed(state.query.init(&state.mesh, 64)));
  for (int i = 0; i < columns * rows; ++i) {
    add_layers(state.cache, triangles, high[1] + settings.height, i % columns, i / columns);
    require(
        dtStatusSucceed(state.cache.buildNavMeshTilesAt(i % columns, i / columns, &state.mesh)));
  }
}

DetourTileCache::~DetourTileCache() = default;

std::uint32_t DetourTileCache::add(const Shape& box) {
  const float radius = state_->cache.getParams()->walkableRadius;
  const std::array centre{box.points[0].x, box.points[0].y, box.points[0].z};
  const std::array half{box.size.x / 2 + radius, box.size.y / 2, box.size.z / 2 + radius};
  dtObstacleRef obstacle = 0;
  require(dtStatusSucceed(state_->cache.addBoxObstacle(
      centre.data(), half.data(), box.angle * std::numbers::pi_v<float> / 180, &obstacle)));
  state_->catch_up();
  return obstacle;
}

void DetourTileCache::remove(std::uint32_t obstacle) {
  require(dtStatusSucceed(state_->cache.removeObstacle(obstacle)));
  state_->catch_up();
}

bool DetourTileCache::has_ground(Vec3 point) const {
  const std::array centre{point.x, point.y, point.z};
  const std::array reach{0.1F, 1.0F, 0.1F};
  const dtQueryFilter filter;
  dtPolyRef polygon = 0;
  std::array<float, 3> nearest{};
  state_->query.findNearestPoly(centre.data(), reach.data(), &filter, &polygon, nearest.data());
  return polygon != 0 && std::hypot(nearest[0] - point.x, nearest[2] - point.z) < 0.01F;
}

}  // namespace veld::bench
