// The operators that Veld reads. Each table is in the file of its name.
#pragma once

#include <span>
#include <string_view>

#include "io/networks/import/graph.hpp"

namespace veld::onnx {

using Operator = void (*)(Call& call);

struct NamedOperator {
  std::string_view name;
  Operator run;
};

[[nodiscard]] std::span<const NamedOperator> layout_operators();
[[nodiscard]] std::span<const NamedOperator> arithmetic_operators();
[[nodiscard]] std::span<const NamedOperator> activation_operators();
[[nodiscard]] std::span<const NamedOperator> machine_learning_operators();

// What more than one of those files needs.

/// Each element times its factor, plus its shift. A list has one number for all, or one for each.
[[nodiscard]] Traced rescaled(Units& units, Traced tensor, std::span<const double> factors,
                              std::span<const double> shifts);
/// `weights` has a row for each length along the result's last axis.
[[nodiscard]] Traced weighed(Units& units, const Traced& tensor, std::span<const double> weights);
/// The index of the highest, as one element.
[[nodiscard]] Element index_of_highest(Units& units, const Elements& scores,
                                       std::span<const double> labels = {});
/// Gives the output, and says so, if the node ends an activation that an exporter spelt out.
[[nodiscard]] bool give_gated(Call& product);
[[nodiscard]] bool give_log_softmax(Call& difference);

}  // namespace veld::onnx
