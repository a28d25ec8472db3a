#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "cli/harness.hpp"
#include "veld/network_file.hpp"

namespace veld::cli {
namespace {

class Train : public CommandLine {
 protected:
  Train() {
    std::string table = "heat,wind,act\n";
    for (int i = 0; i < 100; ++i) {
      const bool calm = (i % 10 < 5) == (i / 10 < 5);
      table += std::to_string(i % 10) + "," + std::to_string(i / 10 * 100) +
               (calm ? ",rest\n" : ",run\n");
    }
    write("table.csv", table);
  }

  /// A walker that starts at x = 0, at 10 steps a second. It has no weights yet.
  void write_walker(const std::string& brain = "", const std::string& attributes = "") const {
    write_scene(R"(<world size="100 100" rate="10"/><species name="walker" )" + attributes + R"(>
      <params life="100"/><body speed="2" response="0"/>
      <network name="mind" file="mind.onnx" hidden="3">
        <input name="place" value="x / 10"/><output name="east"/><output name="west"/>
      </network>
      <brain><die when="time > life"/>)" +
                brain + R"(
        <state name="walk"><seek at="x + 9 * (mind.east - mind.west), y"/></state>
      </brain></species>
      <spawn species="walker" count="2" at="0 0"/>)");
  }

  nlohmann::json json_of(const std::string& arguments) const {
    return nlohmann::json::parse(veld(arguments + " --json").out);
  }
};

const std::string on_table = "train --examples table.csv --label act --batch 16 --threads 1 ";
const std::string evolving =
    "train scene.xml --fitness x --seconds 0.5 --population 6 --trials 1 "
    "--held-out-trials 1 ";

TEST_F(Train, LearnsAPlainTableAndDrawsItsCurve) {
  const auto result = json_of(on_table + "--rounds 60 --rate 0.05 --out a.onnx --curve a.svg");
  EXPECT_EQ(result["outputs"], nlohmann::json({"rest", "run"}));
  EXPECT_EQ(result["curve"].size(), 60);
  const Network network = load_network(path("a.onnx"));
  EXPECT_GT(evaluate(network, std::array{1.0F, 100.0F})[0], 0.9);
  EXPECT_GT(evaluate(network, std::array{8.0F, 100.0F})[1], 0.9);
  EXPECT_GT(json_of("train --examples table.csv --label act --from a.onnx --score")["score"], 0.95);

  pugi::xml_document curve;
  ASSERT_TRUE(curve.load_file(path("a.svg").c_str()));
  EXPECT_EQ(curve.select_nodes("//g[@class='curve']").size(), 2);
  EXPECT_THAT(files(), ElementsAre("a.onnx", "a.svg", "farm.xml", "table.csv"));
}

TEST_F(Train, AFitnessOfOneIsTheSecondsAlive) {
  write_walker();
  save_network(random_network(std::array{1U, 2U}, Activation::tanh, 1), path("mind.onnx"));
  const std::string scoring = "train scene.xml --fitness 1 --score --held-out-trials 1 --seconds 3";
  EXPECT_EQ(json_of(scoring)["score"], 3);
  EXPECT_NEAR(json_of(scoring + " --set walker.life=1.25")["score"], 1.25, 0.1);
}

TEST_F(Train, KeepsAModelOfWhichTheSceneUsesAPartAndStartsFromThatPart) {
  write_walker();
  save_network(random_network(std::array{1U, 2U, 5U}, Activation::gelu, 1), path("mind.onnx"));
  std::string scene = read("scene.xml");
  write("scene.xml", scene.insert(scene.find("file="), R"(model-outputs="values2" )"));
  EXPECT_THAT(veld(evolving + "--rounds 1", 2).err, HasSubstr("name another with --out"));
  EXPECT_THAT(veld(evolving + "--rounds 1 --out ./mind.onnx", 2).err, HasSubstr("name another"));
  veld(evolving + "--rounds 1 --from mind.onnx --out part.onnx");
  const Network part = load_network(path("part.onnx"));
  EXPECT_EQ(shape_of(part), "1-2");
  EXPECT_EQ(part.layers[0].activation, Activation::gelu);
}

TEST_F(Train, EvolvesAScenesNetworkAndResumesToTheSameBitsOnOtherThreads) {
  write_walker();
  veld(evolving + "--rounds 6 --threads 1");
  const std::vector<float> outputs = evaluate(load_network(path("mind.onnx")), std::array{0.0F});
  EXPECT_GT(outputs[0], outputs[1]);

  veld(evolving + "--rounds 2 --threads 3 --checkpoint kept --out b.onnx");
  EXPECT_NE(read("b.onnx"), read("mind.onnx"));
  veld(evolving + "--rounds 6 --threads 2 --checkpoint kept --out b.onnx --resume");
  EXPECT_EQ(read("b.onnx"), read("mind.onnx"));
}

TEST_F(Train, AnInterruptKeepsTheCheckpointAndTheOldNetwork) {
  write("a.onnx", "precious");
  const std::string training = on_table + "--out a.onnx ";
  const Outcome outcome =
      shell("veld " + training +
            "--rounds 1000000 & while kill -0 $! && [ ! -e a.onnx.checkpoint ]; "
            "do sleep 0.02; done; kill $!; wait $!");
  ASSERT_EQ(outcome.status, 128 + 15);
  EXPECT_EQ(read("a.onnx"), "precious");
  EXPECT_THAT(outcome.err, HasSubstr("is in a.onnx.checkpoint"));
  EXPECT_THAT(veld(training, 1).err, HasSubstr("go on with --resume, or delete it"));
  EXPECT_THAT(veld(training + "--resume --seed 2", 1).err, HasSubstr("other options"));

  const std::string rounds =
      "--rounds " + std::to_string(load_checkpoint(path("a.onnx.checkpoint")).curve.size() + 2);
  veld(training + rounds + " --resume");
  veld(on_table + rounds + " --out unbroken.onnx");
  EXPECT_EQ(read("a.onnx"), read("unbroken.onnx"));
  EXPECT_FALSE(files().contains("a.onnx.checkpoint"));
}

TEST_F(Train, AFailureKeepsTheLastCheckpoint) {
  write_walker();
  const std::string training = evolving + "--checkpoint kept ";
  veld(training + "--rounds 2");
  const std::string kept = read("kept");
  const std::string network = read("mind.onnx");

  write_walker(R"(<breed/>)", R"(limit="5")");
  const Outcome crowded = veld(training + "--rounds 4 --resume", 1);
  EXPECT_THAT(crowded.err, HasSubstr("limit"));
  EXPECT_THAT(crowded.err, HasSubstr("The checkpoint of round 2 is in kept"));
  write_walker();
  EXPECT_THAT(veld(training + "--from kept --rate 1e9 --spread 1e9", 1).err, HasSubstr("diverged"));
  EXPECT_EQ(read("kept"), kept);
  EXPECT_EQ(read("mind.onnx"), network);
}

TEST_F(Train, AMistakeIsToldBeforeAnythingIsWritten) {
  write_walker();
  save_network(random_network(std::array{4U, 2U}, Activation::tanh, 1), path("wide.onnx"));
  const std::set<std::string> before = files();
  EXPECT_THAT(veld("train scene.xml --examples table.csv --label act", 1).err,
              HasSubstr("table.csv:1:1: no column \"place\""));
  EXPECT_THAT(veld(evolving + "--from wide.onnx", 1).err,
              HasSubstr("is a 4-2 network, but there are 1 input (place)"));
  EXPECT_THAT(veld(evolving + "--network walker.mnid", 1).err,
              HasSubstr("did you mean \"walker.mind\""));
  EXPECT_THAT(veld("train scene.xml --fitness sped", 1).err, HasSubstr("did you mean \"speed\""));
  EXPECT_THAT(veld("train scene.xml --fitness '1 / (x - x)'", 1).err, HasSubstr("keep it finite"));
  EXPECT_THAT(veld(on_table + "--out nowhere/a.onnx", 1).err, HasSubstr("nowhere/a.onnx"));
  EXPECT_THAT(veld(on_table + "--out table.csv", 2).err, HasSubstr("would overwrite"));
  EXPECT_THAT(veld("train scene.xml --fitness 1 --population 10002", 2).err, HasSubstr("10000"));
  EXPECT_EQ(files(), before);
}

TEST_F(Train, ANetworkWhoseInputsHaveChangedCanBeTrainedAgain) {
  write_walker();
  save_network(random_network(std::array{4U, 2U}, Activation::tanh, 1), path("mind.onnx"));
  veld("check scene.xml", 1);
  veld(evolving + "--rounds 1");
  veld("check scene.xml");
}

TEST_F(Train, ATraceCanBeMadeBeforeTheNetworkIsTrained) {
  write_walker();
  veld("run scene.xml --steps 2 --trace trace.csv --inputs walker.mind");
  EXPECT_THAT(read("trace.csv"),
              testing::StartsWith("step,time,id,species,state,x,y,z,vx,vy,vz,x / 10\n"));
  const auto result =
      json_of("train scene.xml --examples trace.csv --target vx --target vy --rounds 1");
  EXPECT_EQ(result["shape"], "1-3-2");
  veld("run scene.xml --steps 2");
}

TEST_F(Train, TheShippedRecruitChoosesAsVeteransDoOnASeedThatItNeverSaw) {
  const std::string scene = VELD_SOURCE_DIR "/scenes/skirmish.xml ";
  veld("run " + scene +
       "--seed 9 --spawn recruit=0 --spawn veteran=100 --seconds 15 --every 30 "
       "--trace trace.csv --inputs recruit.mind");
  for (const std::string state : {"flock", "chase", "evade"}) {
    const auto result = json_of("train " + scene +
                                "--examples trace.csv --where species=veteran --score "
                                "--where state=" +
                                state);
    EXPECT_GT(result["score"], 0.85) << state;
  }
  EXPECT_GE(
      json_of("train " + scene + "--examples trace.csv --where species=veteran --score")["score"],
      0.95);
}

TEST_F(Train, TheShippedDeerOutlivesOneThatFleesOnSeedsThatItNeverSaw) {
  const std::string scoring = "train " VELD_SOURCE_DIR
                              "/scenes/evolved-deer.xml --fitness 1 --score "
                              "--seconds 30 --seed 5000 --held-out-trials 6 --set deer.evolved=";
  const double fleeing = json_of(scoring + "0")["score"];
  EXPECT_GT(fleeing, 5);
  EXPECT_GE(json_of(scoring + "1")["score"], 1.5 * fleeing);
}

}  // namespace
}  // namespace veld::cli
