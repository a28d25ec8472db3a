// What a model computes for one agent, as algebra. A unit is an input of the model or an output of
// an activation, and every other number is a weighted sum of units. So scaling, slicing and joining
// cost nothing at run time: they end up in the weights of the next layer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "veld/network.hpp"

namespace veld::onnx {

/// Adding this changes no bits, not even those of -0, so a saved network comes back as it was.
inline constexpr double no_shift = -0.0;

/// One number of a tensor: the bias plus some of the terms that `Units` keeps.
struct Element {
  double bias = 0;
  std::uint32_t first_term = 0;
  std::uint16_t terms = 0;
  bool weighed = false;  // it comes from a matrix of weights, so it has a layer to itself

  [[nodiscard]] bool is_constant() const { return terms == 0; }
  friend bool operator==(const Element&, const Element&) = default;
};

using Elements = std::vector<Element>;

/// Its functions throw `Error` with the end of a sentence about the operator in hand.
class Units {
 public:
  /// `budget` bounds the numbers that are made and read, and so the time and the memory.
  explicit Units(std::size_t budget) : budget_(budget) {}

  void spend(std::size_t numbers);

  /// Inputs come before all else, and are numbered from 0.
  [[nodiscard]] Elements add_input(std::size_t width);

  [[nodiscard]] Element sum(std::span<const Element> elements, std::span<const double> weights);
  [[nodiscard]] Element scaled(Element element, double factor, double shift = no_shift);
  /// `weights` has a row for each of the results.
  [[nodiscard]] Elements weigh(Elements elements, std::span<const double> weights);
  [[nodiscard]] Elements activate(Elements sums, Activation activation, float leak = Layer().leak);

  /// What `a` is a multiple of `b` by, if it is one to within rounding.
  [[nodiscard]] std::optional<double> ratio(Element a, Element b) const;
  /// The sums, if these are all that one activation of this kind gave, in order. Or else empty.
  [[nodiscard]] Elements sums_behind(const Elements& elements, Activation activation) const;

  /// Which inputs they depend on.
  [[nodiscard]] std::set<std::size_t> inputs_of(const Elements& outputs) const;
  /// `inputs` must include those, each once.
  [[nodiscard]] Network to_network(std::span<const std::size_t> inputs, const Elements& outputs);

 private:
  struct Term {
    std::uint32_t unit;
    double weight;
  };

  /// An input, or one use of an activation. Those of one depth stand side by side in a layer.
  struct Group {
    std::size_t depth = 0;
    std::size_t width = 0;
    Elements sums{};
    Activation activation = Activation::linear;
    float leak = Layer().leak;
    std::size_t first_unit = 0;
  };

  [[nodiscard]] std::span<const Term> terms_of(Element element) const {
    return std::span(terms_).subspan(element.first_term, element.terms);
  }
  Elements add_group(Group group);
  Elements add_layer_group(Elements sums, Activation activation, float leak);
  Elements centred(Elements elements);
  void add_sources(const Elements& sums, std::set<std::size_t>& groups) const;
  [[nodiscard]] std::set<std::size_t> sources_of(const std::set<std::size_t>& groups) const;
  [[nodiscard]] Layer to_layer(std::span<const std::size_t> sources,
                               const std::set<std::size_t>& groups) const;

  std::size_t budget_;
  std::vector<Term> terms_;
  std::vector<Group> groups_;
  std::vector<std::uint32_t> group_of_;  // each unit
  std::vector<std::uint32_t> term_of_;   // each unit, in the last sum that had it
};

}  // namespace veld::onnx
