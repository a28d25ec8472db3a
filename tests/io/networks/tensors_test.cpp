// Choosing among a model's inputs and outputs, and imported networks in a world.
#include "io/networks/models.hpp"
#include "io/support.hpp"
#include "learn/reference.hpp"
#include "veld/snapshot.hpp"
#include "veld/world.hpp"

namespace veld::test {
namespace {

/// action = (a + 10 b, -a), value = 3 b, and some that are of no use.
onnx::Model actor_and_critic() {
  onnx::Model model = model_of(
      {op("Identity", {"memory"}, "memory_out"), op("Concat", {"b", "a"}, "both", {{"axis", 1}}),
       op("MatMul", {"both", "w"}, "action"), op("Mul", {"b", "three"}, "value"),
       op("RandomNormalLike", {"action"}, "sample")},
      {{"w", {{2, 2}, {10, 0, 1, -1}}}, {"three", scalar(3)}});
  model.inputs = {{"a", {1, 1}}, {"memory", {onnx::any_length}}, {"b", {1, 1}}};
  model.outputs = {{"three"}, {"memory_out"}, {"action"}, {"value"}, {"sample"}};
  return model;
}

std::vector<float> given(const ModelTensors& tensors, const std::vector<float>& inputs) {
  return evaluate(onnx::to_network(actor_and_critic(), tensors), inputs);
}

std::string scene_with(const std::string& attributes,
                       const std::string& outputs = R"(<output name="y"/>)") {
  return in_scene(R"(<world size="9 9"/><species name="a"><network name="m" )" + attributes +
                  R"(><input value="1"/><input value="2"/>)" + outputs +
                  R"(</network></species><spawn species="a"/>)");
}

TEST(ModelTensors, ByDefaultAreTheFirstComputedOutputAndTheInputsThatItNeeds) {
  EXPECT_THAT(given({}, {1, 2}), ElementsAre(21, -1));
  EXPECT_THAT(given({.outputs = {"value"}}, {2}), ElementsAre(6));
}

TEST(ModelTensors, AreLaidInTheOrderThatIsGiven) {
  EXPECT_THAT(given({{"b", "memory", "a"}, {"value", "action"}}, {2, 99, 1}),
              ElementsAre(6, 21, -1));
}

TEST(ModelTensors, AWrongChoiceListsTheRightOnes) {
  const auto choosing = [](const ModelTensors& tensors) { return [=] { given(tensors, {}); }; };
  const std::string outputs = R"("action" (2 wide), "value" (1 wide), "sample" (which Veld cannot)";
  EXPECT_THAT(choosing({.outputs = {"values"}}),
              AllOf(fails_with(R"(no output "values")"), fails_with(outputs)));
  EXPECT_THAT(choosing({.outputs = {"sample"}}),
              AllOf(fails_with(R"(operator "RandomNormalLike")"), fails_with(outputs)));
  EXPECT_THAT(choosing({.inputs = {"c"}}), fails_with(R"(chooses among "a", "memory", "b")"));
  EXPECT_THAT(choosing({.inputs = {"a"}}), fails_with(R"(depend on "b" too)"));
  EXPECT_THAT(choosing({.inputs = {"a", "b", "a"}}), fails_with(R"("a" twice)"));
}

TEST(ModelTensors, ASceneChoosesThem) {
  const Folder folder;
  folder.write("m.onnx", onnx::to_bytes(actor_and_critic()));
  const auto load = [&](const std::string& text) {
    return load_scene(folder.write("scene.xml", text));
  };
  const Scene scene =
      load(scene_with(R"(file="m.onnx" model-inputs="b, a" model-outputs="value")"));
  World world(load(to_xml(scene, folder / "scene.xml")));
  world.step();
  EXPECT_THAT(world.evaluate_all("a", std::vector<std::string>{"m.y"}), ElementsAre(3));

  EXPECT_THAT(
      [&] { load(scene_with(R"(file="m.onnx")")); },
      fails_with(R"("action" is 2 wide, but the network's outputs count 1; "model-outputs")"));
  EXPECT_THAT([&] { load(scene_with(R"(model-outputs="value")")); },
              fails_with(R"(need a "file")"));
}

TEST(NetworkInAWorld, EachActivationRunsInWideLayersAndSurvivesASnapshot) {
  World world(parse_scene(scene_with("")));
  for (const Activation activation : textbook::all_activations) {
    const Network network = random_network(std::array{2U, 300U, 1U}, activation, 1);
    world.set_network("a", "m", network);
    World restored = World::from_snapshot(Snapshot::from_bytes(world.save().to_bytes()));
    restored.step();
    EXPECT_EQ(restored.evaluate_all("a", std::vector<std::string>{"m.y"}),
              evaluate(network, std::array{1.0F, 2.0F}));
  }
}

TEST(NetworkInAWorld, ASceneNamesEachHiddenActivation) {
  for (const Activation activation : hidden_activations) {
    const std::string name(activation_names[static_cast<std::size_t>(activation)]);
    const World world(parse_scene(scene_with("activation=\"" + name + '"')));
    EXPECT_EQ(world.network("a", "m").weights->layers[0].activation, activation) << name;
  }
}

}  // namespace
}  // namespace veld::test
