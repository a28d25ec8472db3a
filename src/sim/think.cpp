#include <algorithm>
#include <array>

#include "learn/infer.hpp"
#include "sim/phases.hpp"
#include "sim/witness.hpp"

namespace veld {
namespace {

/// Runs a network for `count` agents. `output(i)` is where that one's values go.
template <class Output>
void infer_for(const CompiledNetwork& network, std::span<const Channel> channels,
               const Output& output, std::size_t count, const Block& block) {
  // Most networks use few of these, so the rest are not cleared.
  std::array<const float*, max_layer_width> inputs;
  std::array<float*, max_layer_width> outputs;
  for (std::size_t i = 0; i < network.inputs.size(); ++i) inputs[i] = channels[i].data();
  for (std::uint32_t i = 0; i < network.outputs.size(); ++i) outputs[i] = output(i);
  infer(block.simd, {.layers = network.weights->layers,
                     .inputs = {inputs.data(), network.inputs.size()},
                     .outputs = {outputs.data(), network.outputs.size()},
                     .count = count,
                     .workspace = block.scratch.network_workspace});
}

/// Packs those who are due into the first lanes, so that the others cost nothing.
void infer_for_due(const CompiledNetwork& network, const Block& block) {
  Scratch& scratch = block.scratch;
  std::array<std::size_t, block_size> places{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < block.count; ++at) {
    if (scratch.due[at] > 0) places[count++] = at;
  }
  for (std::size_t i = 0; i < network.inputs.size(); ++i) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      scratch.packed[i][lane] = scratch.network_inputs[i][places[lane]];
    }
  }
  const auto output = [&](std::uint32_t i) {
    return scratch.packed[network.inputs.size() + i].data();
  };
  infer_for(network, scratch.packed, output, count, block);
  for (std::uint32_t i = 0; i < network.outputs.size(); ++i) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      block.note(network.note + i)[places[lane]] = output(i)[lane];
    }
  }
}

void run_network(const CompiledNetwork& network, Due due, const Block& block) {
  Array<Channel>& inputs = block.scratch.network_inputs;
  for (std::size_t i = 0; i < network.inputs.size(); ++i) {
    std::copy_n(evaluate(network.inputs[i].program, block).data(), padded(block.count),
                inputs[i].data());
  }
  if (due == Due::some) return infer_for_due(network, block);
  const auto output = [&](std::uint32_t i) { return block.note(network.note + i); };
  infer_for(network, inputs, output, block.count, block);
}

}  // namespace

void phase::think(const Block& block) {
  for (const CompiledNetwork& network : block.species.networks) {
    const Due due = block.step % network.every == 0
                        ? find_due(block, network.run_stamp, network.every)
                        : Due::none;
    if (due != Due::none) run_network(network, due, block);
    if (block.witness != nullptr) block.witness->note_thought(network, due, block);
  }
}

}  // namespace veld
