#include "nav/mesh/levels.hpp"

#include <algorithm>
#include <limits>

namespace veld::test {
namespace {

Vec3 square_at(int x, int z) { return {static_cast<float>(x), 0, static_cast<float>(z)}; }

bool crosses(Vec3 from, Vec3 to, Vec3 wall, float swell) {
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Vec3::x, &Vec3::z}) {
    const double span = to.*axis - from.*axis + 1e-12;
    const double a = (wall.*axis - swell - from.*axis) / span;
    const double b = (wall.*axis + 1 + swell - from.*axis) / span;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
    if (enter >= leave) return false;
  }
  return true;
}

}  // namespace

Plan Plan::with_pillars(int side, std::uint64_t seed) {
  Draws draws(seed);
  std::vector<std::string> rows(side, std::string(side, '.'));
  for (int z = 1; z + 1 < side; z += 2) {
    for (int x = 1; x + 1 < side; x += 2) rows[z][x] = draws.share() < 0.4F ? '#' : '.';
  }
  return Plan(rows);
}

char Plan::at(int x, int z) const {
  const bool inside = z >= 0 && z < std::ssize(rows_) && x >= 0 && x < std::ssize(rows_[z]);
  return inside ? rows_[z][x] : '#';
}

MeshData Plan::data() const {
  MeshData data{.areas = {{"ground"}, {"mud", 5}, {"door"}}};
  for (int z = 0; z < std::ssize(rows_); ++z) {
    for (int x = 0, end = 0; x < std::ssize(rows_[z]); x = end) {
      while (end < std::ssize(rows_[z]) && at(end, z) == at(x, z)) ++end;
      if (at(x, z) == '#') continue;
      MeshPolygon polygon{.corners = {square_at(x, z), square_at(end, z), square_at(end, z + 1),
                                      square_at(x, z + 1)},
                          .area = static_cast<std::uint32_t>(std::string(".md").find(at(x, z)))};
      // Those that it does not touch do no harm.
      for (std::uint32_t i = 0; i < data.polygons.size(); ++i) {
        if (data.polygons[i].corners[2].z >= polygon.corners[0].z) polygon.neighbours.push_back(i);
      }
      data.polygons.push_back(polygon);
    }
  }
  return data;
}

std::vector<Vec3> Plan::walls() const {
  std::vector<Vec3> found;
  for (int z = -1; z <= std::ssize(rows_); ++z) {
    for (int x = -1; x <= std::ssize(rows_[0]); ++x) {
      if (at(x, z) == '#') found.push_back(square_at(x, z));
    }
  }
  return found;
}

bool Plan::on_ground(Vec3 point, float slack) const {
  for (const float x : {point.x - slack, point.x + slack}) {
    for (const float z : {point.z - slack, point.z + slack}) {
      if (at(static_cast<int>(std::floor(x)), static_cast<int>(std::floor(z))) != '#') return true;
    }
  }
  return false;
}

bool Plan::clear(Vec3 from, Vec3 to, float swell) const {
  const auto low = [](float a, float b) { return static_cast<int>(std::min(a, b)) - 1; };
  const auto high = [](float a, float b) { return static_cast<int>(std::max(a, b)) + 1; };
  for (int z = low(from.z, to.z); z <= high(from.z, to.z); ++z) {
    for (int x = low(from.x, to.x); x <= high(from.x, to.x); ++x) {
      if (at(x, z) == '#' && crosses(from, to, square_at(x, z), swell)) return false;
    }
  }
  return true;
}

float Plan::distance_to_wall(Vec3 point) const {
  float least = std::numeric_limits<float>::infinity();
  for (const Vec3 wall : walls()) {
    const Vec3 nearest{std::clamp(point.x, wall.x, wall.x + 1), 0,
                       std::clamp(point.z, wall.z, wall.z + 1)};
    least = std::min(least, plan_size(nearest - point));
  }
  return least;
}

float Plan::shortest(Vec3 from, Vec3 to) const {
  std::vector<std::pair<float, Vec3>> left{{1e9F, to}};
  for (int z = 1; z < std::ssize(rows_); ++z) {
    for (int x = 1; x < std::ssize(rows_[0]); ++x) {
      const std::string round{at(x, z), at(x - 1, z), at(x, z - 1), at(x - 1, z - 1)};
      if (std::ranges::count(round, '#') == 1) left.emplace_back(1e9F, square_at(x, z));
    }
  }
  for (std::pair<float, Vec3> here{0, from};;) {
    if (here.second == to) return here.first;
    for (auto& [cost, corner] : left) {
      const float through = here.first + plan_size(corner - here.second);
      if (through < cost && clear(here.second, corner)) cost = through;
    }
    const auto next = std::ranges::min_element(left, {}, &std::pair<float, Vec3>::first);
    here = *next;
    left.erase(next);
  }
}

void add_quad(Level& level, std::array<Vec3, 4> corners, std::uint32_t part) {
  level.triangles.push_back({{corners[0], corners[1], corners[2]}, part});
  level.triangles.push_back({{corners[0], corners[2], corners[3]}, part});
}

void add_floor(Level& level, Vec3 low, Vec3 high, const std::string& name) {
  level.parts.push_back({name});
  add_quad(level, {low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}},
           static_cast<std::uint32_t>(level.parts.size() - 1));
}

void add_block(Level& level, Vec3 low, Vec3 high) {
  add_floor(level, {low.x, high.y, low.z}, high);
  const std::array<Vec3, 4> foot{
      low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}};
  const Vec3 rise{0, high.y - low.y, 0};
  for (int i = 0; i < 4; ++i) {
    add_quad(level, {foot[i] + rise, foot[i], foot[(i + 1) % 4], foot[(i + 1) % 4] + rise});
  }
}

const Level& keep_level() {
  static const Level level = load_level(VELD_SOURCE_DIR "/scenes/maps/keep.obj");
  return level;
}

const MeshData& keep_data() {
  static const MeshData data = build_navmesh(keep_level(), {.areas = {{"door"}, {"mud", 4}}});
  return data;
}

const MeshData& balcony_data() {
  static const MeshData data = [] {
    Level level;
    add_floor(level, {0, 0, 0}, {20, 0, 20});
    add_block(level, {14, 2.8F, 0}, {20, 3, 20});
    for (int step = 0; step < 10; ++step) {
      const auto i = static_cast<float>(step);
      add_block(level, {6 + 0.8F * i, 0, 0}, {6.8F + 0.8F * i, 0.3F * (i + 1), 2});
    }
    return build_navmesh(level);
  }();
  return data;
}

const MeshData& two_rooms_data() {
  static const MeshData data = [] {
    Level level;
    add_floor(level, {0, 0, 0}, {20, 0, 10});
    add_block(level, {9.8F, 0, 0}, {10.2F, 3, 4.3F});
    add_block(level, {9.8F, 0, 5.7F}, {10.2F, 3, 10});
    return build_navmesh(level, {.radius = 0.3F, .cell = 0.1F});
  }();
  return data;
}

const MeshData& islands_data() {
  static const MeshData data = [] {
    Level level;
    add_floor(level, {0, 4, 0}, {8, 4, 8});
    add_floor(level, {12, 4, 0}, {20, 4, 8});
    add_floor(level, {24, 0, 0}, {32, 0, 8});
    return build_navmesh(level, {.links = {{"bridge", {7, 4, 4}, {13, 4, 4}},
                                           {"drop", {19, 4, 2}, {25, 0, 2}, false}}});
  }();
  return data;
}

float length_of(const std::vector<Vec3>& points) {
  float sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += plan_size(points[i] - points[i - 1]);
  return sum;
}

void finish(MeshField& field) { field.advance(std::numeric_limits<std::size_t>::max()); }

}  // namespace veld::test
