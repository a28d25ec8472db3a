// However a level is placed, numbered or cut into faces, its ways keep their lengths.
#include <sstream>

#include "nav/mesh/gltf_file.hpp"

namespace veld::test {
namespace {

using Corners = std::vector<Vec3>;
using Faces = std::vector<Corners>;

/// A floor shaped like a U. One arm has a wall with a doorway, and a ramp leads from the other to a
/// balcony over the first. The floor and the wall are one concave face each.
const Faces courtyard{{{0, 0, 0},
                       {0, 0, 20},
                       {7, 0, 20},
                       {7, 0, 6},
                       {14, 0, 6},
                       {14, 0, 20},
                       {20, 0, 20},
                       {20, 0, 0}},
                      {{0, 0, 10},
                       {1, 0, 10},
                       {1, 2.5F, 10},
                       {3.5F, 2.5F, 10},
                       {3.5F, 0, 10},
                       {7, 0, 10},
                       {7, 4, 10},
                       {0, 4, 10}},
                      {{16.5F, 0, 8}, {16.5F, 3, 16}, {20, 3, 16}, {20, 0, 8}},
                      {{0, 3, 16}, {0, 3, 20}, {20, 3, 20}, {20, 3, 16}}};

/// The same ground in convex faces.
const Faces courtyard_in_quads{{{0, 0, 0}, {0, 0, 20}, {7, 0, 20}, {7, 0, 0}},
                               {{7, 0, 0}, {7, 0, 6}, {14, 0, 6}, {14, 0, 0}},
                               {{14, 0, 0}, {14, 0, 20}, {20, 0, 20}, {20, 0, 0}},
                               {{0, 0, 10}, {1, 0, 10}, {1, 4, 10}, {0, 4, 10}},
                               {{1, 2.5F, 10}, {3.5F, 2.5F, 10}, {3.5F, 4, 10}, {1, 4, 10}},
                               {{3.5F, 0, 10}, {7, 0, 10}, {7, 4, 10}, {3.5F, 4, 10}},
                               courtyard[2],
                               courtyard[3]};

const Corners landmarks{{5, 0, 18}, {5, 0, 8}, {18, 0, 2}, {15.5F, 0, 18}, {2, 3, 18}};

struct Placement {
  float angle = 0;
  Vec3 shift{};

  Vec3 operator()(Vec3 p) const {
    return shift + Vec3{p.x * std::cos(angle) + p.z * std::sin(angle), p.y,
                        p.z * std::cos(angle) - p.x * std::sin(angle)};
  }
};

Placement random_placement(Draws& draws) {
  return {draws.between(0, 7),
          {draws.between(-300, 300), draws.between(-50, 50), draws.between(-300, 300)}};
}

std::size_t draw_below(Draws& draws, std::size_t count) {
  return static_cast<std::size_t>(draws.share() * static_cast<float>(count));
}

template <class Thing>
std::vector<Thing> shuffled(std::vector<Thing> things, Draws& draws) {
  for (std::size_t i = things.size(); i > 1; --i)
    std::swap(things[i - 1], things[draw_below(draws, i)]);
  return things;
}

/// With its vertices and faces in a random order, and each face from a random corner.
std::string as_obj(const Faces& faces, const Placement& place, Draws& draws) {
  Corners vertices;
  for (const Corners& face : faces) vertices.insert(vertices.end(), face.begin(), face.end());
  vertices = shuffled(vertices, draws);
  std::ostringstream text;
  text << std::fixed;
  for (const Vec3 vertex : vertices) {
    const auto [x, y, z] = place(vertex);
    text << "v " << x << ' ' << y << ' ' << z << '\n';
  }
  for (const Corners& face : shuffled(faces, draws)) {
    text << 'f';
    const std::size_t first = draw_below(draws, face.size());
    const auto origin = draws.share() < 0.5F ? vertices.begin() : vertices.end();
    for (std::size_t i = 0; i < face.size(); ++i) {
      const auto offset = std::ranges::find(vertices, face[(first + i) % face.size()]) - origin;
      text << ' ' << (offset < 0 ? offset : offset + 1);
    }
    text << '\n';
  }
  return text.str();
}

/// Convex faces as fans, placed by their node.
std::string as_glb(const Faces& faces, const Placement& place) {
  GltfFile file;
  std::ostringstream json;
  json << std::fixed << R"("nodes": [{"mesh": 0, "rotation": [0, )" << std::sin(place.angle / 2)
       << ", 0, " << std::cos(place.angle / 2) << R"(], "translation": [)" << place.shift.x << ", "
       << place.shift.y << ", " << place.shift.z << R"(]}], "meshes": [{"primitives": [)";
  for (std::size_t i = 0; i < faces.size(); ++i) {
    std::vector<float> numbers;
    for (const auto [x, y, z] : faces[i]) numbers.insert(numbers.end(), {x, y, z});
    file.add("VEC3", numbers);
    json << (i > 0 ? ", " : "") << R"({"mode": 6, "attributes": {"POSITION": )" << i << "}}";
  }
  return file.glb(json.str() + "]}]");
}

Faces with_split_edges(const Faces& faces, Draws& draws) {
  Faces result;
  for (const Corners& face : faces) {
    Corners& more = result.emplace_back();
    for (std::size_t i = 0; i < face.size(); ++i) {
      more.push_back(face[i]);
      more.push_back(face[i] + (face[(i + 1) % face.size()] - face[i]) * draws.between(0.1F, 0.9F));
    }
  }
  return result;
}

/// Each convex face as triangles round a random point in it.
Faces with_split_faces(const Faces& faces, Draws& draws) {
  Faces result;
  for (const Corners& face : faces) {
    const Vec3 hub = face[0] + (face[face.size() / 2] - face[0]) * draws.between(0.2F, 0.8F);
    for (std::size_t i = 0; i < face.size(); ++i)
      result.push_back({hub, face[i], face[(i + 1) % face.size()]});
  }
  return result;
}

/// Between each two landmarks.
std::vector<float> way_lengths(const std::string& file, const Placement& place) {
  std::vector<Diagnostic> warnings;
  const NavMesh mesh(build_navmesh(level_in(file), {}, &warnings));
  EXPECT_THAT(told(warnings), IsEmpty());
  MeshSearch search(mesh);
  std::vector<float> lengths;
  for (std::size_t to = 1; to < landmarks.size(); ++to) {
    for (std::size_t from = 0; from < to; ++from) {
      search.find(mesh.locate(place(landmarks[from])), mesh.locate(place(landmarks[to])));
      Corners corners;
      search.corners(corners);
      lengths.push_back(search.reaches_goal() ? length_of(corners) : -1);
    }
  }
  return lengths;
}

/// Another grid moves each corner by a cell or so.
MATCHER(is_as_long, "") {  // NOLINT
  const auto [got, wanted] = arg;
  return std::abs(got - wanted) <= 0.3F + 0.03F * wanted;
}

/// `write` gives the level's file for some random numbers and a placement, which it may change.
template <class Write>
void expect_same_ways(Write write) {
  Draws order(0);
  const std::vector<float> wanted = way_lengths(as_obj(courtyard_in_quads, {}, order), {});
  // The first goes round the doorpost at x 3.5, which it clears by 0.4 to 0.8.
  ASSERT_NEAR(wanted[0], 11.5, 0.5);
  ASSERT_THAT(wanted, testing::Each(testing::Gt(0)));
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Draws draws(seed);
    Placement place = random_placement(draws);
    const std::string file = write(draws, place);
    EXPECT_THAT(way_lengths(file, place), testing::Pointwise(is_as_long(), wanted)) << seed;
  }
}

TEST(Ways, KeepTheirLengthsWhenALevelIsMovedAndRenumbered) {
  expect_same_ways([](Draws& draws, Placement& place) {
    place.angle = 0;
    return as_obj(courtyard, place, draws);
  });
}

TEST(Ways, KeepTheirLengthsWhenALevelIsTurned) {
  expect_same_ways(
      [](Draws& draws, const Placement& place) { return as_obj(courtyard, place, draws); });
}

TEST(Ways, KeepTheirLengthsWhenEdgesAreSplit) {
  expect_same_ways([](Draws& draws, const Placement& place) {
    return as_obj(with_split_edges(courtyard, draws), place, draws);
  });
}

TEST(Ways, KeepTheirLengthsWhenFacesAreSplit) {
  expect_same_ways([](Draws& draws, const Placement& place) {
    return as_obj(with_split_faces(with_split_edges(courtyard_in_quads, draws), draws), place,
                  draws);
  });
}

TEST(Ways, KeepTheirLengthsWhenAGltfNodePlacesTheLevel) {
  expect_same_ways([](Draws& draws, const Placement& place) {
    return as_glb(shuffled(courtyard_in_quads, draws), place);
  });
}

}  // namespace
}  // namespace veld::test
