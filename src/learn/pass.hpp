#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/dispatch.hpp"
#include "veld/learn.hpp"

namespace veld {

/// Takes a few examples forward through a network, and their errors back. One serves one thread.
class Pass {
 public:
  static constexpr std::size_t most_rows = 32;

  /// For any network of this shape.
  explicit Pass(const Network& network);

  /// How many of the rows' classes are right, or the sum of the squares of their errors. Each
  /// output's error is first multiplied by its unit, if any are given.
  double measure(const Network& network, const Examples& examples,
                 std::span<const std::uint32_t> rows, std::span<const float> units = {});

  /// The slope, by each parameter, of the rows' summed loss. That is the cross-entropy of classes,
  /// for which the last layer must be a softmax, or half the square of the errors of targets.
  void find_slopes(const Network& network, const Examples& examples,
                   std::span<const std::uint32_t> rows, std::span<float> slopes);

 private:
  void forward(const Network& network, const Examples& examples,
               std::span<const std::uint32_t> rows);
  /// Fills the layer's part of `columns_`, or of `sums_`.
  void run_layer(const Network& network, std::size_t layer, std::size_t rows, bool activates);
  std::span<const float> gather(const std::vector<float>& columns, std::size_t layer,
                                std::size_t row, std::vector<float>& into) const;
  /// What goes into a layer, for one row. After the last layer come the outputs.
  std::span<const float> values(std::size_t layer, std::size_t row) {
    return gather(columns_, layer, row, row_);
  }
  /// Takes a gradient back through a layer's activation. Its outputs must be the last `values`.
  void backpropagate(const Network& network, std::size_t layer, std::size_t row,
                     std::span<float> gradient);

  Simd simd_ = choose_simd({});
  std::vector<std::size_t> starts_;  // the first column that each layer reads, and two more
  std::vector<float> columns_;
  std::vector<float> sums_;  // laid out as the columns, for the layers whose slopes need them
  std::vector<float> workspace_;
  std::vector<float*> pointers_;
  std::vector<float> row_;
  std::vector<float> row_of_sums_;
  std::vector<float> gradient_;  // the slope of the loss by each output of a layer
  std::vector<float> earlier_gradient_;
};

}  // namespace veld
