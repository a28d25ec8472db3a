#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "veld/learn.hpp"

namespace veld::cli {

struct TrainOptions {
  std::optional<std::string> scene;
  std::string network;
  std::optional<std::string> out;
  std::optional<std::string> from;
  std::optional<std::string> checkpoint;
  std::optional<std::string> curve;
  std::optional<std::uint64_t> rounds;
  std::optional<float> rate;
  std::uint64_t seed = 1;
  int threads = 0;
  bool resume = false;
  bool score = false;
  bool json = false;

  std::optional<std::string> examples;
  std::vector<std::string> inputs;
  std::vector<std::string> targets;
  std::string label;
  std::string group;
  std::vector<std::string> filters;
  std::vector<std::uint32_t> hidden{16};
  Activation activation = Activation::tanh;
  BackpropOptions backprop;

  std::optional<std::string> fitness;
  double seconds = 60;
  std::vector<std::string> params;
  std::vector<std::string> populations;
  EvolutionOptions evolution;
};

}  // namespace veld::cli
