// Each file is packed by the library's own encoder.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <numeric>

#include "nav/mesh/gltf_file.hpp"

namespace veld::test {
namespace {

std::vector<float> keep_positions() {
  std::vector<float> numbers;
  for (const LevelTriangle& triangle : keep_level().triangles) {
    for (const auto [x, y, z] : triangle.corners) numbers.insert(numbers.end(), {x, y, z});
  }
  return numbers;
}

/// In any order, and from any corner.
void expect_the_keep(const Level& level, Vec3 shift = {}) {
  ASSERT_EQ(level.triangles.size(), keep_level().triangles.size());
  for (const LevelTriangle& wanted : keep_level().triangles) {
    const auto matches = [&](const LevelTriangle& got) {
      const auto meets = [&](int ours, int theirs) {
        return size_of(got.corners[ours % 3] - shift - wanted.corners[theirs]) < 0.002F;
      };
      return std::ranges::any_of(std::array{0, 1, 2}, [&](int i) {
        return meets(i, 0) && meets(i + 1, 1) && meets(i + 2, 2);
      });
    };
    ASSERT_TRUE(std::ranges::any_of(level.triangles, matches));
  }
}

std::string draco_keep(int method) {
  const std::vector<float> numbers = keep_positions();
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(static_cast<int>(numbers.size() / 9));
  const int unused = builder.AddAttribute(draco::GeometryAttribute::GENERIC, 1, draco::DT_FLOAT32);
  const int position =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (std::uint32_t face = 0; face < numbers.size() / 9; ++face) {
    const float* const first = &numbers[9 * face];
    builder.SetPerFaceAttributeValueForFace(unused, draco::FaceIndex(face), first);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(face), first, first + 3,
                                      first + 6);
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
  draco::EncoderBuffer packed;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  return {packed.data(), packed.size()};
}

std::string draco_glb(const std::string& packed, const std::string& id = "1") {
  GltfFile file;
  file.add_view(packed);
  const std::string count = std::to_string(3 * keep_level().triangles.size());
  file.add_accessor(R"("type": "VEC3", "componentType": 5126, "count": )" + count);
  file.add_accessor(R"("type": "SCALAR", "componentType": 5123, "count": )" + count);
  file.add<float>("VEC3", {0, 7, 0});
  return file.glb(R"("extensionsRequired": ["KHR_draco_mesh_compression"],
      "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "extensions":
          {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": )" +
                  id + "}}}}]}]");
}

TEST(GltfDraco, BothEncodingsGiveTheLevelBack) {
  for (const int method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    expect_the_keep(level_in(draco_glb(draco_keep(method))), {0, 7, 0});
  }
}

TEST(GltfDraco, DamageIsRefused) {
  const std::string whole = draco_keep(draco::MESH_SEQUENTIAL_ENCODING);
  for (std::size_t size = 0; size < whole.size(); size += 1 + size / 2) {
    EXPECT_THAT(reading(draco_glb(whole.substr(0, size))), fails_with("damaged or cut off"));
  }
  EXPECT_THAT(reading(draco_glb(whole, "0")), fails_with("has no attribute 0 of the type"));
  EXPECT_THAT(reading(draco_glb(whole, "5")), fails_with("has no attribute 5"));
  EXPECT_THAT(reading(draco_glb(whole.substr(0, 11) + "\xFF\xFF\xFF\x7F" + whole.substr(11))),
              fails_with("at most 10000000 triangles"));
}

/// The keep, with its positions filtered, and its indices in that mode.
std::string meshopt_glb(const std::string& mode, std::string_view from = "{",
                        std::string_view to = "{") {
  const std::vector<float> numbers = keep_positions();
  const std::size_t count = numbers.size() / 3;
  std::vector<unsigned char> packed(100 * count);
  GltfFile file;
  const auto add = [&](std::size_t size, std::size_t stride, const std::string& how,
                       const std::string& type) {
    const std::string place = file.add_bytes({reinterpret_cast<const char*>(packed.data()), size});
    const std::string counted = R"("count": )" + std::to_string(count) + ", ";
    const std::string extension =
        "{" + place + R"(, "byteStride": )" + std::to_string(stride) + ", " + counted + how + "}";
    file.add_accessor(counted + type + R"(, "bufferView": )" +
                      file.add_raw_view(R"("buffer": 1, "byteLength": )" +
                                        std::to_string(count * stride) +
                                        R"(, "extensions": {"EXT_meshopt_compression": )" +
                                        (extension.find(from) == std::string::npos
                                             ? extension
                                             : replaced(extension, from, to)) +
                                        "}"));
  };
  std::vector<std::uint32_t> words(numbers.size());
  // An exponent of -12 in the high byte, and a mantissa in the rest.
  std::ranges::transform(numbers, words.begin(), [](float number) {
    return 0xF4000000U | (static_cast<std::uint32_t>(std::lround(number * 4096)) & 0xFFFFFFU);
  });
  add(meshopt_encodeVertexBuffer(packed.data(), packed.size(), words.data(), count, 12), 12,
      R"("mode": "ATTRIBUTES", "filter": "EXPONENTIAL")",
      R"("type": "VEC3", "componentType": 5126)");
  std::iota(words.begin(), words.end(), 0);
  add(mode == "INDICES"
          ? meshopt_encodeIndexSequence(packed.data(), packed.size(), words.data(), count)
          : meshopt_encodeIndexBuffer(packed.data(), packed.size(), words.data(), count),
      2, R"("mode": ")" + mode + '"', R"("type": "SCALAR", "componentType": 5123)");
  return file.glb(R"("extensionsRequired": ["EXT_meshopt_compression"], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}])");
}

TEST(GltfMeshopt, EachModeGivesTheLevelBack) {
  expect_the_keep(level_in(meshopt_glb("TRIANGLES")));
  expect_the_keep(level_in(meshopt_glb("INDICES")));
}

TEST(GltfMeshopt, DamageIsRefused) {
  const auto with = [](std::string_view from, std::string_view to) {
    return reading(meshopt_glb("INDICES", from, to));
  };
  EXPECT_THAT(with(R"("byteOffset": 0)", R"("byteOffset": 4)"), fails_with("is damaged"));
  EXPECT_THAT(with(R"("byteStride": 12)", R"("byteStride": 13)"),
              fails_with("mode is unknown, or"));
  EXPECT_THAT(with(R"("byteStride": 2)", R"("byteStride": 0)"), fails_with("mode is unknown, or"));
  EXPECT_THAT(with("EXPONENTIAL", "QUATERNION"), fails_with("filter is unknown, or"));
  EXPECT_THAT(with(R"("count": )", R"("count": 2e7, "was": )"), fails_with("too few bytes"));
  EXPECT_THAT(with(R"("count": )", R"("count": 2e9, "was": )"), fails_with("more than 512 MiB"));
}

}  // namespace
}  // namespace veld::test
