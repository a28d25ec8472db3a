
#include "learn/infer.hpp"
#include "sim/brain/brain.hpp"

namespace veld {
namespace {

/// Runs a network for `count` agents. `output(i)` is where that one's values go.
template <class Output>
void infer_for(const CompiledNetwork& network, std::span<const Channel> channels,
               const Output& output, std::size_t count, const Block& block, BrainBuffers& buffers) {
  // Most networks use few of these, so the rest are not cleared.
  std::array<const float*, max_layer_width> inputs;
  std::array<float*, max_layer_width> outputs;
  for (std::size_t i = 0; i < network.inputs.size(); ++i) inputs[i] = channels[i].data();
  for (std::uint32_t i = 0; i < network.outputs.size(); ++i) outputs[i] = output(i);
  infer(block.simd, {.layers = network.weights->layers,
                     .inputs = {inputs.data(), network.inputs.size()},
                     .outputs = {outputs.data(), network.outputs.size()},
                     .count = count,
                     .workspace = buffers.network_workspace});
}

/// Packs those who are due into the first lanes, so that the others cost nothing.
void infer_for_due(const CompiledNetwork& network, const Block& block, BrainBuffers& buffers) {
  std::array<std::size_t, block_size> places{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < block.count; ++at) {
    if (buffers.due[at] > 0) places[count++] = at;
  }
  for (std::size_t i = 0; i < network.inputs.size(); ++i) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      buffers.packed[i][lane] = buffers.network_inputs[i][places[lane]];
    }
  }
  const auto output = [&](std::uint32_t i) {
    return buffers.packed[network.inputs.size() + i].data();
  };
  infer_for(network, buffers.packed, output, count, block, buffers);
  for (std::uint32_t i = 0; i < network.outputs.size(); ++i) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      block.blackboard(network.key + i)[places[lane]] = output(i)[lane];
    }
  }
}

void run_network(const CompiledNetwork& network, Due due, const Evaluator& evaluate,
                 BrainBuffers& buffers) {
  const Block& block = evaluate.block;
  Array<Channel>& inputs = buffers.network_inputs;
  for (std::size_t i = 0; i < network.inputs.size(); ++i) {
    std::copy_n(evaluate(network.inputs[i].program).data(), padded(block.count), inputs[i].data());
  }
  if (due == Due::some) return infer_for_due(network, block, buffers);
  const auto output = [&](std::uint32_t i) { return block.blackboard(network.key + i); };
  infer_for(network, inputs, output, block.count, block, buffers);
}

}  // namespace

void BrainBuffers::fit(const CompiledSpecies& species) {
  for (const CompiledNetwork& network : species.networks) {
    grow_to(network_inputs, network.inputs.size());
    grow_to(network_workspace, workspace_size(network.weights->layers));
    if (network.run_timestamp) grow_to(packed, network.inputs.size() + network.outputs.size());
  }
  grow_to(verdicts, 2 * species.branches.size());
  grow_to(has_verdict, 2 * species.branches.size());
  grow_to(plans, species.plans.size());
  for (std::size_t i = 0; i < species.plans.size(); ++i) {
    grow_to(plans[i].givens, species.plans[i].givens.size());
    grow_to(plans[i].situation, species.plans[i].vars.size() + species.plans[i].givens.size());
  }
}

void phase::think(const Block& block, const Evaluator& evaluate, BrainBuffers& buffers) {
  for (const CompiledNetwork& network : block.species.networks) {
    const Due due = block.step % network.every == 0 || block.herd.some_catch_up
                        ? find_due(block, network.run_timestamp, network.every, buffers.due)
                        : Due::none;
    if (due != Due::none) run_network(network, due, evaluate, buffers);
    const auto inputs =
        std::span(buffers.network_inputs).first(due == Due::none ? 0 : network.inputs.size());
    block.notify(&Observer::on_network, network, inputs, due == Due::some ? &buffers.due : nullptr);
  }
}

}  // namespace veld
