// A scene with every kind of file beside it: none is overwritten, and all can be moved together.
#include <array>
#include <map>

#include "cli/harness.hpp"
#include "veld/io.hpp"
#include "veld/network_file.hpp"

namespace veld::cli {
namespace {

class Project : public CommandLine {
 protected:
  Project() {
    std::filesystem::create_directories(path("game/parts"));
    const std::array<float, 9> corners{0, 0, 0, 0, 0, 6, 6, 0, 0};
    write("game/parts/floor.bin", {reinterpret_cast<const char*>(corners.data()), sizeof(corners)});
    write("game/parts/floor.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"uri": "floor.bin", "byteLength": 36}]})");
    write("game/parts/kinds.xml", R"(<scene version="1"><species name="a">
      <network name="mind" file="mind.onnx"><input name="i" value="x"/><output name="o"/></network>
      <network name="other" file="other.onnx"><input name="i" value="x"/><output name="o"/></network>
      <brain><state name="s"><die when="mind.o + other.o > 99"/></state></brain></species></scene>)");
    for (const char* file : {"game/parts/mind.onnx", "game/parts/other.onnx"}) {
      save_network(random_network(std::array{1U, 1U}, Activation::tanh, 1), path(file));
    }
    write("game/table.csv", "i,o\n1,2\n2,3\n3,4\n4,5\n5,6\n");
    write_top("floor.gltf");
    veld("bake game/top.xml game/parts/floor.navmesh");
    write_top("floor.navmesh");
  }

  void write_top(const std::string& mesh) const {
    write("game/top.xml", R"(<scene version="1"><world space="3d"><navmesh file="parts/)" + mesh +
                              R"("/></world><include file="parts/kinds.xml"/></scene>)");
  }

  std::map<std::string, std::string> everything() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path(""))) {
      if (entry.is_regular_file()) all[entry.path().string()] = read(entry.path().string());
    }
    return all;
  }

  void expect_refusal(const std::string& call) const {
    const auto before = everything();
    EXPECT_THAT(veld(call, 2).err, HasSubstr("would overwrite")) << call;
    EXPECT_EQ(everything(), before) << call;
  }

  const std::string training_ =
      "train game/top.xml --network a.mind --examples game/table.csv --target o --rounds 1 ";
};

TEST_F(Project, NoCommandOverwritesAFileThatTheSceneDependsOn) {
  for (const std::string file : {"top.xml", "parts/kinds.xml", "parts/floor.navmesh",
                                 "parts/floor.gltf", "parts/floor.bin", "parts/mind.onnx"}) {
    for (const std::string& call :
         {std::string("run game/top.xml --steps 1 --record "),
          std::string("run game/top.xml --steps 1 --inputs a.mind --trace "),
          std::string("convert game/top.xml "), std::string("convert --encoding gbk game/top.xml "),
          std::string("check --graph game/top.xml --svg "),
          std::string("sweep game/top.xml --steps 1 --measure a.alive --out "),
          training_ + "--out new.onnx --curve ", training_ + "--out new.onnx --checkpoint "}) {
      if (file != "top.xml" || call.find("--encoding") == std::string::npos) {
        expect_refusal(call + "game/" + file);
      }
    }
  }
  expect_refusal(
      "path game/parts/floor.navmesh --from 1,0,1 --to 2,0,2 --svg game/parts/floor.bin");
}

TEST_F(Project, BakeWritesItsOwnMeshAndThroughNoLinkToAnotherFile) {
  for (const char* file : {"floor.gltf", "floor.bin", "mind.onnx"}) {
    std::filesystem::create_symlink(file, path("game/parts/link.navmesh"));
    expect_refusal("bake game/top.xml game/parts/link.navmesh");
    std::filesystem::remove(path("game/parts/link.navmesh"));
  }
  veld("bake game/top.xml");
  veld("bake game/top.xml ./game/parts/../parts/floor.navmesh");
}

TEST_F(Project, TrainWritesItsOwnNetworkAndNoOther) {
  std::filesystem::copy(path("game/parts/mind.onnx"), path("start.onnx"));
  expect_refusal(training_ + "--out game/parts/other.onnx --from game/parts/other.onnx");
  expect_refusal(training_ +
                 "--out a --from game/parts/mind.onnx --checkpoint game/parts/mind.onnx");
  expect_refusal(training_ + "--from start.onnx --curve start.onnx");
  expect_refusal(training_ + "--curve game/table.csv");
  veld(training_ + "--from start.onnx --out ./start.onnx");
  veld(training_ + "--from game/parts/mind.onnx");
  EXPECT_EQ(read("start.onnx"), read("game/parts/mind.onnx"));
}

TEST_F(Project, TheWeightsBesideANetworkAreKeptEvenWhileItIsTrained) {
  for (const std::string file : {"external.onnx", "external.onnx.data"}) {
    std::filesystem::copy(VELD_SOURCE_DIR "/tests/io/networks/pytorch/" + file,
                          path("game/parts/" + file));
  }
  std::filesystem::rename(path("game/parts/external.onnx"), path("game/parts/mind.onnx"));
  expect_refusal(training_ + "--curve game/parts/external.onnx.data");
}

TEST_F(Project, WhatIsWrittenNamesItsFilesFromItsOwnFolder) {
  std::filesystem::create_directory(path("game/out"));
  std::filesystem::create_directory_symlink("game/out", path("shortcut"));
  std::filesystem::create_directory_symlink("game", path("alias"));
  veld("convert '" + path("game/top.xml").string() + "' game/beside.xml");
  veld("convert alias/top.xml game/out/below.xml");
  veld("convert game/out/../top.xml shortcut/linked.xml");
  save_scene(load_scene(path("game/top.xml")), path("game/out/saved.xml"));
  EXPECT_THAT(read("game/beside.xml"), HasSubstr(R"(file="parts/floor.navmesh")"));
  EXPECT_THAT(read("game/out/below.xml"), HasSubstr(R"(file="../parts/mind.onnx")"));
  EXPECT_EQ(read("game/out/linked.xml"), read("game/out/below.xml"));
  EXPECT_EQ(read("game/out/saved.xml"), read("game/out/below.xml"));
  EXPECT_EQ(shell("cd game && veld convert top.xml /dev/stdout").out, read("game/beside.xml"));

  std::filesystem::rename(path("game"), path("moved"));
  veld("check moved/beside.xml moved/out/below.xml");
  veld("bake moved/out/below.xml");
}

TEST_F(Project, ALinkedFolderInItIsNamedByItsLink) {
  std::filesystem::rename(path("game/parts"), path("store"));
  std::filesystem::create_directory_symlink(path("store"), path("game/parts"));
  veld("convert game/top.xml game/out.xml");
  EXPECT_THAT(read("game/out.xml"), HasSubstr(R"(file="parts/mind.onnx")"));
}

TEST_F(Project, NoOutputHoldsTheAuthorsFolders) {
  const std::string top = "'" + path("game/top.xml").string() + "'";
  veld("run " + top + " --steps 1 --save a --record b --svg c");
  veld("convert " + top + " d");
  veld("bake " + top);
  const std::string folder = path("").parent_path().parent_path().filename().string();
  for (const auto& [file, bytes] : everything()) EXPECT_THAT(bytes, Not(HasSubstr(folder))) << file;
}

}  // namespace
}  // namespace veld::cli
