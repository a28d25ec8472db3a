// onnx_evaluate MODEL COPY [OUTPUT...] prints the network's outputs for the rows of inputs that it
// reads, and saves the network as COPY.
#include <iostream>
#include <vector>

#include "veld/network_file.hpp"

int main(int count, char** words) try {
  if (count < 3) throw veld::Error("usage: onnx_evaluate MODEL COPY [OUTPUT...]");
  const veld::Network network =
      veld::load_network(words[1], {}, {.outputs = {words + 3, words + count}});
  veld::save_network(network, words[2]);
  std::cout.precision(9);
  std::vector<float> row;
  for (float input = 0; std::cin >> input;) {
    row.push_back(input);
    if (row.size() < network.inputs()) continue;
    for (const float output : veld::evaluate(network, row)) std::cout << output << ' ';
    std::cout << '\n';
    row.clear();
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
