#include "io/networks/onnx.hpp"

#include <cmath>

#include "io/support.hpp"
#include "learn/reference.hpp"
#include "veld/network_file.hpp"

namespace veld::test {
namespace {

using namespace std::string_literals;

std::filesystem::path from_pytorch(const std::string& name) {
  return VELD_SOURCE_DIR "/tests/io/networks/pytorch/" + name;
}

void expect_outputs_of_pytorch(const std::string& name, const std::vector<std::string>& outputs) {
  const Network network = load_network(from_pytorch(name + ".onnx"));
  const Examples table = load_examples(from_pytorch(name + ".csv"), {.targets = outputs}).examples;
  ASSERT_EQ(table.rows, 8);
  EXPECT_LT(score(network, table), 5e-6);
}

/// y = x * [[1, 2, 3], [4, 5, 6]], and then these nodes, the last of which gives "y".
onnx::Model product_then(const std::vector<onnx::Node>& nodes) {
  onnx::Model model{.nodes = {{"MatMul", "", {"x", "w"}, {"product"}}},
                    .constants = {{"w", {{2, 3}, {1, 2, 3, 4, 5, 6}}}, {"b", {{3}, {10, 20, 30}}}},
                    .inputs = {{"x", {onnx::any_length, 2}}},
                    .outputs = {{"y", {onnx::any_length, 3}}}};
  model.nodes.insert(model.nodes.end(), nodes.begin(), nodes.end());
  return model;
}

bool leaks(Activation kind) {
  return kind == Activation::leaky_relu || kind == Activation::elu || kind == Activation::clip;
}

Network through_a_file(const onnx::Model& model) {
  return load_network(Folder().write("model.onnx", onnx::to_bytes(model)));
}

TEST(Onnx, ModelsFromPyTorchGivePyTorchsOutputs) {
  expect_outputs_of_pytorch("activations", {"y0", "y1", "y2"});
  expect_outputs_of_pytorch("normalised", {"y0", "y1"});
}

TEST(Onnx, WeightsMayLieInAFileBesideTheModel) {
  EXPECT_EQ(load_network(from_pytorch("external.onnx")),
            load_network(from_pytorch("activations.onnx")));
  const Folder folder;
  const auto copy = folder.write("copy.onnx", contents(from_pytorch("external.onnx")));
  EXPECT_THAT([&] { return load_network(copy); }, fails_with("external.onnx.data"));
  folder.write("external.onnx.data", contents(from_pytorch("external.onnx.data")).substr(0, 500));
  EXPECT_THAT([&] { return load_network(copy); }, fails_with("export both files again"));
}

TEST(Onnx, OperatorsThatVeldLacksAreRefusedByName) {
  EXPECT_THAT([] { return load_network(from_pytorch("convolution.onnx")); },
              fails_with(R"(convolution.onnx": Veld lacks the operator "Conv")"));
  EXPECT_THAT(
      [] {
        return onnx::to_network(product_then({{"Relu", "my.own", {"product"}, {"y"}}}));
      },
      fails_with(R"(operator "my.own.Relu")"));
}

TEST(Onnx, ASavedNetworkComesBackWithTheSameBits) {
  const Folder folder;
  for (const Activation activation : textbook::all_activations) {
    Network network = textbook::sample(activation, activation);
    for (Layer& layer : network.layers) {
      layer.weights[0] = layer.biases[0] = -0.0F;
      layer.weights[1] = layer.biases[1] = 0;
      if (!leaks(layer.activation)) layer.leak = Layer().leak;
    }
    save_network(network, folder / "saved.onnx");
    EXPECT_EQ(load_network(folder / "saved.onnx"), network);
    save_checkpoint({.network = network, .state = {1}}, folder / "checkpoint");  // it has a digest
    EXPECT_EQ(load_checkpoint(folder / "checkpoint").network, network);
  }
}

TEST(Onnx, TheWidestAndTheDeepestNetworksComeBack) {
  const Network wide = random_network(std::array{1024U, 40U, 1024U}, Activation::silu, 1);
  EXPECT_TRUE(through_a_file(onnx::to_model(wide)) == wide);
  Network deep =
      random_network(std::vector(max_layers + 1, 2U), Activation::linear, 1, Activation::tanh);
  EXPECT_EQ(through_a_file(onnx::to_model(deep)), deep);
  deep.layers.push_back(deep.layers[0]);
  EXPECT_THAT([&] { through_a_file(onnx::to_model(deep)); }, fails_with("17 layers"));
}

TEST(Onnx, GemmAndMatMulFollowTheSpecification) {
  const std::array inputs{1.0F, -2.0F};
  EXPECT_THAT(
      evaluate(through_a_file(product_then({{"Add", "", {"b", "product"}, {"y"}}})), inputs),
      ElementsAre(3, 12, 21));
  onnx::Model gemm = product_then({});
  gemm.nodes = {{"Gemm", "", {"x", "w", "b"}, {"y"}, {{"alpha", 2.0F}, {"beta", 0.5F}}}};
  EXPECT_THAT(evaluate(through_a_file(gemm), inputs), ElementsAre(-9, -6, -3));
}

TEST(Onnx, HalvesAndDoublesAreRead) {
  // Tensors named "t" of the shape [2], in a graph, in a model with an operator set.
  const auto numbers_in = [](const std::string& type_and_data) {
    const auto field = [](int number, const std::string& bytes) {
      return std::string{static_cast<char>(number * 8 + 2), static_cast<char>(bytes.size())} +
             bytes;
    };
    const std::string tensor = "\x08\x02" + field(8, "t") + type_and_data;
    const std::string model = field(7, field(5, tensor)) + field(8, "\x10\x0d");
    return onnx::parse(model, {}).constants.at("t").numbers;
  };
  EXPECT_THAT(numbers_in("\x10\x0a\x4a\x04\x00\xc1\x01\x00"s), ElementsAre(-2.5F, 0x1p-24F));
  EXPECT_THAT(numbers_in("\x10\x0a\x28\x80\x78\x28\x00"s), ElementsAre(1, 0));
  const std::string doubles = "\0\0\0\0\0\0\xf8\x3f\0\0\0\0\0\0\x08\xc0"s;
  EXPECT_THAT(numbers_in("\x10\x0b\x4a\x10"s + doubles), ElementsAre(1.5F, -3));
  EXPECT_THAT(numbers_in("\x10\x0b\x52\x10"s + doubles), ElementsAre(1.5F, -3));
}

TEST(Onnx, WrongShapesAndWeightsAreNamed) {
  const auto reading = [](const onnx::Model& model) { return [=] { through_a_file(model); }; };
  EXPECT_THAT(reading(product_then({{"MatMul", "", {"product", "w"}, {"y"}}})),
              fails_with("node 2, a MatMul, takes 2 numbers, but is given 3"));
  EXPECT_THAT(reading(product_then({{"Add", "", {"product", "x"}, {"y"}}})),
              fails_with("the shapes [1, 3] and [1, 2]"));
  EXPECT_THAT(reading(product_then({{"Softmax", "", {"product"}, {"y"}, {}, {{"axis", 0}}}})),
              fails_with("not along the last axis"));
  onnx::Model model = product_then({{"Identity", "", {"product"}, {"y"}}});
  model.constants["w"].numbers[0] = std::nanf("");
  EXPECT_THAT(reading(model), fails_with("layer 1 has NaN as weight 1"));
  model.constants["w"].numbers.pop_back();
  EXPECT_THAT(reading(model), fails_with("has the shape [2, 3], but holds 5 numbers"));
}

TEST(Onnx, AFileThatIsCutOffIsAnErrorAndADamagedOneIsNoCrash) {
  const std::string bytes = contents(from_pytorch("normalised.onnx"));
  const auto read = [](std::string_view some) { return onnx::to_network(onnx::parse(some, {})); };
  for (std::size_t at = 0; at < bytes.size(); at += 7) {
    ASSERT_THAT([&] { read(bytes.substr(0, at)); }, fails_with("cut off or damaged")) << at;
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
    try {
      EXPECT_EQ(fault_of(read(damaged)), "");
    } catch (const Error& error) {
      EXPECT_STRNE(error.what(), "");
    }
  }
}

TEST(Onnx, ANetworkWithAFaultIsNotSaved) {
  const Folder folder;
  const auto file = folder.write("old.onnx", "precious");
  EXPECT_THAT(
      [&] {
        save_network({{{1, 1, Activation::linear, {std::nanf("")}, {0}}}}, file);
      },
      fails_with("NaN"));
  EXPECT_EQ(contents(file), "precious");
}

TEST(Checkpoint, ComesBackWholeOrIsRefusedAndIsANetworkToo) {
  const Folder folder;
  const Checkpoint saved{.network = random_network(std::array{2U, 3U}, Activation::relu, 1),
                         .curve = {{0.5F, 0.25F}, {0.75F}},
                         .recipe = ~std::uint64_t{0},
                         .changes = 9,
                         .state = {1, 2, 3}};
  save_checkpoint(saved, folder / "checkpoint");
  EXPECT_EQ(load_checkpoint(folder / "checkpoint"), saved);
  EXPECT_EQ(load_network(folder / "checkpoint"), saved.network);

  const std::string three = "\0\0\x40\x40"s;
  const auto damaged =
      folder.write("damaged", replaced(contents(folder / "checkpoint"), three, "1234"));
  EXPECT_THAT([&] { return load_checkpoint(damaged); }, fails_with("the checkpoint is damaged"));
  EXPECT_THAT([] { return load_checkpoint(from_pytorch("activations.onnx")); },
              fails_with("no training to go on with"));
}

}  // namespace
}  // namespace veld::test
