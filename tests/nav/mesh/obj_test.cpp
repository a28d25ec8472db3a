#include <numbers>

#include "io/meshes/triangulate.hpp"
#include "nav/mesh/reading.hpp"

namespace veld::test {
namespace {

const std::string obj_corners = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n";

TEST(Obj, IsReadAsEditorsAndExportersWriteIt) {
  const std::string plain = obj_corners + "f 1 2 3 4\n";
  for (const std::string& text :
       {plain, replaced(plain, "\n", "\r\n"), replaced(plain, "\n", "\r"), "\xEF\xBB\xBF" + plain,
        replaced(plain, " ", " \t"), replaced(plain, "\n", " # note\n"),
        replaced(plain, "0 2", "0 +.2e1 "), obj_corners + "f -4 -3 \\\n -2 -1",
        obj_corners + "vt 0 0\nf 1/1 2/1/1 3//1 4\nl 1 2\n", "f 1 2 3 4\n" + obj_corners}) {
    EXPECT_EQ(floor_size(level_in(text)), 4) << text;
  }
}

TEST(Obj, AConcaveFaceIsCutWithinItsOutline) {
  const std::string ell = "v 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nf 6 1 2 3 4 5\n";
  const std::string dart = "v 0 0 0\nv 1 0 9\nv 2 0 0\nv 1 0 1\nf 1 2 3 4\n";
  for (const std::string& text : {ell, dart}) {
    const Level level = level_in(text);
    EXPECT_EQ(floor_size(level), text == ell ? 3 : 8);
    for (const LevelTriangle& each : level.triangles)
      EXPECT_GE(floor_size({.triangles = {each}}), 0);
  }
}

TEST(Obj, NamesItsPartsWithNoMaterialLibrary) {
  const Level level = level_in("mtllib gone.mtl\no Old keep\n" + obj_corners +
                               "f 1 2 3\ng yard\nusemtl Material #25\nf 1 3 4\n");
  EXPECT_THAT(level.parts.at(level.triangles.at(0).part), ElementsAre("Old keep"));
  EXPECT_THAT(level.parts.at(level.triangles.at(1).part),
              ElementsAre("Material #25", "yard", "Old keep"));
}

TEST(Obj, IsScaledAndTurned) {
  const Level level = level_in("v 1 2 3\nv 0 0 0\nv 1 0 0\nf 1 2 3", {Up::z, Up::y, 2});
  EXPECT_EQ(level.up, Up::y);
  EXPECT_EQ(level.triangles.at(0).corners[0], (Vec3{2, 6, -4}));
  EXPECT_THAT([] { return level_in("", {.scale = 0}); }, fails_with("scale must be above 0"));
}

TEST(Obj, AMistakeIsToldWithItsLine) {
  EXPECT_THAT(reading(""), fails_with("it is empty"));
  EXPECT_THAT(reading(obj_corners), fails_with("no faces; it may be cut off"));
  EXPECT_THAT(reading(obj_corners + "f 1 2"), fails_with(":5:1: a face needs three corners"));
  EXPECT_THAT(reading(obj_corners + "f 1 2 9"), fails_with(":5:7: there are only 4 vertices"));
  EXPECT_THAT(reading(obj_corners + "f 0 1 2"), fails_with("they count from 1"));
  EXPECT_THAT(reading("v 1,5 0 0"), fails_with("a point for decimals"));
  EXPECT_THAT(reading("v nan 0 0"), fails_with("not a finite number"));
  const Folder folder;
  folder.write("keep.obj", "");
  EXPECT_THAT([&] { return load_level(folder / "kepe.obj"); },
              fails_with("did you mean \"keep.obj\""));
  EXPECT_THAT([&] { return load_level(folder.write("a.FBX", "Kaydara")); },
              fails_with("export it"));
}

TEST(Obj, WhatCannotBeReadExactlyGetsAWarningWithItsLine) {
  const auto warnings_of = [](const std::string& text) {
    std::vector<Diagnostic> warnings;
    static_cast<void>(build_navmesh(level_in(text, {.scale = 5}), {}, &warnings));
    return told(warnings);
  };
  const std::string floor = obj_corners + "f 1 2 3 4\n";
  EXPECT_THAT(warnings_of(floor + "f 1 2 2 1\nf 1 2 3 3 4 1\n"), IsEmpty());
  EXPECT_THAT(warnings_of(floor + "f 1 2 4 3\n"), ElementsAre(at("6:1", "crosses itself")));
  EXPECT_THAT(warnings_of(floor + "v 1 0 3\nf 1 3 5 2 4\n"),
              ElementsAre(at("7:1", "crosses itself")));
  EXPECT_THAT(warnings_of(floor + "surf 0 1 0 1 1 2 3 4\n"), ElementsAre(at("6:1", "curved")));
}

using Outline = std::vector<std::array<double, 2>>;

/// By counting the edges that a ray crosses.
bool encloses(const Outline& outline, double x, double y) {
  bool inside = false;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const auto [ax, ay] = outline[i];
    const auto [bx, by] = outline[(i + 1) % outline.size()];
    if ((ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)) inside = !inside;
  }
  return inside;
}

Outline random_star(Draws& draws) {
  Outline outline(4 + static_cast<std::size_t>(draws.between(0, 20)));
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(outline.size());
    const double radius = draws.between(0.3F, 4);
    outline[i] = {4 + radius * std::cos(angle), 4 + radius * std::sin(angle)};
  }
  return outline;
}

/// Columns of whole heights, so many corners are in line or repeated.
Outline random_skyline(Draws& draws) {
  Outline outline{{8, 0}, {4, 0}, {0, 0}};
  for (double x = 0; x < 8; ++x) {
    const double height = std::floor(draws.between(1, 5));
    outline.insert(outline.end(), {{x, height}, {x + 1, height}});
  }
  return outline;
}

/// Puts the outline in a random plane, from a random corner and either way round. Each point in it
/// must then be in one triangle, and any other in none.
void expect_covered_once(Outline outline, Draws& draws) {
  std::rotate(
      outline.begin(),
      outline.begin() + static_cast<int>(draws.share() * static_cast<float>(outline.size())),
      outline.end());
  if (draws.share() < 0.5F) std::reverse(outline.begin(), outline.end());
  const double yaw = draws.share() < 0.3F ? 0 : draws.between(0, 7);
  const double tilt = draws.share() < 0.3F ? 0 : draws.between(0, 7);
  const double shift = draws.between(-500, 500);
  std::vector<meshes::Vertex> face;
  for (const auto [u, v] : outline) {
    const double across = u * std::sin(yaw) + v * std::cos(yaw);
    // To six decimals, as exporters write it.
    meshes::Vertex& vertex = face.emplace_back(meshes::Vertex{
        u * std::cos(yaw) - v * std::sin(yaw), across * std::sin(tilt), across * std::cos(tilt)});
    for (double& number : vertex) number = std::round((number + shift) * 1e6) / 1e6;
  }
  const meshes::Triangulation cut = meshes::triangulate(face);
  ASSERT_FALSE(cut.crossed);
  for (int i = 0; i < 60; ++i) {
    const double x = draws.between(0, 8);
    const double y = draws.between(0, 8);
    const auto holds = [&](const auto& t) {
      return encloses({outline[t[0]], outline[t[1]], outline[t[2]]}, x, y);
    };
    ASSERT_EQ(std::ranges::count_if(cut.triangles, holds), encloses(outline, x, y) ? 1 : 0)
        << x << ' ' << y;
  }
}

TEST(Triangulate, CoversAnyFaceOnceInAnyPlace) {
  // Each reaches a hole by an edge that it runs along twice, or touches itself.
  const Outline one_hole{{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0},
                         {2, 2}, {2, 6}, {6, 6}, {6, 2}, {2, 2}};
  const Outline two_holes{{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}, {1, 1}, {1, 3}, {3, 3},
                          {5, 5}, {5, 7}, {7, 7}, {7, 5}, {5, 5}, {3, 3}, {3, 1}, {1, 1}};
  const Outline touching{{0, 0}, {4, 0}, {4, 4}, {8, 4}, {8, 8}, {4, 8}, {4, 4}, {0, 4}};
  const Outline spiked{{0, 0}, {6, 0}, {6, 3}, {8, 5}, {6, 3},
                       {6, 6}, {3, 6}, {3, 2}, {3, 6}, {0, 6}};
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Draws draws(seed);
    for (const Outline& outline :
         {random_star(draws), random_skyline(draws), one_hole, two_holes, touching, spiked}) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << outline.size() << " corners");
      ASSERT_NO_FATAL_FAILURE(expect_covered_once(outline, draws));
    }
  }
}

}  // namespace
}  // namespace veld::test
