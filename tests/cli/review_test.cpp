#include "cli/harness.hpp"

namespace veld::cli {
namespace {

/// A hall, a plank that is too narrow, and a room beyond it.
class LostGround : public CommandLine {
 protected:
  LostGround() {
    write("level.obj",
          "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf -4 -3 -2 -1\n"
          "v 20 0 7\nv 20 0 7.7\nv 24 0 7.7\nv 24 0 7\nf -4 -3 -2 -1\n"
          "v 24 0 0\nv 24 0 10\nv 32 0 10\nv 32 0 0\nf -4 -3 -2 -1\n");
    name_mesh("file='level.obj'");
  }

  void name_mesh(const std::string& attributes) const {
    write_scene("<world space='3d'><navmesh " + attributes +
                "/></world><species name='a'/><spawn species='a'/>");
  }

  static auto tells_of_the_plank() {
    return testing::ContainsRegex(
        "1\\. an area of [56][0-9] at [^ ]* is cut off by a passage that is too narrow at "
        "2[12][.0-9]*,0,7");
  }
};

TEST_F(LostGround, CheckAndBakeSayWhereAndDrawIt) {
  const Outcome checked = veld("check scene.xml --svg checked.svg");
  EXPECT_THAT(checked.err, tells_of_the_plank());
  EXPECT_EQ(checked.out, "scene.xml: ok\n");
  EXPECT_THAT(read("checked.svg"),
              testing::AllOf(tells_of_the_plank(), HasSubstr("class=\"cut-off\"")));
  EXPECT_EQ(shell("xmllint --noout checked.svg").status, 0);
  EXPECT_THAT(veld("bake scene.xml level.navmesh --svg baked.svg").err, tells_of_the_plank());
  EXPECT_EQ(read("baked.svg"), read("checked.svg"));
}

TEST_F(LostGround, ABakedMeshTellsTheCauseOnlyWhileItsLevelIsThere) {
  veld("bake scene.xml level.navmesh");
  name_mesh("file='level.navmesh'");
  EXPECT_THAT(veld("check scene.xml").err, tells_of_the_plank());
  std::filesystem::remove(path("level.obj"));
  EXPECT_THAT(veld("check scene.xml").err, HasSubstr("is cut off\n"));
}

TEST_F(LostGround, NothingIsSaidOfAWholeMesh) {
  name_mesh("file='level.obj' radius='0.1'");
  EXPECT_EQ(veld("check scene.xml").err, "");
}

TEST_F(LostGround, AMeshWithNoRadiusFitsItsSmallestWalker) {
  write_scene(
      "<world space='3d'><navmesh file='level.obj'/></world><species name='rat'>"
      "<body walks='true' radius='0.1'/></species><spawn species='rat'/>");
  EXPECT_EQ(veld("check scene.xml").err, "");
}

TEST_F(LostGround, CheckSaysWhatBakingAMeshOfTheFirstFormatAgainWouldGain) {
  std::filesystem::copy(VELD_SOURCE_DIR "/tests/nav/mesh/yard-1.navmesh", path("yard.navmesh"));
  name_mesh("file='yard.navmesh'");
  EXPECT_THAT(veld("check scene.xml").err, HasSubstr("agents will see across pits"));
}

TEST_F(LostGround, APictureNeedsOneMeshAndAFileOfItsOwn) {
  const std::set<std::string> before = files();
  EXPECT_THAT(veld("check farm.xml --svg a.svg", 2).err, HasSubstr("no navmesh to draw"));
  veld("check scene.xml scene.xml --svg a.svg", 2);
  veld("check scene.xml --svg level.obj", 2);
  veld("bake scene.xml level.navmesh --svg level.navmesh", 2);
  EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace veld::cli
