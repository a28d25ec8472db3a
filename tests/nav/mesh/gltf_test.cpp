#include "nav/mesh/gltf_file.hpp"

namespace veld::test {
namespace {

/// A square of side 2: its corners, then the indices of two triangles.
const std::string square_buffer = bytes_of<float>({0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0}) +
                                  bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3});
const std::string square_json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "yard", "children": [1]}, {"name": "slab", "mesh": 0}],
  "materials": [{"name": "mud"}], "images": [{"uri": "missing.png"}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
  "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
  "buffers": [{"byteLength": 60}]})";

std::string glb_with(std::string_view from, std::string_view to) {
  return glb_of(replaced(square_json, from, to), square_buffer);
}

std::string glb_with_member(const std::string& member) {
  return glb_with(R"("scenes")", member + R"(, "scenes")");
}

TEST(Gltf, IsReadFromGlbOrWithABufferBeside) {
  const Level level = level_in(glb_of(square_json, square_buffer));
  EXPECT_EQ(floor_size(level), 4);
  EXPECT_THAT(level.parts.at(level.triangles.at(0).part), ElementsAre("mud", "slab", "yard"));

  const Folder folder;
  const auto file =
      folder.write("a.gltf", replaced(square_json, "60}", R"(60, "uri": "a%20b.bin"})"));
  EXPECT_THAT([&] { return load_level(file); }, fails_with("a b.bin"));
  folder.write("a b.bin", square_buffer.substr(0, 50));
  EXPECT_THAT([&] { return load_level(file); }, fails_with("cut off"));
  folder.write("a b.bin", square_buffer);
  EXPECT_EQ(floor_size(load_level(file)), 4);
}

TEST(Gltf, NodesMoveTheirChildren) {
  std::string json = replaced(square_json, R"("children")", R"("translation": [10, 1, 0],
      "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [3, 1, 1], "children")");
  json = replaced(json, R"("mesh": 0)",
                  R"("mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,5,1])");
  // (2, 0, 2) is shifted to (3, 0, 7), scaled to (9, 0, 7) and turned to (7, 0, -9).
  EXPECT_THAT(level_in(glb_of(json, square_buffer)).triangles.at(0).corners[2],
              is_near(Vec3{17, 1, -9}, 1e-5));
  EXPECT_EQ(floor_size(level_in(glb_with(R"("children")", R"("scale": [-1, 1, 1], "children")"))),
            4);
}

TEST(Gltf, ReadsFansStripsAndSparseAccessors) {
  EXPECT_EQ(floor_size(level_in(glb_with(R"("indices": 1)", R"("mode": 6)"))), 4);
  // In this order of corners, a strip's second triangle is folded over.
  EXPECT_EQ(floor_size(level_in(glb_with(R"("indices": 1)", R"("mode": 5)"))), 0);
  const Level sparse = level_in(glb_with(R"("VEC3")", R"("VEC3", "sparse": {"count": 1,
      "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0, "byteOffset": 36}})"));
  EXPECT_EQ(sparse.triangles.at(0).corners[0], (Vec3{2, 0, 0}));
}

TEST(Gltf, ADamagedFileIsRefused) {
  const std::string whole = glb_of(square_json, square_buffer);
  for (std::size_t size = 4; size < whole.size(); size += 13) {
    EXPECT_THAT(reading(whole.substr(0, size)), fails_with("cut off"));
  }
  EXPECT_THAT(reading(square_json.substr(0, 200)), fails_with("cut off"));
  EXPECT_THAT(reading(glb_with(R"("count": 4)", R"("count": 5)")), fails_with("past the end"));
  EXPECT_THAT(reading(glb_with(R"("count": 4)", R"("count": 3)")), fails_with("a vertex that"));
  EXPECT_THAT(reading(glb_with("[1]", "[0]")), fails_with("in the scene twice"));
  EXPECT_THAT(reading(glb_with("[1]", R"([1], "scale": [null, 1, 1])")),
              fails_with("nodes[0].scale[0] is not a number"));
  EXPECT_THAT(reading(glb_with("[1]", "[7]")),
              fails_with("nodes[0].children[0] is 7, but there is no nodes[7]"));
  EXPECT_THAT(reading(glb_with(R"("indices": 1)", R"("indices": 9)")), fails_with("accessor"));
  EXPECT_THAT(reading(glb_with(R"("indices": 1)", R"("mode": 1)")), fails_with("no triangles"));
  EXPECT_THAT(reading("{\"extras\": " + repeated("[", 100000)), fails_with("cut off"));
}

TEST(Gltf, IndicesMayBeWrittenAsDecimalsButMustBeWhole) {
  std::string json = square_json;
  for (const std::string number : {": 0}", ": 0,", ": 1,", ": 4,", ": 5123,", "[1]", "[0]"}) {
    json = replaced(json, number, number.substr(0, number.size() - 1) + ".0" + number.back());
  }
  const Level level = level_in(glb_of(replaced(json, "48", "4.8e1"), square_buffer));
  EXPECT_EQ(floor_size(level), 4);
  EXPECT_THAT(level.parts.at(0), ElementsAre("mud", "slab", "yard"));
  for (const std::string wrong : {"0.5", "\"0\"", "-2", "[0]", "1e30"}) {
    EXPECT_THAT(reading(glb_with(R"("mesh": 0)", R"("mesh": )" + wrong)),
                fails_with("nodes[1].mesh is "));
  }
  EXPECT_THAT(reading(glb_with("[1]", "1")), fails_with("nodes[0].children is not an array"));
}

TEST(Gltf, WhatHoldsNoGeometryMayHoldAnything) {
  for (const std::string member :
       {R"("extras": {"rotation": [0, 0, 0, "XYZ"], "scale": [null], "mesh": "a"})",
        R"("cameras": [{}], "animations": [7], "textures": [{"source": 9}], "skins": [{}])",
        R"("extensionsUsed": ["ACME_anything"])",
        R"("extensionsRequired": ["KHR_texture_basisu", "KHR_materials_unlit"])"}) {
    EXPECT_EQ(floor_size(level_in(glb_with_member(member))), 4) << member;
  }
  EXPECT_EQ(floor_size(level_in(glb_with("60}", R"(60}, {"byteLength": 9, "uri": "gone.bin"})"))),
            4);
}

TEST(Gltf, AnotherVersionOrAnUnknownRequiredExtensionIsNamed) {
  EXPECT_THAT(reading(glb_with_member(R"("extensionsRequired": ["CESIUM_RTC"])")),
              fails_with("requires the extension \"CESIUM_RTC\""));
  EXPECT_THAT(reading(R"({"asset": {}, "scenes": {"s": {}}, "nodes": {"n": {}}})"),
              fails_with("version 1 of glTF"));
  EXPECT_THAT(reading(glb_with("2.0", "3.0")), fails_with("version \"3.0\""));
  EXPECT_THAT(reading(glb_with(R"("2.0")", R"("2.1", "minVersion": "2.1")")),
              fails_with("version \"2.1\""));
  EXPECT_EQ(floor_size(level_in(glb_with("2.0", "2.1"))), 4);
  EXPECT_THAT(reading(R"({"layers": []})"), fails_with("JSON, but not glTF"));
  EXPECT_THAT(reading("{\n\"asset\": {},\n}"), fails_with("line 3"));
}

TEST(Gltf, AUriIsPercentEncodedOrData) {
  const Folder folder;
  const auto load = [&](const std::string& uri) {
    return load_level(
        folder.write("a.gltf", replaced(square_json, "60}", R"(60, "uri": ")" + uri + "\"}")));
  };
  folder.write("bin/a+b 100%.bin", square_buffer);
  folder.write("a.png", square_buffer);
  for (const std::string uri :
       {"bin/a+b%20100%25.bin", "./bin/a%2bb 100%.bin", "a.png",
        "data:application/"
        "gltf-buffer;base64,"
        "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAAAAAABAAAAAQAAAAAAAAAAAAAABAAIAAAACAAMA"}) {
    EXPECT_EQ(floor_size(load(uri)), 4) << uri;
  }
  EXPECT_THAT([&] { return load("data:;base64,A*"); }, fails_with("buffers[0].uri is damaged"));
  EXPECT_THAT([&] { return load("bin"); }, fails_with("bin"));
}

TEST(Gltf, OnlyTheDefaultSceneIsRead) {
  const std::string scenes = R"("scenes": [{"nodes": [0]}])";
  const auto names = [&](const std::string& instead) {
    return level_in(glb_with(scenes, instead)).parts;
  };
  const std::string two = R"("scenes": [{"nodes": [0]}, {"nodes": [1]}])";
  EXPECT_THAT(names(two + R"(, "scene": 1)"), ElementsAre(ElementsAre("mud", "slab")));
  EXPECT_THAT(names(two), ElementsAre(ElementsAre("mud", "slab", "yard")));
  EXPECT_THAT(names(R"("scenes": [])"), ElementsAre(ElementsAre("mud", "slab", "yard")));
}

TEST(Gltf, ADoubleSidedFloorIsGroundEitherWayUp) {
  const std::string json = replaced(square_json, R"("children")",
                                    R"("rotation": [1, 0, 0, 0], "scale": [5, 1, 5], "children")");
  const Folder folder;
  const auto level = folder.write(
      "a.glb", glb_of(replaced(json, R"("mud")", R"("mud", "doubleSided": true)"), square_buffer));
  const NavMesh mesh(build_navmesh(load_level(level), {.areas = {{"mud"}}}));
  EXPECT_EQ(mesh.area_at(mesh.locate({5, 0, -5})).name, "mud");

  bake_navmesh(folder.write("a.xml", in_scene("<world space='3d'><navmesh file='a.glb'/></world>")),
               folder / "a.navmesh");
  folder.write("a.glb", glb_of(json, square_buffer));
  EXPECT_THAT([&] { return build_navmesh(load_level(level)); }, fails_with("flip the normals"));
  std::vector<Diagnostic> warnings;
  static_cast<void>(load_navmesh(folder / "a.navmesh", &warnings));
  EXPECT_THAT(told(warnings), ElementsAre(HasSubstr("has changed")));
}

/// Accessor 0 is the corners of a square of side 2, and 1 the indices of its two triangles.
GltfFile square_file() {
  GltfFile file;
  file.add<float>("VEC3", {0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0});
  file.add<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
  return file;
}

TEST(Gltf, MorphTargetsHaveTheWeightsOfTheNodeOrElseOfTheMesh) {
  GltfFile file = square_file();
  file.add<float>("VEC3", {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0});
  file.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 4, 0, 0, 4, 0, 0});
  const Level level =
      level_in(file.glb(R"("nodes": [{"mesh": 0}, {"mesh": 0, "weights": [-2, 0, 0]}],
      "meshes": [{"weights": [3, 1, 0.5], "primitives": [{"attributes": {"POSITION": 0}, "indices": 1,
                  "targets": [{"POSITION": 2}, {"NORMAL": 2}, {"POSITION": 3}]}]}])"));
  EXPECT_EQ(level.triangles.at(0).corners[2], (Vec3{4, 3, 2}));
  EXPECT_EQ(level.triangles.at(2).corners[2], (Vec3{2, -2, 2}));
}

TEST(Gltf, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  GltfFile file = square_file();
  file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0});
  file.add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.25F, 0.75F, 0, 0, 1, 0, 0, 0});
  file.add<float>("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -3, 0, 0, 1,
                           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1});
  const std::string json = R"("nodes": [{"mesh": 0, "skin": 0, "translation": [50, 50, 50]},
      {"translation": [10, 0, 0], "children": [2]}, {"translation": [0, 4, 0]}],
      "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1}]}])";
  EXPECT_THAT(level_in(file.glb(json)).triangles.at(0).corners,
              ElementsAre(Vec3{7, 0, 0}, Vec3{10, 4, 2}, Vec3{11.25F, 3, 2}));
  EXPECT_THAT(reading(file.glb(replaced(json, "[1, 2]", "[1]"))),
              fails_with("a joint that its skin lacks"));
}

TEST(Gltf, QuantizedPositionsMayBeNormalizedAndPadded) {
  GltfFile file;
  const std::string view = file.add_view(
      bytes_of<std::int16_t>({0, 0, 0, 9, 0, 0, 32767, 9, -32768, 0, 0, 9}), R"("byteStride": 8)");
  file.add_accessor(
      R"("componentType": 5122, "normalized": true, "type": "VEC3", "count": 3, "bufferView": )" +
      view);
  const Level level = level_in(file.glb(R"("extensionsRequired": ["KHR_mesh_quantization"],
      "nodes": [{"mesh": 0, "scale": [8, 8, 8]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])"));
  EXPECT_THAT(level.triangles.at(0).corners, ElementsAre(Vec3{}, Vec3{0, 0, 8}, Vec3{-8, 0, 0}));
}

std::string instanced(const std::string& attributes) {
  return R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
      "nodes": [{"mesh": 0, "translation": [0, 5, 0], "scale": [2, 2, 2],
                 "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {)" +
         attributes + "}}}}]";
}

TEST(Gltf, InstancesAreScaledTurnedAndMovedWithinTheirNode) {
  GltfFile file = square_file();
  file.add<float>("VEC3", {10, 0, 0, 20, 0, 0});
  file.add<std::int8_t>("VEC4", {0, 90, 0, 90, 0, 0, 0, 127}, R"("normalized": true)");
  file.add<float>("VEC3", {3, 1, 1, -1, 1, 1});
  const Level level =
      level_in(file.glb(instanced(R"("TRANSLATION": 2, "ROTATION": 3, "SCALE": 4, "_ID": 1)")));
  ASSERT_EQ(level.triangles.size(), 4);
  // (2, 0, 2) is scaled to (6, 0, 2), turned to (2, 0, -6) and moved to (12, 0, -6).
  EXPECT_THAT(level.triangles[0].corners[2], is_near(Vec3{24, 5, -12}, 1e-5));
  EXPECT_NEAR(floor_size(level), 4 * (12 + 4), 1e-4);
  EXPECT_THAT(reading(file.glb(instanced(R"("TRANSLATION": 2, "SCALE": 0)"))),
              fails_with("differ in their counts"));
}

TEST(Gltf, ASmallFileCannotAskForTooMuch) {
  GltfFile file = square_file();
  file.add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 2000000000)");
  EXPECT_THAT(reading(file.glb(instanced(R"("TRANSLATION": 2)"))),
              fails_with("at most 10000000 triangles"));
  EXPECT_THAT(
      reading(file.glb(
          R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 2}}]}])")),
      fails_with("at most 10000000 triangles"));
}

}  // namespace
}  // namespace veld::test
