#include "io/meshes/baked.hpp"

#include "base/binary_file.hpp"
#include "nav/mesh/levels.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

namespace fs = std::filesystem;

/// Ten by ten, of which the half beyond x = 5 is mud.
constexpr std::string_view yard_obj =
    "v 0 0 0\nv 0 0 10\nv 5 0 10\nv 5 0 0\nv 10 0 10\nv 10 0 0\n"
    "f 1 2 3 4\nusemtl mud\nf 4 3 5 6\n";
constexpr std::string_view yard_recipe =
    "radius='0.5'><area name='mud' cost='4'/><link name='hop' from='1 0 1' to='9 0 9'/>";

class Baked : public testing::Test {
 protected:
  Baked() {
    folder_.write("levels/yard.obj", yard_obj);
    bake_navmesh(scene("levels/yard.obj", yard_recipe), file_);
  }

  /// `rest` is what follows the file in the element.
  fs::path scene(const std::string& mesh, std::string_view rest = ">") const {
    return folder_.write("scene.xml", "<scene version='1'><world space='3d'>\n<navmesh file='" +
                                          mesh + "' " + std::string(rest) + "</navmesh></world>" +
                                          R"(
      <species name='a'><body walks='true' speed='3'/>
        <brain><state name='go'><navigate at='8 0 9'/></state></brain></species>
      <spawn species='a' count='3' at='2 0 2' radius='1'/></scene>)");
  }

  static std::uint64_t hash_of(const fs::path& scene) {
    World world(load_scene(scene));
    for (int i = 0; i < 60; ++i) world.step();
    return world.hash();
  }

  Folder folder_;
  fs::path file_ = folder_ / "yard.navmesh";
};

TEST_F(Baked, AWorldRunsAsItDoesOnTheLevel) {
  const std::uint64_t built = hash_of(scene("levels/yard.obj", yard_recipe));
  ASSERT_NE(hash_of(scene("levels/yard.obj")), built);
  fs::remove(folder_ / "levels/yard.obj");
  EXPECT_EQ(hash_of(scene("yard.navmesh", yard_recipe)), built);
  EXPECT_EQ(hash_of(scene("yard.navmesh")), built);
  EXPECT_THAT(check_file(scene("yard.navmesh")), IsEmpty());
}

TEST_F(Baked, CostsDoorsAndLinksChangeWithNoNewBake) {
  const std::string other = "radius='0.5'><area name='mud' cost='9' open='false'/>";
  const auto mesh = load_scene(scene("yard.navmesh", other)).world.navmesh.data;
  EXPECT_EQ(mesh->areas.at(1).cost, 9);
  EXPECT_FALSE(mesh->areas.at(1).open);
  EXPECT_THAT(mesh->links, IsEmpty());
}

TEST_F(Baked, WhatWouldChangeThePolygonsIsRefusedUntilItIsBakedAgain) {
  const std::string recipe(yard_recipe);
  for (const auto& [rest, why] : std::vector<std::pair<std::string, std::string>>{
           {replaced(recipe, "0.5", "0.6"), "with radius 0.5, not 0.6"},
           {replaced(recipe, "radius='0.5'", ""), "with radius 0.5, not 0.4"},
           {"scale='2' " + recipe, "with scale 1, not 2"},
           {"up='z' " + recipe, "with up y, not z"},
           {"height='2' " + recipe, "with height 1.8, not 2"},
           {"climb='1' " + recipe, "with climb left out, not 1"},
           {"slope='30' " + recipe, "with slope 45, not 30"},
           {"cell='0.1' " + recipe, "with cell left out, not 0.1"},
           {"radius='0.5'>", "with other areas: \"mud\""},
           {replaced(recipe, "cost='4'", "walkable='false'"), "with another box or \"walkable\""},
           {replaced(recipe, "cost='4'", "from='0 0 0' to='1 1 1'"), "with another box"}}) {
    EXPECT_THAT(told(check_file(scene("yard.navmesh", rest))),
                testing::Contains(at("2:16", "was baked " + why)));
  }
  const std::string wider = replaced(recipe, "0.5", "0.6");
  const std::uint64_t built = hash_of(scene("levels/yard.obj", wider));
  EXPECT_EQ(bake_navmesh(scene("yard.navmesh", wider)), file_);
  EXPECT_EQ(hash_of(scene("yard.navmesh", wider)), built);
}

TEST_F(Baked, AChangedLevelIsNoticedButNotANewCommentOrLineEnd) {
  const fs::path bare = scene("yard.navmesh");
  folder_.write("levels/yard.obj", "# again\r\n" + replaced(std::string(yard_obj), "\n", "\r\n"));
  EXPECT_THAT(check_file(bare), IsEmpty());
  folder_.write("levels/yard.obj", "v 1 2");
  EXPECT_THAT(told(check_file(bare)), ElementsAre(HasSubstr("may be stale")));
  folder_.write("levels/yard.obj", replaced(std::string(yard_obj), "v 10 0 0", "v 12 0 0"));
  EXPECT_THAT(told(check_file(bare)), ElementsAre(HasSubstr("yard.obj\" has changed since")));

  bake_navmesh(bare);
  EXPECT_THAT(check_file(bare), IsEmpty());
  const std::uint64_t baked = hash_of(bare);
  EXPECT_EQ(baked, hash_of(scene("levels/yard.obj", yard_recipe)));
}

TEST_F(Baked, EveryCutAndEveryChangedByteIsRefused) {
  const std::string whole = contents(file_);
  for (std::size_t i = 1; i < whole.size(); ++i) {
    folder_.write("bad.navmesh", whole.substr(0, i));
    ASSERT_THAT([&] { return load_navmesh(folder_ / "bad.navmesh"); }, fails_with("cut off"));
    std::string changed = whole;
    changed[i] = static_cast<char>(~changed[i]);
    folder_.write("bad.navmesh", changed);
    ASSERT_THAT([&] { return load_navmesh(folder_ / "bad.navmesh"); }, fails_with("bad.navmesh"));
  }
}

TEST_F(Baked, ANewerFileIsRefused) {
  const Bytes newer = wrap_file({"VELDMESH", "mesh", baked_version + 1}, {});
  folder_.write("yard.navmesh", {reinterpret_cast<const char*>(newer.data()), newer.size()});
  EXPECT_THAT(told(check_file(scene("yard.navmesh"))),
              testing::Contains(HasSubstr("use a newer Veld")));
}

TEST_F(Baked, AFailedBakeChangesNoFile) {
  const std::string before = contents(file_);
  const fs::path source = scene("levels/yard.obj");
  EXPECT_THAT([&] { bake_navmesh(source, folder_ / "levels/yard.obj"); }, fails_with(".navmesh"));
  EXPECT_THAT([&] { bake_navmesh(source); }, fails_with("name one to write"));
  EXPECT_THAT([&] { bake_navmesh(folder_.write("none.xml", in_scene("")), file_); },
              fails_with("no <navmesh>"));
  EXPECT_THROW(bake_navmesh(scene("yard.navmesh", "radius='50'>")), Error);
  EXPECT_THROW(save_navmesh({}, file_), Error);
  EXPECT_EQ(contents(folder_ / "levels/yard.obj"), yard_obj);
  EXPECT_EQ(contents(file_), before);
}

TEST_F(Baked, AGamesOwnPolygonsComeBackAndTakeNoSettings) {
  const MeshData own = Plan(std::vector<std::string>(10, "...m......")).data();
  save_navmesh(own, file_);
  const MeshData loaded = load_navmesh(file_);
  ASSERT_EQ(loaded.polygons.size(), own.polygons.size());
  for (std::size_t i = 0; i < own.polygons.size(); ++i) {
    EXPECT_EQ(loaded.polygons[i].corners, own.polygons[i].corners);
    EXPECT_EQ(loaded.polygons[i].neighbours, own.polygons[i].neighbours);
    EXPECT_EQ(loaded.polygons[i].area, own.polygons[i].area);
  }
  EXPECT_THAT(check_file(scene("yard.navmesh")), IsEmpty());
  EXPECT_THAT(told(check_file(scene("yard.navmesh", "radius='1'>"))),
              testing::Contains(HasSubstr("knows of no level")));
}

TEST_F(Baked, AFileOfVersion1IsStillRead) {
  fs::copy_file(VELD_SOURCE_DIR "/tests/nav/mesh/yard-1.navmesh", folder_ / "old.navmesh");
  EXPECT_THAT(check_file(scene("old.navmesh", yard_recipe)), IsEmpty());
  const NavMesh mesh(load_navmesh(folder_ / "old.navmesh"));
  // It keeps the radius from the edge, and up to two cells more.
  EXPECT_NEAR(mesh.bounds()[0].x, 0.75, 0.25);
  EXPECT_NEAR(mesh.bounds()[1].z, 9.25, 0.25);
  EXPECT_EQ(mesh.areas()[1].cost, 4);
  EXPECT_EQ(mesh.links()[0].name, "hop");
  folder_.write("levels/yard.obj", replaced(std::string(yard_obj), "mud", "bog"));
  EXPECT_THAT(told(check_file(scene("old.navmesh"))), ElementsAre(HasSubstr("has changed")));
}

TEST(Guards, TheirBakedMeshIsInStepWithItsLevel) {
  const fs::path scenes = VELD_SOURCE_DIR "/scenes";
  EXPECT_THAT(told(check_file(scenes / "guards.xml")), IsEmpty());
  // A level that is not found raises no warning.
  EXPECT_TRUE(equivalent(read_baked(scenes / "maps/keep.navmesh").inputs.value().level,
                         scenes / "maps/keep.obj"));
}

}  // namespace
}  // namespace veld::test
